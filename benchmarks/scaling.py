"""What a move costs on three nodes against one, and on three Redis shards against one Redis.

python -m benchmarks.scaling [--rounds 5] [--rooms 150]

Each node has the same number of rooms. All nodes share one core, and their CPU is added up. Sharing
makes batches larger and moves cheaper, so they are also compared with three that relay nothing.
Each match's guest comes on a new socket to a random node, so moving to the owner is paid for.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path

from benchmarks.peers.contenders import Contender
from benchmarks.peers.results import Comparison, Results, print_ratios
from benchmarks.peers.trial import Case, Timing, Trial, run_trials
from benchmarks.support.arguments import new_parser
from benchmarks.support.cores import Cores
from benchmarks.support.redis_setups import Cluster
from benchmarks.support.rig import TILERACE, Balancer, Process, RedisServer, temporary_folder
from tilerace.client.address import Address
from tilerace.load.match_driver import TileraceDriver, enter
from tilerace.load.player import Player
from tilerace.protocol import requests
from tilerace_engine.games import PRESETS

_NODES = 3
_SETUPS = {
    "one": "1 node",
    "separate": "3 separate nodes",
    "haproxy": "3 nodes behind HAProxy",
    "relayed": "3 nodes behind HAProxy with players who never move",
    "workers": "3 workers",
    "shards": "3 nodes behind HAProxy on 3 shards",
}
_CPU, _REDIS_CPU = "node µs/move", "Redis µs/move"
_COMPARED = (
    (_CPU, "haproxy", "one", 1.2),
    (_CPU, "workers", "one", 1.2),
    (_REDIS_CPU, "shards", "haproxy", 1.3),
    (_CPU, "haproxy", "separate", 1.2),
    (_CPU, "workers", "separate", 1.2),
    (_CPU, "relayed", "separate", None),
    (_CPU, "shards", "haproxy", None),
)
_SHOWN = ("moves/s", _CPU, _REDIS_CPU, "p99 ms", "node CPU %", "load CPU %", "errors")


class NewGuestDriver(TileraceDriver):
    async def finish(self, early: bool) -> None:
        await super().finish(early)
        self.players[1].disconnect()


class StayingGuestDriver(NewGuestDriver):
    async def join(self, player: Player, request: requests.Join) -> None:
        await enter(player, request)


class ProcessGroup(Process):
    """Several processes and their children, measured as one."""

    def __init__(self, members: Sequence[Process]) -> None:
        self.process = members[0].process
        self._pids = [member.process.pid for member in members]
        for pid in list(self._pids):
            self._pids += map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())

    def pids(self) -> list[int]:
        return self._pids


@contextmanager
def started(name: str, cores: Cores, _: float, command: Sequence[str]) -> Iterator[Contender]:
    [setup] = (key for key, title in _SETUPS.items() if title == name)
    with temporary_folder() as folder, ExitStack() as stack:
        redis = Cluster(folder, shards=_NODES) if setup == "shards" else RedisServer(folder)
        stack.callback(redis.kill)
        options = ["--redis", redis.url, *["--workers", str(_NODES)] * (setup == "workers")]
        nodes = []
        for number in range(1 if setup in ("one", "workers") else _NODES):
            node = cores.start_node(folder / f"{number}.log", *options, command=command)
            nodes.append(stack.enter_context(node))
        urls = [node.url for node in nodes]
        if setup in ("haproxy", "relayed", "shards"):
            urls = [stack.enter_context(Balancer(nodes, connections=5000)).url]
        in_turn = cycle(Address.parse(url).socket_url for url in urls)
        driver: Callable[..., TileraceDriver]
        driver = StayingGuestDriver if setup == "relayed" else NewGuestDriver
        yield Contender(
            [ProcessGroup(nodes)],
            ProcessGroup(redis.servers) if isinstance(redis, Cluster) else redis,
            lambda tally, spectators: driver(next(in_turn), tally, spectators),
        )


def main() -> None:
    parser = new_parser(__doc__)
    add = parser.add_argument
    add("--setups", nargs="+", choices=_SETUPS, default=list(_SETUPS))
    add("--game", choices=PRESETS, default="link")
    add("--rooms", type=int, default=150, help="on each node: %(default)s")
    add("--rounds", type=int, default=5, help="%(default)s")
    add("--seconds", type=float, default=10, help="of each trial's window: %(default)s")
    add("--settle", type=float, default=4, help="seconds before it: %(default)s")
    chosen = parser.parse_args()
    timing, cores = Timing(chosen.seconds, chosen.settle, cuts_first_matches=True), Cores()
    print(cores.describe(), flush=True)
    cases = {
        setup: Case(title, chosen.game, chosen.rooms * (1 if setup == "one" else _NODES))
        for setup, title in _SETUPS.items()
    }
    trials = list[Trial]()
    for number in range(chosen.rounds):
        for setup in chosen.setups[::-1] if number % 2 else chosen.setups:
            trials += run_trials({cases[setup]: TILERACE}, timing, cores, started)
    results = Results(trials)
    results.print("Moves", _SHOWN)
    comparisons = (Comparison(it, cases[a], cases[b], most) for it, a, b, most in _COMPARED)
    print_ratios("Ratios", results.compare(comparisons))


if __name__ == "__main__":
    main()
