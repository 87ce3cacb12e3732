"""What each of a host's actions does, and the line that it leaves in the event's public log."""

from functools import partial

from msgspec.structs import replace

from tilerace.protocol import actions
from tilerace.protocol.event_views import Terms
from tilerace.protocol.messages import Refusal
from tilerace.tournaments import facts
from tilerace.tournaments.field import Entrant
from tilerace.tournaments.state import EventState
from tilerace_engine.tournament import Result

_MAX_BOTS = 256
_NAMES_IN_A_LINE = 3
_CHANGEABLE_LATER = "name", "public", "open", "wait_s", "delay_s"


def act(state: EventState, fact: facts.Acted) -> None:
    action = fact.action
    note = partial(state.note, fact.at, action.kind, by=fact.by.name)
    if isinstance(action, actions.Add | actions.AddBots):
        names = [entrant.name for entrant in _add(state, action)]
        note(names[:_NAMES_IN_A_LINE], amount=len(names))
    elif isinstance(action, actions.EntrantAction):
        entrant = state.field[action.entrant]
        old_name = entrant.name
        _act_on_entrant(state, entrant, action)
        state.show_again(entrant)
        note(list(dict.fromkeys([old_name, entrant.name])))
    elif isinstance(action, actions.MatchAction):
        fixture = state.started().fixture(action.match)
        result = _act_on_match(state, action)
        names = [entrant.name for entrant in state.entrants_of(fixture)]
        seconds = action.seconds if isinstance(action, actions.Extend) else None
        note(names, match=action.match, result=result, amount=seconds)
    else:
        _act_on_event(state, action, fact)
        note([], text=action.text if isinstance(action, actions.Announce) else None)
    state.refs.add((fact.by.id, fact.ref))


def _add(state: EventState, action: actions.Add | actions.AddBots) -> list[Entrant]:
    if isinstance(action, actions.Add):
        state.require_places(len(action.names))
        return [state.enter(name) for name in action.names]
    state.require_places(action.count)
    bots = _require_bots(state, action.count)
    return [state.enter(f"Bot {bots + 1 + n}", action.level) for n in range(action.count)]


def _require_bots(state: EventState, wanted: int) -> int:
    bots = sum(entrant.level is not None for entrant in state.field.listed)
    if bots + wanted > _MAX_BOTS:
        raise Refusal("event_full", f"an event may have at most {_MAX_BOTS} of the server's bots")
    return bots


def _act_on_entrant(state: EventState, entrant: Entrant, action: actions.EntrantAction) -> None:
    field = state.field
    match action:
        case actions.Reorder() if state.draw is None:
            field.listed.remove(entrant)
            field.listed.insert(action.to, entrant)
            state.terms = replace(state.terms, seeding="listed")
        case actions.Rename():
            field.rename(entrant, action.name)
        case actions.Substitute():
            _require_bots(state, int(action.level is not None and entrant.level is None))
            field.rename(entrant, action.name)
            entrant.level, entrant.checked_in = action.level, action.level is not None
            _reissue(state, entrant)
        case actions.Reissue() if entrant.level is None:
            _reissue(state, entrant)
        case actions.Admit() if entrant.seed is None and state.draw is not None:
            state.admit(entrant)
        case actions.Withdraw():
            state.withdraw(entrant)
        case actions.Disqualify() if entrant.seed is not None:
            state.started().tournament.disqualify(entrant.seed)
            entrant.status = "disqualified"
        case _:
            raise Refusal("not_now", "that cannot be done to this entrant now")


def _reissue(state: EventState, entrant: Entrant) -> None:
    """The old holder has the seat in a live match, so that match starts again."""
    if state.draw is not None and entrant.seed is not None:
        fixture = state.draw.tournament.playing(entrant.seed)
        if fixture is not None and fixture.id in state.draw.live:
            state.draw.tournament.correct(fixture.id, None)
    state.field.hand_to(entrant, None)
    entrant.reissues += 1
    entrant.missed_last = False


def _act_on_match(state: EventState, action: actions.MatchAction) -> Result | None:
    draw = state.started()
    if isinstance(action, actions.Extend):
        draw.extend(action.match, action.seconds)
        return None
    if isinstance(action, actions.Forfeit):
        draw.tournament.record(action.match, forfeit := Result(action.winner, forfeit=True))
        return forfeit
    result = action.result if isinstance(action, actions.Correct) else None
    draw.tournament.correct(action.match, result, action.pair_again)
    return result


def _act_on_event(state: EventState, action: actions.EventAction, fact: facts.Acted) -> None:
    is_running = state.phase == "running"
    match action:
        case actions.Edit():
            state.terms = _edited(state, action.terms)
        case actions.Start() if state.draw is None:
            if state.format_for(len(state.starters())) is None:
                raise Refusal("cannot_start", "too few entrants are there for this format")
            state.start_asked = True
        case actions.Pause() if is_running and state.paused_at is None:
            state.paused_at = fact.at
        case actions.Resume() if state.paused_at is not None:
            state.ends_at = state.ends_at and state.ends_at + fact.at - state.paused_at
            state.paused_at = None
        case actions.Announce():
            state.announcement = action.text
        case actions.End() if is_running:
            state.started().tournament.stop()
            state.paused_at = None
        case actions.Delete():
            state.deleted = True
        case actions.RevokeHosts():
            # Whoever finds a host's link cannot use it to shut the founder out.
            state.hosts = {state.founder, fact.by.id}
            state.host_reissues += 1
        case _:
            raise Refusal("not_now", "that cannot be done at this point of the event")


def _edited(state: EventState, terms: Terms) -> Terms:
    if len(state.field.listed) > terms.format.capacity:
        raise Refusal("event_full", f"that format takes at most {terms.format.capacity} entrants")
    allowed = replace(state.terms, **{name: getattr(terms, name) for name in _CHANGEABLE_LATER})
    if state.draw is not None and terms != allowed:
        raise Refusal(
            "not_now", f"after the start, only these change: {', '.join(_CHANGEABLE_LATER)}"
        )
    return terms
