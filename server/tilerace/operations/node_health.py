"""Each node's load over the last hour. It is kept in the store, so it outlives the node."""

import asyncio
import mmap
import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from tilerace.protocol.replies.admin import NodeHistory, NodeSample
from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import HEALTH_PREFIX, StoreError
from tilerace.store.records import Records

_SAMPLE_S = 15
_KEPT_S = 3600
_MOST_NODES = 100
_LAST_POST_S = 0.5
_COUNTERS = "facts_total", "commit_seconds_sum", "commit_seconds_count"


class Posted(Struct):
    place: str = ""
    has_stopped: bool = False
    faults: int = 0
    samples: list[NodeSample] = []


class NodeHealth:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._posts = Records(runtime.store, f"{HEALTH_PREFIX}node:ID", Posted, _KEPT_S)
        self._posters = Records(runtime.store, f"{HEALTH_PREFIX}nodes", list[str], _KEPT_S)
        self._own = Posted()
        self._totals = self._read_totals()

    async def keep_posting(self, place: str) -> None:
        self._own.place, self._totals = place, self._read_totals()
        while True:
            await asyncio.sleep(_SAMPLE_S)
            # The samples of an outage go with the first post after it.
            with suppress(StoreError):
                await self.post()

    async def post(self) -> None:
        own, node = self._own, self._runtime.node
        sample, self._totals = self._sample()
        own.samples = [*_recent(own.samples), sample]
        own.faults = int(self._runtime.metrics.read("faults_total"))
        await self._posts.put(node, own)
        await self._posters.change(
            "", lambda old: [node, *(it for it in old if it != node)][:_MOST_NODES]
        )
        await self._posters.renew("")

    async def post_stop(self) -> None:
        """So that this node is not taken for one that died."""
        self._own.has_stopped = True
        if self._own.samples:
            with suppress(StoreError, TimeoutError):
                async with asyncio.timeout(_LAST_POST_S):
                    await self._posts.put(self._runtime.node, self._own)

    async def of_all_nodes(self) -> list[NodeHistory]:
        """The live ones first. One of release 1, or in its first seconds, has no samples."""
        own, live = self._own, self._runtime.live_nodes
        nodes = list({*await self._posters.get(""), *live})
        posts = dict(zip(nodes, await self._posts.get_many(nodes), strict=True))
        samples = own.samples or [self._sample()[0]]
        posts[self._runtime.node] = Posted(own.place, False, own.faults, samples)
        found = [
            NodeHistory(
                node,
                it.place,
                "stopped" if it.has_stopped else "live" if node in live else "lost",
                it.faults,
                _recent(it.samples),
            )
            for node, it in posts.items()
        ]
        shown = [it for it in found if it.samples or it.state == "live"]
        return sorted(shown, key=lambda it: (it.state != "live", it.place, it.node))

    def _read_totals(self) -> list[float]:
        return [time.monotonic(), time.thread_time(), *map(self._runtime.metrics.read, _COUNTERS)]

    def _sample(self) -> tuple[NodeSample, list[float]]:
        """With the totals from which the next one counts."""
        totals, read = self._read_totals(), self._runtime.metrics.read
        growth = (new - old for new, old in zip(totals, self._totals, strict=True))
        seconds, cpu_s, facts, commit_s, commits = growth
        seconds = max(seconds, 1)
        sample = NodeSample(
            at=int(time.time()),
            healthy=self._runtime.healthy,
            cpu=round(100 * cpu_s / seconds),
            memory_mb=_memory_mb(),
            connections=int(read("connections")),
            logs=int(read("logs")),
            facts=round(facts / seconds, 1),
            commit_ms=round(1000 * commit_s / commits, 1) if commits else None,
        )
        return sample, totals


def _recent(samples: list[NodeSample]) -> list[NodeSample]:
    oldest = time.time() - _KEPT_S
    return [it for it in samples if it.at > oldest]


def _memory_mb() -> int | None:
    """Only Linux tells. Prometheus's own figure would also list every open socket."""
    try:
        return int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE >> 20
    except OSError:
        return None
