"""Whether a node's memory and tasks stay flat over many matches, and what they leave in Redis.

python -m benchmarks.endurance [MATCHES]
"""

import asyncio
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rig import RedisServer, Server, wait_for
from tilerace.client import Client
from tilerace.client.autoplay import play_match
from tilerace_engine import Link, Match3, Settings

_AT_ONCE = 150
_ROUNDS = 10
_SETTINGS = Settings(Link(rows=2, columns=4)), Settings(Match3(mode="moves", moves=2))


async def play(url: str, numbers: Iterator[int]) -> None:
    """Every match has new guests on new sockets."""
    for number in numbers:
        async with Client(url, bot=True) as host, Client(url, bot=True) as guest:
            await host.create(_SETTINGS[number % 2])
            await guest.join(host.invite_link or "")
            await asyncio.gather(play_match(host, 1, pace=50), play_match(guest, 1, pace=50))
            await asyncio.gather(host.leave(), guest.leave())


async def play_round(url: str, matches: int) -> None:
    numbers = iter(range(matches))
    await asyncio.gather(*(play(url, numbers) for _ in range(_AT_ONCE)))


def main(matches: int) -> None:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        redis = RedisServer(Path(folder))
        stack.callback(redis.kill)
        limits = f"cpu=100 guests-per-address={3 * matches} rooms-per-address={2 * matches}"
        node = Server(Path(folder) / "node.log", "--redis", redis.url, TILERACE_LIMIT=limits)
        stack.callback(node.kill)
        print("| matches | memory in MB | against the first | tasks | live rooms |")
        first = None
        for done in range(1, _ROUNDS + 1):
            asyncio.run(play_round(node.url, matches // _ROUNDS))
            wait_for(lambda: not redis.owners(), timeout=90)
            figures = node.metrics()
            memory = figures["process_resident_memory_bytes"] / 2**20
            first = first or memory
            print(
                f"| {done * (matches // _ROUNDS):,} | {memory:.1f} | {memory / first:.3f} "
                f"| {figures['tilerace_tasks']:.0f} | {figures['tilerace_logs']:.0f} |",
                flush=True,
            )
        keys = [key.decode().split(":") for key in redis.client.scan_iter(count=1000)]
        kinds = Counter(parts[-1] if parts[1].startswith("{") else parts[1] for parts in keys)
        print(
            "Redis keys:", ", ".join(f"{count:,} {kind}" for kind, count in sorted(kinds.items()))
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
