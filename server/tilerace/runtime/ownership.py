"""Which logs this node owns: creating them, claiming them, and letting them go."""

import asyncio
import logging
import random
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tilerace.runtime.committer import Committer
from tilerace.runtime.envelopes import NotOwner, Open, ToOwner
from tilerace.runtime.machine import Kind
from tilerace.runtime.metrics import Metrics
from tilerace.runtime.outbox import AnyErrand
from tilerace.runtime.owner import Owner
from tilerace.runtime.relay import Relay
from tilerace.runtime.tasks import Tasks
from tilerace.store.interface import Append, Claim, OwnedBy, Store, StoreError

logger = logging.getLogger(__name__)

_RETRY_S = 0.2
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
        self._unsure = False
        """After a request with no answer, the store may name this node for a log it lacks."""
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
            claim = await self._store.create(log, self._node, entry)
        except (StoreError, asyncio.CancelledError):
            self._unsure = True
            raise
        # A claim in flight may have come before the log existed.
        self._unsure |= log in self._claims
        if claim is not None and log not in self.owners and log not in self._claims:
            await self._adopt(log, claim)

    def oblige(self, wish: Open) -> None:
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
        if (
            (gone or self._unsure)
            and not self._resigning
            and (not self._sweep or self._sweep.done())
        ):
            self._sweep = self._tasks.start(self._claim_all(gone))

    def release(self, owner: Owner, *, reload: bool = False, wreck: bool = False) -> None:
        if self.owners.get(owner.log) is owner:
            del self.owners[owner.log]
            self.kind_of(owner.log).unload(owner.log)
        if wreck:
            self._faulty.add(owner.log)
        owner.stop()
        if reload or wreck:
            self._tasks.start(self.locate(owner.log))

    def run_errand(self, errand: AnyErrand, owner: Owner) -> None:
        self._tasks.start(self._run_errand(errand, owner))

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
            self._unsure = True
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
                logger.exception("this room cannot be loaded, and ends void", extra={"log": log})
            else:
                self.owners[log] = owner
                owner.wake()
                return Whereabouts(self._node)
        self._metrics.faults.inc()
        summary = kind.wreck(log, claim.entries)
        ending = Append(log, claim.epoch, len(claim.entries), [], summary, close=True)
        [closed] = await self._store.commit([ending])
        self._faulty.discard(log)
        return Whereabouts(None, closed)

    async def _claim_all(self, gone: list[str]) -> None:
        unsure, self._unsure = self._unsure, False
        try:
            owners = await self._store.owners()
            for node in [*gone, self._node] if unsure else gone:
                logs = [log for log in owners if owners[log] == node]
                # Nodes that start from different ends share the work without agreeing on it.
                random.shuffle(logs)
                for start in range(0, len(logs), _CLAIMS_AT_ONCE):
                    await asyncio.gather(*map(self._secure, logs[start : start + _CLAIMS_AT_ONCE]))
                if not logs:
                    await self._store.forget(node)
        except StoreError:
            self._unsure |= unsure

    async def _secure(self, log: str) -> None:
        if (owner := self.owners.get(log)) is None:
            await self.locate(log)
        else:
            # An idle owner may have been replaced without noticing. A write finds out.
            self._committer.submit(owner)

    async def _run_errand(self, errand: AnyErrand, owner: Owner) -> None:
        while not owner.stopped:
            try:
                answer = await errand.run()
            except StoreError:
                await asyncio.sleep(_RETRY_S)
            except Exception:
                # Its machine would wait for the answer for ever.
                logger.exception("a bug in an errand ends this log", extra={"log": owner.log})
                if not owner.stopped:
                    self.release(owner, wreck=True)
            else:
                owner.decide(partial(errand.done, answer))
                return
