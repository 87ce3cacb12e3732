"""Keeps each hub connected to its log's owner."""

import asyncio
import time
from collections.abc import Container
from contextlib import suppress
from itertools import count

from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Refusal
from tilerace.protocol.requests import Request
from tilerace.protocol.views import Player
from tilerace.runtime.audience import Peer
from tilerace.runtime.committer import Committer
from tilerace.runtime.envelopes import Delivery, RollCall, ToHub, Visitor
from tilerace.runtime.hub import Hub, Visit
from tilerace.runtime.ownership import Ownership
from tilerace.runtime.relay import Relay
from tilerace.runtime.tasks import Tasks
from tilerace.store.interface import Store, StoreError, summary_key

_ROLL_CALL_S = 1.0
_ENTRY_S = 8.0


class Switchboard:
    def __init__(
        self, store: Store, committer: Committer, ownership: Ownership, relay: Relay
    ) -> None:
        self._store = store
        self._committer = committer
        self._ownership = ownership
        self._relay = relay
        self._tasks = Tasks()
        self._hubs: dict[str, Hub] = {}
        self._away: set[Hub] = set()
        """The hubs whose owner is another node, or unknown."""
        self._searching: set[Hub] = set()
        self._numbers = count()
        self._next_roll_call = 0.0

    async def enter(
        self, log: str, peer: Peer, player: Player, request: Request, last: Visit | None
    ) -> Visit | None:
        """Move a socket from its last visit to this log. None if it is turned away.

        Entering the same log again keeps the visit, so nobody sees the player drop.
        """
        if last is not None and not last.over and last.hub.log == log:
            visit = last
            visit.visitor = Visitor(self._relay.node, visit.visitor.number, player)
            visit.request = request
            visit.entered = asyncio.get_running_loop().create_future()
        else:
            self.exit(last)
            if (hub := self._hubs.get(log)) is None:
                notice = self._ownership.kind_of(log).pause_notice
                hub = self._hubs[log] = Hub(log, self._relay, notice)
            visit = Visit(
                hub, peer, Visitor(self._relay.node, next(self._numbers), player), request
            )
        visit.hub.enter(visit)
        if visit.hub.owner is None:
            self._search(visit.hub)
        admitted = False
        try:
            async with asyncio.timeout(_ENTRY_S):
                admitted = await visit.entered
        except TimeoutError:
            raise Refusal("unavailable", "the room does not answer: try again") from None
        finally:
            if not admitted:
                self.exit(visit)
        return visit if admitted else None

    def exit(self, visit: Visit | None) -> None:
        if visit is not None and not visit.over:
            visit.hub.exit(visit)
            self._drop_if_empty(visit.hub)

    def receive(self, envelope: ToHub) -> None:
        if (hub := self._hubs.get(envelope.log)) is None:
            if isinstance(envelope, Delivery):
                self._relay.post(envelope.sender, RollCall(envelope.log, self._relay.node, []))
        elif hub.owner != envelope.sender:
            return
        elif isinstance(envelope, Delivery):
            hub.deliver(envelope.outputs)
            self._drop_if_empty(hub)
        else:
            # The search waits for the next beat, so two nodes that disagree cannot spin.
            hub.owner = None
            self._away.add(hub)

    def check_owners(self, live_nodes: Container[str]) -> None:
        roll_call_due = time.monotonic() >= self._next_roll_call
        if roll_call_due:
            self._next_roll_call = time.monotonic() + _ROLL_CALL_S
        for hub in list(self._away):
            if hub.owner not in live_nodes:
                hub.owner = None
                self._search(hub)
            elif roll_call_due:
                hub.call_roll()

    def pause_all(self) -> None:
        for hub in self._hubs.values():
            hub.pause()

    def resume_all(self) -> None:
        for hub in list(self._hubs.values()):
            if hub.owner is not None:
                hub.connect(hub.owner)

    async def stop(self) -> None:
        await self._tasks.cancel()

    def _search(self, hub: Hub) -> None:
        self._away.add(hub)
        if hub not in self._searching:
            self._searching.add(hub)
            self._tasks.start(self._find_owner(hub))

    async def _find_owner(self, hub: Hub) -> None:
        try:
            node, closed = await self._ownership.locate(hub.log)
            if closed:
                with suppress(StoreError):
                    self._see_off(hub, await self._store.get(summary_key(hub.log)))
            elif node == self._relay.node:
                self._away.discard(hub)
                hub.connect(node)
            elif node is not None and self._committer.nodes.get(node, "live") == "live":
                hub.connect(node)
            else:
                hub.pause()
        finally:
            self._searching.discard(hub)

    def _see_off(self, hub: Hub, summary: bytes | None) -> None:
        farewell = frame(self._ownership.kind_of(hub.log).farewell(summary))
        for visit in list(hub.visits.values()):
            hub.remove(visit, farewell)
        self._drop_if_empty(hub)

    def _drop_if_empty(self, hub: Hub) -> None:
        if not hub.visits and self._hubs.get(hub.log) is hub:
            del self._hubs[hub.log]
            self._away.discard(hub)
