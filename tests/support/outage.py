"""A tab's socket, which a test can cut, or leave open and dead."""

import asyncio

import msgpack


class Outage:
    def __init__(self, is_cut):
        self._is_cut = is_cut
        self._live = []
        self._type_to_lose = None
        self._held = None
        self.lost = None
        self.requests = []
        """The type of each request that the page has sent."""

    @classmethod
    async def around(cls, tab, is_cut=False):
        outage = cls(is_cut)
        await tab.page.route_web_socket("**/ws?*", outage._connect)
        await tab.page.reload()
        return outage

    async def cut(self):
        self._is_cut = True
        await self._close()

    def lose_next(self, message_type):
        """The socket closes in place of the next such message, which is kept in `lost`."""
        self._type_to_lose = message_type

    def hold(self):
        """Requests wait on their way until `release`."""
        self._held = []

    def release(self, losing=None):
        held, self._held = self._held, None
        for server, kind, frame in held:
            if kind != losing:
                server.send(frame)

    def go_dead(self):
        """Nothing passes any more, and neither end is told. A new socket works."""
        dead, self._live = self._live, []
        return dead

    def end(self):
        self._is_cut = False

    async def _connect(self, page):
        if self._is_cut:
            await page.close()
            return
        server = page.connect_to_server()
        ends = (page, server)
        self._live.append(ends)
        page.on_message(lambda frame: ends in self._live and self._forward(server, frame))
        server.on_message(lambda frame: ends in self._live and self._deliver(page, frame))

    def _forward(self, server, frame):
        self.requests.append(kind := msgpack.unpackb(frame)["type"])
        if self._held is None:
            server.send(frame)
        else:
            self._held.append((server, kind, frame))

    def _deliver(self, page, frame):
        if (message := msgpack.unpackb(frame))["type"] != self._type_to_lose:
            return page.send(frame)
        self._type_to_lose, self.lost = None, message
        return self._close()

    def _close(self):
        return asyncio.gather(*(end.close() for ends in self.go_dead() for end in ends))
