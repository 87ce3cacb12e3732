"""The cluster under test, and the things that go wrong with it."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.rig import Balancer, Cable, RedisServer, Server, get, wait_for
from benchmarks.soak.players import Diary, Heard

NODE_FAULTS = ("kill -9", "SIGTERM", "node frozen", "node cut off from Redis")
REDIS_FAULTS = ("Redis restarted", "Redis cut off", "Redis out of memory", "mail lost")
FAULTS = NODE_FAULTS + REDIS_FAULTS


@dataclass
class Strike:
    fault: str
    at: float
    moves_in_flight: int
    """Sent to the rooms that were hit, and not answered when the fault came."""
    rooms: list[tuple[Diary, Heard]]
    """Those in mid-game, each with its last move."""
    rooms_moved: int = 0
    handover_s: float | None = None
    """Until the store named other owners for all of the node's rooms."""


class Cluster:
    def __init__(self, folder: Path, command: Sequence[str], stack: ExitStack) -> None:
        self.redis = RedisServer(folder, "--appendfsync", "always")
        stack.callback(self.redis.kill)
        self.cables: list[Cable] = []
        self.nodes: list[Server] = []
        for number in range(3):
            self.cables.append(Cable(self.redis))
            stack.callback(self.cables[-1].kill)
            log = folder / f"node-{number}.log"
            self.nodes.append(Server(log, "--redis", self.cables[-1].url, command=command))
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


class Saboteur:
    def __init__(self, cluster: Cluster, diaries: list[Diary], random: Random) -> None:
        self._cluster = cluster
        self._redis = cluster.redis
        self._diaries = diaries
        self._random = random

    async def strike(self, fault: str) -> Strike:
        owners = self._redis.owners()
        busy = [n for n, node in enumerate(self._cluster.nodes) if node.node in owners.values()]
        victim = self._random.choice(busy)
        name = self._cluster.nodes[victim].node
        rooms = {room for room in owners if fault in REDIS_FAULTS or owners[room] == name}
        strike = await self._await_writes(fault, rooms)
        if fault in NODE_FAULTS:
            await self._hit_node(strike, victim, rooms)
        else:
            await self._hit_redis(fault)
        await self._cluster.until_healthy()
        after = self._redis.owners()
        stayed = {room for room in rooms if after.get(room) == owners[room]}
        strike.rooms_moved = len((rooms - stayed) & after.keys())
        # A node that wakes in time keeps some rooms, and their next epoch is a later fault's.
        strike.rooms = [(diary, last) for diary, last in strike.rooms if diary.room not in stayed]
        return strike

    async def _await_writes(self, fault: str, rooms: set[str]) -> Strike:
        """Hold Redis's writes for a moment, until some of these rooms wait for one."""
        diaries = [diary for diary in self._diaries if diary.room in rooms]
        for _ in range(50):
            self._redis.client.client_pause(60, all=False)
            await asyncio.sleep(0.04)
            if in_flight := sum(diary.waiting for diary in diaries):
                break
            await asyncio.sleep(0.1)
        now = time.monotonic()
        lively = [d for d in diaries if d.moves_heard and now - d.moves_heard[-1].at < 0.5]
        return Strike(fault, now, in_flight, [(d, d.moves_heard[-1]) for d in lively if d.seat])

    async def _hit_node(self, strike: Strike, victim: int, rooms: set[str]) -> None:
        node, cable = self._cluster.nodes[victim], self._cluster.cables[victim]
        if strike.fault in ("kill -9", "SIGTERM"):
            node.process.kill() if strike.fault == "kill -9" else node.process.terminate()
            strike.handover_s = await self._until_taken(node, rooms, all_of_them=True) - strike.at
            await asyncio.to_thread(node.process.wait)
            # Starting a node takes a core, which the takeover should not have to share.
            await asyncio.sleep(1)
            await asyncio.to_thread(node.start)
            return
        frozen = node if strike.fault == "node frozen" else cable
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

    async def _hit_redis(self, fault: str) -> None:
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
