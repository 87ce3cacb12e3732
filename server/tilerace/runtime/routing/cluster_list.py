"""A short list to which every node adds its own items. A dead node's items go with it."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Generic, Protocol, TypeVar, get_args

import msgspec

from tilerace.store.interface import Store, StoreError

logger = logging.getLogger(__name__)

_Item = TypeVar("_Item")

_LENGTH = 100
_POST_S = 1.0
_KEPT_S = 5
_FRESH_S = 0.5
_RECORD = msgspec.msgpack.Decoder(list[msgspec.Raw])


class Cluster(Protocol):
    node: str
    live_nodes: set[str]


class ClusterList(Generic[_Item]):
    def __init__(
        self,
        store: Store,
        cluster: Cluster,
        name: str,
        list_type: type[list[_Item]],
        own_items: Callable[[], list[_Item]],
        priority: Callable[[_Item], tuple[int, ...]],
    ) -> None:
        self._store = store
        self._cluster = cluster
        self._name = name
        self._decoder = msgspec.msgpack.Decoder(get_args(list_type)[0])
        self._own_items = own_items
        self._priority = priority
        self._items: list[_Item] = []
        self._read_at = -_FRESH_S

    async def keep_posting(self) -> None:
        posted: list[_Item] = []
        while True:
            await asyncio.sleep(_POST_S)
            try:
                if (items := self._best(self._own_items())) or posted:
                    record = msgspec.msgpack.encode(items)
                    await self._store.put(self._key(self._cluster.node), record, _KEPT_S)
                    posted = items
            except StoreError:
                pass  # The committer meets the same outage, and reports it.
            except Exception:
                logger.exception(
                    "this node's items could not be listed", extra={"list": self._name}
                )

    async def read(self) -> list[_Item]:
        """The highest priority first."""
        if time.monotonic() - self._read_at >= _FRESH_S:
            others = self._cluster.live_nodes - {self._cluster.node}
            records = await self._store.get_many([self._key(node) for node in others])
            theirs = [item for record in records if record for item in self._readable(record)]
            self._items, self._read_at = self._best(self._own_items() + theirs), time.monotonic()
        return self._items

    def _readable(self, record: bytes) -> Iterator[_Item]:
        """A newer node may list a game or a format that this one does not know."""
        for item in _RECORD.decode(record):
            with suppress(msgspec.ValidationError):
                yield self._decoder.decode(item)

    def _best(self, items: list[_Item]) -> list[_Item]:
        return sorted(items, key=self._priority, reverse=True)[:_LENGTH]

    def _key(self, node: str) -> str:
        return f"bulletin:{self._name}:{node}"
