"""The sockets on this node that follow one log, wherever its owner is."""

import asyncio
from collections.abc import Iterable

from msgspec.structs import replace

from tilerace.protocol.requests import Request
from tilerace.runtime.log.envelopes import (
    SPECTATORS,
    Accept,
    Broadcast,
    Command,
    Drop,
    Output,
    Send,
    Subscribe,
    Subscriber,
    SyncSubscribers,
    Unsubscribe,
)
from tilerace.runtime.log.owner import Owner
from tilerace.runtime.routing.groups import BatchedGroup, Group, Peer
from tilerace.runtime.routing.relay import Relay


class Subscription:
    """One socket's membership of a channel."""

    __slots__ = ("accepted", "channel", "ended", "group", "peer", "request", "subscriber")

    def __init__(
        self, channel: "Channel", peer: Peer, subscriber: Subscriber, request: Request
    ) -> None:
        self.channel = channel
        self.peer = peer
        self.subscriber = subscriber
        self.request = request
        self.group: str | None = None
        self.accepted: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self.ended = False

    def settle(self, accepted: bool) -> None:
        if not self.accepted.done():
            self.accepted.set_result(accepted)


class Channel:
    def __init__(self, log: str, relay: Relay) -> None:
        self.log = log
        self.owner: str | None = None
        self.local_owner: Owner | None = None
        """While that is this node."""
        self.subscriptions: dict[int, Subscription] = {}
        self._relay = relay
        self._groups: dict[str, Group] = {}
        self._pause_notice: bytes | None = None

    def subscribe(self, subscription: Subscription) -> None:
        self.subscriptions[subscription.subscriber.number] = subscription
        if self.owner is not None:
            subscriber = subscription.subscriber
            if subscription.accepted.done():
                subscriber = replace(subscriber, returning=True)
            self._relay.post(
                self.owner, Subscribe(self.log, self._relay.node, subscriber, subscription.request)
            )

    def connect(self, owner: str) -> None:
        """Subscribe everyone again, which gets each of them a snapshot."""
        self.owner = owner
        self._pause_notice = None
        for subscription in list(self.subscriptions.values()):
            self.subscribe(subscription)

    def command(self, subscription: Subscription, request: Request) -> bool:
        if self.local_owner is not None:
            self.local_owner.command(subscription.subscriber, request)
        elif self.owner is not None:
            number = subscription.subscriber.number
            self._relay.post(self.owner, Command(self.log, self._relay.node, number, request))
        else:
            return False
        return True

    def unsubscribe(self, subscription: Subscription) -> None:
        self.remove(subscription)
        if self.owner is not None:
            self._relay.post(
                self.owner, Unsubscribe(self.log, self._relay.node, subscription.subscriber.number)
            )

    def remove(self, subscription: Subscription, last_frame: bytes | None = None) -> None:
        self.subscriptions.pop(subscription.subscriber.number, None)
        subscription.ended = True
        self._set_group(subscription, None)
        subscription.settle(False)
        if last_frame is not None:
            subscription.peer.write(last_frame)

    def sync_subscribers(self) -> None:
        if self.owner is not None:
            self._relay.post(
                self.owner, SyncSubscribers(self.log, self._relay.node, list(self.subscriptions))
            )
            for subscription in list(self.subscriptions.values()):
                if not subscription.accepted.done():
                    self.subscribe(subscription)

    def pause(self, notice: bytes) -> None:
        if notice != self._pause_notice:
            self._pause_notice = notice
            # Not batched: this has no number, and must not arrive after the next snapshot.
            for group in self._groups.values():
                group.write_now(notice)

    def deliver(self, outputs: Iterable[Output]) -> None:
        for output in outputs:
            if isinstance(output, Broadcast):
                for name in output.groups:
                    if (group := self._groups.get(name)) is not None:
                        group.write(output.frame)
            elif (subscription := self.subscriptions.get(output.number)) is None:
                continue
            elif isinstance(output, Send):
                subscription.peer.write(output.frame)
            elif isinstance(output, Accept):
                self._set_group(subscription, output.group)
                subscription.peer.write(output.frame)
                subscription.settle(True)
            elif isinstance(output, Drop):
                self.remove(subscription, output.frame)
            else:
                self.subscribe(subscription)

    def _set_group(self, subscription: Subscription, name: str | None) -> None:
        if (old := subscription.group) is not None:
            del self._groups[old].peers[subscription.peer]
            if not self._groups[old].peers:
                del self._groups[old]
        if name is not None:
            if name not in self._groups:
                self._groups[name] = BatchedGroup() if name.startswith(SPECTATORS) else Group()
            self._groups[name].peers[subscription.peer] = None
        subscription.group = name
