"""A loopback websocket proxy through which a test reads, changes or drops each message."""

import asyncio
from contextlib import asynccontextmanager, suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed


class MessageProxy:
    """`edit_request` and `edit_message` take a map, and give the one to pass on, or None."""

    def __init__(self, url):
        self._socket_url = f"ws{url.removeprefix('http')}/ws"
        self._clients = []
        self.requests = []
        self.edit_request = self.edit_message = lambda fields: fields

    @classmethod
    @asynccontextmanager
    async def to(cls, url):
        proxy = cls(url)
        async with serve(proxy._serve, "127.0.0.1", 0, subprotocols=["tilerace.v1"]) as server:
            proxy.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            yield proxy

    def sent(self, kind):
        return [request for request in self.requests if request["type"] == kind]

    def disconnect(self):
        for client in self._clients:
            client.transport.abort()

    async def _serve(self, client):
        def on_request(fields):
            self.requests.append(fields)
            return self.edit_request(fields)

        self._clients.append(client)
        async with connect(self._socket_url, subprotocols=["tilerace.v1"]) as server:
            await asyncio.gather(
                _forward(client, server, on_request),
                _forward(server, client, lambda fields: self.edit_message(fields)),
            )


async def _forward(source, target, edit):
    with suppress(ConnectionClosed):
        async for payload in source:
            if (fields := edit(msgpack.unpackb(payload))) is not None:
                await target.send(msgpack.packb(fields))
    await target.close()
