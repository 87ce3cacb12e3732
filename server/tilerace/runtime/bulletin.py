"""A short list to which every node adds its own items. A dead node's items go with it."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

import msgspec

from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import Store, StoreError

_Item = TypeVar("_Item")

_LENGTH = 100
_POST_S = 1.0
_KEPT_S = 5
_FRESH_S = 0.5


class Bulletin(Generic[_Item]):
    def __init__(
        self,
        store: Store,
        runtime: Runtime,
        name: str,
        kind: type[list[_Item]],
        own_items: Callable[[], list[_Item]],
        interest: Callable[[_Item], tuple[int, ...]],
    ) -> None:
        self._store = store
        self._runtime = runtime
        self._name = name
        self._decode = msgspec.msgpack.Decoder(kind).decode
        self._own_items = own_items
        self._interest = interest
        self._items: list[_Item] = []
        self._read_at = -_FRESH_S

    async def keep_posting(self) -> None:
        posted: list[_Item] = []
        while True:
            await asyncio.sleep(_POST_S)
            if (items := self._best(self._own_items())) or posted:
                with suppress(StoreError):
                    record = msgspec.msgpack.encode(items)
                    await self._store.put(self._key(self._runtime.node), record, _KEPT_S)
                    posted = items

    async def read(self) -> list[_Item]:
        """The most interesting first."""
        if time.monotonic() - self._read_at >= _FRESH_S:
            others = self._runtime.live_nodes - {self._runtime.node}
            records = await self._store.get_many([self._key(node) for node in others])
            theirs = [item for record in records if record for item in self._decode(record)]
            self._items, self._read_at = self._best(self._own_items() + theirs), time.monotonic()
        return self._items

    def _best(self, items: list[_Item]) -> list[_Item]:
        return sorted(items, key=self._interest, reverse=True)[:_LENGTH]

    def _key(self, node: str) -> str:
        return f"bulletin:{self._name}:{node}"
