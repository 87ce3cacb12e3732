"""Takes over the logs of nodes that are gone, whether or not a player asks for them."""

import asyncio
import random

from tilerace.process.tasks import Tasks
from tilerace.runtime.log.committer import Committer
from tilerace.runtime.log.ownership import Ownership
from tilerace.store.interface import Store, StoreError

_CLAIMS_AT_ONCE = 32


class Takeover:
    def __init__(self, store: Store, committer: Committer, ownership: Ownership) -> None:
        self._store = store
        self._committer = committer
        self._ownership = ownership
        self._tasks = Tasks()
        self._sweep: asyncio.Task[None] | None = None
        self._skipped: set[str] = set()
        """Nodes that are gone, and whose logs are all too new for this node."""
        self._stopping = False

    def sweep(self) -> None:
        """Call this after each heartbeat."""
        claimable = "retired", self._committer.may_displace()
        gone = {node for node, state in self._committer.nodes.items() if state in claimable}
        self._skipped &= gone
        gone -= self._skipped
        is_idle = not self._stopping and (self._sweep is None or self._sweep.done())
        if is_idle and (gone or self._ownership.may_own_unloaded):
            self._sweep = self._tasks.start(self._claim_from(gone))

    async def stop(self) -> None:
        self._stopping = True
        await self._tasks.cancel()

    async def _claim_from(self, gone: set[str]) -> None:
        ownership = self._ownership
        checks_own, ownership.may_own_unloaded = ownership.may_own_unloaded, False
        try:
            owners = await self._store.owners()
            ownership.too_new &= owners.keys()
            for node in gone:
                logs = {log for log in owners if owners[log] == node}
                if not logs:
                    await self._store.forget(node)
                elif logs <= ownership.too_new:
                    self._skipped.add(node)
                else:
                    await self._claim_all(list(logs - ownership.too_new))
            if checks_own:
                unloaded = owners.keys() - ownership.owners
                await self._claim_all([log for log in unloaded if owners[log] == ownership.node])
        except StoreError:
            # Nodes that wait for a failed shard lapse too, and will be back when it is.
            self._committer.note_failure()
            ownership.may_own_unloaded |= checks_own

    async def _claim_all(self, logs: list[str]) -> None:
        # Nodes that go in different orders share the work without agreeing on it.
        random.shuffle(logs)
        for start in range(0, len(logs), _CLAIMS_AT_ONCE):
            await asyncio.gather(*map(self._claim, logs[start : start + _CLAIMS_AT_ONCE]))

    async def _claim(self, log: str) -> None:
        if (owner := self._ownership.owners.get(log)) is None:
            await self._ownership.locate(log)
        else:
            # An idle owner may have been replaced without noticing. A write finds out.
            self._committer.submit(owner)
