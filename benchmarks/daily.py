"""How the time of a daily leaderboard's answer grows with its entries, on both stores.

python -m benchmarks.daily [ENTRIES]

It exits with 1 if ENTRIES take over twice the time of a tenth as many.
"""

import asyncio
import json
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.markdown import print_table, verdict
from benchmarks.rig import RedisServer, Server, get
from tilerace.domain.players import Player
from tilerace.players.guests import Guest, Guests
from tilerace.players.tokens import Tokens
from tilerace.solo.daily_boards import Boards
from tilerace.solo.daily_leaders import DailyLeaders
from tilerace.solo.daily_tries import Run, Tries, first_tries
from tilerace.store.interface import Score, Store, Swap
from tilerace.store.redis import RedisStore
from tilerace.store.sqlite import SqliteStore

_GAME = "match3"
_ROUNDS = 200
_A_WRITE = 500


async def fill(store: Store, entries: int) -> tuple[str, str]:
    """Gives the day, and the token of the guest in last place, whose rank is the most work."""
    day, random = Boards(store, time.time).today(), Random(entries)
    leaders, tries = DailyLeaders(store), first_tries(store, _GAME)
    changes: list[Swap | Score] = []
    for number in range(entries):
        is_last = number == entries - 1
        score = 10 if is_last else 10 * max(2, round(random.gauss(150, 40)))
        run = Run(score, random.randrange(50_000, 60_000), False, [4] * 8)
        guest = Guest(Player(f"{random.getrandbits(64):016x}", f"Guest {number}"))
        player_id = guest.player.id
        changes += (
            guest.replacing(None),
            tries.replacing(player_id, None, Tries().finished(day, "a" * 16, run)),
            leaders.entry(_GAME, day, player_id, run),
        )
        if is_last or len(changes) >= _A_WRITE:
            await store.swap(*changes)
            changes = []
    token = await Tokens(store, Guests(store)).issue(guest, as_key=False)
    await store.close()
    return day.isoformat(), token


def serve(kind: str, entries: int, stack: ExitStack) -> tuple[str, str]:
    """Gives the leaderboard's address, and the token to ask with."""
    folder = Path(stack.enter_context(TemporaryDirectory()))
    if kind == "Redis":
        stack.callback((redis := RedisServer(folder)).kill)
    options = ("--redis", redis.url) if kind == "Redis" else ("--data", str(folder))

    async def filled() -> tuple[str, str]:
        opening = RedisStore.open(redis.url) if kind == "Redis" else SqliteStore.open(folder)
        return await fill(await opening, entries)

    day, token = asyncio.run(filled())
    stack.callback((node := Server(folder / "node.log", *options)).kill)
    return f"{node.url}/api/daily/{_GAME}/{day}", token


def answer_ms(address: str, token: str, entries: int) -> float:
    began = time.perf_counter()
    _, body = get(address, Authorization=f"Bearer {token}")
    took_ms = 1000 * (time.perf_counter() - began)
    board = json.loads(body)
    if (board["players"], board["own"]["place"], len(board["leaders"])) != (entries, entries, 50):
        raise RuntimeError(f"a wrong answer: {body[:200]!r}")
    return took_ms


def main(entries: int = 100_000) -> int:
    sizes, rows, ratios = (entries // 10, entries), [], []
    for kind in "Redis", "SQLite":
        with ExitStack() as stack:
            served = [(*serve(kind, size, stack), size) for size in sizes]
            # In turns, so that whatever else the machine does slows both alike.
            rounds = [[answer_ms(*it) for it in served] for _ in range(_ROUNDS)]
        few, many = map(median, zip(*rounds, strict=True))
        ratios.append(ratio := many / few)
        rows.append([kind, f"{few:.1f}", f"{many:.1f}", f"{ratio:.2f}", verdict(ratio <= 2)])
    columns = ["store", *(f"{size:,} entries, ms" for size in sizes), "ratio", "at most 2"]
    print_table("The best 50 and the last player's own place", columns, rows)
    return int(max(ratios) > 2)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
