"""A secret key that follows a guest from room to room, also into private ones."""

import secrets

from msgspec.structs import replace

from tilerace.domain.players import Player
from tilerace.players.guests import Guests

_SECRET_DIGITS = 24


class Streams:
    def __init__(self, guests: Guests) -> None:
        self._guests = guests

    async def key_of(self, player_id: str, *, renew: bool) -> str:
        """A key starts with its guest's id, so it needs no record of its own."""
        fresh = player_id + secrets.token_hex(_SECRET_DIGITS // 2)
        guest = await self._guests.change(
            player_id, lambda old: old if old.stream and not renew else replace(old, stream=fresh)
        )
        return guest.stream or fresh

    async def streamer(self, key: str) -> Player | None:
        [guest] = await self._guests.find([key[:-_SECRET_DIGITS]])
        if guest is None or not secrets.compare_digest((guest.stream or "").encode(), key.encode()):
            return None
        return guest.player
