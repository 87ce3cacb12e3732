"""Keeps each channel connected to its log's owner."""

import asyncio
import time
from collections.abc import Container
from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.process.tasks import Tasks
from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Error, Paused
from tilerace.protocol.requests import Request
from tilerace.runtime.log.committer import Committer
from tilerace.runtime.log.envelopes import Delivery, Subscriber, SyncSubscribers, ToChannel
from tilerace.runtime.log.ownership import Ownership
from tilerace.runtime.routing.channel import Channel, Subscription
from tilerace.runtime.routing.groups import Peer
from tilerace.runtime.routing.relay import Relay
from tilerace.store.interface import Store, StoreError, final_record_key

_SYNC_S = 1.0
_SUBSCRIBE_S = 8.0


class Router:
    def __init__(
        self, store: Store, committer: Committer, ownership: Ownership, relay: Relay
    ) -> None:
        self._store = store
        self._committer = committer
        self._ownership = ownership
        self._relay = relay
        self._tasks = Tasks()
        self._channels: dict[str, Channel] = {}
        self._remote: set[Channel] = set()
        """The channels whose owner is another node, or unknown."""
        self._searching: set[Channel] = set()
        self._numbers = count()
        self._next_sync = 0.0

    async def subscribe(
        self,
        log: str,
        peer: Peer,
        player: Player,
        level: int,
        request: Request,
        last: Subscription | None,
        returning: bool = False,
        serial: tuple[int, int] | None = None,
    ) -> Subscription | None:
        """Move a socket from its last subscription to this log. None if it is refused.

        Subscribing to the same log again keeps the subscription, so nobody sees the player drop.
        """
        if last is not None and not last.ended and last.channel.log == log:
            subscription = last
            subscription.subscriber = Subscriber(
                self._relay.node, subscription.subscriber.number, player, returning, level, serial
            )
            subscription.request = request
            subscription.accepted = asyncio.get_running_loop().create_future()
        else:
            self.unsubscribe(last)
            if (channel := self._channels.get(log)) is None:
                channel = self._channels[log] = Channel(log, self._relay)
            subscription = Subscription(
                channel,
                peer,
                Subscriber(self._relay.node, next(self._numbers), player, returning, level, serial),
                request,
            )
        subscription.channel.subscribe(subscription)
        if subscription.channel.owner is None:
            self._search(subscription.channel)
        accepted = False
        try:
            async with asyncio.timeout(_SUBSCRIBE_S):
                accepted = await subscription.accepted
        except TimeoutError:
            raise Refusal("unavailable", "the room does not answer: try again") from None
        finally:
            if not accepted:
                self.unsubscribe(subscription)
        return subscription if accepted else None

    def unsubscribe(self, subscription: Subscription | None) -> None:
        if subscription is not None and not subscription.ended:
            subscription.channel.unsubscribe(subscription)
            self._drop_if_empty(subscription.channel)

    def receive(self, envelope: ToChannel) -> None:
        if (channel := self._channels.get(envelope.log)) is None:
            if isinstance(envelope, Delivery):
                self._relay.post(
                    envelope.sender, SyncSubscribers(envelope.log, self._relay.node, [])
                )
        elif channel.owner != envelope.sender:
            return
        elif isinstance(envelope, Delivery):
            channel.deliver(envelope.outputs)
            self._drop_if_empty(channel)
        else:
            # Search at the next heartbeat, or two nodes that disagree would loop busily.
            channel.owner = None
            self._remote.add(channel)

    def check_owners(self, live_nodes: Container[str]) -> None:
        sync_due = time.monotonic() >= self._next_sync
        if sync_due:
            self._next_sync = time.monotonic() + _SYNC_S
        for channel in list(self._remote):
            if channel.owner not in live_nodes:
                channel.owner = None
                self._search(channel)
            elif sync_due:
                channel.sync_subscribers()

    def pause_all(self) -> None:
        for channel in self._channels.values():
            self._pause(channel)

    def resume_all(self) -> None:
        for channel in list(self._channels.values()):
            if channel.owner is not None:
                channel.connect(channel.owner)

    async def stop(self) -> None:
        await self._tasks.cancel()

    def _pause(self, channel: Channel) -> None:
        if self._ownership.type_of(channel.log).announces_pauses:
            channel.pause(frame(Paused("replicas" if self._committer.lacks_replicas else None)))

    def _search(self, channel: Channel) -> None:
        self._remote.add(channel)
        if channel not in self._searching:
            self._searching.add(channel)
            self._tasks.start(self._find_owner(channel))

    async def _find_owner(self, channel: Channel) -> None:
        try:
            node, closed = await self._ownership.locate(channel.log)
            if closed:
                with suppress(StoreError):
                    self._announce_closed(
                        channel, await self._store.get(final_record_key(channel.log))
                    )
            elif node == self._relay.node:
                self._remote.discard(channel)
                self._ownership.attach(channel.log, channel)
                channel.connect(node)
            elif node is not None and self._committer.nodes.get(node, "live") == "live":
                channel.connect(node)
            else:
                self._pause(channel)
        finally:
            self._searching.discard(channel)

    def _announce_closed(self, channel: Channel, final_record: bytes | None) -> None:
        message = self._ownership.type_of(channel.log).closed_message(final_record)
        shared = frame(message)
        for subscription in list(channel.subscriptions.values()):
            if isinstance(message, Error) and not subscription.accepted.done():
                channel.remove(subscription, frame(replace(message, ref=subscription.request.ref)))
            else:
                channel.remove(subscription, shared)
        self._drop_if_empty(channel)

    def _drop_if_empty(self, channel: Channel) -> None:
        if not channel.subscriptions and self._channels.get(channel.log) is channel:
            del self._channels[channel.log]
            self._remote.discard(channel)
