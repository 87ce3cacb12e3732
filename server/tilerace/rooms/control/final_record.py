"""The record that the store keeps of a room after its log is deleted."""

import logging
from collections.abc import Sequence

import msgspec

from tilerace.replays.record import MatchRecord
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.state.apply import apply, decode_log
from tilerace.rooms.state.room import RoomState
from tilerace.store.interface import DAY_S, FinalRecord
from tilerace_engine.race.replay import REPLAY_FORMAT, Entrant, Replay

logger = logging.getLogger(__name__)

NO_MATCH = FinalRecord(b"", DAY_S)
"""Marks the id of a lobby that closed as used."""


def record_of_state(state: RoomState, config: RoomConfig, *, withheld: bool = False) -> FinalRecord:
    if state.phase == "lobby":
        return NO_MATCH
    ttl_s = config.replay_lifetime_s(in_tournament=state.event is not None)
    return FinalRecord(msgspec.msgpack.encode(match_record(state, withheld=withheld)), ttl_s)


def match_record(state: RoomState, *, withheld: bool = False) -> MatchRecord:
    """A match that is not decided was ended by a fault or by the operator, and is void."""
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
    return MatchRecord(
        replay,
        state.seats,
        state.rematch,
        state.access,
        state.rated,
        state.new_ratings,
        state.event,
        withheld,
        state.daily,
        state.solo,
    )


def record_of_log(room: str, entries: Sequence[bytes], config: RoomConfig) -> FinalRecord:
    """For a room that is closed by force: keep the finished games that can still be read."""
    state = readable_state(room, entries)
    return record_of_state(state, config) if state else NO_MATCH


def readable_state(room: str, entries: Sequence[bytes]) -> RoomState | None:
    """As far as the log can be read."""
    if not entries:
        return None
    state = None
    try:
        state, later = decode_log(room, entries)
        for fact in later:
            apply(state, fact)
    except Exception:
        logger.exception("a log can be read only in part", extra={"room": room})
    return state
