"""A large room against one a tenth of its size, and against as many players in rooms of two.

python -m benchmarks.mass [--players 200] [--seconds 20] [--rounds 3]

Half of the players come through a second node, and each makes 3 moves a second of match-3. A large
room's host watches. The CPU is the owning node's, from `start` to the result. Figures are medians.
"""

import asyncio
import time
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from benchmarks.support.arguments import new_parser
from benchmarks.support.cores import Cores
from benchmarks.support.markdown import number, print_table, verdict
from benchmarks.support.rig import RedisServer, Server, temporary_folder
from tilerace.cli.many_sockets import run_fast
from tilerace.client.address import Address
from tilerace.load.client import LoadClient, Spectator
from tilerace.load.match_driver import each, ensure_connected, enter
from tilerace.load.plan import PACE
from tilerace.load.player import Player
from tilerace.load.schedule import Schedule
from tilerace.load.scripts import scripted_moves
from tilerace.load.tally import Tally
from tilerace.load.websocket import masked
from tilerace.protocol import requests
from tilerace.protocol.codec import encode
from tilerace_engine import Match3, Settings

_SEED = "mass"
_SCRIPTS = 16
_SPARE_S = 5
_FRAME_HEAD = 4
"""Bytes, at most."""


class Figures(NamedTuple):
    kb_to_start: float
    """This and the next are for the player who received most."""
    kb_a_second: float
    p50_ms: float
    p99_ms: float
    cpu_s: float
    moves: int
    errors: int


class CountingPlayer(Player):
    received = 0

    def receive(self, payload: bytes) -> None:
        self.received += len(payload) + _FRAME_HEAD
        super().receive(payload)


class Trial:
    def __init__(self, nodes: Sequence[Server], players: int, seats: int, seconds: float) -> None:
        self._nodes = nodes
        self._seconds = seconds
        self._settings = Settings(Match3(seconds=max(10, int(seconds) + _SPARE_S)), seats)
        self._tally = Tally()
        self._host = Spectator(self._tally)
        self._players = [CountingPlayer(n % seats, self._tally) for n in range(players)]

    async def run(self, scripts: Sequence[list[bytes]]) -> Figures:
        players, tally, is_large = self._players, self._tally, self._settings.is_large
        await self._seat_everyone()
        cpu_s = self._nodes[0].cpu_s()
        for client in [self._host] if is_large else players:
            client.send(requests.Start() if is_large else requests.Ready())
        await each(players, self._wait_for_start)
        at_start, began = [it.received for it in players], time.monotonic()
        await self._race(scripts)
        for client in [self._host] if is_large else players[::2]:
            client.send(requests.Stop() if is_large else requests.Resign(0))
        await each(players, self._wait_for_result)
        cpu_s, seconds = self._nodes[0].cpu_s() - cpu_s, time.monotonic() - began
        since = max(it.received - before for it, before in zip(players, at_start, strict=True))
        for leaving in self._host, *players:
            leaving.send(requests.Leave())
            leaving.disconnect()
        p50, p99 = (tally.latencies.percentile_ms(it) or 0 for it in (50, 99))
        sizes = max(at_start) / 1000, since / seconds / 1000
        return Figures(*sizes, p50, p99, cpu_s, tally.moves, tally.errors.total())

    async def _seat_everyone(self) -> None:
        urls = [Address.parse(node.url).socket_url for node in self._nodes]
        invite, is_large = None, self._settings.is_large
        create = requests.Create(self._settings, _SEED, watch=is_large)
        if is_large:
            await ensure_connected(self._host, urls[0])
            invite = (await enter(self._host, create)).invite
        for player in self._players:
            await ensure_connected(player, urls[player.seat % 2])
            if player.seat == 0 and not is_large:
                invite = (await enter(player, create)).invite
            else:
                await enter(player, requests.Join(invite=invite))

    async def _race(self, scripts: Sequence[list[bytes]]) -> None:
        schedule = Schedule(PACE)
        self._tally.open_window()
        for index, player in enumerate(self._players):
            player.begin(scripts[index % len(scripts)])
            schedule.add(player)
        await asyncio.sleep(self._seconds)
        schedule.stop()
        for player in self._players:
            player.stop()
            await player.wait_for_answers()
        self._tally.close_window()

    @staticmethod
    async def _wait_for_start(player: LoadClient) -> None:
        await player.wait_for("started")

    @staticmethod
    async def _wait_for_result(player: LoadClient) -> None:
        await player.wait_for("finished")


def write_scripts(seconds: float) -> list[list[bytes]]:
    most = int(seconds * PACE) + 1
    plays = (scripted_moves(Match3(), _SEED, n, most, PACE)[0] for n in range(_SCRIPTS))
    return [[masked(encode(move)) for move in moves] for moves in plays]


def report(cases: dict[str, list[Figures]]) -> None:
    medians = {
        name: Figures(*map(median, zip(*runs, strict=True)))._replace(
            errors=sum(it.errors for it in runs)
        )
        for name, runs in cases.items()
    }
    columns = "KB to the start", "KB/s after it", "p50 ms", "p99 ms", "CPU ms", "moves", "errors"
    rows = [
        [name, *map(number, it._replace(cpu_s=1000 * it.cpu_s))] for name, it in medians.items()
    ]
    print_table("Figures", ["case", *columns], rows)
    large, tenth, pairs = medians.values()
    limits = [
        ("KB to a player, up to the start", large.kb_to_start, 100),
        ("KB a second to a player, after it", large.kb_a_second, 10),
        ("p99 of a move, against rooms of two", large.p99_ms / pairs.p99_ms, 2),
        ("CPU, against a tenth of the players", large.cpu_s / max(tenth.cpu_s, 0.01), 12),
    ]
    is_sound = not any(it.errors for it in medians.values())
    rows = [
        [name, number(it), str(most), verdict(is_sound and it <= most)] for name, it, most in limits
    ]
    print_table("The large room", ["figure", "measured", "at most", ""], rows)


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--players", type=int, choices=range(20, 201, 20), default=200)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--rounds", type=int, default=3)
    chosen, cores = parser.parse_args(), Cores()
    players, scripts = chosen.players, write_scripts(chosen.seconds)
    cases = {
        f"a room of {players}": (players, 200),
        f"a room of {players // 10}": (players // 10, 200),
        f"{players // 2} rooms of two": (players, 2),
    }
    found: dict[str, list[Figures]] = {name: [] for name in cases}
    print(cores.describe(), "The second node shares the load's core.")
    with (
        temporary_folder() as folder,
        RedisServer(folder) as redis,
        cores.start_node(folder / "owner.log", "--redis", redis.url) as owner,
        Server(folder / "second.log", "--redis", redis.url) as second,
    ):
        for _ in range(chosen.rounds):
            for name, sizes in cases.items():
                trial = Trial((owner, second), *sizes, chosen.seconds)
                found[name].append(run_fast(trial.run(scripts)))
    report(found)


if __name__ == "__main__":
    main()
