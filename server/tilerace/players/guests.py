"""Guests in the store."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tilerace.domain.generated_names import random_name
from tilerace.domain.names import clean_name
from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.players.skill import Skill
from tilerace.store.interface import DAY_S, Store, StoreError, Swap

_IDLE_GUEST_S = 180 * DAY_S
_IDLE_SAVED_S = 730 * DAY_S
_IDLE_BOT_S = 7 * DAY_S
_PLAYER = "player:"
_CHANGES = "guest-changes"
_RENAMES = "guest-renames"
_CHANGES_S = 60
_MOST_ANNOUNCED = 1000
_POLL_S = 1.0


class Guest(Struct, omit_defaults=True):
    player: Player
    banned: bool = False
    revocations: int = 0
    """A key for another device works until this number changes."""
    stream: str | None = None
    skills: dict[str, Skill] = {}
    is_saved: bool = False
    """The guest has saved a passkey, and so means to come back."""

    @property
    def idle_s(self) -> int:
        if self.player.bot:
            return _IDLE_BOT_S
        return _IDLE_SAVED_S if self.is_saved else _IDLE_GUEST_S

    def require_not_banned(self) -> None:
        if self.banned:
            raise Refusal("banned", "the operator of this server has banned you")

    def replacing(self, record: bytes | None) -> Swap:
        return Swap(guest_key(self.player.id), record, msgspec.msgpack.encode(self), self.idle_s)


read_guest = msgspec.msgpack.Decoder(Guest).decode


def is_guest_id(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{16}", text) is not None


def guest_key(player_id: str) -> str:
    return _PLAYER + player_id


def beside_guest(name: str) -> str:
    """The key, for `Records`, of a record that can share a swap with its guest.

    A guest's own key has no hash tag, so Redis hashes it whole, with its prefix.
    """
    return f"{{tilerace:{guest_key('ID')}}}:{name}"


class Guests:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def create(self, name: str | None, bot: bool) -> Guest:
        shown = random_name() if name is None else clean_name(name)
        guest = Guest(Player(secrets.token_hex(8), shown, bot))
        await self._store.swap(guest.replacing(None))
        return guest

    async def find(self, player_ids: Sequence[str]) -> list[Guest | None]:
        records = await self._store.get_many([guest_key(player_id) for player_id in player_ids])
        return [read_guest(record) if record else None for record in records]

    async def renew(self, player_id: str) -> Guest | None:
        """Start a guest's idle time again."""
        return await self._update(player_id, lambda same: same)

    async def change(self, player_id: str, change: Callable[[Guest], Guest]) -> Guest:
        if (guest := await self._update(player_id, change)) is None:
            raise Refusal("out_of_place", "there is no such guest")
        return guest

    async def rename(self, player_id: str, typed: str) -> Guest:
        name = clean_name(typed)
        return await self.change(
            player_id, lambda old: replace(old, player=replace(old.player, name=name))
        )

    async def set_banned(self, player_id: str, banned: bool) -> Guest:
        return await self.change(player_id, lambda old: replace(old, banned=banned))

    async def everyone(self) -> AsyncIterator[Guest]:
        async for record in self._store.records(_PLAYER):
            yield read_guest(record.value)

    async def announce_change(self, player_id: str) -> None:
        await self._announce(_CHANGES, player_id)

    async def announce_rename(self, player_id: str) -> None:
        """If the store fails just now, the guest's other devices learn the name at their hello."""
        with suppress(StoreError):
            await self._announce(_RENAMES, player_id)

    async def announce_until_stored(self, player_id: str) -> None:
        while True:
            with suppress(StoreError):
                return await self.announce_change(player_id)
            await asyncio.sleep(_POLL_S)

    def changes(self) -> AsyncIterator[set[str]]:
        """The ids of guests whose change is announced from now on."""
        return self._announced(_CHANGES)

    async def renames(self) -> AsyncIterator[dict[str, str]]:
        """The names, by id, of guests who rename themselves from now on."""
        async for player_ids in self._announced(_RENAMES):
            with suppress(StoreError):
                found = await self.find(list(player_ids))
                yield {it.player.id: it.player.name for it in found if it}

    async def _announce(self, key: str, player_id: str) -> None:
        """Tell every node. Through a record, as messages may be lost, and SQLite relays none."""
        entry = f"{player_id}/{secrets.token_hex(4)}".encode()
        while True:
            old = await self._store.get(key)
            recent = b" ".join((old or b"").split()[-_MOST_ANNOUNCED:])
            if await self._store.swap(Swap(key, old, recent + b" " + entry, _CHANGES_S)):
                return

    async def _announced(self, key: str) -> AsyncIterator[set[str]]:
        seen: set[str] | None = None
        while True:
            with suppress(StoreError):
                entries = set((await self._store.get(key) or b"").decode().split())
                if seen is not None and entries - seen:
                    yield {entry.partition("/")[0] for entry in entries - seen}
                seen = entries
            await asyncio.sleep(_POLL_S)

    async def _update(self, player_id: str, change: Callable[[Guest], Guest]) -> Guest | None:
        """Write only over what was read, so that a hello cannot undo a rating or a ban."""
        while (record := await self._store.get(guest_key(player_id))) is not None:
            guest = change(read_guest(record))
            if await self._store.swap(guest.replacing(record)):
                return guest
        return None
