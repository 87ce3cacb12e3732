"""A tab's socket, which a test can cut, or leave open and dead."""


class Outage:
    def __init__(self, is_cut):
        self._is_cut = is_cut
        self._live = []

    @classmethod
    async def around(cls, tab, is_cut=False):
        outage = cls(is_cut)
        await tab.page.route_web_socket("**/ws", outage._connect)
        await tab.page.reload()
        return outage

    async def cut(self):
        self._is_cut = True
        for ends in self.go_dead():
            for end in ends:
                await end.close()

    def go_dead(self):
        """Nothing passes any more, and neither end is told. A new socket works."""
        dead, self._live = self._live, []
        return dead

    def mend(self):
        self._is_cut = False

    async def _connect(self, page):
        if self._is_cut:
            await page.close()
            return
        server = page.connect_to_server()
        ends = (page, server)
        self._live.append(ends)
        page.on_message(lambda message: ends in self._live and server.send(message))
        server.on_message(lambda message: ends in self._live and page.send(message))
