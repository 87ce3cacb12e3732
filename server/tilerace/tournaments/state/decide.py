"""Turns each command of an entrant or a host into a fact, or refuses it.

Nothing here changes the state. None means that there is nothing to do, as for a command sent twice.
The rules of a format, such as which results can be corrected, are left to the engine, which checks
them as the fact is applied.
"""

from collections.abc import Callable

from msgspec.structs import astuple, replace

from tilerace.domain.names import clean_lines, clean_name
from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.tournaments.state import actions, facts, keys
from tilerace.tournaments.state.actions import Terms
from tilerace.tournaments.state.entrants import Entrant
from tilerace.tournaments.state.matches import Matches
from tilerace.tournaments.state.tournament import TournamentState
from tilerace_engine.errors import BadInput

LATEST_START_DAYS = 366
_CLOCK_SLACK_S = 60
_LONGEST_TITLE = 80
_LONGEST_DESCRIPTION = 500
_LONGEST_ANNOUNCEMENT = 300
_MAX_ACTIONS = 20_000
_MAX_BOTS = 256
_CHANGEABLE_LATER = "name", "description", "public", "open", "wait_s", "delay_s"


def opening_terms(terms: Terms, at: int) -> Terms:
    _require_future_start(terms, at)
    return _clean_terms(terms, at)


def sign_up(
    state: TournamentState,
    player: Player,
    invite: str | None,
    name: str | None,
    at: int,
    in_public: Callable[[str, str], str] = lambda _, name: name,
) -> facts.SignedUp | None:
    """`in_public` is the name filter, which takes a guest's id and name."""
    if player.id in state.entrants.by_guest:
        return None
    if not state.terms.public and not keys.is_same((invite or "").upper(), state.invite):
        raise Refusal("not_invited", "this event takes entrants by its link or code")
    if not state.takes_sign_ups():
        raise Refusal("entry_closed", "this event takes no more sign-ups")
    if player.id in state.entrants.barred:
        raise Refusal("removed", "a host has removed you: only a personal link lets you back in")
    name = player.name if name is None else clean_name(name)
    if state.terms.public:
        name = in_public(player.id, name)
    [name] = state.entrants.respelled([state.entrants.given_names.get(player.id, name)])
    _require_places(state, 1)
    return facts.SignedUp(at, replace(player, name=name))


def use_key(
    state: TournamentState, player: Player, key: str, at: int
) -> facts.HostJoined | facts.Claimed | None:
    if (entrant := keys.holder_of(state, key)) is None:
        return None if player.id in state.hosts else facts.HostJoined(at, player)
    if player.id not in state.entrants.by_guest:
        return facts.Claimed(at, entrant.number, player)
    if state.entrants.by_guest[player.id] is not entrant:
        raise Refusal("already_entered", "you play in this event under another name")
    return None


def check_in(
    state: TournamentState, player: Player, present: bool, at: int
) -> facts.CheckedIn | None:
    entrant = _require_entrant(state, player)
    if not state.is_check_in_open(at):
        raise Refusal("not_now", "check-in opens half an hour before the start")
    return None if present == entrant.checked_in else facts.CheckedIn(at, entrant.number, present)


def drop_out(state: TournamentState, player: Player, at: int) -> facts.DroppedOut | None:
    entrant = _require_entrant(state, player)
    is_playing = entrant.status == "playing" and state.phase != "finished"
    return facts.DroppedOut(at, entrant.number) if is_playing else None


def withdraw_banned(state: TournamentState, player_id: str, at: int) -> facts.Acted | None:
    entrant = state.entrants.by_guest.get(player_id)
    if entrant is None or entrant.status != "playing":
        return None
    return facts.Acted(at, facts.OPERATOR, "", actions.Withdraw(entrant.number))


def manage(
    state: TournamentState, host: Player, ref: str, action: actions.Action, at: int
) -> facts.Acted | None:
    require_host(state, host)
    # Recording the last withheld result may have finished the tournament just now.
    is_ended = isinstance(action, actions.End) and state.phase == "finished"
    if is_ended or (host.id, ref) in state.refs:
        return None
    if len(state.refs) >= _MAX_ACTIONS and not isinstance(action, actions.End | actions.Delete):
        raise Refusal("rate_limited", f"an event takes at most {_MAX_ACTIONS:,} actions")
    action = _clean_action(state, action, at)
    if isinstance(action, actions.Add):
        _require_places(state, len(action.names))
    elif isinstance(action, actions.AddBots):
        _require_places(state, action.count)
        _require_bot_places(state, action.count)
    elif isinstance(action, actions.EntrantAction):
        _check_entrant_action(state, action)
    elif isinstance(action, actions.MatchAction):
        _check_match_action(require_started(state), action)
        if isinstance(action, actions.Correct):
            return _correction(state.started(), facts.Acted(at, host, ref, action), action)
    else:
        _check_tournament_action(state, action)
    return facts.Acted(at, host, ref, action)


def require_host(state: TournamentState, player: Player) -> None:
    if player.id not in state.hosts:
        raise Refusal("not_host", "only a host of this event may do that")


def require_started(state: TournamentState) -> Matches:
    if state.matches is None:
        raise Refusal("not_now", "the event has not started")
    return state.matches


def require_seed(state: TournamentState, number: int) -> int:
    if (entrant := state.entrants.get(number)) is None or entrant.seed is None:
        raise Refusal("not_now", "no such entrant has started in this event")
    return entrant.seed


def require_capacity(terms: Terms, entrants: int) -> None:
    if entrants > (capacity := terms.format.capacity):
        raise Refusal("event_full", f"this format takes at most {capacity:,} entrants")


def _require_entrant(state: TournamentState, player: Player) -> Entrant:
    if player.id not in state.entrants.by_guest:
        raise Refusal("not_seated", "only an entrant may do that")
    return state.entrants.by_guest[player.id]


def _require_places(state: TournamentState, wanted: int) -> None:
    require_capacity(state.terms, len(state.entrants.listed) + wanted)
    if state.matches is not None:
        if wanted > 1 and not state.takes_late_sign_ups():
            raise Refusal("entry_closed", "this format takes late entrants one at a time")
        _require_late_place(state.matches)


def _require_late_place(matches: Matches) -> None:
    if reason := matches.tournament.why_closed():
        raise Refusal("entry_closed", reason)


def _require_bot_places(state: TournamentState, wanted: int) -> None:
    if state.entrants.count_server_bots() + wanted > _MAX_BOTS:
        raise Refusal("event_full", f"an event may have at most {_MAX_BOTS} of the server's bots")


def _require_future_start(terms: Terms, at: int) -> None:
    if terms.starts_at is not None and terms.starts_at < at - _CLOCK_SLACK_S:
        raise Refusal("bad_settings", "that start time has passed")


def _clean_terms(terms: Terms, opened_at: int) -> Terms:
    if (terms.starts_at or 0) > opened_at + LATEST_START_DAYS * 86_400:
        raise Refusal("bad_settings", "an event must start within a year of its creation")
    try:
        terms.format.check_play(terms.rules, max(terms.first_to, terms.last_first_to or 1))
    except BadInput as error:
        raise Refusal("bad_settings", str(error)) from None
    name = clean_name(terms.name, _LONGEST_TITLE, "an event's name")
    description = clean_lines(terms.description, _LONGEST_DESCRIPTION, "a description")
    return replace(terms, name=name, description=description)


def _clean_action(state: TournamentState, action: actions.Action, at: int) -> actions.Action:
    match action:
        case actions.Edit():
            if action.terms.starts_at != state.terms.starts_at:
                _require_future_start(action.terms, at)
            return actions.Edit(_clean_terms(action.terms, state.opened_at))
        case actions.Add():
            return actions.Add(state.entrants.respelled(map(clean_name, action.names)))
        case actions.Rename() | actions.Substitute():
            renamed = state.entrants.get(action.entrant)
            [name] = state.entrants.respelled([clean_name(action.name)], renamed)
            return replace(action, name=name)
        case actions.Announce() if action.text:
            return actions.Announce(
                clean_name(action.text, _LONGEST_ANNOUNCEMENT, "an announcement")
            )
    return action


def _check_entrant_action(state: TournamentState, action: actions.EntrantAction) -> None:
    if (entrant := state.entrants.get(action.entrant)) is None:
        raise Refusal("not_now", "there is no such entrant")
    match action:
        case actions.Rename() | actions.Withdraw():
            pass
        case actions.Reorder() if state.matches is None:
            pass
        case actions.Reissue() if entrant.level is None:
            pass
        case actions.Disqualify() if entrant.seed is not None:
            pass
        case actions.Reinstate() | actions.Annul() | actions.RestoreResults():
            require_seed(state, action.entrant)
        case actions.Substitute():
            _require_bot_places(state, int(action.level is not None and entrant.level is None))
        case actions.Admit() if entrant.seed is None and state.matches is not None:
            _require_late_place(state.matches)
        case _:
            raise Refusal("not_now", "that cannot be done to this entrant now")


def _check_match_action(matches: Matches, action: actions.MatchAction) -> None:
    if (fixture := matches.tournament.fixtures.get(action.match)) is None:
        raise Refusal("not_now", "there is no such match")
    if isinstance(action, actions.Extend) and not matches.is_waiting(fixture):
        raise Refusal("not_now", "that match is not waiting for anyone")
    if isinstance(action, actions.StopHeat) and not (
        fixture.is_race and fixture.id in matches.live
    ):
        raise Refusal("not_now", "only a heat that is being raced can be stopped")


def _correction(
    matches: Matches, acted: facts.Acted, action: actions.Correct
) -> facts.Acted | None:
    if action.result == matches.fixture(action.match).result and not action.pair_again:
        return None
    if matches.tournament.keeps_places(action.match):
        return facts.CorrectedKeepingPlaces(*astuple(acted))
    return acted


def _check_tournament_action(state: TournamentState, action: actions.TournamentAction) -> None:
    match action:
        case actions.Announce() | actions.Delete() | actions.RevokeHosts():
            pass
        case actions.Pause() if state.phase == "running" and state.paused_at is None:
            pass
        case actions.Resume() if state.paused_at is not None:
            pass
        case actions.End() if state.phase == "running":
            pass
        case actions.Edit():
            _check_edit(state, action.terms)
        case actions.Start() if state.matches is None:
            if state.starting_format() is None:
                raise Refusal("cannot_start", "too few entrants are there for this format")
        case _:
            raise Refusal("not_now", "that cannot be done at this point of the event")


def _check_edit(state: TournamentState, terms: Terms) -> None:
    require_capacity(terms, len(state.entrants.listed))
    allowed = replace(state.terms, **{name: getattr(terms, name) for name in _CHANGEABLE_LATER})
    if state.matches is not None and terms != allowed:
        raise Refusal(
            "not_now", f"after the start, only these change: {', '.join(_CHANGEABLE_LATER)}"
        )
