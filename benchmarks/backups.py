"""Whether live matches feel a scheduled backup of a large store, on both stores.

python -m benchmarks.backups [GUESTS] [SECONDS]

The store has made-up records of the size of GUESTS rated guests, and of a fifth as many replays.
"""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.markdown import number, print_table
from benchmarks.rig import TILERACE, RedisServer, Server
from tilerace.cli.store_options import opened_store
from tilerace.operations.backup_state import KEY, Backup, backup_state
from tilerace.store.interface import DAY_S, Store, Swap

_LIVE_MATCHES = 100
_ROUNDS = 3


async def fill(store: Store, guests: int) -> None:
    for kind, count, size in ("small", 2 * guests, 150), ("large", guests // 5, 7000):
        for first in range(0, count, 200):
            keys = (f"{kind}:{it}" for it in range(first, first + 200))
            await store.swap(*(Swap(key, None, os.urandom(size), DAY_S) for key in keys))


async def written(store: Store) -> Backup:
    while (state := await backup_state(store)).last is None:
        if state.failure is not None:
            raise RuntimeError(state.failure.reason)
        await asyncio.sleep(0.1)
    return state.last


async def bench(server: Server, seconds: int, backing_up: Store | None) -> dict[str, float]:
    options = ["--rooms", str(_LIVE_MATCHES), "--seconds", str(seconds), "--json"]
    run = await asyncio.create_subprocess_exec(
        *TILERACE, "bench", server.url, *options, stdout=asyncio.subprocess.PIPE
    )
    while backing_up is not None and run.returncode is None:
        # With no record of a backup, the next one is due at once.
        await backing_up.delete(KEY)
        await written(backing_up)
    report: dict[str, float] = json.loads((await run.communicate())[0])
    return report


async def rows(kind: str, guests: int, seconds: int) -> AsyncIterator[list[str]]:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        place: tuple[str | None, Path | None] = None, folder
        if kind == "Redis":
            stack.callback((redis := RedisServer(folder, "--appendfsync", "always")).kill)
            place = redis.url, None
        async with opened_store(*place) as store:
            await fill(store, guests)
        options = ["--redis", place[0]] if place[0] else ["--data", str(folder)]
        server = Server(folder / "node.log", *options, "--backup-dir", folder / "backups")
        stack.callback(server.kill)
        store = await stack.enter_async_context(opened_store(*place, beside_node=True))
        size = f"{(await written(store)).size / 1e6:.0f}"
        rounds = [
            (await bench(server, seconds, None), await bench(server, seconds, store))
            for _ in range(_ROUNDS)
        ]
    for figure in "p50_ms", "p99_ms":
        idle, busy = (median(pair[side][figure] for pair in rounds) for side in (0, 1))
        low, ratio, high = sorted(after[figure] / before[figure] for before, after in rounds)
        yield [
            kind,
            size,
            figure[:3],
            number(idle),
            number(busy),
            f"{ratio:.2f} ({low:.2f}-{high:.2f})",
        ]


async def main(guests: int = 100_000, seconds: int = 20) -> None:
    print_table(
        f"A move's answer in {_LIVE_MATCHES} live matches",
        ["store", "backup, MB", "figure", "ms, at rest", "ms, backing up", "ratio (range)"],
        [row for kind in ("Redis", "SQLite") async for row in rows(kind, guests, seconds)],
    )


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
