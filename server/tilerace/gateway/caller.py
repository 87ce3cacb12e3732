"""What is known of one socket: who it is, and where it is."""

import asyncio
from typing import Protocol

from websockets.frames import CloseCode

from tilerace.gateway.services import Services
from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Error, Message, Refusal
from tilerace.protocol.requests import Request
from tilerace.protocol.views import Player
from tilerace.runtime.hub import Visit


class Socket(Protocol):
    def write(self, frame: bytes) -> None: ...

    def close(self, code: CloseCode, reason: str) -> None: ...

    def charge(self, messages: int) -> bool: ...

    def refund_last_frame(self) -> None: ...


class Caller:
    __slots__ = (
        "address",
        "event_visit",
        "gone",
        "key_generation",
        "known_as",
        "services",
        "socket",
        "upload",
        "visit",
    )

    def __init__(self, socket: Socket, address: str, services: Services) -> None:
        self.socket = socket
        self.address = address
        self.services = services
        self.known_as: Player | None = None
        self.key_generation: int | None = None
        self.visit: Visit | None = None
        """At a room or a queue."""
        self.event_visit: Visit | None = None
        self.upload: bytearray | None = None
        self.gone = False

    @property
    def player(self) -> Player:
        if self.known_as is None:
            raise Refusal("out_of_place", "say hello first")
        return self.known_as

    def send(self, message: Message) -> None:
        if isinstance(message, Error):
            self.services.runtime.metrics.errors.labels(message.code).inc()
        self.socket.write(frame(message))

    async def enter(self, log: str, request: Request, last: Visit | None) -> Visit | None:
        # On Python 3.11 `redis` may swallow the cancellation that the socket's end brought.
        if self.gone:
            raise asyncio.CancelledError
        switchboard = self.services.runtime.switchboard
        return await switchboard.enter(log, self.socket, self.player, request, last)

    def pass_on(self, visit: Visit | None, request: Request) -> None:
        if visit is None or visit.over:
            raise Refusal("out_of_place", "join first" if self.known_as else "say hello first")
        if not self.services.runtime.healthy or not visit.hub.command(visit, request):
            raise Refusal("unavailable", "it is out of reach: try again soon")

    def leave_everything(self) -> None:
        self.services.runtime.switchboard.exit(self.visit)
        self.services.runtime.switchboard.exit(self.event_visit)
