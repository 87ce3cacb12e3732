"""The node's port: runs uvicorn on it, and checks all connections' time limits with one timer."""

import asyncio
import math
import socket
import time
from collections.abc import AsyncIterator, Container, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, cast

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send
from websockets.frames import CloseCode

from tilerace.gateway.certificate import Certificate
from tilerace.gateway.http.connection import HttpConnection, PassOn
from tilerace.gateway.http.middleware import FIXED_HEADERS, with_security_policy
from tilerace.gateway.listener import Listener
from tilerace.gateway.tls import TlsLayer
from tilerace.gateway.ws.connection import Connection, ConnectionDeps
from tilerace.process.tasks import Tasks, cancel_all
from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Message

_CLOSE_WAIT_S = 0.25
_WRITES_A_TURN = 50


class Gateway:
    """The node handles signals and the order of stopping, so `uvicorn.Server.serve` is not used."""

    def __init__(
        self,
        app: ASGIApp,
        deps: ConnectionDeps,
        certificate: Certificate | None,
        pass_on: PassOn | None,
    ) -> None:
        # Outside the app, so that its reply to a bug has the policy too.
        self._app = with_security_policy(app)
        self._limits = limits = deps.limits
        self._quotas = deps.quotas
        self._certificate = certificate
        # A TLS session cannot move to another process.
        self._pass_on = None if certificate else pass_on
        self._tasks = Tasks()
        config = uvicorn.Config(
            self._serve_request,
            interface="asgi3",
            lifespan="off",
            http=HttpConnection,
            ws=cast(Any, partial(Connection, deps)),
            h11_max_incomplete_event_size=limits.http_request_bytes,
            timeout_keep_alive=math.ceil(limits.hello_s),
            headers=FIXED_HEADERS,
            server_header=False,
            # `Proxies` reads these, by one rule for requests and websockets.
            proxy_headers=False,
            # A path may hold an invite or a key, and any client can cause a warning.
            access_log=False,
            log_level="error",
            log_config=None,
            # Or uvicorn would read WEB_CONCURRENCY from the environment.
            workers=1,
        )
        config.load()
        self._server = uvicorn.Server(config)
        self.connections = cast(
            set[HttpConnection | Connection], self._server.server_state.connections
        )
        self._new_connection = partial(
            HttpConnection,
            limits,
            deps.proxies,
            deps.quotas,
            config=config,
            server_state=self._server.server_state,
            app_state={},
        )
        self._listener = Listener(
            self._new_protocol, lambda: limits.sockets - len(self.connections)
        )

    async def start(self, listening: list[socket.socket]) -> None:
        # uvicorn's ticks set the Date header, which the first reply needs too.
        await self._server.on_tick(0)
        self._listener.start(listening)
        self._tasks.start(self._server.main_loop())
        self._tasks.start(self._enforce_time_limits())
        if self._certificate:
            self._tasks.start(self._certificate.keep_current())

    def adopt(self, accepted: socket.socket, head: bytes) -> None:
        """Serve a connection from which another worker has read this request."""
        self._listener.serve(accepted, partial(self._new_connection, already_read=head))

    async def stop_listening(self) -> None:
        """Take no new connections, and no further requests on those that are kept alive."""
        await self._listener.close()
        for connection in list(self.connections):
            if isinstance(connection, HttpConnection):
                connection.shutdown()

    async def disconnect_all(self) -> None:
        for connection in self._websockets():
            connection.close(CloseCode.SERVICE_RESTART, "the server is restarting")
        if self.connections:
            await asyncio.sleep(_CLOSE_WAIT_S)
        for unclosed in list(self.connections):
            unclosed.abort()
        await self._tasks.cancel()
        await cancel_all(self._server.server_state.tasks)

    def reconnect_guests(self, player_ids: Container[str | None]) -> None:
        """A guest who is banned, renamed, erased or has revoked their keys must say hello again."""
        for connection in self._websockets():
            if connection.player_id in player_ids:
                connection.close(CloseCode.SERVICE_RESTART, "this guest has changed")

    async def reconnect_renamed(self, renames: AsyncIterator[Mapping[str, str]]) -> None:
        """The socket that asked for the new name has it already, and stays open."""
        async for names in renames:
            for connection in self._websockets():
                if (it := connection.player) and names.get(it.id, it.name) != it.name:
                    connection.close(CloseCode.SERVICE_RESTART, "this guest has a new name")

    def _new_protocol(self) -> asyncio.Protocol:
        connection = self._new_connection(pass_on=self._pass_on)
        return TlsLayer(self._certificate.context, connection) if self._certificate else connection

    async def tell_everyone(self, message: Message, level: int) -> None:
        """Those of this level or above. A few at a time, so that no move waits for them all."""
        encoded = frame(message)
        for count, connection in enumerate(self._websockets(), 1):
            if connection.level >= level:
                connection.write(encoded)
            if count % _WRITES_A_TURN == 0:
                await asyncio.sleep(0)

    def _websockets(self) -> list[Connection]:
        return [it for it in self.connections if isinstance(it, Connection)]

    async def _serve_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Only a stopping node cancels a request, which uvicorn would log as a bug.
        with suppress(asyncio.CancelledError):
            await self._app(scope, receive, send)

    async def _enforce_time_limits(self) -> None:
        limits = self._limits
        while True:
            await asyncio.sleep(min(limits.hello_s, limits.keepalive_s, limits.close_s) / 5)
            now = time.monotonic()
            for connection in list(self.connections):
                connection.check(now)
            self._quotas.prune()
