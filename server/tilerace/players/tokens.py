"""What proves that a socket is a guest. The store keeps only a token's hash.

A guest's first token always works. A key is a further token, for another device, and works until
the guest revokes their keys. So whoever steals a key cannot lock its owner out.
"""

import secrets
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from tilerace.domain.refusal import Refusal
from tilerace.players.guests import Guest, Guests
from tilerace.store.interface import Store

_TOKEN = "token:"


class Login(NamedTuple):
    guest: Guest
    key_generation: int | None
    """If the token is a key, the guest's number of revocations when it was made."""


class Tokens:
    def __init__(self, store: Store, guests: Guests) -> None:
        self._store = store
        self._guests = guests

    async def issue(self, guest: Guest, *, as_key: bool) -> str:
        token = secrets.token_urlsafe(32)
        holder = f"{guest.player.id}:{guest.revocations}" if as_key else guest.player.id
        await self._store.put(_record_key(token), holder.encode(), guest.idle_s)
        return token

    async def log_in(self, token: str) -> Login | None:
        """The guest's idle time starts again, and so does the token's."""
        if (holder := await self._store.get(_record_key(token))) is None:
            return None
        player_id, _, revocations = holder.decode().partition(":")
        guest = await self._guests.renew(player_id)
        if guest is None or not _is_current(revocations, guest):
            return None
        await self._store.put(_record_key(token), holder, guest.idle_s)
        if guest.banned:
            raise Refusal("banned", "the operator of this server has banned you")
        return Login(guest, int(revocations) if revocations else None)

    async def player_id_of(self, token: str) -> str | None:
        """Unlike `log_in`, this writes nothing."""
        guest, revocations = await self._holder_of(token)
        return guest.player.id if guest is not None and _is_current(revocations, guest) else None

    async def is_revoked(self, token: str) -> bool:
        guest, revocations = await self._holder_of(token)
        return guest is not None and not _is_current(revocations, guest)

    async def revoke_keys(self, player_id: str) -> Guest:
        """Whoever had a key could have read the stream's key too."""
        return await self._guests.change(
            player_id, lambda old: replace(old, revocations=old.revocations + 1, stream=None)
        )

    async def erase(self, player_id: str) -> None:
        async for record in self._store.records(_TOKEN):
            if record.value.decode().partition(":")[0] == player_id:
                await self._store.delete(record.key)

    async def _holder_of(self, token: str) -> tuple[Guest | None, str]:
        holder = await self._store.get(_record_key(token)) or b""
        player_id, _, revocations = holder.decode().partition(":")
        [guest] = await self._guests.find([player_id])
        return guest, revocations


def _is_current(revocations: str, guest: Guest) -> bool:
    return revocations in ("", str(guest.revocations))


def _record_key(token: str) -> str:
    return _TOKEN + sha256(token.encode()).hexdigest()
