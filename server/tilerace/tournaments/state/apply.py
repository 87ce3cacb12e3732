"""What each fact does to a tournament. Live running and recovery use the same code.

The checks are in `decide.py`, so a check that gets stricter cannot make an old log unreadable.
"""

from tilerace.tournaments.state import facts, formats, naming
from tilerace.tournaments.state.apply_host import apply_action
from tilerace.tournaments.state.entrants import Entrant
from tilerace.tournaments.state.matches import Matches
from tilerace.tournaments.state.tournament import Activity, Changes, TournamentState
from tilerace_engine.tournament import Result


def apply(state: TournamentState, fact: facts.Fact, drawn: Matches | None = None) -> Changes:
    """Raises `BadInput`, with nothing changed, if the rules of the format forbid the fact.

    `drawn` is the matches of a `Started` fact, if they were made beforehand to save time.
    """
    changes, line = Changes(), len(state.activity)
    if isinstance(fact, facts.Acted):
        changes = apply_action(state, fact)
    elif isinstance(fact, facts.HostJoined):
        state.hosts.add(fact.player.id)
        state.activity.append(Activity(fact.at, "host_joined", [fact.player.name]))
    elif isinstance(fact, facts.Started):
        _start(state, fact, drawn)
    elif isinstance(fact, facts.ClubFact):
        _apply_from_club(state, fact)
    elif isinstance(fact, facts.EntrantFact):
        changes = _apply_to_entrant(state, fact)
    elif isinstance(fact, facts.HeatFact):
        _apply_to_heats(state, fact)
    else:
        changes = _apply_to_matches(state, state.started(), fact)
    state.changed_at = fact.at
    if state.matches is None:
        return changes
    changed, dropped_rooms = state.matches.reconcile()
    if len(state.activity) > line:
        state.rulings.update(dict.fromkeys(dropped_rooms, line))
    return Changes([*changes.matches, *changed], changes.entrants)


def _start(state: TournamentState, fact: facts.Started, drawn: Matches | None) -> None:
    state.matches = drawn or Matches(fact.format, len(fact.by_seed), state.secret)
    state.started_at = fact.at
    for number in fact.by_seed:
        state.entrants.seed(state.entrants[number])
    if (duration_s := formats.duration_s(fact.format)) is not None:
        state.ends_at = fact.at + duration_s
    state.activity.append(Activity(fact.at, "started", [], amount=len(fact.by_seed)))


def _apply_from_club(state: TournamentState, fact: facts.ClubFact) -> None:
    if isinstance(fact, facts.MembersLinked):
        for link in fact.links:
            state.member_links[link.member] = link
            state.entrants[link.entrant].member = link.member
        return
    # A former host has seen the hosts' key, so it is replaced.
    if former := state.club_hosts - set(fact.hosts):
        state.lost_roles.extend(sorted(former))
        state.host_reissues += 1
    state.club_hosts = set(fact.hosts)
    state.hosts = state.hosts - former | state.club_hosts


def _apply_to_entrant(state: TournamentState, fact: facts.EntrantFact) -> Changes:
    if isinstance(fact, facts.SignedUp):
        entrant = state.enter(fact.player.name)
        entrant.signed_up = True
    else:
        entrant = state.entrants[fact.entrant]
    if isinstance(fact, facts.DroppedOut):
        state.withdraw(entrant, "dropped_out")
        state.activity.append(Activity(fact.at, "dropped_out", [entrant.name]))
    elif isinstance(fact, facts.CheckedIn):
        _check_in(state, entrant, fact.present)
    else:
        state.entrants.explain(entrant, "link_used")
        state.entrants.set_guest(entrant, fact.player)
        if isinstance(fact, facts.SignedUp):
            naming.name_new_entrant(state, entrant, fact.player)
        _check_in(state, entrant, state.is_check_in_open(fact.at))
        return Changes(entrants=[entrant.number])
    return Changes()


def _check_in(state: TournamentState, entrant: Entrant, present: bool) -> None:
    entrant.checked_in = present
    if entrant.guest is not None and entrant.status == "playing":
        state.entrants.status_changes.pop(entrant.guest.id, None)
    if present and entrant.seed is None and state.takes_late_sign_ups():
        state.admit(entrant)


def _apply_to_matches(state: TournamentState, matches: Matches, fact: facts.MatchFact) -> Changes:
    """Returns only the changes that the engine does not know of."""
    match fact:
        case facts.Paired():
            matches.tournament.pair(fact.pairing)
        case facts.RoomAssigned():
            matches.assign_room(fact.match, fact.at)
            return Changes([fact.match])
        case facts.Played():
            _mark_missing(state, fact.match, fact.idle)
            matches.record(fact.match, fact.result)
        case facts.NoShow():
            names = [entrant.name for entrant in _mark_missing(state, fact.match, fact.absent)]
            result = Result(None if len(names) == 2 else 0 if 1 in fact.absent else 1, forfeit=True)
            matches.tournament.record(fact.match, result)
            state.activity.append(Activity(fact.at, "no_show", names, match=fact.match))
        case facts.Voided():
            state.rulings[matches.live[fact.match].room] = len(state.activity)
            matches.void(fact.match)
            fixture = matches.fixture(fact.match)
            kind = "referred" if matches.is_referred(fixture) else "voided"
            state.activity.append(
                Activity(fact.at, kind, state.names_in(fixture), match=fact.match)
            )
        case facts.RoomsClosed():
            for room in fact.rooms:
                del matches.abandoned[room]
        case facts.TimeUp():
            state.timed_out = True
            matches.tournament.stop()
            state.activity.append(Activity(fact.at, "time_up", []))
    return Changes()


def _apply_to_heats(state: TournamentState, fact: facts.HeatFact) -> None:
    assert state.heats is not None
    if isinstance(fact, facts.HeatsDrawn):
        state.heats.open_round(fact.draw)
    else:
        idle = [side for side, place in enumerate(fact.places) if place is None]
        _mark_missing(state, fact.match, idle)
        state.started().record(fact.match, fact.places)


def _mark_missing(state: TournamentState, match: str, sides: list[int]) -> list[Entrant]:
    """An arena stops pairing someone who is away, until they check in again."""
    matches = state.started()
    entrants = state.entrants_of(matches.fixture(match))
    for side, entrant in enumerate(entrants):
        entrant.missed_last = side in sides and entrant.level is None
        if entrant.missed_last and formats.is_continuous(matches.format):
            entrant.checked_in = False
            state.entrants.explain(entrant, "missed_match")
    return [entrants[side] for side in sides]
