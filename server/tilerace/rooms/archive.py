"""The one record that a room shrinks to."""

import logging
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from tilerace.protocol.messages import Error, Message, Snapshot
from tilerace.protocol.views import Access, MatchResult, Presence, Rating, RoomView, Seat
from tilerace.rooms.disclosure import game_result
from tilerace.rooms.policy import LONGEST_EVENT_DAYS, RoomPolicy
from tilerace.rooms.state import RoomState, unfold
from tilerace.store.interface import DAY_S, Summary
from tilerace_engine.race.replay import REPLAY_FORMAT, Entrant, Replay

logger = logging.getLogger(__name__)

NO_MATCH = Summary(b"", DAY_S)
"""Marks the id of a lobby that closed as used."""
NO_SUCH_ROOM = Error("no_such_room", "there is no such room: it has closed, or the link is wrong")


class Archive(Struct):
    replay: Replay
    seats: list[Seat]
    rematch: str | None
    access: Access = Access()
    rated: bool = False
    new_ratings: list[Rating] | None = None
    event: str | None = None


def summarise(state: RoomState, policy: RoomPolicy) -> Summary:
    """A match that is not decided was ended by a fault or by the operator, and is void."""
    if state.phase == "lobby":
        return NO_MATCH
    match = state.match
    replay = Replay(
        format=REPLAY_FORMAT,
        room=state.id,
        settings=state.settings,
        chosen_seed=state.chosen_seed is not None,
        players=[Entrant(it.player.name, it.player.bot, it.ghost, it.level) for it in state.seats],
        games=match.games,
        wins=match.wins(),
        places=match.places(),
        outcome=match.outcome() or "void",
        fault=match.outcome() is None,
    )
    archive = Archive(
        replay,
        state.seats,
        state.rematch,
        state.access,
        state.rated,
        state.new_ratings,
        state.event,
    )
    days = policy.replay_days + (LONGEST_EVENT_DAYS if state.event else 0)
    return Summary(msgspec.msgpack.encode(archive), days * DAY_S)


def salvage(room: str, entries: Sequence[bytes], policy: RoomPolicy) -> Summary:
    """For a room that is given up: keep the finished games that can still be read."""
    state = None
    try:
        state, later = unfold(room, entries)
        for fact in later:
            state.apply(fact)
    except Exception:
        logger.exception("a log can be read only in part", extra={"room": room})
    return summarise(state, policy) if state else NO_MATCH


def read_archive(summary: bytes | None) -> Archive | None:
    return msgspec.msgpack.decode(summary, type=Archive) if summary else None


def farewell(summary: bytes | None) -> Message:
    if (archive := read_archive(summary)) is None:
        return NO_SUCH_ROOM
    replay = archive.replay
    room = RoomView(
        id=replay.room,
        phase="finished",
        settings=replay.settings,
        chosen_seed=replay.chosen_seed,
        host=None,
        seats=archive.seats,
        games=[game_result(game, reveal=True) for game in replay.games],
        wins=replay.wins,
        result=MatchResult(replay.outcome, replay.places),
        rematch=archive.rematch,
        closed=True,
        access=archive.access,
        rated=archive.rated,
        new_ratings=archive.new_ratings,
        event=archive.event,
    )
    nobody = [False] * len(archive.seats)
    return Snapshot(0, 0, room, None, Presence(nobody, nobody, 0, paused=False), None)
