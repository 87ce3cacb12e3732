"""One socket's requests, handled in the order that they came."""

import asyncio
import logging
from collections import deque

from websockets.frames import CloseCode

from tilerace.domain.levels import require_client_level
from tilerace.domain.refusal import Refusal
from tilerace.gateway.ws.context import SessionContext, Socket, store_unavailable
from tilerace.gateway.ws.handlers import Handlers
from tilerace.process.tasks import Tasks
from tilerace.protocol.codec import decode_request, ref_of
from tilerace.protocol.levels import client_level_of_request, level_of_request
from tilerace.protocol.messages import Error
from tilerace.protocol.requests import Move, Ping, Request
from tilerace.protocol.tournament_requests import FollowTournament, LeaveTournament
from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import StoreError, require_level

logger = logging.getLogger(__name__)

_MAX_BACKLOG = 128
_SLOW_EXTRA_COST = 9
"""In messages. A request to the store, or for a snapshot, is about ten moves' work."""


class Session:
    __slots__ = ("_backlog", "_handlers", "_store", "_task", "_tasks", "context")

    def __init__(
        self, handlers: Handlers, runtime: Runtime, tasks: Tasks, socket: Socket, address: str
    ) -> None:
        self.context = SessionContext(socket, address, runtime)
        self._handlers = handlers
        self._store = runtime.store
        self._tasks = tasks
        self._task: asyncio.Task[None] | None = None
        self._backlog: deque[Request] | None = None

    def receive(self, payload: bytes | bytearray) -> None:
        context = self.context
        try:
            request = decode_request(payload)
            # Nearly every request, so it skips the search for its handler and its level.
            if type(request) is Move and self._backlog is None and not context.is_anonymous:
                context.forward(context.subscription, request)
                return
            if context.is_anonymous:
                _require_no_guest_needed(request)
            handle = self._handlers.quick.get(type(request))
            level = level_of_request(request)
            if level > 1 and level > min(self._store.format, context.level):
                handle = None  # Raising the format needs I/O, and the hello may be queued too.
            if handle is not None and self._backlog is None:
                handle(context, request)
            elif handle is not None or context.socket.charge(_SLOW_EXTRA_COST):
                self._queue(request)
        except Refusal as refusal:
            context.send(Error.of(refusal, ref_of(payload)))
        except Exception as bug:  # noqa: BLE001 - it must harm no other socket
            self._fail(bug)

    def end(self) -> None:
        self.context.closed = True
        if self._task is not None:
            self._task.cancel()
        self.context.unsubscribe_all()

    def _queue(self, request: Request) -> None:
        if self._backlog is None:
            self._backlog = deque([request])
            self._task = self._tasks.start(self._drain(self._backlog))
        elif len(self._backlog) < _MAX_BACKLOG:
            self._backlog.append(request)
        else:
            self.context.socket.close(CloseCode.POLICY_VIOLATION, "too many requests are waiting")

    async def _drain(self, backlog: deque[Request]) -> None:
        try:
            while backlog and not self.context.closed:
                await self._handle(backlog.popleft())
        except Exception as bug:  # noqa: BLE001 - the client would wait for ever
            self._fail(bug)
        finally:
            self._task = self._backlog = None

    def _fail(self, bug: Exception) -> None:
        logger.error("a request failed", exc_info=bug)
        self.context.socket.close(CloseCode.INTERNAL_ERROR, "the server failed")

    async def _handle(self, request: Request) -> None:
        context = self.context
        try:
            # Again, for a request that came before `hello` was handled.
            if context.is_anonymous:
                _require_no_guest_needed(request)
            if (level := level_of_request(request)) > 1:
                context.require_hello()
                require_client_level(context.level, client_level_of_request(request))
            if level > self._store.format:
                context.require_store()
                await require_level(self._store, level)
            if (handle := self._handlers.quick.get(type(request))) is not None:
                handle(context, request)
            else:
                context.require_store()
                await self._handlers.slow[type(request)](context, request)
        except Refusal as refusal:
            context.send(Error.of(refusal, request.ref))
        except StoreError as error:
            logger.warning("a request met a store failure", extra={"cause": str(error)})
            context.send(Error.of(store_unavailable(error), request.ref))


def _require_no_guest_needed(request: Request) -> None:
    if not isinstance(request, (Ping, FollowTournament, LeaveTournament)):
        raise Refusal("out_of_place", "an anonymous socket can only follow events")
