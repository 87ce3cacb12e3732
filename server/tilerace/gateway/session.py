"""One socket's requests, handled in the order that they came."""

import asyncio
import logging
from collections import deque

from websockets.frames import CloseCode

from tilerace.gateway import entry, events, identity, uploads
from tilerace.gateway.caller import Caller
from tilerace.protocol import requests
from tilerace.protocol.codec import decode_request
from tilerace.protocol.messages import Error, Pong, Refusal
from tilerace.store.interface import StoreError

logger = logging.getLogger(__name__)

_MAX_BACKLOG = 128
_SLOW_SURCHARGE = 9
"""A request to the store, or for a snapshot, is about ten moves' work."""
_UNAVAILABLE = Error("unavailable", "the server cannot store anything right now: try again soon")

_SlowRequest = (
    requests.Hello
    | requests.GuestRequest
    | requests.EntryRequest
    | requests.OpenReplay
    | events.SlowRequest
)
"""These wait for the store, and later requests wait behind them."""


class Session:
    __slots__ = ("_backlog", "_task", "caller")

    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self._task: asyncio.Task[None] | None = None
        self._backlog: deque[requests.Request] | None = None

    def receive(self, payload: bytes | bytearray) -> None:
        caller = self.caller
        try:
            request = decode_request(payload)
        except Refusal as refusal:
            caller.send(refusal.as_message())
            return
        is_slow = isinstance(request, _SlowRequest)
        if is_slow and not caller.socket.charge(_SLOW_SURCHARGE):
            return
        if self._backlog is not None:
            if len(self._backlog) == _MAX_BACKLOG:
                caller.socket.close(CloseCode.POLICY_VIOLATION, "too many requests are waiting")
            else:
                self._backlog.append(request)
        elif is_slow:
            self._backlog = deque([request])
            self._task = caller.services.tasks.start(self._work_off(self._backlog))
        else:
            self._handle_at_once(request)

    def end(self) -> None:
        self.caller.gone = True
        if self._task is not None:
            self._task.cancel()
        self.caller.leave_everything()

    def _handle_at_once(self, request: requests.Request) -> None:
        caller = self.caller
        try:
            if isinstance(request, requests.Ping):
                caller.send(Pong(request.nonce))
            elif isinstance(request, requests.Upload):
                uploads.receive_piece(caller, request)
            elif isinstance(request, events.QuickRequest):
                events.handle_at_once(caller, request)
            else:
                entry.pass_to_room(caller, request)
        except Refusal as refusal:
            caller.send(refusal.as_message())

    async def _work_off(self, backlog: deque[requests.Request]) -> None:
        try:
            while backlog and not self.caller.gone:
                request = backlog.popleft()
                if isinstance(request, _SlowRequest):
                    await self._handle_slowly(request)
                else:
                    self._handle_at_once(request)
        except Exception:
            logger.exception("a request failed")
            self.caller.socket.close(CloseCode.INTERNAL_ERROR, "the server failed")
        finally:
            self._task = self._backlog = None

    async def _handle_slowly(self, request: _SlowRequest) -> None:
        caller = self.caller
        try:
            if not caller.services.runtime.healthy:
                caller.send(_UNAVAILABLE)
            elif isinstance(request, requests.Hello):
                await identity.greet(caller, request)
            elif isinstance(request, requests.GuestRequest):
                await identity.handle(caller, request)
            elif isinstance(request, requests.OpenReplay):
                await uploads.open_replay(caller)
            elif isinstance(request, events.SlowRequest):
                await events.handle_slowly(caller, request)
            else:
                await entry.handle(caller, request)
        except Refusal as refusal:
            caller.send(refusal.as_message())
        except StoreError as error:
            logger.warning("a request met a store failure", extra={"cause": str(error)})
            caller.send(_UNAVAILABLE)
