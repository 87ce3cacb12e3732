"""One log on the node that owns it: drives its machine, and tells nobody before the commit."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Protocol

from tilerace.domain.levels import require_client_level
from tilerace.domain.refusal import Refusal
from tilerace.protocol.messages import Error
from tilerace.runtime.log.committer import Committer, PendingWrite
from tilerace.runtime.log.envelopes import (
    Broadcast,
    Command,
    Delivery,
    Drop,
    NotOwner,
    Output,
    Resubscribe,
    Subscribe,
    SyncSubscribers,
    ToOwner,
    Transport,
    Unsubscribe,
)
from tilerace.runtime.log.machine import Start
from tilerace.runtime.log.outbox import AnyEffect, Outbox
from tilerace.store.interface import Append, Claim

logger = logging.getLogger(__name__)

_STALLED_POLL_MS = 50


class Supervisor(Protocol):
    """What an owner needs from `Ownership`, which starts and stops all of a node's owners."""

    def release(self, owner: "Owner") -> None: ...

    def reload(self, owner: "Owner") -> None: ...

    def close_failed(self, owner: "Owner") -> None: ...

    def start_effect(self, effect: AnyEffect, owner: "Owner") -> None: ...


class Owner:
    def __init__(
        self,
        log: str,
        claim: Claim,
        start: Start,
        committer: Committer,
        transport: Transport,
        supervisor: Supervisor,
    ) -> None:
        self.log = log
        self.stopped = False
        self._epoch = claim.epoch
        self._committer = committer
        self._transport = transport
        self._supervisor = supervisor
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0
        self._outbox = Outbox(claim.epoch.counter, len(claim.entries))
        self._subscribers = self._outbox.subscribers
        self._machine = start(self._outbox, committer.clock.now())

    def receive(self, envelope: ToOwner) -> None:
        # Whatever is dropped here is sent again. So nothing queues up during an outage.
        if self._committer.stalled and not isinstance(envelope, Unsubscribe):
            return
        self.decide(partial(self._dispatch, envelope))

    def keep_subscribers_of(self, live_nodes: set[str]) -> None:
        for node in self._subscribers.keys() - live_nodes:
            self.receive(SyncSubscribers(self.log, node, []))

    def resume(self) -> None:
        """After an outage all subscribe again, get a snapshot and resend what was dropped."""
        for node, present in self._subscribers.items():
            if node != self._transport.node:
                self._outbox.outputs += [Resubscribe(node, number) for number in present]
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
            if outbox.urgent:
                urgent, outbox.urgent = outbox.urgent, []
                self._deliver(urgent)
        except Exception as bug:  # noqa: BLE001 - it must harm no other log
            self.fail(bug)
            return
        if outbox.outputs or outbox.entries or outbox.effects or outbox.closed:
            self._committer.submit(self)

    def fail(self, bug: Exception) -> None:
        logger.error("a bug ends this log", exc_info=bug, extra={"log": self.log})
        if not self.stopped:
            self._supervisor.close_failed(self)

    def take_write(self) -> PendingWrite | None:
        if self.stopped:
            return None
        box = self._outbox
        position = box.length - len(box.entries)
        # Output with no entries is checked too, or a replaced owner could send a stale snapshot.
        append = Append(self.log, self._epoch, position, box.entries, box.final_record, box.closed)
        on_commit = partial(self._on_commit, box.outputs, box.effects, box.closed)
        box.entries, box.outputs, box.effects, box.final_record = [], [], [], None
        return PendingWrite(append, on_commit)

    def stop(self) -> None:
        self.stopped = True
        self._cancel_timer()
        for node in {self._transport.node, *self._subscribers}:
            self._transport.post(node, NotOwner(self.log, self._transport.node))

    def _dispatch(self, envelope: ToOwner, now: int) -> None:
        node = envelope.sender
        present = self._subscribers.get(node, {})
        if isinstance(envelope, Command):
            if (subscriber := present.get(envelope.number)) is None:
                self._outbox.outputs.append(Resubscribe(node, envelope.number))
                return
            try:
                self._machine.receive(subscriber, envelope.request, now)
            except Refusal as refusal:
                self._outbox.send(subscriber, Error.of(refusal, envelope.request.ref))
            return
        match envelope:
            case Subscribe(subscriber=subscriber, request=request):
                self._subscribers.setdefault(node, {})[subscriber.number] = subscriber
                try:
                    require_client_level(subscriber.level, self._outbox.client_level)
                    self._machine.subscribe(subscriber, request, now)
                except Refusal as refusal:
                    # A returning subscriber's request was answered when it first subscribed.
                    ref = None if subscriber.returning else request.ref
                    self._outbox.drop(subscriber, Error.of(refusal, ref))
            case Unsubscribe(number=number):
                self._unsubscribe(node, number, now)
            case SyncSubscribers(numbers=numbers):
                self._outbox.outputs += [Resubscribe(node, n) for n in numbers if n not in present]
                for number in present.keys() - numbers:
                    self._unsubscribe(node, number, now)

    def _unsubscribe(self, node: str, number: int, now: int) -> None:
        if (subscriber := self._subscribers.get(node, {}).pop(number, None)) is not None:
            if not self._subscribers[node]:
                del self._subscribers[node]
            self._machine.unsubscribe(subscriber, now)

    def _on_commit(
        self, outputs: list[Output], effects: list[AnyEffect], closed: bool, accepted: bool
    ) -> None:
        if self.stopped:
            return
        if not accepted:
            logger.warning("the store refused this owner's write", extra={"log": self.log})
            self._supervisor.reload(self)
            return
        self._deliver(outputs)
        for effect in effects:
            self._supervisor.start_effect(effect, self)
        if closed:
            self._supervisor.release(self)

    def _deliver(self, outputs: list[Output]) -> None:
        if len(outputs) == 1 and isinstance(outputs[0], Broadcast):
            delivery = Delivery(self.log, self._transport.node, outputs)
            for node in list(self._subscribers):
                self._transport.post(node, delivery)
            return
        by_node: dict[str, list[Output]] = {node: [] for node in self._subscribers}
        dropped = []
        for output in outputs:
            if isinstance(output, Broadcast):
                for node in self._subscribers:
                    by_node[node].append(output)
            else:
                by_node.setdefault(output.node, []).append(output)
                if isinstance(output, Drop):
                    dropped.append(output)
        for node, theirs in by_node.items():
            if theirs:
                self._transport.post(node, Delivery(self.log, self._transport.node, theirs))
        for output in dropped:
            self.receive(Unsubscribe(self.log, output.node, output.number))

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
