"""What each of a host's actions does, and the line that it adds to the public activity."""

from functools import partial

from msgspec.structs import replace

from tilerace.domain.players import StatusReason
from tilerace.tournaments.state import actions, facts, naming
from tilerace.tournaments.state.entrants import Entrant
from tilerace.tournaments.state.matches import Matches
from tilerace.tournaments.state.tournament import Activity, Changes, TournamentState
from tilerace_engine.tournament import Result, Tournament

_NAMES_IN_A_LINE = 3


def apply_action(state: TournamentState, fact: facts.Acted) -> Changes:
    """Returns only the changes that the engine does not know of."""
    action, changes = fact.action, Changes()
    activity = partial(Activity, fact.at, action.kind, by=fact.by.name)
    if isinstance(action, actions.Withdraw) and fact.by.id == facts.OPERATOR.id:
        entrant = state.entrants[action.entrant]
        state.withdraw(entrant, "operator_withdrew")
        line = Activity(fact.at, "operator_withdrew", [entrant.name])
    elif isinstance(action, actions.Add | actions.AddBots):
        names = [entrant.name for entrant in _add(state, action)]
        line = activity(names[:_NAMES_IN_A_LINE], amount=len(names))
    elif isinstance(action, actions.EntrantAction):
        entrant = state.entrants[action.entrant]
        old_name = entrant.name
        _apply_to_entrant(state, entrant, action)
        changes = Changes(entrants=[entrant.number])
        line = activity(list(dict.fromkeys([old_name, entrant.name])))
    elif isinstance(action, actions.MatchAction):
        names = state.names_in(state.started().fixture(action.match))
        if isinstance(action, actions.Correct) and type(fact) is facts.Acted:
            state.started().tournament.drop_kept_places(action.match)
        result = _apply_to_match(state.started(), action)
        changes = Changes([action.match])
        if played := state.started().played.get(action.match):
            state.rulings[played.room] = len(state.activity)
        seconds = action.seconds if isinstance(action, actions.Extend) else None
        line = activity(names, match=action.match, result=result, amount=seconds)
    else:
        _apply_to_tournament(state, action, fact)
        line = activity([], text=action.text if isinstance(action, actions.Announce) else None)
    state.activity.append(line)
    state.refs.add((fact.by.id, fact.ref))
    return changes


def _add(state: TournamentState, action: actions.Add | actions.AddBots) -> list[Entrant]:
    if isinstance(action, actions.Add):
        return [state.enter(name) for name in action.names]
    bots = state.entrants.count_server_bots()
    return [state.enter(f"Bot {bots + 1 + n}", action.level) for n in range(action.count)]


def _apply_to_entrant(
    state: TournamentState, entrant: Entrant, action: actions.EntrantAction
) -> None:
    entrants = state.entrants
    match action:
        case actions.Reorder():
            entrants.listed.remove(entrant)
            entrants.listed.insert(action.to, entrant)
            state.terms = replace(state.terms, seeding="listed")
        case actions.Rename():
            entrants.give_name(entrant, action.name)
        case actions.Substitute():
            entrants.rename(entrant, action.name)
            entrant.own_name = None
            entrant.level, entrant.checked_in = action.level, action.level is not None
            entrant.signed_up = False
            entrant.member = None
            _reissue(state, entrant, "substituted")
        case actions.Reissue():
            _reissue(state, entrant, "link_replaced")
        case actions.Admit():
            state.admit(entrant)
        case actions.Withdraw():
            if action.bar and entrant.guest is not None:
                entrants.barred.add(entrant.guest.id)
            state.withdraw(entrant, "withdrawn")
        case actions.Disqualify():
            assert entrant.seed is not None
            state.started().tournament.disqualify(entrant.seed)
            entrant.status = "disqualified"
            entrants.explain(entrant, "disqualified")
        case actions.Reinstate() | actions.Annul() | actions.RestoreResults():
            _apply_to_leaver(state, entrant, action)


def change_leaver(action: actions.LeaverAction, seed: int, tournament: Tournament) -> None:
    """The engine's part, which a preview tries on a copy."""
    if isinstance(action, actions.Reinstate):
        tournament.reinstate(seed)
    else:
        tournament.annul(seed, isinstance(action, actions.Annul))


def _apply_to_leaver(
    state: TournamentState, entrant: Entrant, action: actions.LeaverAction
) -> None:
    assert entrant.seed is not None
    change_leaver(action, entrant.seed, state.started().tournament)
    entrant.annulled = isinstance(action, actions.Annul)
    if isinstance(action, actions.Reinstate):
        entrant.status, entrant.missed_last = "playing", False
        if entrant.guest is not None:
            state.entrants.status_changes.pop(entrant.guest.id, None)


def _reissue(state: TournamentState, entrant: Entrant, reason: StatusReason) -> None:
    """The old guest has the seat in a live match, so that match starts again."""
    fixture = state.ready_match_of(entrant)
    if fixture is not None and fixture.id in state.started().live:
        state.started().tournament.correct(fixture.id, None)
    state.entrants.explain(entrant, reason)
    state.entrants.set_guest(entrant, None)
    entrant.reissues += 1
    entrant.missed_last = False


def _apply_to_match(matches: Matches, action: actions.MatchAction) -> Result | None:
    """Returns the result that the host gave the match, if any."""
    if isinstance(action, actions.Extend):
        matches.extend(action.match, action.seconds)
        return None
    if isinstance(action, actions.StopHeat):
        matches.live[action.match].is_stopping = True
        return None
    if isinstance(action, actions.Forfeit):
        matches.tournament.record(action.match, forfeit := Result(action.winner, forfeit=True))
        return forfeit
    result = action.result if isinstance(action, actions.Correct) else None
    matches.tournament.correct(action.match, result, action.pair_again)
    return result


def _apply_to_tournament(
    state: TournamentState, action: actions.TournamentAction, fact: facts.Acted
) -> None:
    match action:
        case actions.Edit():
            old, state.terms = state.terms, action.terms
            if old.generated_names != state.terms.generated_names:
                naming.switch_names(state)
        case actions.Start():
            state.start_asked = True
        case actions.Pause():
            state.paused_at = fact.at
        case actions.Resume():
            assert state.paused_at is not None
            state.ends_at = state.ends_at and state.ends_at + fact.at - state.paused_at
            state.paused_at = None
        case actions.Announce():
            state.announcement = action.text
        case actions.End():
            state.started().tournament.stop()
            state.paused_at = None
        case actions.Delete():
            state.deleted = True
        case actions.RevokeHosts():
            # Whoever finds a host's link cannot use it to shut the founder out.
            kept = {state.founder, fact.by.id, *state.club_hosts} & state.hosts
            state.lost_roles.extend(sorted(state.hosts - kept))
            state.hosts = kept
            state.host_reissues += 1
