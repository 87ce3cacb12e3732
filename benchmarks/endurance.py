"""Whether a node's memory and tasks stay flat over many matches, and what they leave in Redis.

python -m benchmarks.endurance [MATCHES]
"""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator

from benchmarks.support.arguments import read_size
from benchmarks.support.markdown import print_table
from benchmarks.support.rig import RedisServer, Server, temporary_folder, wait_for
from tilerace.cli.many_sockets import allow_many_files, run_fast
from tilerace.client.address import Address
from tilerace.domain.levels import LEVEL
from tilerace.load.client import MatchFailed
from tilerace.load.match_driver import TileraceDriver
from tilerace.load.plan import PACE
from tilerace.load.scripts import Script, write_script
from tilerace.load.tally import Tally
from tilerace.load.websocket import masked
from tilerace.protocol.codec import SUBPROTOCOL, encode
from tilerace.protocol.requests import Hello
from tilerace_engine import Link, Match3

_AT_ONCE = 800
"""Most of them are counting down, so fewer would leave the node idle."""
_OPENING_AT_ONCE = 32
_ROUNDS = 5
_RULES = Link(rows=2, columns=4), Match3(mode="sprint", target=100)
"""Only one player reaches the goal. A draw would deal another game, which nobody plays."""
_LIFTED = "cpu", "connections-per-address", "guests-per-address", "rooms-per-address"


def script_for(number: int) -> Script:
    return write_script(_RULES[number % 2], f"endurance-{number}", PACE)


async def play_match(driver: TileraceDriver, number: int, opening: asyncio.Semaphore) -> None:
    """Every match has a new seed, and new guests on new sockets."""
    async with opening:
        script = script_for(number)
        for player in driver.players:
            await player.connect(driver.url, SUBPROTOCOL)
            player.send(Hello(bot=True, feature_level=LEVEL))
            await player.wait_for("welcome")
        await driver.open(script)
    await driver.count_down()
    # The winner goes last, since their last move ends the game.
    for player in reversed(driver.players):
        player.begin([masked(encode(move)) for move in script.moves[player.seat]])
        while player.move(time.monotonic()):
            pass
        await player.wait_for_answers()
    await driver.finish(early=False)
    for player in driver.players:
        player.disconnect()


async def play_round(url: str, numbers: Iterator[int], tally: Tally) -> None:
    opening = asyncio.Semaphore(_OPENING_AT_ONCE)

    async def keep_playing() -> None:
        for number in numbers:
            driver = TileraceDriver(url, tally, spectators=0)
            try:
                await play_match(driver, number, opening)
            except MatchFailed:
                driver.disconnect()

    await asyncio.gather(*(keep_playing() for _ in range(_AT_ONCE)))


def rounds(node: Server, redis: RedisServer, matches: int, tally: Tally) -> Iterator[list[str]]:
    url, size, first = Address.parse(node.url).socket_url, matches // _ROUNDS, None
    for done in range(size, matches + 1, size):
        cpu_before_s = node.cpu_s()
        run_fast(play_round(url, iter(range(done - size, done)), tally))
        wait_for(lambda: not redis.owners(), timeout=90)
        figures = node.metrics()
        memory = figures["process_resident_memory_bytes"] / 2**20
        first = first or memory
        counts = (f"{figures[it]:.0f}" for it in ("tilerace_tasks", "tilerace_logs"))
        cpu_ms = 1000 * (node.cpu_s() - cpu_before_s) / size
        yield [f"{done:,}", f"{memory:.1f}", f"{memory / first:.3f}", *counts, f"{cpu_ms:.1f}"]


def main(matches: int) -> None:
    allow_many_files()
    limits, tally = " ".join(f"{name}=100000000" for name in _LIFTED), Tally()
    columns = "matches", "memory in MB", "against the first", "tasks", "logs", "ms of CPU a match"
    with (
        temporary_folder() as folder,
        RedisServer(folder) as redis,
        Server(folder / "node.log", "--redis", redis.url, TILERACE_LIMIT=limits) as node,
    ):
        print_table("After each round", columns, rounds(node, redis, matches, tally))
        keys = [key.decode().split(":") for key in redis.client.scan_iter(count=1000)]
    print(f"\n{tally.moves:,} moves. Errors: {dict(tally.errors) or 'none'}")
    kinds = Counter(parts[3] if parts[1].startswith("{") else parts[1] for parts in keys)
    print("Redis keys:", ", ".join(f"{count:,} {kind}" for kind, count in sorted(kinds.items())))


if __name__ == "__main__":
    main(read_size(__doc__, "MATCHES", 50_000))
