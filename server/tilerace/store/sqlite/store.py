"""The store's interface, on a thread that runs the SQLite calls."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import ParamSpec, Self, TypeVar, TypeVarTuple

from filelock import FileLock, Timeout

from tilerace.domain.levels import level_of_node
from tilerace.store.interface import (
    LIFETIME_MS,
    Append,
    Claim,
    Displace,
    NodeState,
    OwnedBy,
    Record,
    Score,
    Store,
    StoreError,
    Swap,
)
from tilerace.store.sqlite.batches import Batches
from tilerace.store.sqlite.tables import Tables

_Arguments = ParamSpec("_Arguments")
_Values = TypeVarTuple("_Values")
_Answer = TypeVar("_Answer")

FILE_NAME = "tilerace.sqlite3"

_DISPLACED: dict[Displace, tuple[NodeState, ...]] = {
    "none": (),
    "retired": ("retired",),
    "lapsed": ("retired", "lapsed"),
    "any": ("retired", "lapsed", "live"),
}


class SqliteStore:
    _tables: Tables
    _batches: Batches

    def __init__(self, folder: Path) -> None:
        self.name = f"the data folder {folder}"
        self.format = 1
        self.open_again: Callable[[], Awaitable[Store]] = partial(
            self.open, folder, beside_node=True
        )
        self._lock = FileLock(folder / "node.lock", blocking=False, thread_local=False)
        self._thread = ThreadPoolExecutor(1, "sqlite")
        # The lock keeps other nodes out, so heartbeats and messages need not touch the disk.
        self._beats: dict[str, float | None] = {}
        self._in_doubt = False
        self._inboxes: dict[str, Callable[[bytes], None]] = {}

    @classmethod
    async def open(cls, folder: Path, *, beside_node: bool = False) -> Self:
        """`beside_node` opens a store that exists, and that a node may be using."""
        store = cls(folder)
        try:
            if not beside_node:
                # The logs hold the seeds of games in play.
                await store._run(folder.mkdir, mode=0o700, parents=True, exist_ok=True)
                await store._run(store._take_lock)
            elif not await store._run((folder / FILE_NAME).exists):
                raise StoreError(
                    f"there is no store in {store.name}: name it with --data or --redis"
                )
            store._tables = await store._run(Tables, folder / FILE_NAME)
            store._batches = Batches(store._thread, store._tables.transaction)
            await store.read_format()
            if not beside_node:
                # SQLite opens a read-only file without a word, and only a write shows it.
                await store._ask(store._tables.raise_format, store.format)
            store._beats = dict.fromkeys((await store.owners()).values())
        except StoreError:
            store._release()
            raise
        return store

    async def read_format(self) -> int:
        self.format = await self._ask(self._tables.read_format)
        return self.format

    async def raise_format(self, level: int) -> bool:
        if any(level_of_node(it) < level and self._state(it) != "retired" for it in self._beats):
            return False
        await self._ask(self._tables.raise_format, level)
        self.format = max(self.format, level)
        return True

    async def create(self, log: str, node: str, *entries: bytes) -> Claim | None:
        self._beats[node] = time.monotonic()
        return await self._ask(self._tables.create, log, node, entries)

    async def claim(self, log: str, node: str, displace: Displace) -> Claim | OwnedBy | None:
        self._beats[node] = time.monotonic()
        return await self._ask(
            self._tables.claim, log, node, lambda owner: self._state(owner) in _DISPLACED[displace]
        )

    async def commit(self, appends: Sequence[Append]) -> list[bool]:
        write = partial(self._tables.commit, appends)
        return await self._answer(self._batches.submit(write, urgent=True))

    async def read(self, log: str, most: int | None = None) -> list[bytes]:
        return await self._ask(self._tables.read, log, most)

    async def beat(self, node: str) -> dict[str, NodeState]:
        if self._in_doubt:
            # Only a real write shows that a full disk has room again.
            await self.put("write-check", node.encode(), ttl_s=1)
            self._in_doubt = False
        self._beats[node] = time.monotonic()
        return {name: self._state(name) for name in self._beats}

    async def retire(self, node: str) -> None:
        self._beats[node] = None

    async def forget(self, node: str) -> None:
        if self._state(node) != "live":
            self._beats.pop(node, None)

    async def owners(self) -> dict[str, str]:
        return await self._ask(self._tables.owners)

    async def get(self, key: str) -> bytes | None:
        return await self._ask(self._tables.get, key)

    async def get_many(self, keys: Sequence[str]) -> list[bytes | None]:
        return await self._ask(self._tables.get_many, keys)

    async def put(self, key: str, value: bytes, ttl_s: int) -> None:
        await self._ask(self._tables.put, key, value, ttl_s)

    async def put_many(self, *records: Record) -> None:
        await self._ask(self._tables.put_many, records)

    async def swap(self, *changes: Swap) -> bool:
        return await self._ask(self._tables.swap, changes)

    async def delete(self, key: str) -> None:
        await self._ask(self._tables.delete, key)

    async def records(self, prefix: str = "") -> AsyncIterator[Record]:
        last_key = ""
        while page := await self._ask(self._tables.records_after, last_key, prefix):
            for record in page:
                yield record
            last_key = page[-1].key

    async def put_scores(self, *scores: Score) -> None:
        await self._ask(self._tables.put_scores, scores)

    async def top(self, ranking: str, count: int) -> list[str]:
        return await self._ask(self._tables.rankings.top, ranking, count)

    async def rank(self, ranking: str, member: str) -> int | None:
        return await self._ask(self._tables.rankings.rank, ranking, member)

    async def size(self, ranking: str) -> int:
        return await self._ask(self._tables.rankings.size, ranking)

    async def scores(self) -> AsyncIterator[Score]:
        last = "", ""
        while page := await self._ask(self._tables.rankings.scores_after, last):
            for score in page:
                yield score
            last = page[-1].ranking, page[-1].member

    async def risks(self) -> list[str]:
        return []

    async def send(self, messages: Sequence[tuple[str, bytes]]) -> None:
        for node, payload in messages:
            if node in self._inboxes:
                self._inboxes[node](payload)

    async def listen(self, node: str, receive: Callable[[bytes], None]) -> None:
        self._inboxes[node] = receive
        try:
            await asyncio.Event().wait()
        finally:
            del self._inboxes[node]

    async def close(self) -> None:
        try:
            await self._run(self._tables.close)
        finally:
            self._release()

    def _state(self, node: str) -> NodeState:
        beat = self._beats.get(node)
        if beat is None or level_of_node(node) < self.format:
            return "retired"
        return "live" if time.monotonic() - beat <= LIFETIME_MS / 1000 else "lapsed"

    def _take_lock(self) -> None:
        try:
            self._lock.acquire()
        except Timeout:
            raise StoreError(
                f"another tilerace is using {self.name}: stop it, choose another folder with "
                "--data, or run several nodes on --redis"
            ) from None

    def _release(self) -> None:
        self._thread.shutdown()
        self._lock.release()

    async def _ask(self, call: Callable[[*_Values], _Answer], *args: *_Values) -> _Answer:
        return await self._answer(self._batches.submit(partial(call, *args), urgent=False))

    async def _run(
        self,
        call: Callable[_Arguments, _Answer],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Answer:
        """For opening and closing, outside any transaction."""
        return await self._answer(self._thread.submit(call, *args, **kwargs))

    async def _answer(self, pending: Future[_Answer]) -> _Answer:
        try:
            return await asyncio.wrap_future(pending)
        except FileExistsError as error:
            raise StoreError(f"cannot use {self.name}: it is a file") from error
        except OSError as error:
            raise StoreError(f"cannot use {self.name}: {error.strerror}") from error
        except sqlite3.Error as error:
            self._in_doubt = True
            raise StoreError(f"cannot use {self.name}: {error}") from error
