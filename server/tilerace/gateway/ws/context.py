"""One socket's identity and subscriptions."""

import asyncio
from typing import Protocol

from websockets.frames import CloseCode

from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Error, Message
from tilerace.protocol.requests import Request
from tilerace.runtime.routing.channel import Subscription
from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import StoreError, TooFewReplicas


class Socket(Protocol):
    def write(self, frame: bytes) -> None: ...

    def close(self, code: CloseCode, reason: str) -> None: ...

    def charge(self, messages: int) -> bool: ...

    def refund_last_frame(self, messages: int) -> None: ...


class SessionContext:
    __slots__ = (
        "_runtime",
        "address",
        "closed",
        "is_anonymous",
        "known_as",
        "level",
        "serial",
        "socket",
        "subscription",
        "token",
        "tournament_subscription",
        "upload",
    )

    def __init__(self, socket: Socket, address: str, runtime: Runtime) -> None:
        self.socket = socket
        self.address = address
        self._runtime = runtime
        self.known_as: Player | None = None
        self.is_anonymous = False
        """Then `known_as` is made up, and is not in the store."""
        self.level = 1
        """The feature level that the client can follow."""
        self.serial: tuple[int, int] | None = None
        self.token = ""
        self.subscription: Subscription | None = None
        """To a room or a queue."""
        self.tournament_subscription: Subscription | None = None
        self.upload: bytearray | None = None
        self.closed = False

    @property
    def player(self) -> Player:
        return self.require_hello()

    def require_hello(self) -> Player:
        if self.known_as is None:
            raise Refusal("out_of_place", "say hello first")
        return self.known_as

    def require_store(self) -> None:
        if not self._runtime.healthy:
            raise store_unavailable(self._runtime.failure())

    def send(self, message: Message) -> None:
        if isinstance(message, Error):
            self._runtime.metrics.errors.labels(message.code).inc()
        self.socket.write(frame(message))

    async def subscribe(
        self, log: str, request: Request, last: Subscription | None, returning: bool = False
    ) -> Subscription | None:
        # On Python 3.11 `redis` may swallow the cancellation that closing the socket caused.
        if self.closed:
            raise asyncio.CancelledError
        return await self._runtime.router.subscribe(
            log, self.socket, self.player, self.level, request, last, returning, self.serial
        )

    def forward(self, subscription: Subscription | None, request: Request) -> None:
        """Send a request to the owner of the subscription's log."""
        if subscription is None or subscription.ended:
            raise Refusal("out_of_place", "join first" if self.known_as else "say hello first")
        if not self._runtime.healthy or not subscription.channel.command(subscription, request):
            raise Refusal("unavailable", "it is out of reach: try again soon")

    def unsubscribe(self, subscription: Subscription | None) -> None:
        self._runtime.router.unsubscribe(subscription)

    def unsubscribe_all(self) -> None:
        self.unsubscribe(self.subscription)
        self.unsubscribe(self.tournament_subscription)


def store_unavailable(error: StoreError) -> Refusal:
    if isinstance(error, TooFewReplicas):
        return Refusal("unavailable", "the server's store has too few replicas: try again soon")
    return Refusal("unavailable", "the server cannot store anything right now: try again soon")
