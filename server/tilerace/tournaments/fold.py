"""What each fact does to a tournament. Live running and recovery use the same code."""

import logging
from collections.abc import Iterator, Sequence

from tilerace.tournaments import facts
from tilerace.tournaments.draw import Draw
from tilerace.tournaments.field import Entrant
from tilerace.tournaments.hosting import act
from tilerace.tournaments.state import EventState
from tilerace_engine.tournament import Arena, Result

logger = logging.getLogger(__name__)


def unfold(event_id: str, entries: Sequence[bytes]) -> tuple[EventState, Iterator[facts.Fact]]:
    """An event as it opened, and the facts that are still to be applied to it."""
    first, *later = facts.amended(entries)
    return EventState(event_id, facts.decode_first(first)), map(facts.decode, later)


def fold_what_holds(event_id: str, entries: Sequence[bytes]) -> EventState:
    """For reading. If a damaged entry ended the event, what came before it still stands."""
    state, later = unfold(event_id, entries)
    try:
        for fact in later:
            apply(state, fact)
    except Exception:
        logger.exception("an event's log can be read only in part", extra={"event": event_id})
    return state


def apply(state: EventState, fact: facts.Fact) -> None:
    if isinstance(fact, facts.Acted):
        act(state, fact)
    elif isinstance(fact, facts.HostJoined):
        state.hosts.add(fact.player.id)
        state.note(fact.at, "host_joined", [fact.player.name])
    elif isinstance(fact, facts.Started):
        _start(state, fact)
    elif isinstance(fact, facts.EntrantFact):
        _apply_to_entrant(state, fact)
    else:
        _apply_to_draw(state, state.started(), fact)
    state.changed_at = fact.at
    if state.draw is not None:
        state.draw.review()


def _start(state: EventState, fact: facts.Started) -> None:
    state.draw = Draw(fact.format, len(fact.by_seed), state.secret)
    for number in fact.by_seed:
        state.field.seed(state.field[number])
    if isinstance(fact.format, Arena):
        state.ends_at = fact.at + 60 * fact.format.minutes
    state.note(fact.at, "started", [], amount=len(fact.by_seed))


def _apply_to_entrant(state: EventState, fact: facts.EntrantFact) -> None:
    if isinstance(fact, facts.SignedUp):
        state.require_places(1)
        entrant = state.enter(fact.player.name)
    else:
        entrant = state.field[fact.entrant]
    if isinstance(fact, facts.DroppedOut):
        state.withdraw(entrant)
        state.note(fact.at, "dropped_out", [entrant.name])
    elif isinstance(fact, facts.CheckedIn):
        _check_in(state, entrant, fact.present)
    else:
        state.field.hand_to(entrant, fact.player)
        _check_in(state, entrant, state.is_check_in_open(fact.at))


def _check_in(state: EventState, entrant: Entrant, present: bool) -> None:
    entrant.checked_in = present
    if present and entrant.seed is None and state.lets_people_come_late():
        state.admit(entrant)


def _apply_to_draw(state: EventState, draw: Draw, fact: facts.DrawFact) -> None:
    match fact:
        case facts.Paired():
            draw.tournament.pair(fact.pairing)
        case facts.Called():
            draw.call(fact.match, fact.at)
        case facts.Played():
            _mark_missing(state, fact.match, fact.idle)
            draw.record(fact.match, fact.result)
        case facts.NotShown():
            names = [entrant.name for entrant in _mark_missing(state, fact.match, fact.absent)]
            result = Result(None if len(names) == 2 else 0 if 1 in fact.absent else 1, forfeit=True)
            draw.tournament.record(fact.match, result)
            state.note(fact.at, "no_show", names, match=fact.match)
        case facts.Voided():
            draw.void(fact.match)
            fixture = draw.fixture(fact.match)
            kind = "referred" if draw.is_referred(fixture) else "voided"
            state.note(
                fact.at, kind, [it.name for it in state.entrants_of(fixture)], match=fact.match
            )
        case facts.Cleared():
            for room in fact.rooms:
                del draw.abandoned[room]
        case facts.TimeUp():
            draw.tournament.stop()
            state.note(fact.at, "time_up", [])


def _mark_missing(state: EventState, match: str, sides: list[int]) -> list[Entrant]:
    """An arena stops pairing someone who is away, until they check in again."""
    draw = state.started()
    entrants = state.entrants_of(draw.fixture(match))
    for side, entrant in enumerate(entrants):
        entrant.missed_last = side in sides and entrant.level is None
        if entrant.missed_last and isinstance(draw.format, Arena):
            entrant.checked_in = False
    return [entrants[side] for side in sides]
