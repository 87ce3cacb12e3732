"""The servers that are compared, each started afresh on the server's core."""

import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.peers.drivers import ColyseusDriver, PlainDriver, RelayedDriver, padding_for
from benchmarks.support import rig
from benchmarks.support.cores import Cores
from tilerace.client.address import Address
from tilerace.load.match_driver import TileraceDriver
from tilerace.load.run import DriverFactory

HERE = Path(__file__).parent
PEERS = ("colyseus", "colyseus-redis", "websockets")
VARIANTS = ("tilerace-relayed", "tilerace-fsync", "tilerace-embedded")
GUARDED = "tilerace-guarded"
"""It refuses new rooms when it is busy, as a node does by default."""
CONTENDERS = ("tilerace", *PEERS, *VARIANTS, GUARDED)


class Contender(NamedTuple):
    nodes: Sequence[rig.Process]
    redis: rig.Process | None
    new_driver: DriverFactory


class Peer(rig.Process):
    def __init__(self, command: Sequence[str], *arguments: str) -> None:
        port = rig.free_port()
        self.url = f"ws://127.0.0.1:{port}"
        self.process = subprocess.Popen(
            [*command, str(port), *arguments],
            stdout=subprocess.DEVNULL,
            env=rig.clean_environment(NODE_ENV="production"),
        )
        rig.wait_for(lambda: self.process.poll() is not None or rig.is_listening(port))
        if self.process.poll() is not None:
            raise RuntimeError(f"{command[-1]} did not start")


@contextmanager
def started(
    name: str, cores: Cores, update_bytes: float, command: Sequence[str]
) -> Iterator[Contender]:
    """Any name that is not a peer's starts tilerace, by this command."""
    with rig.temporary_folder() as folder, ExitStack() as stack:
        redis = None
        if name not in ("colyseus", "websockets", "tilerace-embedded"):
            fsync = "always" if name == "tilerace-fsync" else "everysec"
            redis = stack.enter_context(rig.RedisServer(folder, "--appendfsync", fsync))
        if name in PEERS:
            peer, driver = _peer(name, cores, str(padding_for(update_bytes)), redis)
            yield Contender([stack.enter_context(peer)], redis, driver)
            return
        nodes = []
        for number in range(2 if name == "tilerace-relayed" else 1):
            store = ("--redis", redis.url) if redis else ("--data", str(folder / "data"))
            log_file = folder / f"node-{number}.log"
            node = cores.start_node(log_file, *store, may_refuse=name == GUARDED, command=command)
            nodes.append(stack.enter_context(node))
        urls = [Address.parse(node.url).socket_url for node in nodes]
        kind: Callable[..., TileraceDriver] = RelayedDriver if len(nodes) > 1 else TileraceDriver
        yield Contender(nodes, redis, partial(kind, *urls))


def _peer(
    name: str, cores: Cores, padding: str, redis: rig.RedisServer | None
) -> tuple[Peer, DriverFactory]:
    if name == "websockets":
        peer = Peer(cores.pinned(sys.executable, "-P", str(HERE / "plain.py")), padding)
        return peer, partial(PlainDriver, peer.url)
    store = [redis.url] if redis else []
    peer = Peer(cores.pinned("node", str(HERE / "colyseus.mjs")), padding, *store)
    return peer, partial(ColyseusDriver, peer.url)
