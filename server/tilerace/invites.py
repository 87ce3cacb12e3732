"""Six-character codes, and what each one opens: a room by its id, or anything else by its log."""

import secrets
from typing import NamedTuple

from tilerace.domain import ids
from tilerace.store.interface import Store, Swap

_LETTERS = "23456789BCDFGHJKMNPQRSTVWXYZ"
"""No 0, 1 or L, which people confuse, and no vowel, so that no code spells a rude word."""


class Target(NamedTuple):
    kind: str
    id: str


class Invites:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def issue(self, target: str, ttl_s: int) -> str:
        while True:
            code = "".join(secrets.choice(_LETTERS) for _ in range(6))
            if await self._store.swap(Swap(_key(code), None, target.encode(), ttl_s)):
                return code

    async def redirect(self, code: str, target: str, ttl_s: int) -> None:
        await self._store.put(_key(code), target.encode(), ttl_s)

    async def withdraw(self, code: str) -> None:
        await self._store.delete(_key(code))

    async def target_of(self, code: str) -> Target | None:
        if not (target := await self._store.get(_key(code))):
            return None
        kind, _, name = target.decode().rpartition(":")
        return Target(kind or ids.LOG_KIND, name)


def _key(code: str) -> str:
    return f"invite:{code}"
