"""How long a large Swiss takes to pair, whether live rooms notice, and what an update costs.

python -m benchmarks.swiss [ENTRANTS]
"""

import asyncio
import random
import sys
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from benchmarks.rig import RedisServer, Server
from tilerace.cli.network import allow_many_files
from tilerace.client import Client, Event
from tilerace.protocol import messages
from tilerace.protocol.codec import encode
from tilerace.protocol.tournament_messages import TournamentChanged, You
from tilerace_engine import Bot, Link, Match3, Settings

_ROUNDS = 4
_LIVE_ROOMS = 10
_ACTIONS_A_SECOND = 150
_LIMITS = "connections-per-address=20000 guests-per-address=50000 sign-ups-per-address=50000"


class Latencies:
    """Of the moves in the live rooms, under the name of what the tournament was doing."""

    def __init__(self) -> None:
        self.by_phase: dict[str, list[float]] = {}
        self._current: list[float] = []

    @contextmanager
    def during(self, phase: str) -> Iterator[None]:
        self._current = self.by_phase.setdefault(phase, [])
        yield
        self._current = []

    async def play(self, url: str) -> None:
        async with Client(url) as client:
            await client.create(Settings(Match3(seconds=3600), seats=1, paced=False))
            await client.ready()
            await client.until(lambda: client.racing)
            bot = Bot(client.room.settings.rules, level=5)
            while True:
                move, samples, sent = bot.turn(client.board()).move, self._current, time.monotonic()
                await client.move(*move)
                samples.append(time.monotonic() - sent)
                await asyncio.sleep(random.uniform(0.05, 0.15))


async def host_swiss(host: Client) -> Event:
    return await host.host_event("Swiss", Link(), "swiss", seeding="listed", wait_s=3600, delay_s=0)


async def decide(tournament: Event, number: int, positions: range) -> None:
    for position in positions:
        await asyncio.gather(
            tournament.manage("forfeit", match=f"S{number}-{position}", winner=random.randrange(2)),
            asyncio.sleep(1 / _ACTIONS_A_SECOND),
        )


async def time_pairing(url: str, entrants: int) -> None:
    latencies = Latencies()
    rooms = [asyncio.create_task(latencies.play(url)) for _ in range(_LIVE_ROOMS)]
    async with Client(url) as host, Client(url) as first:
        tournament = await host_swiss(host)
        await first.join(tournament.invite_link or "")
        await tournament.add([f"Entrant {number}" for number in range(1, entrants)])
        await asyncio.sleep(4)
        with latencies.during("before the start"):
            await asyncio.sleep(entrants / 400)
        for number in range(1, _ROUNDS + 1):
            with latencies.during("while pairing"):
                began = time.monotonic()
                last = range(entrants // 2, entrants // 2 + 1)
                await (
                    decide(tournament, number - 1, last)
                    if number > 1
                    else tournament.manage("start")
                )
                await first.until(partial(_is_in_round, first, number))
                print(f"Round {number} reaches a player in {time.monotonic() - began:.2f} s.")
                await asyncio.sleep(0.5)
            with latencies.during("while results come in"):
                await decide(tournament, number, range(1, entrants // 2))
    for room in rooms:
        room.cancel()
    print("\n| a live room's move, in ms | moves | median | p99 | worst |\n|---|---|---|---|---|")
    for phase, samples in latencies.by_phase.items():
        cuts = [1000 * cut for cut in quantiles(samples, n=100, method="inclusive")]
        worst = 1000 * max(samples)
        print(f"| {phase} | {len(samples)} | {cuts[49]:.1f} | {cuts[98]:.1f} | {worst:.1f} |")


def _is_in_round(client: Client, number: int) -> bool:
    you = client.event.you if client.event else None
    return you is not None and you.match is not None and you.match.round == number


async def bytes_of_an_update(url: str, entrants: int) -> int:
    """All that the followers get in the 4 s after one result, with whatever is merely repeated.

    There are as many followers as entrants. Half are the top seeds, whose opponents are absent.
    The result is the largest kind: an outsider goes to the top, and every rank on the page moves.
    """
    received = 0

    def count(message: messages.Message) -> None:
        nonlocal received
        if isinstance(message, TournamentChanged | You):
            received += len(encode(message))

    async with AsyncExitStack() as stack:
        host = await stack.enter_async_context(Client(url))
        tournament = await host_swiss(host)

        async def follow(link: str) -> None:
            await (await stack.enter_async_context(Client(url, on_message=count))).join(link)

        for link in tournament.invite_link or "", tournament.link:
            for start in range(0, entrants // 2, 50):
                await asyncio.gather(*(follow(link) for _ in range(start, entrants // 2)[:50]))
        await tournament.add([f"Absent {number}" for number in range(entrants // 2)])
        await tournament.manage("start")
        await host.until(lambda: tournament.state.waiting)
        await asyncio.sleep(4)
        received = 0
        await tournament.manage("forfeit", match="S1-1", winner=1)
        await asyncio.sleep(4)
        measured = received
        await tournament.manage("delete")
    return measured


def main(entrants: int) -> None:
    allow_many_files()
    with TemporaryDirectory() as folder, ExitStack() as stack:
        redis = RedisServer(Path(folder))
        stack.callback(redis.kill)
        node = Server(Path(folder) / "node.log", "--redis", redis.url, TILERACE_LIMIT=_LIMITS)
        stack.callback(node.kill)
        asyncio.run(time_pairing(node.url, entrants))
        print("\n| entrants and followers | bytes of an update | a follower |\n|---|---|---|")
        for size in entrants // 8, entrants // 4, entrants // 2, entrants:
            total = asyncio.run(bytes_of_an_update(node.url, size))
            print(f"| {size:,} | {total:,} | {total // size:,} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
