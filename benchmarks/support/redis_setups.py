"""Real Redis behind Sentinel, and a real Redis Cluster, on loopback."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS

from benchmarks.support.rig import RedisServer, free_port, wait_for

SERVICE = "tilerace"


class Setup:
    """Several Redis servers. `url` is for `--redis`."""

    url: str

    def __init__(self, folder: Path, options: Sequence[str]) -> None:
        self.servers: list[RedisServer] = []
        self._folder = folder
        self._options = "--repl-diskless-sync-delay", "0", *options

    def primaries(self) -> list[RedisServer]:
        return [it for it in self.servers if replication(it).get("role") == "master"]

    def replicas_of(self, primary: RedisServer) -> list[RedisServer]:
        return [it for it in self.servers if replication(it).get("master_port") == primary.port]

    def kill(self) -> None:
        for server in self.servers:
            server.kill()

    def _start(self, *options: str) -> RedisServer:
        (folder := self._folder / f"redis-{len(self.servers)}").mkdir()
        self.servers.append(RedisServer(folder, *self._options, *options))
        return self.servers[-1]

    def _wait_for_replicas(self, primary: RedisServer, count: int) -> None:
        wait_for(lambda: online(primary) == count)


class Single(Setup):
    def __init__(self, folder: Path, *options: str) -> None:
        super().__init__(folder, options)
        self.url = self._start().url

    def is_whole(self) -> bool:
        return bool(self.primaries())


class Sentinels(Setup):
    """A primary, its replicas, and three Sentinels that replace it once it is `down_ms` silent."""

    def __init__(self, folder: Path, *options: str, replicas: int = 2, down_ms: int = 1000) -> None:
        super().__init__(folder, options)
        primary = self._start()
        for _ in range(replicas):
            self._start("--replicaof", "127.0.0.1", str(primary.port))
        self._wait_for_replicas(primary, replicas)
        self.sentinels = [self._start_sentinel(n, primary, down_ms) for n in range(3)]
        self.url = f"redis+sentinel://{_addresses(self.sentinels)}/{SERVICE}"
        wait_for(lambda: set(map(self._known_to, self.sentinels)) == {(replicas, 2)})

    def kill(self) -> None:
        for sentinel in self.sentinels:
            sentinel.kill()
        super().kill()

    def is_whole(self) -> bool:
        """Whether all replicas follow the primary, and every Sentinel knows that they are up."""
        if len(named := self._named_primaries()) > 1:
            return False
        views = [
            view
            for it in self.sentinels
            for view in (_primary_seen_by(it), *it.client.sentinel_slaves(SERVICE))
        ]
        is_calm = all(view["flags"] in ("master", "slave") for view in views)
        return is_calm and online(named.pop()) == len(self.servers) - 1

    def has_replaced(self, primary: RedisServer) -> bool:
        return primary not in self._named_primaries()

    def rejoin(self, server: RedisServer) -> None:
        """The Sentinels would take another 8 s to make a returning server a replica."""
        command(server, "REPLICAOF", "127.0.0.1", self._named_primaries().pop().port)

    def _named_primaries(self) -> set[RedisServer]:
        ports = {_primary_seen_by(it)["port"] for it in self.sentinels}
        return {it for it in self.servers if it.port in ports}

    def _start_sentinel(self, number: int, primary: RedisServer, down_ms: int) -> RedisServer:
        (config := self._folder / f"sentinel-{number}.conf").write_text(
            f"sentinel monitor {SERVICE} 127.0.0.1 {primary.port} 2\n"
            f"sentinel down-after-milliseconds {SERVICE} {down_ms}\n"
            f"sentinel failover-timeout {SERVICE} {2 * down_ms}\n"
            f"sentinel parallel-syncs {SERVICE} 9\n"
        )
        return RedisServer(self._folder, "--sentinel", config=config)

    @staticmethod
    def _known_to(sentinel: RedisServer) -> tuple[int, int]:
        state = _primary_seen_by(sentinel)
        return state["num-slaves"], state["num-other-sentinels"]


class Cluster(Setup):
    """Shards with equal ranges of slots. A primary is replaced once it is `down_ms` silent."""

    def __init__(
        self, folder: Path, *options: str, shards: int = 3, replicas: int = 0, down_ms: int = 15_000
    ) -> None:
        timeout = "--cluster-node-timeout", str(down_ms)
        super().__init__(folder, ("--cluster-enabled", "yes", *timeout, *options))
        self.bus_ports = [free_port() for _ in range(shards * (1 + replicas))]
        for port in self.bus_ports:
            self._start("--cluster-port", str(port))
        primaries = self.servers[:shards]
        for number, primary in enumerate(primaries):
            first, end = (REDIS_CLUSTER_HASH_SLOTS * it // shards for it in (number, number + 1))
            command(primary, "CLUSTER", "ADDSLOTSRANGE", first, end - 1)
            command(primary, "CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for number, (server, port) in enumerate(zip(self.servers, self.bus_ports, strict=True)):
            for other in self.servers[:number]:
                command(other, "CLUSTER", "MEET", "127.0.0.1", server.port, port)
        wait_for(self.agrees)
        for number, replica in enumerate(self.servers[shards:]):
            command(replica, "CLUSTER", "REPLICATE", _node_id(primaries[number % shards]))
        for primary in primaries:
            self._wait_for_replicas(primary, replicas)
        wait_for(self.agrees)
        self.url = f"redis+cluster://{_addresses(self.servers)}"

    def agrees(self) -> bool:
        """Whether all servers know each other, and name the same servers for every slot."""
        views = set()
        for server in self.servers:
            known = command(server, "CLUSTER", "NODES").decode()
            if "handshake" in known or len(known.splitlines()) < len(self.servers):
                return False
            if b"cluster_state:ok" not in command(server, "CLUSTER", "INFO"):
                return False
            views.add(frozenset(_role(line) for line in known.splitlines()))
        return len(views) == 1

    def is_whole(self) -> bool:
        """Whether all servers agree, none is thought to be down, and all replicas are in step."""
        primaries = self.primaries()
        return (
            sum(map(online, primaries)) == len(self.servers) - len(primaries)
            and not any(b"fail" in command(it, "CLUSTER", "NODES") for it in self.servers)
            and self.agrees()
        )

    def has_replaced(self, primary: RedisServer) -> bool:
        witness = next(it for it in self.servers if it is not primary)
        return all(it[2][1] != primary.port for it in command(witness, "CLUSTER", "SLOTS"))

    def rejoin(self, server: RedisServer) -> None:
        """A cluster's server finds its place by itself."""

    def primary_of(self, slot: int) -> RedisServer:
        ranges = command(self.primaries()[0], "CLUSTER", "SLOTS")
        [port] = (primary[1] for first, last, primary, *_ in ranges if first <= slot <= last)
        return next(it for it in self.servers if it.port == port)

    def begin_moving(self, slot: int, target: RedisServer) -> None:
        source = self.primary_of(slot)
        command(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", _node_id(source))
        command(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", _node_id(target))

    def move_keys(self, slot: int, target: RedisServer, most: int = 10) -> int:
        source = self.primary_of(slot)
        if keys := command(source, "CLUSTER", "GETKEYSINSLOT", slot, most):
            command(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", *keys)
        return len(keys)

    def finish_moving(self, slot: int, target: RedisServer) -> None:
        while self.move_keys(slot, target):
            pass
        for primary in sorted(self.primaries(), key=lambda it: it is not target):
            command(primary, "CLUSTER", "SETSLOT", slot, "NODE", _node_id(target))


def command(server: RedisServer, *words: object) -> Any:  # noqa: ANN401
    return server.client.execute_command(*words)  # type: ignore[no-untyped-call]


def replication(server: RedisServer) -> dict[str, Any]:
    """Empty for a server that is down."""
    try:
        return dict(server.client.info("replication"))
    except redis.ConnectionError:
        return {}


def online(primary: RedisServer) -> int:
    """How many replicas have caught up with it."""
    replicas = [it for it in replication(primary).values() if isinstance(it, dict)]
    return sum(it["state"] == "online" for it in replicas)


def _primary_seen_by(sentinel: RedisServer) -> Any:  # noqa: ANN401
    return sentinel.client.sentinel_master(SERVICE)


def _role(line: str) -> tuple[str, ...]:
    """From a line of CLUSTER NODES: the server, its primary and its slots."""
    node, _, _, primary, _, _, _, _, *slots = line.split()
    return node, primary, *slots


def _node_id(server: RedisServer) -> bytes:
    return bytes(command(server, "CLUSTER", "MYID"))


def _addresses(servers: Sequence[RedisServer]) -> str:
    return ",".join(f"127.0.0.1:{it.port}" for it in servers)
