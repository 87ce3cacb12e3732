"""The runtime's parts, put together for one node."""

import asyncio
import logging
import secrets

from tilerace.runtime.committer import Committer
from tilerace.runtime.envelopes import Envelope, Open, ToHub
from tilerace.runtime.machine import Kind
from tilerace.runtime.metrics import Metrics
from tilerace.runtime.ownership import Ownership
from tilerace.runtime.relay import Relay
from tilerace.runtime.strain import Strain
from tilerace.runtime.switchboard import Switchboard
from tilerace.runtime.tasks import Tasks
from tilerace.store.interface import Store, StoreError

logger = logging.getLogger(__name__)

_HANDOVER_S = 2.0


class Runtime:
    def __init__(self, store: Store) -> None:
        self.node = secrets.token_hex(6)
        self.kinds: dict[str, Kind] = {}
        self.metrics = Metrics()
        self.strain = Strain()
        self._store = store
        self._tasks = Tasks()
        self._committer = Committer(store, self.node, self, self.metrics)
        self._relay = Relay(store, self.node, self._route)
        self.ownership = Ownership(store, self.kinds, self._committer, self._relay, self.metrics)
        self.switchboard = Switchboard(store, self._committer, self.ownership, self._relay)
        self.live_nodes = {self.node}
        self._commits: asyncio.Task[None] | None = None
        watch = self.metrics.watch
        watch("healthy", "1 while the store answers.", lambda: self.healthy)
        watch("live_nodes", "Nodes with a live heartbeat.", lambda: len(self.live_nodes))
        watch("logs", "Rooms, queues and events on this node.", lambda: len(self.ownership.owners))
        watch("tasks", "Tasks on the event loop.", lambda: len(asyncio.all_tasks()))

    @property
    def healthy(self) -> bool:
        running = self._commits is not None and not self._commits.done()
        return running and not self._committer.stalled

    async def start(self) -> None:
        # Once running, a node waits out any failure. At the start it is better to say so and stop.
        await self._store.beat(self.node)
        self._tasks.start(self._relay.keep_listening())
        self._tasks.start(self._relay.keep_sending())
        await self._committer.beat()
        self._commits = self._tasks.start(self._committer.run())

    async def stop(self) -> None:
        """Write what has been decided, then hand every log to the other nodes."""
        if self._commits is None:
            await self._tasks.cancel()
            return
        await self.switchboard.stop()
        await self.ownership.stop_claiming()
        self._committer.finish()
        await asyncio.wait([self._commits], timeout=_HANDOVER_S)
        await self._tasks.cancel()
        self.ownership.release_all()
        try:
            async with asyncio.timeout(_HANDOVER_S):
                await self._store.retire(self.node)
                await self._relay.flush()
        except (StoreError, TimeoutError):
            logger.warning("the rooms could not be handed over, and will be claimed later")
        await self.switchboard.stop()

    def on_beat(self) -> None:
        self.strain.sample()
        live = {node for node, state in self._committer.nodes.items() if state == "live"}
        if self.live_nodes - live:
            for owner in list(self.ownership.owners.values()):
                owner.keep_visitors_of(live)
        self.live_nodes = live
        self.switchboard.check_owners(live)
        self.ownership.sweep()

    def on_stall(self) -> None:
        self.switchboard.pause_all()

    def on_recovery(self) -> None:
        for owner in list(self.ownership.owners.values()):
            owner.resume()
        self.switchboard.resume_all()

    def _route(self, envelope: Envelope) -> None:
        if isinstance(envelope, ToHub):
            self.switchboard.receive(envelope)
        elif isinstance(envelope, Open):
            self.ownership.create_for_another_node(envelope)
        else:
            self.ownership.receive(envelope)
