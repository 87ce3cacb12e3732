"""One log on the node that owns it: drives its machine, and tells nobody before the commit."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Protocol

from tilerace.protocol.messages import Refusal
from tilerace.runtime.committer import Committer, Parcel
from tilerace.runtime.envelopes import (
    Broadcast,
    Command,
    Delivery,
    Dismiss,
    Enter,
    Exit,
    NotOwner,
    Output,
    RollCall,
    ToOwner,
    Unknown,
    Visitor,
)
from tilerace.runtime.machine import Start
from tilerace.runtime.outbox import AnyErrand, Outbox
from tilerace.runtime.relay import Relay
from tilerace.store.interface import Append, Claim

logger = logging.getLogger(__name__)

_STALLED_POLL_MS = 50


class Registry(Protocol):
    def release(self, owner: "Owner") -> None: ...

    def reload(self, owner: "Owner") -> None: ...

    def wreck(self, owner: "Owner") -> None: ...

    def run_errand(self, errand: AnyErrand, owner: "Owner") -> None: ...


class Owner:
    def __init__(
        self,
        log: str,
        claim: Claim,
        start: Start,
        committer: Committer,
        relay: Relay,
        registry: Registry,
    ) -> None:
        self.log = log
        self.stopped = False
        self._epoch = claim.epoch
        self._committer = committer
        self._relay = relay
        self._registry = registry
        self._visitors: dict[str, dict[int, Visitor]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0
        self._outbox = Outbox(claim.epoch.counter, len(claim.entries))
        self._machine = start(self._outbox, committer.clock.now())

    def receive(self, envelope: ToOwner) -> None:
        # Whatever is dropped here is sent again. So nothing queues up during an outage.
        if self._committer.stalled and not isinstance(envelope, Exit):
            return
        self.decide(partial(self._dispatch, envelope))

    def keep_visitors_of(self, live_nodes: set[str]) -> None:
        for node in self._visitors.keys() - live_nodes:
            self.receive(RollCall(self.log, node, []))

    def resume(self) -> None:
        """After an outage everyone enters again, gets a snapshot and resends what was dropped."""
        for node, present in self._visitors.items():
            if node != self._relay.node:
                self._outbox.outputs += [Unknown(node, number) for number in present]
        self.decide(self._machine.resume)

    def wake(self) -> None:
        self._cancel_timer()
        self.decide(self._machine.wake if not self._committer.stalled else lambda now: None)

    def decide(self, action: Callable[[int], None]) -> None:
        outbox = self._outbox
        if self.stopped or outbox.closed:
            return
        now = self._committer.clock.now()
        try:
            action(now)
            self._set_timer(self._machine.wake_at(), now)
        except Exception as bug:  # noqa: BLE001 - it must harm no other log
            self.fail(bug)
            return
        if outbox.urgent:
            urgent, outbox.urgent = outbox.urgent, []
            self._deliver(urgent)
        if outbox.outputs or outbox.entries or outbox.errands or outbox.closed:
            self._committer.submit(self)

    def fail(self, bug: Exception) -> None:
        logger.error("a bug ends this log", exc_info=bug, extra={"log": self.log})
        if not self.stopped:
            self._registry.wreck(self)

    def parcel(self) -> Parcel | None:
        if self.stopped:
            return None
        box = self._outbox
        position = box.length - len(box.entries)
        # Output with no entries is checked too, or a replaced owner could send a stale snapshot.
        append = Append(self.log, self._epoch, position, box.entries, box.summary, box.closed)
        answered = partial(self._answered, box.outputs, box.errands, box.closed)
        box.entries, box.outputs, box.errands, box.summary = [], [], [], None
        return Parcel(append, answered)

    def stop(self) -> None:
        self.stopped = True
        self._cancel_timer()
        for node in {self._relay.node, *self._visitors}:
            self._relay.post(node, NotOwner(self.log, self._relay.node))

    def _dispatch(self, envelope: ToOwner, now: int) -> None:
        node = envelope.sender
        present = self._visitors.get(node, {})
        if isinstance(envelope, Command):
            if (visitor := present.get(envelope.number)) is None:
                self._outbox.outputs.append(Unknown(node, envelope.number))
                return
            try:
                self._machine.receive(visitor, envelope.request, now)
            except Refusal as refusal:
                self._outbox.tell(visitor, refusal.as_message())
            return
        match envelope:
            case Enter(visitor=visitor, request=request):
                self._visitors.setdefault(node, {})[visitor.number] = visitor
                try:
                    self._machine.enter(visitor, request, now)
                except Refusal as refusal:
                    self._outbox.dismiss(visitor, refusal.as_message())
            case Exit(number=number):
                self._exit(node, number, now)
            case RollCall(numbers=numbers):
                self._outbox.outputs += [Unknown(node, n) for n in numbers if n not in present]
                for number in present.keys() - numbers:
                    self._exit(node, number, now)

    def _exit(self, node: str, number: int, now: int) -> None:
        if (visitor := self._visitors.get(node, {}).pop(number, None)) is not None:
            if not self._visitors[node]:
                del self._visitors[node]
            self._machine.exit(visitor, now)

    def _answered(
        self, outputs: list[Output], errands: list[AnyErrand], closed: bool, accepted: bool
    ) -> None:
        if self.stopped:
            return
        if not accepted:
            logger.warning("the store refused this owner's write", extra={"log": self.log})
            self._registry.reload(self)
            return
        self._deliver(outputs)
        for errand in errands:
            self._registry.run_errand(errand, self)
        if closed:
            self._registry.release(self)

    def _deliver(self, outputs: list[Output]) -> None:
        if len(outputs) == 1 and isinstance(outputs[0], Broadcast):
            delivery = Delivery(self.log, self._relay.node, outputs)
            for node in list(self._visitors):
                self._relay.post(node, delivery)
            return
        by_node: dict[str, list[Output]] = {node: [] for node in self._visitors}
        dismissed = []
        for output in outputs:
            if isinstance(output, Broadcast):
                for node in self._visitors:
                    by_node[node].append(output)
            else:
                by_node.setdefault(output.node, []).append(output)
                if isinstance(output, Dismiss):
                    dismissed.append(output)
        for node, theirs in by_node.items():
            if theirs:
                self._relay.post(node, Delivery(self.log, self._relay.node, theirs))
        for output in dismissed:
            self.receive(Exit(self.log, output.node, output.number))

    def _set_timer(self, due: int, now: int) -> None:
        """Most moves push the deadline later, and an early wake costs less than a new timer."""
        if self._timer is None or due < self._timer_at:
            self._cancel_timer()
            wait_ms = max(due - now, _STALLED_POLL_MS if self._committer.stalled else 1)
            self._timer = asyncio.get_running_loop().call_later(wait_ms / 1000, self.wake)
            self._timer_at = due

    def _cancel_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
