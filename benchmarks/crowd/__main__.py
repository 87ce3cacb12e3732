"""Whether a crowd slows the players: one watched room, and an unwatched one on the same node.

python -m benchmarks.crowd [--game busy|link|match3] [--delays 0 5]

Some spectators stop reading. The default game, `busy`, is match-3 on a large board with long
cascades at 16 moves a second, so that their backlog can reach the node's limit within a minute.
"""

import asyncio
import multiprocessing
import time
from argparse import Namespace

from benchmarks.crowd.report import Findings, Sample
from benchmarks.crowd.spectators import Received, watch
from benchmarks.support.arguments import new_parser
from benchmarks.support.cores import Cores
from benchmarks.support.rig import RedisServer, Server, temporary_folder
from tilerace.cli.many_sockets import run_fast
from tilerace.client.address import Address
from tilerace.load.match_driver import TileraceDriver
from tilerace.load.plan import PACE
from tilerace.load.schedule import Schedule
from tilerace.load.scripts import Script, write_script
from tilerace.load.tally import Durations, Tally
from tilerace.load.websocket import masked
from tilerace.protocol.views import Access
from tilerace_engine import Link, Match3, Settings
from tilerace_engine.games import AnyRules

_BUSY_PACE = 16
_SAMPLES = 10
_ALONE_S = 8


class Room:
    def __init__(self, url: str, script: Script, delay_s: int = 0) -> None:
        self.tally = Tally()
        self.driver = TileraceDriver(url, self.tally, spectators=0)
        self.driver.access = Access(delay_s=delay_s)
        self.script = script
        self.first_due: list[float] = []

    async def start(self, schedule: Schedule) -> None:
        await self.driver.count_down()
        self.tally.open_window()
        for player, moves in zip(self.driver.players, self.script.moves, strict=True):
            player.begin([masked(self.driver.payload_of(move)) for move in moves])
            self.first_due.append(schedule.add(player))

    async def stop(self) -> None:
        for player in self.driver.players:
            player.stop()
        for player in self.driver.players:
            await player.wait_for_answers()
            player.fail_unanswered()
        self.tally.close_window()


def game_of(name: str, seconds: float) -> tuple[AnyRules, float]:
    limit = int(seconds) + 2
    if name == "busy":
        return Match3(rows=12, columns=12, colours=4, seconds=limit), _BUSY_PACE
    if name == "link":
        return Link(rows=20, columns=30, seconds=limit), PACE
    return Match3(seconds=limit), PACE


async def sample(node: Server, seconds: float) -> list[Sample]:
    samples, began, cpu_s, last = [], time.monotonic(), node.cpu_s(), 0.0
    for step in range(_SAMPLES + 1):
        await asyncio.sleep(began + step * seconds / _SAMPLES - time.monotonic())
        # Not the four players, nor the request for this figure.
        spectators = int((await asyncio.to_thread(node.metrics))["tilerace_connections"]) - 5
        now, used = time.monotonic() - began, node.cpu_s()
        busy = 100 * (used - cpu_s) / (now - last) if step else 0
        samples.append(Sample(now, node.resident_bytes() / 2**20, busy, spectators))
        cpu_s, last = used, now
    return samples


async def measure(
    node: Server, script: Script, pace: float, delay_s: int, chosen: Namespace
) -> None:
    url, schedule = Address.parse(node.url).socket_url, Schedule(pace)
    rooms = watched, unwatched = Room(url, script, delay_s), Room(url, script)
    alone = Room(url, script)
    for room in (*rooms, alone):
        await room.driver.open(script)
    # The unwatched room shares the crowd's node, so it would not show that all rooms are slowed.
    await alone.start(schedule)
    await asyncio.sleep(min(_ALONE_S, chosen.seconds))
    await alone.stop()
    alone.driver.disconnect()
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    sizes = chosen.spectators - chosen.stalling, chosen.stalling
    process = context.Process(target=watch, args=(far_end, url, watched.driver.room, *sizes))
    process.start()
    far_end.close()
    try:
        await asyncio.to_thread(pipe.recv)
        await asyncio.gather(*(room.start(schedule) for room in rooms))
        samples = await sample(node, chosen.seconds)
        await asyncio.gather(*(room.stop() for room in rooms))
        await asyncio.sleep(delay_s)
        pipe.send(watched.tally.moves)
        received: Received = await asyncio.to_thread(pipe.recv)
    finally:
        process.kill()
        process.join()
        schedule.stop()
        for room in rooms:
            room.driver.disconnect()
    late = Durations()
    for (seat, n), moments in received.arrivals.items():
        due = watched.first_due[seat] + n / pace + delay_s
        for moment in moments:
            late.add(moment - due)
    print(f"\n## A delay of {delay_s} s")
    others = {
        "an unwatched room beside it": unwatched.tally,
        "a room before the crowd": alone.tally,
    }
    Findings(watched.tally, others, late, received, samples, *sizes).print()


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--game", choices=("busy", "link", "match3"), default="busy")
    parser.add_argument("--spectators", type=int, default=2000)
    parser.add_argument("--stalling", type=int, default=50, help="of them stop reading")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--delays", type=int, nargs="+", default=[0, 5], help="a run for each")
    chosen, cores = parser.parse_args(), Cores()
    if not 0 <= chosen.stalling < chosen.spectators:
        parser.error("--stalling must be less than --spectators")
    rules, pace = game_of(chosen.game, chosen.seconds)
    script = write_script(rules, "crowd", pace)._replace(settings=Settings(rules, paced=False))
    print(cores.describe())
    print(f"Each room makes {2 * pace:g} updates a second, of {script.update_bytes:,.0f} bytes.")
    for delay_s in chosen.delays:
        with (
            temporary_folder() as folder,
            RedisServer(folder) as redis,
            cores.start_node(folder / "node.log", "--redis", redis.url) as node,
        ):
            run_fast(measure(node, script, pace, delay_s, chosen))


if __name__ == "__main__":
    main()
