"""The rooms in which a guest has a seat, so that any page or device can lead them back.

A guest's record lists only the last rooms in which they sat down. Whether they still have the seat
is read from each room's own log, so the list never needs to be kept in step with the rooms.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

import msgspec
from msgspec import Struct

from tilerace.domain.ids import log_of
from tilerace.replays.record import MatchRecord, read_match_record, read_seating
from tilerace.rooms.state.apply import seating_from_log
from tilerace.store.interface import DAY_S, Store, StoreError, Swap, final_record_key
from tilerace.store.records import rewrite

_ASSIGNED = "assigned:"
_ROOMS_KEPT = 6
_FIRST_FACTS = 1000
_OPENING_S = 10
"""How long a reserved room may take to open."""

Stage = Literal["lobby", "playing", "withheld", "finished"]
"""`withheld` is finished, with spectators who have not seen the end yet."""


class HeldSeat(NamedTuple):
    room: str
    stage: Stage
    rated: bool
    event: str | None


class _Noted(Struct):
    room: str
    reserved_at: int = 0
    """Unix time, for a rated room that was noted before it was opened."""


_read_noted = msgspec.msgpack.Decoder(list[_Noted]).decode


class Seats:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def held_by(self, player_id: str) -> list[HeldSeat]:
        """The oldest first."""
        return await self._check(player_id, await self._noted(player_id))

    async def rated_results(self, player_id: str) -> list[MatchRecord]:
        """Of the guest's last rooms, the oldest first. It reads no log."""
        stored = await self._final_records(await self._noted(player_id))
        records = (read_match_record(it) for it in stored if it and read_seating(it).rated)
        return [it for it in records if it and it.has_seated(player_id)]

    async def note(self, player_id: str, room: str) -> None:
        """If the store fails just now, only the way back is missing. The seat is still theirs."""
        # In turn, or a write that is tried again would put an earlier room after a later one.
        async with self._turns.setdefault(player_id, asyncio.Lock()):
            with suppress(StoreError):
                while True:
                    record = await self._store.get(_key(player_id))
                    if await self._add(player_id, record, _Noted(room)):
                        return

    async def reserve_rated(self, player_id: str, room: str) -> HeldSeat | None:
        """Note a rated room that is about to open, or else give the one that they are still in."""
        while True:
            record = await self._store.get(_key(player_id))
            others = [it for it in _read_noted(record) if it.room != room] if record else []
            if (seat := unfinished_rated(await self._check(player_id, others))) is not None:
                return seat
            if await self._add(player_id, record, _Noted(room, int(time.time()))):
                return None

    async def cancel(self, player_id: str, room: str) -> None:
        """For a reserved room that will not start."""
        while (record := await self._store.get(_key(player_id))) is not None:
            kept = [it for it in _read_noted(record) if it.room != room]
            if await self._write(player_id, record, kept):
                return

    async def assign(self, room: str, player_ids: list[str]) -> None:
        """Who should have each seat of a tournament's room, whose entrant may have a new guest.

        The room reads this when a guest with no seat joins it.
        """
        await self._store.put(_assigned_key(room), " ".join(player_ids).encode(), DAY_S)

    async def assigned(self, room: str) -> list[str]:
        return (await self._store.get(_assigned_key(room)) or b"").decode().split()

    async def erase(self, player_id: str) -> None:
        for key in _key(player_id), _release_1_key(player_id):
            await self._store.delete(key)
        erased = player_id.encode()

        def without(assigned: bytes) -> bytes | None:
            return assigned.replace(erased, b"-") if erased in assigned else None

        async for record in self._store.records(_ASSIGNED):
            await rewrite(self._store, record, without)

    async def _noted(self, player_id: str) -> list[_Noted]:
        record, latest = await self._store.get_many([_key(player_id), _release_1_key(player_id)])
        return _read_noted(record) if record else [_Noted(latest.decode())] if latest else []

    async def _final_records(self, noted: Sequence[_Noted]) -> list[bytes | None]:
        return await self._store.get_many([final_record_key(log_of(it.room)) for it in noted])

    async def _add(self, player_id: str, record: bytes | None, new: _Noted) -> bool:
        noted = _read_noted(record) if record else []
        if noted and noted[-1].room == new.room:
            return True
        noted = [it for it in noted if it.room != new.room]
        if len(noted) >= _ROOMS_KEPT:
            noted.remove(await self._least_needed(player_id, noted))
        return await self._write(player_id, record, [*noted, new])

    async def _least_needed(self, player_id: str, noted: Sequence[_Noted]) -> _Noted:
        """Opening many lobbies must not push a match in play off the list.

        The oldest room is nearly always over, and then no other's replay is read.
        """
        lobbies = []
        for it in noted:
            stages = [seat.stage for seat in await self._check(player_id, [it])]
            if stages in ([], ["finished"]):
                return it
            if stages == ["lobby"]:
                lobbies.append(it)
        return (lobbies or noted)[0]

    async def _write(self, player_id: str, record: bytes | None, noted: list[_Noted]) -> bool:
        encoded = msgspec.msgpack.encode(noted)
        return await self._store.swap(Swap(_key(player_id), record, encoded, DAY_S))

    async def _check(self, player_id: str, noted: Sequence[_Noted]) -> list[HeldSeat]:
        held = []
        for it, final_record in zip(noted, await self._final_records(noted), strict=True):
            if final_record is not None:
                held.append(_in_finished_room(player_id, it.room, final_record))
            elif entries := await self._store.read(log_of(it.room), _FIRST_FACTS):
                # A log that this node cannot read must not hide the guest's other rooms.
                with suppress(msgspec.DecodeError):
                    held.append(await self._in_live_room(player_id, it.room, entries))
            elif time.time() < it.reserved_at + _OPENING_S:
                held.append(HeldSeat(it.room, "lobby", rated=True, event=None))
        return [seat for seat in held if seat is not None]

    async def _in_live_room(
        self, player_id: str, room: str, first_entries: Sequence[bytes]
    ) -> HeldSeat | None:
        """A large race's moves are not read: all its players may ask at once."""
        state, has_begun = seating_from_log(room, first_entries)
        is_known = len(first_entries) < _FIRST_FACTS or (has_begun and state.settings.is_large)
        if not is_known and (entries := await self._store.read(log_of(room))):
            state, has_begun = seating_from_log(room, entries)
        if state.seat_of(player_id) is None and not state.is_hosted_by(player_id):
            return None
        return HeldSeat(room, "playing" if has_begun else "lobby", state.rated, state.event)


def unfinished_rated(held: Sequence[HeldSeat]) -> HeldSeat | None:
    return next((it for it in held if it.rated and it.stage in ("lobby", "playing")), None)


def room_to_stream(held: Sequence[HeldSeat]) -> str | None:
    """The match that spectators are still to see the end of, or else the latest room."""
    withheld = [seat for seat in held if seat.stage == "withheld"]
    playing = [seat for seat in held if seat.stage == "playing"]
    chosen = withheld[:1] or playing[-1:] or held[-1:]
    return chosen[0].room if chosen else None


def _in_finished_room(player_id: str, room: str, final_record: bytes) -> HeldSeat | None:
    record = read_seating(final_record) if final_record else None
    if record is None or all(seat.player.id != player_id for seat in record.seats):
        return None
    return HeldSeat(room, "withheld" if record.withheld else "finished", record.rated, record.event)


def _key(player_id: str) -> str:
    return f"seats:{player_id}"


def _assigned_key(room: str) -> str:
    return _ASSIGNED + room


def _release_1_key(player_id: str) -> str:
    """Release 1 kept only the last room, as text."""
    return f"seat:{player_id}"
