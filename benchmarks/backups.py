"""Whether live matches feel a backup or an admin's scan of a large store, on both stores.

python -m benchmarks.backups [GUESTS] [SECONDS]

The store has made-up records of the size of GUESTS rated guests, and of a fifth as many replays.
"""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from functools import partial
from urllib.request import Request, urlopen

from benchmarks.support.arguments import new_parser
from benchmarks.support.markdown import print_table
from benchmarks.support.rig import RedisServer, Server, temporary_folder
from benchmarks.support.slowdown import LIVE_MATCHES, bench, slowdown_rows
from tilerace.cli.store_options import opened_store
from tilerace.domain.generated_names import random_name
from tilerace.domain.players import Player
from tilerace.operations.backup.state import KEY, Backup, backup_state
from tilerace.players.guests import Guest
from tilerace.store.interface import DAY_S, Record, Store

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


async def rows(kind: str, guests: int, seconds: int) -> AsyncIterator[list[str]]:
    async with AsyncExitStack() as stack:
        folder, redis = stack.enter_context(temporary_folder()), None
        if kind == "Redis":
            redis = stack.enter_context(RedisServer(folder, "--appendfsync", "always")).url
        place = redis, None if redis else folder
        async with opened_store(*place) as store:
            await fill(store, guests)
        options = ["--redis", redis] if redis else ["--data", str(folder)]
        options += "--admin-key", _ADMIN_KEY, "--backup-dir", str(folder / "backups")
        server = stack.enter_context(Server(folder / "node.log", *options))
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
        for row in slowdown_rows([(runs[0], runs[column]) for runs in rounds]):
            yield [kind, size, work, *row]


async def main(guests: int, seconds: int) -> None:
    columns = "store", "backup, MB", "meanwhile", "figure", "ms, at rest", "ms, meanwhile"
    print_table(
        f"A move's answer in {LIVE_MATCHES} live matches",
        [*columns, "ratio (range)"],
        [row for kind in ("Redis", "SQLite") async for row in rows(kind, guests, seconds)],
    )


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("guests", nargs="?", type=int, default=100_000, help="%(default)s")
    parser.add_argument("seconds", nargs="?", type=int, default=20, help="of each run: %(default)s")
    chosen = parser.parse_args()
    asyncio.run(main(chosen.guests, chosen.seconds))
