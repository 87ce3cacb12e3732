"""The runtime's parts, put together for one node."""

import asyncio
import logging
import time
from collections.abc import Coroutine

from tilerace.domain import ids
from tilerace.domain.levels import new_node_id
from tilerace.process.cpu_load import CpuLoad
from tilerace.process.metrics import Metrics
from tilerace.process.tasks import Tasks
from tilerace.runtime.log.committer import Committer
from tilerace.runtime.log.envelopes import Envelope, Open, ToChannel
from tilerace.runtime.log.machine import LogType
from tilerace.runtime.log.ownership import Ownership
from tilerace.runtime.log.takeover import Takeover
from tilerace.runtime.routing.relay import Relay
from tilerace.runtime.routing.router import Router
from tilerace.runtime.routing.via_key import ViaKey
from tilerace.store.interface import Store, StoreError, TooFewReplicas, require_known_format

logger = logging.getLogger(__name__)

_HANDOVER_S = 2.0


class Runtime:
    def __init__(self, store: Store) -> None:
        self.node = new_node_id()
        self.log_types: dict[str, LogType] = {}
        self.metrics = Metrics()
        self.cpu_load = CpuLoad()
        self.failed = asyncio.Event()
        """Set when a task that the node depends on has died. The node must then exit."""
        self.store = store
        self._tasks = Tasks()
        self._committer = Committer(store, self.node, self, self.metrics)
        self._relay = Relay(store, self.node, self._route, self.metrics)
        self.ownership = Ownership(
            store, self.log_types, self._committer, self._relay, self.metrics
        )
        self._takeover = Takeover(store, self._committer, self.ownership)
        self.router = Router(store, self._committer, self.ownership, self._relay)
        self.via_key = ViaKey(self.node, self.cpu_load)
        self.live_nodes = {self.node}
        self._commits: asyncio.Task[None] | None = None
        watch = self.metrics.watch
        watch("healthy", "1 while the store answers.", lambda: self.healthy)
        watch("live_nodes", "Nodes with a live heartbeat.", lambda: len(self.live_nodes))
        watch("logs", "Rooms, queues and tournaments here.", lambda: len(self.ownership.owners))
        watch("too_new_logs", "Logs left to a newer node.", lambda: len(self.ownership.too_new))
        watch("tasks", "Tasks on the event loop.", lambda: len(asyncio.all_tasks()))

    @property
    def healthy(self) -> bool:
        running = self._commits is not None and not self._commits.done()
        return running and not self._committer.stalled and not self.failed.is_set()

    def failure(self) -> StoreError:
        """Why the node is not healthy."""
        return TooFewReplicas() if self._committer.lacks_replicas else StoreError()

    def now(self) -> int:
        """The time that machines are given."""
        return self._committer.clock.now()

    def new_id(self, owner: str | None = None) -> str:
        """For a log of this node or another."""
        nodes = sorted(self.live_nodes | {owner := owner or self.node})
        return ids.new_id(ids.partition_for(nodes.index(owner), len(nodes), time.time()))

    async def start(self) -> None:
        # Once running, a node waits out any failure. At the start it is better to say so and stop.
        await self.store.beat(self.node)
        self._start_core_task(self._relay.keep_listening())
        self._start_core_task(self._relay.keep_sending())
        await self._committer.beat()
        self._commits = self._start_core_task(self._committer.run())

    async def stop(self) -> None:
        """Write what has been decided, then hand every log to the other nodes."""
        if self._commits is None:
            await self._tasks.cancel()
            return
        await self.router.stop()
        await self._takeover.stop()
        await self.ownership.stop_claiming()
        self._committer.finish()
        await asyncio.wait([self._commits], timeout=_HANDOVER_S)
        await self._tasks.cancel()
        self.ownership.release_all()
        try:
            async with asyncio.timeout(_HANDOVER_S):
                await self.store.retire(self.node)
                await self._relay.flush()
        except (StoreError, TimeoutError):
            logger.warning("the rooms could not be handed over, and will be claimed later")
        await self.router.stop()

    def on_beat(self) -> None:
        # The format can pass this node's level only while the node is frozen or cut off.
        require_known_format(self.store.format, self.store.name)
        self.cpu_load.sample()
        live = {node for node, state in self._committer.nodes.items() if state == "live"}
        if self.live_nodes - live:
            for owner in list(self.ownership.owners.values()):
                owner.keep_subscribers_of(live)
        self.live_nodes = live
        self.router.check_owners(live)
        self._takeover.sweep()

    def on_stall(self) -> None:
        self.router.pause_all()

    def on_recovery(self) -> None:
        for owner in list(self.ownership.owners.values()):
            owner.resume()
        self.router.resume_all()

    def _start_core_task(self, job: Coroutine[object, object, None]) -> asyncio.Task[None]:
        def ended(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and task.exception() is not None:
                self.failed.set()

        task = self._tasks.start(job)
        task.add_done_callback(ended)
        return task

    def _route(self, envelope: Envelope) -> None:
        if isinstance(envelope, ToChannel):
            self.router.receive(envelope)
        elif isinstance(envelope, Open):
            self.ownership.create_for_another_node(envelope)
        else:
            self.ownership.receive(envelope)
