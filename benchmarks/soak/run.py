"""The soak of one set-up."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path
from random import Random

from benchmarks.soak.deployment import Deployment, Safeguard, SetupName
from benchmarks.soak.fault import Fault
from benchmarks.soak.parties import Party
from benchmarks.soak.plan import FAULTS, is_of_a_node
from benchmarks.soak.report import Findings, Injected
from benchmarks.soak.traffic import Traffic
from tilerace.store.interface import LIFETIME_MS

_GAP_S = 0.5, 1.5
_STEADY_S = 2 * LIFETIME_MS / 1000
"""After an outage a node claims nothing for this long, and each fault is timed by itself."""


class Soak:
    def __init__(self, setup: SetupName, without: Safeguard | None, seed: int) -> None:
        self._setup = setup
        self._without = without
        self._random = Random(f"{seed} {setup}")
        self._traffic = Traffic(self._random)
        self._steady_at = 0.0
        self.findings = Findings(setup, self._traffic)

    async def run(
        self, folder: Path, matches: int, faults: Sequence[str], on_fault: Callable[[], None]
    ) -> None:
        """Without a safeguard, it stops at the first lost move."""
        traffic = self._traffic
        async with AsyncExitStack() as stack:
            processes = stack.enter_context(ExitStack())
            deployment = await asyncio.to_thread(
                Deployment, self._setup, self._without, folder, processes
            )
            stack.push_async_callback(deployment.close)
            stack.callback(lambda: traffic.errors.extend(deployment.tracebacks()))
            stack.push_async_callback(traffic.cancel)
            url = deployment.balancer.url
            duels = [Party.battle if number % 3 == 1 else Party.race for number in range(matches)]
            for activity in duels[::2]:
                traffic.start(activity, [deployment.round_robin_url])
            for activity in *duels[1::2], Party.mass_race, Party.rated_matches, Party.cup:
                traffic.start(activity, [url])
            self._steady_at = time.monotonic() + _STEADY_S
            for kind in faults:
                self.findings.faults.append(await self._inject(deployment, kind))
                await traffic.audit(url, await deployment.owners())
                await asyncio.sleep(self._random.uniform(*_GAP_S))
                on_fault()
                if self._without and traffic.damage.acknowledged_moves_lost:
                    break
            else:
                await traffic.finish(url)
        self.findings.is_complete = True

    async def _inject(self, deployment: Deployment, kind: str) -> Injected:
        if is_of_a_node(kind):
            await asyncio.sleep(self._steady_at - time.monotonic())
        await deployment.until_whole()
        fault = Fault(deployment, self._traffic.records, self._random)
        await FAULTS[kind](fault)
        await fault.until_play_goes_on()
        self._steady_at = time.monotonic() + _STEADY_S
        await deployment.until_whole()
        await fault.until_play_goes_on()
        after = await deployment.owners()
        moved = sum(after.get(log, node) != node for log, node in fault.owners.items())
        return Injected(kind, fault.moves_in_flight, moved, fault.longest_wait_s())
