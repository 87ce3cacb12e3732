"""The cluster under test, and the things that go wrong with it."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.rig import Balancer, RedisProxy, RedisServer, Server, get, wait_for
from benchmarks.soak.players import PlayerRecord, SeenMove

NODE_FAULTS = ("kill -9", "SIGTERM", "node frozen", "node cut off from Redis")
REDIS_FAULTS = ("Redis restarted", "Redis cut off", "Redis out of memory", "node messages lost")
FAULTS = NODE_FAULTS + REDIS_FAULTS


@dataclass
class Injection:
    fault: str
    at: float
    moves_in_flight: int
    """Sent to the affected rooms, and not answered when the fault came."""
    rooms: list[tuple[PlayerRecord, SeenMove]]
    """Those in mid-game, each with its last move."""
    rooms_moved: int = 0
    handover_s: float | None = None
    """Until the store named other owners for all of the node's rooms."""


class Cluster:
    def __init__(self, folder: Path, command: Sequence[str], stack: ExitStack) -> None:
        self.redis = RedisServer(folder, "--appendfsync", "always")
        stack.callback(self.redis.kill)
        self.proxies: list[RedisProxy] = []
        self.nodes: list[Server] = []
        for number in range(3):
            self.proxies.append(RedisProxy(self.redis))
            stack.callback(self.proxies[-1].kill)
            log = folder / f"node-{number}.log"
            self.nodes.append(Server(log, "--redis", self.proxies[-1].url, command=command))
            stack.callback(self.nodes[-1].kill)
        self.balancer = Balancer(self.nodes)
        stack.callback(self.balancer.kill)

    async def until_healthy(self) -> None:
        async with asyncio.timeout(60):
            for node in self.nodes:
                while True:
                    if (await asyncio.to_thread(get, f"{node.url}/healthz"))[0] == 200:
                        break
                    await asyncio.sleep(0.1)


async def hold_writes(redis: RedisServer, records: Sequence[PlayerRecord]) -> int:
    """Pauses Redis's writes for a moment, until some of these players wait. Gives their number."""
    for _ in range(50):
        redis.client.client_pause(60, all=False)
        await asyncio.sleep(0.04)
        if in_flight := sum(record.waiting for record in records):
            return in_flight
        await asyncio.sleep(0.1)
    return 0


class FaultInjector:
    def __init__(self, cluster: Cluster, records: list[PlayerRecord], random: Random) -> None:
        self._cluster = cluster
        self._redis = cluster.redis
        self._records = records
        self._random = random

    async def inject(self, fault: str) -> Injection:
        owners = self._redis.owners()
        busy = [n for n, node in enumerate(self._cluster.nodes) if node.node in owners.values()]
        chosen = self._random.choice(busy)
        name = self._cluster.nodes[chosen].node
        rooms = {room for room in owners if fault in REDIS_FAULTS or owners[room] == name}
        injection = await self._await_writes(fault, rooms)
        if fault in NODE_FAULTS:
            await self._fail_node(injection, chosen, rooms)
        else:
            await self._fail_redis(fault)
        await self._cluster.until_healthy()
        after = self._redis.owners()
        stayed = {room for room in rooms if after.get(room) == owners[room]}
        injection.rooms_moved = len((rooms - stayed) & after.keys())
        # A node that wakes in time keeps some rooms, and their next epoch is a later fault's.
        injection.rooms = [
            (record, last) for record, last in injection.rooms if record.room not in stayed
        ]
        return injection

    async def _await_writes(self, fault: str, rooms: set[str]) -> Injection:
        records = [record for record in self._records if record.room in rooms]
        in_flight = await hold_writes(self._redis, records)
        now = time.monotonic()
        active = [it for it in records if it.moves_seen and now - it.moves_seen[-1].at < 0.5]
        return Injection(
            fault, now, in_flight, [(it, it.moves_seen[-1]) for it in active if it.seat == 1]
        )

    async def _fail_node(self, injection: Injection, chosen: int, rooms: set[str]) -> None:
        node, proxy = self._cluster.nodes[chosen], self._cluster.proxies[chosen]
        if injection.fault in ("kill -9", "SIGTERM"):
            node.process.kill() if injection.fault == "kill -9" else node.process.terminate()
            injection.handover_s = (
                await self._until_taken(node, rooms, all_of_them=True) - injection.at
            )
            await asyncio.to_thread(node.process.wait)
            # Starting a node takes a core, which the takeover should not have to share.
            await asyncio.sleep(1)
            await asyncio.to_thread(node.start)
            return
        frozen = node if injection.fault == "node frozen" else proxy
        frozen.freeze()
        # The worst moment to wake is when a new owner has the log and has not yet added to it.
        await self._until_taken(node, rooms, all_of_them=False)
        await asyncio.sleep(self._random.choice([0, 0, 0.05, 2]))
        frozen.thaw()

    async def _until_taken(self, node: Server, rooms: set[str], all_of_them: bool) -> float:
        """Gives the moment. It is noted in a thread, since the clients keep the loop busy."""

        def is_taken() -> bool:
            now_with = {owner for room, owner in self._redis.owners().items() if room in rooms}
            return node.node not in now_with if all_of_them else now_with != {node.node}

        def watch() -> float:
            wait_for(is_taken)
            return time.monotonic()

        return await asyncio.to_thread(watch)

    async def _fail_redis(self, fault: str) -> None:
        redis, outage_s = self._redis, self._random.uniform(0.7, 5)
        if fault == "Redis restarted":
            redis.kill()
            await asyncio.sleep(outage_s)
            await asyncio.to_thread(redis.start)
        elif fault == "Redis cut off":
            redis.freeze()
            await asyncio.sleep(outage_s)
            redis.thaw()
        elif fault == "Redis out of memory":
            redis.client.config_set("maxmemory", 1)
            await asyncio.sleep(outage_s)
            redis.client.config_set("maxmemory", 0)
        else:
            for _ in range(5):
                redis.client.client_kill_filter(_type="pubsub")
                await asyncio.sleep(0.15)
