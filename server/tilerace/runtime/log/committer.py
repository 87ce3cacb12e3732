"""Group commit and the heartbeat: one loop, with one request to the store in flight."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol, TypeVar

from tilerace.process.metrics import Metrics
from tilerace.runtime.log.clock import LeasedClock, Watchdog
from tilerace.store.interface import (
    LIFETIME_MS,
    Append,
    Displace,
    NodeState,
    Store,
    StoreError,
    TooFewReplicas,
)

logger = logging.getLogger(__name__)

_WINDOW_S = 0.002
_TURNS_TO_READ = 2
_BEAT_S = 0.1
_STALL_S = 0.5
"""After this long with no answer, the clock stops and requests get `unavailable`.

The node keeps its sockets, since it cannot tell whether it alone is cut off.
"""
_RETRY_S = 0.1

_Answer = TypeVar("_Answer")


class LogWriter(Protocol):
    def take_write(self) -> Append | None: ...

    def on_commit(self, accepted: bool) -> None:
        """The store's answer to that write. No other is taken before it."""

    def fail(self, bug: Exception) -> None: ...


class Observer(Protocol):
    def on_beat(self) -> None: ...

    def on_stall(self) -> None: ...

    def on_recovery(self) -> None: ...


class Committer:
    def __init__(self, store: Store, node: str, observer: Observer, metrics: Metrics) -> None:
        self._metrics = metrics
        self.clock = LeasedClock()
        self.stalled = False
        self.lacks_replicas = False
        self.nodes: dict[str, NodeState] = {}
        self._store = store
        self._node = node
        self._observer = observer
        self._waiting: dict[LogWriter, None] = {}
        self._work = asyncio.Event()
        self._beat_is_due = False
        self._sent_at = 0.0
        self._steady_since = time.monotonic()
        self._finishing = False
        self._watchdog = Watchdog(self._stall)

    def submit(self, writer: LogWriter) -> None:
        if not self._waiting:
            self._work.set()
        self._waiting[writer] = None

    def may_displace(self) -> Displace:
        """In an outage every heartbeat lapses at once, so give the others time to renew theirs."""
        steady_s = time.monotonic() - self._steady_since
        return "lapsed" if steady_s > 2 * LIFETIME_MS / 1000 and not self.stalled else "retired"

    def note_failure(self) -> None:
        """The store, or one shard of it, has failed a request."""
        self._steady_since = time.monotonic()

    def finish(self) -> None:
        """Make `run` return once everything submitted is written."""
        self._finishing = True
        self._work.set()

    async def run(self) -> None:
        while self._waiting or not self._finishing:
            if self._beat_is_due:
                await self.beat()
            await self._work.wait()
            self._work.clear()
            if self._waiting:
                await self._gather()
                await self._commit()

    async def beat(self) -> None:
        self.nodes = await self._until_answered(partial(self._store.beat, self._node))
        self._beat_is_due = False
        asyncio.get_running_loop().call_later(_BEAT_S, self._ask_for_beat)
        self._observer.on_beat()

    def _ask_for_beat(self) -> None:
        self._beat_is_due = True
        self._work.set()

    async def _gather(self) -> None:
        """Wait out the window with the whole loop asleep, then read all that has come.

        Those moves would have waited for this commit anyway. Waking once for them all, and not
        once for each, saves a tenth of a node's CPU. A node that has been idle does not wait.
        """
        time.sleep(max(0, self._sent_at + _WINDOW_S - time.monotonic()))  # noqa: ASYNC251
        for _ in range(_TURNS_TO_READ):
            await asyncio.sleep(0)

    async def _commit(self) -> None:
        writes = self._take_writes()
        appends = list(writes.values())
        self._sent_at = time.monotonic()
        answers = await self._until_answered(partial(self._store.commit, appends))
        seconds, facts = time.monotonic() - self._sent_at, 0
        for writer, append, accepted in zip(writes, appends, answers, strict=True):
            if accepted:
                facts += len(append.entries)
            else:
                self._metrics.refused_writes.inc()
            try:
                writer.on_commit(accepted)
            except Exception as bug:  # noqa: BLE001 - it must harm no other log
                writer.fail(bug)
        self._metrics.note_commit(seconds, facts)

    def _take_writes(self) -> dict[LogWriter, Append]:
        writers, self._waiting = self._waiting, {}
        writes = {}
        for writer in writers:
            try:
                if (write := writer.take_write()) is not None:
                    writes[writer] = write
            except Exception as bug:  # noqa: BLE001 - it must harm no other log
                writer.fail(bug)
        return writes

    async def _until_answered(self, request: Callable[[], Awaitable[_Answer]]) -> _Answer:
        self._lease(_STALL_S)
        self._watchdog.start(_STALL_S)
        is_first = True
        try:
            while True:
                try:
                    answer = await request()
                    break
                except StoreError as error:
                    self._on_failure(error, is_first)
                    is_first = False
                    await asyncio.sleep(_RETRY_S)
        finally:
            self._watchdog.stop()
        self._lease(_BEAT_S + _STALL_S)
        self.lacks_replicas = False
        if self.stalled:
            self.stalled = False
            logger.info("the store answers again, and games go on")
            self._observer.on_recovery()
        return answer

    def _on_failure(self, error: StoreError, is_first: bool) -> None:
        self.note_failure()
        has_new_reason = isinstance(error, TooFewReplicas) != self.lacks_replicas
        self.lacks_replicas ^= has_new_reason
        if is_first or has_new_reason:
            logger.error("the store failed", extra={"cause": str(error)})
        if has_new_reason and self.stalled:
            self._observer.on_stall()

    def _lease(self, seconds: float) -> None:
        if self.clock.lease(seconds):
            self._steady_since = time.monotonic()

    def _stall(self) -> None:
        self.stalled = True
        logger.warning("the store does not answer, so games are paused")
        self._observer.on_stall()
