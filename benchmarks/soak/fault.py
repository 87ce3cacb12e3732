"""One fault: the moment at which it comes, and how long it holds up play."""

import asyncio
import time
from collections.abc import Callable, Sequence
from random import Random

from benchmarks.soak.deployment import Deployment
from benchmarks.soak.players import PlayerRecord
from benchmarks.support.rig import PATIENCE_S, RedisServer

Records = Callable[[], Sequence[PlayerRecord]]


async def hold_writes(primaries: Sequence[RedisServer], records: Records) -> list[PlayerRecord]:
    """Pauses Redis's writes for a moment, a few times, until some of these players wait."""
    for _ in range(10):
        for primary in primaries:
            primary.client.client_pause(60, all=False)
        await asyncio.sleep(0.04)
        if waiting := [record for record in records() if record.waiting_since]:
            return waiting
        await asyncio.sleep(0.1)
    return []


class Fault:
    def __init__(self, deployment: Deployment, records: Records, random: Random) -> None:
        self.deployment = deployment
        self.random = random
        self.moves_in_flight = 0
        self.owners: dict[str, str] = {}
        """Just before the fault."""
        self._records = records
        self._timed_from = 0.0

    async def aim(self, is_target: Callable[[str], bool] = lambda node: True) -> str:
        """Waits for a write under way in a room of such a node, and gives that room's log."""

        def targets() -> list[PlayerRecord]:
            logs = {log for log, node in self.owners.items() if is_target(node)}
            return [it for it in self._records() if not it.ending and f"room:{it.room}" in logs]

        primaries = await asyncio.to_thread(self.deployment.redis.primaries)
        async with asyncio.timeout(PATIENCE_S):
            while not self.moves_in_flight:
                self.owners = await self.deployment.owners()
                waiting = await hold_writes(primaries, targets)
                self.moves_in_flight = len(waiting)
        # So the fault comes before, during or just after those writes.
        await asyncio.sleep(self.random.uniform(0, 0.03))
        self.time_from_now()
        return f"room:{self.random.choice(waiting).room}"

    def time_from_now(self) -> None:
        self._timed_from = time.monotonic()

    async def until_play_goes_on(self) -> None:
        """Until every move that is under way now has been answered."""
        waiting = [(it, it.waiting_since) for it in self._records() if it.waiting_since]
        deadline = time.monotonic() + PATIENCE_S
        while held := {record.room for record, since in waiting if record.waiting_since == since}:
            if time.monotonic() > deadline:
                raise TimeoutError(f"play does not go on in {', '.join(held)}")
            await asyncio.sleep(0.05)

    def longest_wait_s(self) -> float:
        waits = (wait for record in self._records() for wait in record.waits)
        return max(0, *(it.answered_at - max(it.sent_at, self._timed_from) for it in waits))
