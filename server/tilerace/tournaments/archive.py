"""A closed tournament keeps its whole log as one record, so it is read as a live one is."""

import zlib
from collections.abc import Sequence

import msgspec

from tilerace.rooms.policy import RoomPolicy
from tilerace.store.interface import DAY_S, Summary
from tilerace.tournaments.facts import amended

LOG_KIND = "event"
NO_EVENT = Summary(b"", DAY_S)


def log_of(event_id: str) -> str:
    return f"{LOG_KIND}:{event_id}"


def event_of(log: str) -> str:
    return log.removeprefix(f"{LOG_KIND}:")


def summarise(entries: Sequence[bytes], policy: RoomPolicy) -> Summary:
    packed = zlib.compress(msgspec.msgpack.encode(amended(entries)), 1)
    return Summary(packed, policy.replay_days * DAY_S)


def entries_in(summary: bytes) -> list[bytes]:
    return msgspec.msgpack.decode(zlib.decompress(summary), type=list[bytes]) if summary else []
