"""What a soak runs on: a Redis set-up, two nodes, a server of two workers, and HAProxy."""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from signal import SIGKILL
from typing import Literal

from benchmarks.soak.partition import DivisibleCluster, DivisibleSentinels
from benchmarks.support.redis_setups import Single
from benchmarks.support.rig import PATIENCE_S, Balancer, HAProxy, RedisProxy, Server, get, wait_for
from tilerace.store.interface import StoreError
from tilerace.store.redis import RedisStore

SetupName = Literal["single", "sentinel", "cluster"]
Safeguard = Literal["fencing", "wait"]

_DOWN_MS = 2000
_NODE = sys.executable, "-c", "from benchmarks.soak import node; node.run()"
"""With -m, each of a node's job processes would import the whole server too."""
_LIMITS = "--limit", "cpu=100", "--limit", "events-per-address=1000"
_REDIS_LOG = "--logfile", "redis.log"


class Deployment:
    redis: Single | DivisibleSentinels | DivisibleCluster

    def __init__(
        self, name: SetupName, without: Safeguard | None, folder: Path, stack: ExitStack
    ) -> None:
        if name == "single":
            self.redis = Single(folder, *_REDIS_LOG, "--appendfsync", "always")
        else:
            setup = DivisibleSentinels if name == "sentinel" else DivisibleCluster
            self.redis = setup(folder, *_REDIS_LOG, down_ms=_DOWN_MS)
        stack.callback(self.redis.kill)
        waiting = () if name == "single" or without == "wait" else ("--wait-replicas", 1)
        self.servers: list[Server] = []
        self.proxies: dict[Server, RedisProxy] = {}
        """Only to a single Redis. The others tell a node their own addresses."""
        for number in range(3):
            if proxy := RedisProxy(self.redis.servers[0]) if name == "single" else None:
                stack.enter_context(proxy)
            options = "--redis", (proxy or self.redis).url, *waiting, *_LIMITS
            workers = "--workers", 2 if number == 2 else 1
            log = folder / f"node-{number}.log"
            server = Server(log, *options, *workers, command=_NODE, SOAK_WITHOUT=without or "")
            stack.callback(_kill_with_workers, server)
            self.servers.append(server)
            if proxy:
                self.proxies[server] = proxy
        self.balancer = stack.enter_context(Balancer(self.servers))
        nodes = {f"NODE_{n}": f"127.0.0.1:{it.port}" for n, it in enumerate(self.servers, 1)}
        round_robin = stack.enter_context(
            HAProxy(Path(__file__).with_name("round_robin.cfg"), nodes)
        )
        self.round_robin_url = f"http://127.0.0.1:{round_robin.port}"
        self._store: RedisStore | None = None

    async def owners(self) -> dict[str, str]:
        """The node of each live log."""
        deadline = time.monotonic() + PATIENCE_S
        while True:
            try:
                self._store = self._store or await RedisStore.open(self.redis.url, beside_node=True)
                return await self._store.owners()
            except StoreError:
                if time.monotonic() > deadline:
                    raise
                await asyncio.sleep(0.1)

    async def until_whole(self) -> None:
        await until(self.redis.is_whole)
        await until(lambda: all(get(f"{it.url}/healthz")[0] == 200 for it in self.servers))

    def tracebacks(self) -> list[str]:
        logged = (line for server in self.servers for line in server.logged())
        return [f"{it['message']}\n{it['traceback']}" for it in logged if "traceback" in it]

    async def close(self) -> None:
        if self._store is not None:
            await self._store.close()


def workers_of(server: Server) -> dict[str, int]:
    """The process of each, by its node."""
    started = (it for it in server.logged() if it["message"] == "a worker has started")
    latest = {it["worker"]: it for it in started}
    return {it["node"]: int(it["pid"]) for it in latest.values()}


def _kill_with_workers(server: Server) -> None:
    """Left to themselves, they would try to hand their rooms to a Redis that is gone."""
    was_running = server.process.poll() is None
    server.kill()
    for pid in workers_of(server).values() if was_running else ():
        with suppress(ProcessLookupError):
            os.kill(pid, SIGKILL)


async def until(condition: Callable[[], object]) -> None:
    """For a condition that asks another process."""
    await asyncio.to_thread(wait_for, condition)
