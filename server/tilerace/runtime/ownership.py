"""Which logs this node owns: creating them, claiming them, and letting them go."""

import asyncio
import logging
import random
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from tilerace.runtime.committer import Committer
from tilerace.runtime.envelopes import NotOwner, Open, ToOwner
from tilerace.runtime.errands import see_through
from tilerace.runtime.machine import Kind
from tilerace.runtime.metrics import Metrics
from tilerace.runtime.outbox import AnyErrand
from tilerace.runtime.owner import Owner
from tilerace.runtime.relay import Relay
from tilerace.runtime.tasks import Tasks
from tilerace.store.interface import Claim, OwnedBy, Store, StoreError

logger = logging.getLogger(__name__)

_HEAD_START_S = 0.05
_CLAIMS_AT_ONCE = 32


class Whereabouts(NamedTuple):
    node: str | None
    """None when the store gave no answer."""
    closed: bool = False


class Ownership:
    def __init__(
        self,
        store: Store,
        kinds: Mapping[str, Kind],
        committer: Committer,
        relay: Relay,
        metrics: Metrics,
    ) -> None:
        self.owners: dict[str, Owner] = {}
        self._store = store
        self._metrics = metrics
        self._kinds = kinds
        self._committer = committer
        self._relay = relay
        self._node = relay.node
        self._tasks = Tasks()
        self._claims: dict[str, asyncio.Task[Whereabouts]] = {}
        self._loading = asyncio.Lock()
        self._faulty: set[str] = set()
        self._sweep: asyncio.Task[None] | None = None
        self._may_have_strays = False
        """A request with no answer may have made this node the owner of a log that it lacks."""
        self._resigning = False

    def kind_of(self, log: str) -> Kind:
        return self._kinds[log.partition(":")[0]]

    async def create(self, log: str, entry: bytes, near: str | None = None) -> None:
        """Does nothing if the id is or was in use. The node `near` gets to try first."""
        if near is not None and near != self._node:
            self._relay.post(near, Open(log, self._node, entry))
            await asyncio.sleep(_HEAD_START_S)
        if self._resigning:
            raise StoreError("this node is stopping")
        try:
            if (claim := await self._store.create(log, self._node, entry)) is None:
                return
            if log in self._claims:
                # That claim may have come before the log existed.
                self._may_have_strays = True
            elif log not in self.owners:
                await self._adopt(log, claim)
        except (StoreError, asyncio.CancelledError):
            self._may_have_strays = True
            raise

    def create_for_another_node(self, wish: Open) -> None:
        async def try_to_create() -> None:
            # The node that asked tries too, until it succeeds.
            with suppress(StoreError):
                await self.create(wish.log, wish.entry)

        if not self._resigning:
            self._tasks.start(try_to_create())

    async def locate(self, log: str) -> Whereabouts:
        """Find a log's owner, and become it if there is none."""
        if log in self.owners:
            return Whereabouts(self._node)
        if self._resigning:
            return Whereabouts(None)
        if log not in self._claims:
            self._claims[log] = self._tasks.start(self._claim(log))
        return await asyncio.shield(self._claims[log])

    def receive(self, envelope: ToOwner) -> None:
        if self._resigning:
            return
        if (owner := self.owners.get(envelope.log)) is not None:
            owner.receive(envelope)
        else:
            self._relay.post(envelope.sender, NotOwner(envelope.log, self._node))

    def sweep(self) -> None:
        """Take over the logs of nodes that are gone, whether or not a player asks for them."""
        claimable = "retired", self._committer.may_displace()
        gone = [node for node, state in self._committer.nodes.items() if state in claimable]
        is_free = not self._resigning and (self._sweep is None or self._sweep.done())
        if is_free and (gone or self._may_have_strays):
            self._sweep = self._tasks.start(self._claim_all(gone))

    def release(self, owner: Owner) -> None:
        if self.owners.get(owner.log) is owner:
            del self.owners[owner.log]
            self.kind_of(owner.log).unload(owner.log)
        owner.stop()

    def reload(self, owner: Owner) -> None:
        self.release(owner)
        self._tasks.start(self.locate(owner.log))

    def wreck(self, owner: Owner) -> None:
        """Close the log with what the store holds, which the machine's bug cannot have touched."""
        self._faulty.add(owner.log)
        self.reload(owner)

    def run_errand(self, errand: AnyErrand, owner: Owner) -> None:
        self._tasks.start(see_through(errand, owner))

    async def stop_claiming(self) -> None:
        """Take no more logs or requests. What has been decided can still be committed."""
        self._resigning = True
        await self._tasks.cancel()

    def release_all(self) -> None:
        for owner in list(self.owners.values()):
            self.release(owner)

    async def _claim(self, log: str) -> Whereabouts:
        try:
            match await self._store.claim(log, self._node, self._committer.may_displace()):
                case Claim() as claim:
                    self._metrics.takeovers.inc()
                    # One at a time, so that a turn of the loop stays short in a large takeover.
                    async with self._loading:
                        return await self._adopt(log, claim)
                case OwnedBy(node):
                    self._faulty.discard(log)
                    return Whereabouts(node)
                case _:
                    self._faulty.discard(log)
                    return Whereabouts(None, closed=True)
        except StoreError:
            self._may_have_strays = True
            return Whereabouts(None)
        finally:
            del self._claims[log]

    async def _adopt(self, log: str, claim: Claim) -> Whereabouts:
        if (replaced := self.owners.get(log)) is not None:
            self.release(replaced)
        kind = self.kind_of(log)
        if log not in self._faulty:
            try:
                start = await kind.load(log, claim.entries)
                owner = Owner(log, claim, start, self._committer, self._relay, self)
            except Exception:
                logger.exception("this log cannot be loaded, and is closed", extra={"log": log})
                kind.unload(log)
            else:
                self.owners[log] = owner
                owner.wake()
                return Whereabouts(self._node)
        self._metrics.faults.inc()
        [closed] = await self._store.commit([claim.closing(log, kind.wreck(log, claim.entries))])
        self._faulty.discard(log)
        return Whereabouts(None, closed)

    async def _claim_all(self, gone: list[str]) -> None:
        seeks_strays, self._may_have_strays = self._may_have_strays, False
        try:
            owners = await self._store.owners()
            for node in gone:
                if logs := [log for log in owners if owners[log] == node]:
                    await self._secure_all(logs)
                else:
                    await self._store.forget(node)
            if seeks_strays:
                not_run = owners.keys() - self.owners
                await self._secure_all([log for log in not_run if owners[log] == self._node])
        except StoreError:
            self._may_have_strays |= seeks_strays

    async def _secure_all(self, logs: list[str]) -> None:
        # Nodes that start from different ends share the work without agreeing on it.
        random.shuffle(logs)
        for start in range(0, len(logs), _CLAIMS_AT_ONCE):
            await asyncio.gather(*map(self._secure, logs[start : start + _CLAIMS_AT_ONCE]))

    async def _secure(self, log: str) -> None:
        if (owner := self.owners.get(log)) is None:
            await self.locate(log)
        else:
            # An idle owner may have been replaced without noticing. A write finds out.
            self._committer.submit(owner)
