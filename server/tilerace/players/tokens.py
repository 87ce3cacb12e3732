"""What proves that a socket is a guest. The store keeps only a token's hash.

A key is a token that came through a device link, and works until the guest revokes their keys. A
guest's first token is no key, so whoever steals a key cannot revoke its owner. Each token that is
in use is listed as one of the guest's devices.
"""

import secrets
import time
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from tilerace.players.account import Account, Device, Source, accounts
from tilerace.players.guests import Guest, Guests
from tilerace.store.interface import Store, Swap

MOST_DEVICES = 50
_TOKEN = "token:"
_REMOVED = "removed"
"""In place of a key's generation, so that release 1 too takes the token as revoked."""
_LAST_USE_STEP_S = 3600


class Login(NamedTuple):
    guest: Guest
    device: str
    """The token's hash."""
    is_key: bool

    @property
    def player_id(self) -> str:
        return self.guest.player.id


class Tokens:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._guests = Guests(store)

    async def issue(
        self, guest: Guest, *, as_key: bool, source: Source | None = None, label: str = ""
    ) -> str:
        """A first token is listed only once it is used again, since many never are."""
        token = secrets.token_urlsafe(32)
        login = Login(guest, _hash(token), as_key)
        await self._store.put(_TOKEN + login.device, _holder(guest, as_key), guest.idle_s)
        if as_key or source:
            await self.note_use(login, label, source)
        return token

    async def find(self, token: str) -> Login | None:
        """Unlike `log_in`, this writes nothing, and finds a banned guest too."""
        guest, holder = await self._holder_of(token)
        if guest is None or not _is_current(holder, guest):
            return None
        return Login(guest, _hash(token), is_key=b":" in holder)

    async def is_revoked(self, token: str) -> bool:
        guest, holder = await self._holder_of(token)
        return guest is not None and not _is_current(holder, guest)

    async def log_in(self, token: str) -> Login | None:
        """The guest's idle time starts again, and so does the token's."""
        key = _TOKEN + _hash(token)
        if (holder := await self._store.get(key)) is None:
            return None
        guest = await self._guests.renew(_player_id(holder))
        if guest is None or not _is_current(holder, guest):
            return None
        # A plain write could bring back a token that has just been removed.
        if not await self._store.swap(Swap(key, holder, holder, guest.idle_s)):
            return None
        login = Login(guest, _hash(token), is_key=b":" in holder)
        await self.note_use(login)
        guest.require_not_banned()
        return login

    async def note_use(self, login: Login, label: str = "", source: Source | None = None) -> None:
        """Past the limit, the device that was used longest ago is removed, a linked one first."""
        now, records = int(time.time()), accounts(self._store, login.guest.idle_s)
        new = Device(source or ("link" if login.is_key else "first"), login.is_key, now)

        def noted(old: Account) -> Account:
            device = old.devices.get(login.device, new)
            if now - device.used_at >= _LAST_USE_STEP_S:
                device = replace(device, used_at=now)
            device = replace(device, label=label or device.label)
            since = (old.owner_unknown_since if old.devices else now) if login.is_key else 0
            devices = old.devices | {login.device: device}
            return replace(old, devices=devices, owner_unknown_since=since)

        devices = (await records.change(login.player_id, noted)).devices
        others = [it for it in devices if it != login.device]
        others.sort(key=lambda it: (not devices[it].is_linked, devices[it].used_at))
        for device in others[: max(len(devices) - MOST_DEVICES, 0)]:
            await self.remove(login.guest, device)

    async def devices(self, guest: Guest) -> dict[str, Device]:
        """Those whose tokens work."""
        listed = (await accounts(self._store).get(guest.player.id)).devices
        holders = await self._store.get_many([_TOKEN + it for it in listed])
        return {
            key: device
            for (key, device), holder in zip(listed.items(), holders, strict=True)
            if holder and _is_current(holder, guest)
        }

    async def remove(self, guest: Guest, device: str) -> None:
        """`device` must be this guest's. Its sockets stay open until a change is announced."""
        player_id = guest.player.id
        await self._store.put(_TOKEN + device, f"{player_id}:{_REMOVED}".encode(), guest.idle_s)
        await accounts(self._store, guest.idle_s).change(
            player_id,
            lambda old: replace(old, devices={k: v for k, v in old.devices.items() if k != device}),
        )

    async def revoke_keys(self, login: Login) -> tuple[Guest, str | None]:
        """A linked device gets a new key, and keeps the passkeys, which may well be its own."""
        if not login.is_key:
            return await self._count_revocation(login.player_id), None

        def carried_over(old: Account) -> Account:
            generation = login.guest.revocations + 1
            passkeys = {
                key: it if it.generation is None else replace(it, generation=generation)
                for key, it in old.passkeys_of(login.guest).items()
            }
            return replace(old, passkeys=passkeys)

        records = accounts(self._store, login.guest.idle_s)
        own = (await records.change(login.player_id, carried_over)).devices.get(login.device)
        guest = await self._count_revocation(login.player_id)
        return guest, await self.issue(guest, as_key=True, label=own.label if own else "")

    async def erase(self, player_id: str) -> None:
        async for record in self._store.records(_TOKEN):
            if _player_id(record.value) == player_id:
                await self._store.delete(record.key)
        await accounts(self._store).delete(player_id)

    async def _count_revocation(self, player_id: str) -> Guest:
        """Whoever had a key could have read the stream's key too."""
        return await self._guests.change(
            player_id, lambda old: replace(old, revocations=old.revocations + 1, stream=None)
        )

    async def _holder_of(self, token: str) -> tuple[Guest | None, bytes]:
        holder = await self._store.get(_TOKEN + _hash(token)) or b""
        [guest] = await self._guests.find([_player_id(holder)])
        return guest, holder


def _holder(guest: Guest, is_key: bool) -> bytes:
    """What a token's record holds. A key's has the guest's number of revocations too."""
    return (f"{guest.player.id}:{guest.revocations}" if is_key else guest.player.id).encode()


def _player_id(holder: bytes) -> str:
    return holder.decode().partition(":")[0]


def _is_current(holder: bytes, guest: Guest) -> bool:
    return holder in (_holder(guest, is_key=False), _holder(guest, is_key=True))


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
