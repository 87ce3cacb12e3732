"""Listing and removing a guest's devices and passkeys."""

import time
from functools import partial

from msgspec.structs import replace

from tilerace.domain.refusal import Refusal
from tilerace.players.account import Account, accounts
from tilerace.players.guests import Guests
from tilerace.players.tokens import Login, Tokens
from tilerace.process.tasks import Tasks
from tilerace.protocol.replies.account import DeviceRow, PasskeyRow, WaysIn
from tilerace.store.interface import DAY_S, Store

_PROTECTED_S = 30 * DAY_S
"""A link may be stolen, so it removes nothing that its owner has used within this time."""


class Credentials:
    def __init__(self, store: Store, guests: Guests, tokens: Tokens, tasks: Tasks) -> None:
        self._store = store
        self._guests = guests
        self._tokens = tokens
        self._tasks = tasks

    async def ways_in(self, login: Login) -> WaysIn:
        may_remove = partial(_may_remove, login)
        account = await accounts(self._store).get(login.player_id)
        passkeys = [
            PasskeyRow(
                key,
                it.label,
                it.used_at,
                may_remove(it.generation is not None, it.used_at),
                _is_idle(it.used_at),
            )
            for key, it in account.passkeys_of(login.guest).items()
        ]
        devices = [
            DeviceRow(
                key,
                it.label,
                it.used_at,
                may_remove(it.is_linked, it.used_at),
                it.source,
                key == login.device,
            )
            for key, it in (await self._tokens.devices(login.guest)).items()
        ]
        devices.sort(key=lambda it: (not it.is_current, -it.used_at))
        return WaysIn(passkeys, devices)

    async def require_owner(self, login: Login) -> None:
        await self._tokens.note_use(login)
        found = await self.ways_in(login)
        account = await accounts(self._store).get(login.player_id)
        _require_removable(
            all(row.may_remove for row in found.passkeys + found.devices)
            and _may_remove(login, is_linked=False, used_at=account.owner_unknown_since)
        )

    async def remove_passkey(self, login: Login, passkey: str) -> None:
        """Devices that signed in with it stay."""

        def removed(old: Account) -> Account:
            return replace(old, passkeys={k: v for k, v in old.passkeys.items() if k != passkey})

        for row in (await self.ways_in(login)).passkeys:
            if row.id == passkey:
                _require_removable(row.may_remove)
                await accounts(self._store, login.guest.idle_s).change(login.player_id, removed)

    async def remove_device(self, login: Login, device: str) -> None:
        for row in (await self.ways_in(login)).devices:
            if row.id == device:
                _require_removable(row.may_remove)
                await self._end(login, device)

    async def leave(self, login: Login) -> None:
        """Ends this token, unless it is a link's, which the guest may have kept to come back by."""
        own = (await self._tokens.devices(login.guest)).get(login.device)
        if not (own.source == "link" if own else login.is_key):
            await self._end(login, login.device)

    async def _end(self, login: Login, device: str) -> None:
        try:
            await self._tokens.remove(login.guest, device)
        finally:
            self._tasks.start(self._guests.announce_until_stored(login.player_id))


def _may_remove(login: Login, is_linked: bool, used_at: int) -> bool:
    return not login.is_key or is_linked or _is_idle(used_at)


def _is_idle(used_at: int) -> bool:
    return used_at < time.time() - _PROTECTED_S


def _require_removable(may_remove: bool) -> None:
    if not may_remove:
        raise Refusal(
            "not_now", "this device came by a link: use the first device, or sign in by a passkey"
        )
