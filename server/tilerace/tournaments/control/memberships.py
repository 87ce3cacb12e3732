"""The tournaments in which a guest has a role, so that any of their devices can follow them.

A tournament's log can be long, so it is not read for this. Its owner keeps each guest's short
list up to date, and a tournament that has closed moves to a second list when that is read.
"""

from collections.abc import Callable

import msgspec

from tilerace.players.guests import guest_key
from tilerace.store.interface import Store, Swap, final_record_key
from tilerace.store.records import Records
from tilerace.tournaments.control.closing import LIFETIME_S
from tilerace.tournaments.state.log import log_of

_TOURNAMENTS_KEPT = 12
_CLOSED_KEPT = 18

_read = msgspec.msgpack.Decoder(list[str]).decode


class Memberships:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._closed = Records(store, "{guest:ID}:closed-events", list[str], LIFETIME_S)

    async def tournaments_of(self, player_id: str) -> list[str]:
        """The oldest first."""
        if not (record := await self._store.get(_key(player_id))):
            return []
        listed = _read(record)
        finals = await self._store.get_many([final_record_key(log_of(it)) for it in listed])
        closed = [it for it, final in zip(listed, finals, strict=True) if final is not None]
        if closed:
            await self._closed.change(
                player_id, lambda old: [*dict.fromkeys(old + closed)][-_CLOSED_KEPT:]
            )
            await self._change(player_id, lambda old: [it for it in old if it not in closed])
        return [it for it in listed if it not in closed]

    async def with_closed(self, player_id: str) -> list[str]:
        """The closed ones come first, and may have expired since."""
        live = await self.tournaments_of(player_id)
        return [*await self._closed.get(player_id), *live]

    async def add(self, player_id: str, tournament: str) -> None:
        await self._change(player_id, lambda old: old if tournament in old else [*old, tournament])
        # An erased guest's socket stays open for a moment, and a new owner notes it again.
        if await self._store.get(guest_key(player_id)) is None:
            await self.erase(player_id)

    async def remove(self, player_id: str, tournament: str) -> None:
        await self._change(player_id, lambda old: [it for it in old if it != tournament])

    async def erase(self, player_id: str) -> None:
        await self._store.delete(_key(player_id))
        await self._closed.delete(player_id)

    async def _change(self, player_id: str, change: Callable[[list[str]], list[str]]) -> None:
        while True:
            record = await self._store.get(_key(player_id))
            old = _read(record) if record else []
            if (new := change(old)) == old:
                return
            encoded = msgspec.msgpack.encode(new[-_TOURNAMENTS_KEPT:])
            if await self._store.swap(Swap(_key(player_id), record, encoded, LIFETIME_S)):
                return


def _key(player_id: str) -> str:
    return f"events:{player_id}"
