"""Which logs this node owns: creating them, claiming them, and letting them go."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from tilerace.domain.levels import TooNew
from tilerace.process.metrics import Metrics
from tilerace.process.tasks import Tasks
from tilerace.runtime.log.committer import Committer
from tilerace.runtime.log.effects import run_effect
from tilerace.runtime.log.envelopes import NotOwner, Open, ToOwner, Transport
from tilerace.runtime.log.force_close import temporary_node
from tilerace.runtime.log.machine import LogType
from tilerace.runtime.log.outbox import AnyEffect
from tilerace.runtime.log.owner import LocalChannel, Owner
from tilerace.store.interface import Claim, Displace, OwnedBy, Store, StoreError

logger = logging.getLogger(__name__)

_HEAD_START_S = 0.05


class OwnerLookup(NamedTuple):
    node: str | None
    """None when the store gave no answer, or no node runs the log yet."""
    closed: bool = False


class Ownership:
    def __init__(
        self,
        store: Store,
        log_types: Mapping[str, LogType],
        committer: Committer,
        transport: Transport,
        metrics: Metrics,
    ) -> None:
        self.node = transport.node
        self.owners: dict[str, Owner] = {}
        self.too_new: set[str] = set()
        """Logs that this node could not read, and does not claim again."""
        self.may_own_unloaded = False
        """A request with no answer may have made this node the owner of a log it does not run."""
        self._store = store
        self._metrics = metrics
        self._log_types = log_types
        self._committer = committer
        self._transport = transport
        self._tasks = Tasks()
        self._claims: dict[str, asyncio.Task[OwnerLookup]] = {}
        self._loading = asyncio.Lock()
        self._failed: set[str] = set()
        self._stopping = False

    def type_of(self, log: str) -> LogType:
        if (log_type := self._log_types.get(log.partition(":")[0])) is None:
            raise TooNew(f"the type of the log {log} is unknown here")
        return log_type

    async def create(
        self, log: str, entry: bytes, near: str | None = None, later: Sequence[bytes] = ()
    ) -> None:
        """Does nothing if the id is or was in use. The node `near` gets to try first.

        The `later` entries are written with the first, so the log never exists without them.
        """
        if near is not None and near != self.node and not later:
            self._transport.post(near, Open(log, self.node, entry))
            await asyncio.sleep(_HEAD_START_S)
        if self._stopping:
            raise StoreError("this node is stopping")
        try:
            if (claim := await self._store.create(log, self.node, entry, *later)) is None:
                return
            if log in self._claims:
                # That claim may have come before the log existed.
                self.may_own_unloaded = True
            elif log not in self.owners:
                await self._load(log, claim)
        except (StoreError, asyncio.CancelledError):
            self.may_own_unloaded = True
            raise

    def create_for_another_node(self, request: Open) -> None:
        async def try_to_create() -> None:
            # The node that asked tries too, until it succeeds.
            with suppress(StoreError):
                await self.create(request.log, request.entry)

        if not self._stopping:
            self._tasks.start(try_to_create())

    async def locate(self, log: str) -> OwnerLookup:
        """Find a log's owner, and become it if there is none."""
        if log in self.owners:
            return OwnerLookup(self.node)
        if self._stopping:
            return OwnerLookup(None)
        if log not in self._claims:
            self._claims[log] = self._tasks.start(self._claim(log))
        return await asyncio.shield(self._claims[log])

    def attach(self, log: str, channel: LocalChannel) -> None:
        if not self._stopping and (owner := self.owners.get(log)) is not None:
            owner.attach(channel)

    def receive(self, envelope: ToOwner) -> None:
        if self._stopping:
            return
        if (owner := self.owners.get(envelope.log)) is not None:
            owner.receive(envelope)
        else:
            self._transport.post(envelope.sender, NotOwner(envelope.log, self.node))

    def release(self, owner: Owner) -> None:
        if self.owners.get(owner.log) is owner:
            del self.owners[owner.log]
            self.type_of(owner.log).unload(owner.log)
        owner.stop()

    def reload(self, owner: Owner) -> None:
        self.release(owner)
        self._tasks.start(self.locate(owner.log))

    def close_failed(self, owner: Owner) -> None:
        """Close the log with what the store holds, which the machine's bug cannot have touched."""
        self._failed.add(owner.log)
        self.reload(owner)

    def start_effect(self, effect: AnyEffect, owner: Owner) -> None:
        self._tasks.start(run_effect(effect, owner))

    async def stop_claiming(self) -> None:
        """Take no more logs or requests. What has been decided can still be committed."""
        self._stopping = True
        for owner in self.owners.values():
            owner.detach()
        await self._tasks.cancel()

    def release_all(self) -> None:
        for owner in list(self.owners.values()):
            self.release(owner)

    async def _claim(self, log: str) -> OwnerLookup:
        displace: Displace = "none" if log in self.too_new else self._committer.may_displace()
        try:
            match await self._store.claim(log, self.node, displace):
                case Claim() as claim:
                    self._metrics.takeovers.inc()
                    # One at a time, so that a turn of the loop stays short in a large takeover.
                    async with self._loading:
                        return await self._load(log, claim)
                case OwnedBy(node):
                    self._failed.discard(log)
                    return OwnerLookup(node)
                case _:
                    self._failed.discard(log)
                    return OwnerLookup(None, closed=True)
        except StoreError:
            self.may_own_unloaded = True
            return OwnerLookup(None)
        finally:
            del self._claims[log]

    async def _load(self, log: str, claim: Claim) -> OwnerLookup:
        if (replaced := self.owners.get(log)) is not None:
            self.release(replaced)
        if log in self._failed:
            return await self._close(log, claim)
        try:
            start = await self.type_of(log).load(log, claim.entries)
            owner = Owner(log, claim, start, self._committer, self._transport, self)
        except (TooNew, msgspec.ValidationError) as error:
            logger.warning(
                "a newer node must run this log", extra={"log": log, "cause": str(error)}
            )
            return await self._leave_to_others(log)
        except Exception:
            logger.exception("this log is damaged, and is closed", extra={"log": log})
            self.type_of(log).unload(log)
            return await self._close(log, claim)
        self.owners[log] = owner
        owner.wake()
        return OwnerLookup(self.node)

    async def _leave_to_others(self, log: str) -> OwnerLookup:
        """Free the log, unchanged. Its new owner retires at once, so other nodes claim it."""
        self.too_new.add(log)
        async with temporary_node(self._store) as node:
            await self._store.claim(log, node, "any")
        return OwnerLookup(None)

    async def _close(self, log: str, claim: Claim) -> OwnerLookup:
        self._metrics.faults.inc()
        final_record = self.type_of(log).final_record(log, claim.entries)
        [closed] = await self._store.commit([claim.closing(log, final_record)])
        self._failed.discard(log)
        return OwnerLookup(None, closed)
