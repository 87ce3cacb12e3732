"""One log on the node that owns it: drives its machine, and tells nobody before the commit."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol

from tilerace.domain.levels import require_client_level
from tilerace.domain.refusal import Refusal
from tilerace.protocol.messages import Error
from tilerace.protocol.requests import Request
from tilerace.runtime.log.committer import Committer
from tilerace.runtime.log.envelopes import (
    Broadcast,
    Command,
    Delivery,
    Drop,
    NotOwner,
    Output,
    Resubscribe,
    Subscribe,
    Subscriber,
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


class LocalChannel(Protocol):
    """A log's sockets on its owner's node. Their requests and broadcasts need no envelope."""

    local_owner: "Owner | None"

    def deliver(self, outputs: Iterable[Output]) -> None: ...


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
        self._channel: LocalChannel | None = None
        self._uncommitted: tuple[list[Output], list[AnyEffect], bool] | None = None
        """What waits for the write in flight: outputs, effects, and whether the log closes."""
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0
        self._outbox = Outbox(claim.epoch.counter, len(claim.entries))
        self._subscribers = self._outbox.subscribers
        self._machine = start(self._outbox, committer.clock.now())

    def attach(self, channel: LocalChannel) -> None:
        self.detach()
        self._channel, channel.local_owner = channel, self

    def detach(self) -> None:
        if self._channel is not None:
            self._channel.local_owner = None
            self._channel = None

    def receive(self, envelope: ToOwner) -> None:
        if type(envelope) is Command:
            subscriber = self._subscribers.get(envelope.sender, {}).get(envelope.number)
            if subscriber is not None:
                self.command(subscriber, envelope.request)
                return
        # Whatever is dropped here is sent again. So nothing queues up during an outage.
        if not self._committer.stalled or isinstance(envelope, Unsubscribe):
            self.decide(partial(self._dispatch, envelope))

    def command(self, subscriber: Subscriber, request: Request) -> None:
        """Like `decide`, in fewer calls, since nearly every request is a move."""
        committer, outbox = self._committer, self._outbox
        if self.stopped or outbox.closed or committer.stalled:
            return
        now = committer.clock.now()
        try:
            try:
                if self._machine.receive(subscriber, request, now):
                    committer.submit(self)
                    return
            except Refusal as refusal:
                outbox.send(subscriber, Error.of(refusal, request.ref))
            self._follow_up(now)
        except Exception as bug:  # noqa: BLE001 - it must harm no other log
            self.fail(bug)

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
        if self.stopped or self._outbox.closed:
            return
        now = self._committer.clock.now()
        try:
            action(now)
            self._follow_up(now)
        except Exception as bug:  # noqa: BLE001 - it must harm no other log
            self.fail(bug)

    def fail(self, bug: Exception) -> None:
        logger.error("a bug ends this log", exc_info=bug, extra={"log": self.log})
        if not self.stopped:
            self._supervisor.close_failed(self)

    def take_write(self) -> Append | None:
        if self.stopped:
            return None
        box = self._outbox
        position = box.length - len(box.entries)
        # Output with no entries is checked too, or a replaced owner could send a stale snapshot.
        append = Append(self.log, self._epoch, position, box.entries, box.final_record, box.closed)
        self._uncommitted = box.outputs, box.effects, box.closed
        box.entries, box.outputs, box.effects, box.final_record = [], [], [], None
        return append

    def on_commit(self, accepted: bool) -> None:
        assert self._uncommitted is not None
        (outputs, effects, closed), self._uncommitted = self._uncommitted, None
        if self.stopped:
            return
        if not accepted:
            # A takeover does this, and so does a host or the operator who closes a room.
            logger.info("this log was claimed or closed elsewhere", extra={"log": self.log})
            self._supervisor.reload(self)
            return
        self._deliver(outputs)
        for effect in effects:
            self._supervisor.start_effect(effect, self)
        if closed:
            self._supervisor.release(self)

    def stop(self) -> None:
        self.stopped = True
        self.detach()
        self._cancel_timer()
        for node in {self._transport.node, *self._subscribers}:
            self._transport.post(node, NotOwner(self.log, self._transport.node))

    def _follow_up(self, now: int) -> None:
        outbox = self._outbox
        self._set_timer(self._machine.wake_at(), now)
        if outbox.urgent:
            urgent, outbox.urgent = outbox.urgent, []
            self._deliver(urgent)
        if outbox.outputs or outbox.entries or outbox.effects or outbox.closed:
            self._committer.submit(self)

    def _dispatch(self, envelope: ToOwner, now: int) -> None:
        node = envelope.sender
        present = self._subscribers.get(node, {})
        match envelope:
            case Command(number=number):
                self._outbox.outputs.append(Resubscribe(node, number))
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

    def _deliver(self, outputs: list[Output]) -> None:
        for output in outputs:
            if type(output) is not Broadcast:
                self._deliver_by_node(outputs)
                return
        here = self._transport.node
        for node in [*self._subscribers] if outputs else ():
            if node == here and self._channel is not None:
                self._channel.deliver(outputs)
            else:
                self._transport.post(node, Delivery(self.log, here, outputs))

    def _deliver_by_node(self, outputs: list[Output]) -> None:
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
