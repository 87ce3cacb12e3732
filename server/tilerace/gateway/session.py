"""One socket's requests, handled in the order that they came."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, get_args

from websockets.frames import CloseCode

from tilerace.gateway import entry, events, identity, uploads
from tilerace.gateway.caller import Caller
from tilerace.protocol import requests
from tilerace.protocol.codec import decode_request
from tilerace.protocol.messages import Error, Pong, Refusal
from tilerace.store.interface import StoreError

logger = logging.getLogger(__name__)

_Handler = TypeVar("_Handler")

_MAX_BACKLOG = 128
_SLOW_SURCHARGE = 9
"""A request to the store, or for a snapshot, is about ten moves' work."""
_UNAVAILABLE = Error("unavailable", "the server cannot store anything right now: try again soon")


def _by_type(handlers: dict[object, _Handler]) -> dict[object, _Handler]:
    """A later line overrules an earlier one."""
    return {kind: it for kinds, it in handlers.items() for kind in get_args(kinds) or [kinds]}


_QUICK: dict[object, Callable[[Caller, Any], None]] = _by_type(
    {
        requests.RoomRequest: entry.pass_to_room,
        requests.Leave: entry.leave,
        requests.Echo: entry.echo,
        requests.AddBot: entry.add_bot,
        requests.Ping: lambda caller, ping: caller.send(Pong(ping.nonce)),
        requests.Upload: uploads.receive_piece,
        events.QuickRequest: events.handle_at_once,
    }
)
_SLOW: dict[object, Callable[[Caller, Any], Awaitable[None]]] = _by_type(
    {
        requests.Hello: identity.greet,
        requests.GuestRequest: identity.handle,
        requests.EntryRequest: entry.handle,
        requests.OpenReplay: uploads.open_replay,
        events.SlowRequest: events.handle_slowly,
    }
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
            if self._backlog is None and (handle := _QUICK.get(type(request))) is not None:
                handle(caller, request)
            elif type(request) in _QUICK or caller.socket.charge(_SLOW_SURCHARGE):
                self._queue(request)
        except Refusal as refusal:
            caller.send(refusal.as_message())
        except Exception as bug:  # noqa: BLE001 - it must harm no other socket
            self._fail(bug)

    def end(self) -> None:
        self.caller.gone = True
        if self._task is not None:
            self._task.cancel()
        self.caller.leave_everything()

    def _queue(self, request: requests.Request) -> None:
        if self._backlog is None:
            self._backlog = deque([request])
            self._task = self.caller.services.tasks.start(self._work_off(self._backlog))
        elif len(self._backlog) < _MAX_BACKLOG:
            self._backlog.append(request)
        else:
            self.caller.socket.close(CloseCode.POLICY_VIOLATION, "too many requests are waiting")

    async def _work_off(self, backlog: deque[requests.Request]) -> None:
        try:
            while backlog and not self.caller.gone:
                await self._handle(backlog.popleft())
        except Exception as bug:  # noqa: BLE001 - the caller would wait for ever
            self._fail(bug)
        finally:
            self._task = self._backlog = None

    def _fail(self, bug: Exception) -> None:
        logger.error("a request failed", exc_info=bug)
        self.caller.socket.close(CloseCode.INTERNAL_ERROR, "the server failed")

    async def _handle(self, request: requests.Request) -> None:
        caller = self.caller
        try:
            if type(request) in _QUICK:
                _QUICK[type(request)](caller, request)
            elif caller.services.runtime.healthy:
                await _SLOW[type(request)](caller, request)
            else:
                caller.send(_UNAVAILABLE)
        except Refusal as refusal:
            caller.send(refusal.as_message())
        except StoreError as error:
            logger.warning("a request met a store failure", extra={"cause": str(error)})
            caller.send(_UNAVAILABLE)
