"""Whether live matches feel a backup or an admin's scan of a large store, on both stores.

python -m benchmarks.backups [GUESTS] [SECONDS]

The store has made-up records of the size of GUESTS rated guests, and of a fifth as many replays.
"""

import asyncio
import json
import os
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from benchmarks.arguments import new_parser
from benchmarks.markdown import number, print_table
from benchmarks.rig import TILERACE, RedisServer, Server
from tilerace.cli.store_options import opened_store
from tilerace.domain.generated_names import random_name
from tilerace.domain.players import Player
from tilerace.operations.backup.state import KEY, Backup, backup_state
from tilerace.players.guests import Guest
from tilerace.store.interface import DAY_S, Record, Store

_LIVE_MATCHES = 100
_ROUNDS = 3
_ADMIN_KEY = secrets.token_hex(16)


async def fill(store: Store, guests: int) -> None:
    for _ in range(0, guests, 200):
        players = (Player(secrets.token_hex(8), random_name(), False) for _ in range(200))
        new = (Guest(it).replacing(None) for it in players)
        await store.put_many(*(Record(it.key, it.value, it.ttl_s) for it in new))
    for kind, count, size in ("small", guests, 150), ("large", guests // 5, 7000):
        for first in range(0, count, 200):
            keys = (f"{kind}:{it}" for it in range(first, first + 200))
            await store.put_many(*(Record(key, os.urandom(size), DAY_S) for key in keys))


async def written(store: Store) -> Backup:
    while (state := await backup_state(store)).last is None:
        if state.failure is not None:
            raise RuntimeError(state.failure.reason)
        await asyncio.sleep(0.1)
    return state.last


async def back_up(store: Store) -> None:
    # With no record of a backup, the next one is due at once.
    await store.delete(KEY)
    await written(store)


def ask_as_admin(server: Server, method: str, path: str) -> None:
    headers = {"Authorization": f"Bearer {_ADMIN_KEY}"}
    with urlopen(Request(f"{server.url}/api/admin/{path}", None, headers, method=method)) as reply:
        while reply.read(1 << 20):
            pass


async def bench(
    server: Server, seconds: int, work: Callable[[], Awaitable[None]] | None
) -> dict[str, float]:
    options = ["--rooms", str(_LIVE_MATCHES), "--seconds", str(seconds), "--json"]
    run = await asyncio.create_subprocess_exec(
        *TILERACE, "bench", server.url, *options, stdout=asyncio.subprocess.PIPE
    )
    while work is not None and run.returncode is None:
        await work()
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
        options += "--admin-key", _ADMIN_KEY
        server = Server(folder / "node.log", *options, "--backup-dir", folder / "backups")
        stack.callback(server.kill)
        store = await stack.enter_async_context(opened_store(*place, beside_node=True))
        size = f"{(await written(store)).size / 1e6:.0f}"
        works = {
            "a scheduled backup": partial(back_up, store),
            "a download": partial(asyncio.to_thread, ask_as_admin, server, "POST", "export"),
            "a search": partial(asyncio.to_thread, ask_as_admin, server, "GET", "guests?text=fox"),
        }
        rounds = [
            [await bench(server, seconds, work) for work in (None, *works.values())]
            for _ in range(_ROUNDS)
        ]
    for column, work in enumerate(works, 1):
        for figure in "p50_ms", "p99_ms":
            idle, busy = (median(runs[side][figure] for runs in rounds) for side in (0, column))
            low, ratio, high = sorted(runs[column][figure] / runs[0][figure] for runs in rounds)
            spread = f"{ratio:.2f} ({low:.2f}-{high:.2f})"
            yield [kind, size, work, figure[:3], number(idle), number(busy), spread]


async def main(guests: int, seconds: int) -> None:
    print_table(
        f"A move's answer in {_LIVE_MATCHES} live matches",
        [
            "store",
            "backup, MB",
            "meanwhile",
            "figure",
            "ms, at rest",
            "ms, meanwhile",
            "ratio (range)",
        ],
        [row for kind in ("Redis", "SQLite") async for row in rows(kind, guests, seconds)],
    )


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("guests", nargs="?", type=int, default=100_000, help="%(default)s")
    parser.add_argument("seconds", nargs="?", type=int, default=20, help="of each run: %(default)s")
    chosen = parser.parse_args()
    asyncio.run(main(chosen.guests, chosen.seconds))
