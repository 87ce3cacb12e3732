"""A secret key that follows a guest from room to room, also into private ones."""

import secrets
from contextlib import suppress

from msgspec.structs import replace

from tilerace.players.guests import Guests
from tilerace.protocol.reports import Stream
from tilerace.store.interface import DAY_S, Store, StoreError

_SECRET_DIGITS = 24


class Streams:
    def __init__(self, store: Store, guests: Guests) -> None:
        self._store = store
        self._guests = guests

    async def key_of(self, player_id: str, *, renew: bool) -> str:
        """A key starts with its guest's id, so it needs no record of its own."""
        fresh = player_id + secrets.token_hex(_SECRET_DIGITS // 2)
        guest = await self._guests.change(
            player_id, lambda old: old if old.stream and not renew else replace(old, stream=fresh)
        )
        return guest.stream or fresh

    async def note_seat(self, player_id: str, room: str) -> None:
        """If the store fails just now, the stream misses one match, and nothing else is lost."""
        with suppress(StoreError):
            await self._store.put(_seat_key(player_id), room.encode(), DAY_S)

    async def follow(self, key: str) -> Stream | None:
        [guest] = await self._guests.find([key[:-_SECRET_DIGITS]])
        if guest is None or not secrets.compare_digest((guest.stream or "").encode(), key.encode()):
            return None
        room = await self._store.get(_seat_key(guest.player.id))
        return Stream(guest.player, room.decode() if room else None)

    async def erase(self, player_id: str) -> None:
        await self._store.delete(_seat_key(player_id))


def _seat_key(player_id: str) -> str:
    return f"seat:{player_id}"
