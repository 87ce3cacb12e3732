"""How long a large Swiss takes to pair, whether live rooms notice, and what an update costs.

python -m benchmarks.swiss [ENTRANTS]
"""

import asyncio
import gc
import random
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from itertools import chain
from operator import truediv
from statistics import quantiles

from benchmarks.support.arguments import read_size
from benchmarks.support.markdown import number, print_table, with_range
from benchmarks.support.rig import RedisServer, Server, temporary_folder
from tilerace.cli.many_sockets import allow_many_files
from tilerace.client import Client, Tournament
from tilerace.protocol import messages
from tilerace.protocol.codec import encode
from tilerace.protocol.tournament_messages import TournamentChanged, You
from tilerace_engine import Bot, Link, Match3, Settings

_ROUNDS = 5
_MOVES_A_WINDOW = 400
"""About 4 s, in which a new round has reached every page and the standings."""
_AT_REST = "at rest"
_LIVE_ROOMS = 10
_ACTIONS_A_SECOND = 150
_LIMITS = "connections-per-address=20000 guests-per-address=50000 sign-ups-per-address=50000"


class Latencies:
    """Of the moves in the live rooms, in windows of the same number of moves."""

    def __init__(self) -> None:
        self.windows_ms: dict[str, list[list[float]]] = {}
        """By what the tournament was doing."""
        self._current: list[float] = []

    @asynccontextmanager
    async def window(self, phase: str) -> AsyncIterator[None]:
        self._current = samples = list[float]()
        yield
        while len(samples) < _MOVES_A_WINDOW:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        self.windows_ms.setdefault(phase, []).append(samples[:_MOVES_A_WINDOW])
        self._current = []

    def print(self) -> None:
        """Each round's worst is compared with that of one window at rest."""
        at_rest, rows = list(map(max, self.windows_ms[_AT_REST])), []
        for phase, windows in self.windows_ms.items():
            cuts = quantiles(chain(*windows), n=100, method="inclusive")
            worst = list(map(max, windows))
            ratios = list(map(truediv, worst, at_rest))
            figures = map(number, (sum(map(len, windows)), cuts[49], cuts[98]))
            rows.append([phase, *figures, with_range(worst, 1), with_range(ratios, 1)])
        columns = "while", "moves", "median", "p99", "a round's worst", "against at rest"
        print_table("A live room's move, in ms", columns, rows)

    async def play(self, url: str) -> None:
        async with Client(url) as client:
            await client.create(Settings(Match3(seconds=3600), seats=1, paced=False))
            await client.ready()
            await client.until(lambda: client.racing)
            bot = Bot(client.room.settings.rules, level=5)
            while True:
                move, samples, sent = bot.turn(client.board()).move, self._current, time.monotonic()
                await client.move(*move)
                samples.append(1000 * (time.monotonic() - sent))
                await asyncio.sleep(random.uniform(0.05, 0.15))


async def host_swiss(host: Client) -> Tournament:
    return await host.host_event("Swiss", Link(), "swiss", seeding="listed", wait_s=3600, delay_s=0)


async def decide(tournament: Tournament, number: int, positions: range) -> None:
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
        for _ in range(_ROUNDS):
            async with latencies.window(_AT_REST):
                pass
        for paired in range(1, _ROUNDS + 1):
            async with latencies.window("a round is paired and shown"):
                began = time.monotonic()
                last = range(entrants // 2, entrants // 2 + 1)
                await (
                    decide(tournament, paired - 1, last)
                    if paired > 1
                    else tournament.manage("start")
                )
                await first.until(partial(_is_in_round, first, paired))
                print(f"Round {paired} reaches a player in {time.monotonic() - began:.2f} s.")
            async with latencies.window("results come in"):
                await decide(tournament, paired, range(1, entrants // 2))
        await tournament.manage("delete")
    for room in rooms:
        room.cancel()
    latencies.print()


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


def update_row(url: str, entrants: int) -> list[str]:
    total = asyncio.run(bytes_of_an_update(url, entrants))
    return [f"{it:,}" for it in (entrants, total, total // entrants)]


def main(entrants: int) -> None:
    allow_many_files()
    # A collection here would count as the node's latency, and would flatter it at rest.
    gc.disable()
    with (
        temporary_folder() as folder,
        RedisServer(folder) as redis,
        Server(folder / "node.log", "--redis", redis.url, TILERACE_LIMIT=_LIMITS) as node,
    ):
        asyncio.run(time_pairing(node.url, entrants))
        gc.enable()
        rows = (update_row(node.url, entrants // share) for share in (8, 4, 2, 1))
        print_table("An update", ["entrants and followers", "bytes", "a follower"], rows)


if __name__ == "__main__":
    main(read_size(__doc__, "ENTRANTS", 2000))
