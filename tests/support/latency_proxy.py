"""A loopback proxy that delays all traffic, and can drop it."""

import asyncio
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit


class LatencyProxy:
    def __init__(self, url, round_trip_s):
        self._port = urlsplit(url).port
        self._delay = round_trip_s / 2
        self._writers = []
        self._tasks = set()
        self.loses = set()
        """The directions, "up" and "down", in which nothing arrives."""

    @classmethod
    @asynccontextmanager
    async def to(cls, url, round_trip_s):
        proxy = cls(url, round_trip_s)
        async with await asyncio.start_server(proxy._connect, "127.0.0.1", 0) as server:
            proxy.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            try:
                yield proxy
            finally:
                server.close()
                proxy.cut()
                await asyncio.gather(*proxy._tasks)

    def cut(self):
        """Resets every connection. New ones work."""
        for writer in self._writers:
            writer.transport.abort()
        self.loses = set()

    async def _connect(self, from_page, to_page):
        self._tasks.add(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [to_page, to_server]
        await asyncio.gather(
            self._carry("up", from_page, to_server), self._carry("down", from_server, to_page)
        )

    async def _carry(self, direction, reader, writer):
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                if direction not in self.loses:
                    loop.call_later(self._delay, _deliver, writer, data)
        await asyncio.sleep(self._delay)
        writer.close()


def _deliver(writer, data):
    if not writer.is_closing():
        writer.write(data)
