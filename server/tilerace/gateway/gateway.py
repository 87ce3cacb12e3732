"""Listens, and keeps watch over all connections with one timer."""

import asyncio
import time

from websockets.frames import CloseCode

from tilerace.gateway.connection import Connection
from tilerace.gateway.limits import Limits
from tilerace.gateway.proxies import Proxies
from tilerace.gateway.routes import Routes
from tilerace.gateway.services import Services

_BACKLOG = 2048
_GOODBYE_S = 0.25


class Gateway:
    _server: asyncio.Server

    def __init__(
        self, services: Services, routes: Routes, limits: Limits, proxies: Proxies
    ) -> None:
        self.services = services
        self.routes = routes
        self.limits = limits
        self.connections: set[Connection] = set()
        self.proxies = proxies
        services.runtime.metrics.watch(
            "connections", "Open sockets.", lambda: len(self.connections)
        )

    async def bind(self, host: str, port: int) -> int:
        """Take the port without serving on it yet. Gives the port, for when 0 was asked."""
        self._server = await asyncio.get_running_loop().create_server(
            lambda: Connection(self), host, port, backlog=_BACKLOG, start_serving=False
        )
        bound: int = self._server.sockets[0].getsockname()[1]
        return bound

    async def start(self) -> None:
        await self._server.start_serving()
        self.services.start()
        self.services.tasks.start(self._keep_watch())
        self.services.tasks.start(self._heed_guest_changes())

    def stop_listening(self) -> None:
        self._server.close()

    async def disconnect_all(self) -> None:
        for connection in list(self.connections):
            connection.close(CloseCode.SERVICE_RESTART, "the server is restarting")
        await self.services.stop()
        if self.connections:
            await asyncio.sleep(_GOODBYE_S)
        for connection in list(self.connections):
            connection.abort()

    async def _keep_watch(self) -> None:
        limits = self.limits
        while True:
            await asyncio.sleep(min(limits.hello_s, limits.keepalive_s, limits.close_s) / 5)
            now = time.monotonic()
            for connection in list(self.connections):
                connection.check(now)
            self.services.quotas.tidy()

    async def _heed_guest_changes(self) -> None:
        """A guest who is banned, renamed, erased or has revoked their keys must say hello again."""
        async for player_ids in self.services.guests.changes():
            for connection in list(self.connections):
                if connection.player_id in player_ids:
                    connection.close(CloseCode.SERVICE_RESTART, "this guest has changed")
