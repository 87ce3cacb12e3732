import asyncio

import pytest

from tests.support.patience import PATIENCE_S
from tilerace.client.autoplay import play_tournament
from tilerace_engine import Link

ONE_PAIR = Link(rows=1, columns=2, patterns=1)


class Hosted:
    """A tournament with its host, and helpers to drive it and read its pages."""

    def __init__(self, url, connect, host, event):
        self.url, self.host, self.event = url, host, event
        self.manage = event.manage
        self._connect = connect

    async def enter(self, *names):
        clients = [await self._connect(self.url, name=name) for name in names]
        for client in clients:
            await client.join(self.event.invite_link)
        return clients

    async def rows(self, view, condition=lambda rows: True):
        await self.event.look(view)
        async with asyncio.timeout(PATIENCE_S):
            await self.host.until(lambda: condition(self.event.rows))
        return self.event.rows

    async def match(self, key, state, view="winners"):
        rows = await self.rows(view, lambda rows: (key, state) in [(r.key, r.state) for r in rows])
        return next(row for row in rows if row.key == key)

    async def play_out(self, *clients):
        await asyncio.gather(*(play_tournament(client, level=5, pace=100) for client in clients))
        return await self.ranking()

    async def ranking(self):
        rows = await self.rows("standings", lambda _: self.event.state.phase == "finished")
        return [(row.rank, row.name) for row in rows]

    async def log(self, length):
        rows = await self.rows("log", lambda rows: len(rows) >= length)
        return [(row.kind, *row.names) for row in reversed(rows)]


async def go_to_match(client):
    await client.until(lambda: client.event.room_link)
    await client.join(client.event.room_link)


async def beat(winner, loser):
    """The two meet, and one resigns."""
    await asyncio.gather(go_to_match(winner), go_to_match(loser))
    room = loser.room.id
    await loser.until(lambda: loser.racing)
    await loser.resign()
    for client in winner, loser:
        await client.until(lambda c=client: room not in (c.event.room_link or ""))
    return room


@pytest.fixture
def hosted(url, connect):
    async def host(kind="single", rules=ONE_PAIR, at=url, **terms):
        client = await connect(at, name="Host")
        event = await client.host_event(
            "Cup", rules, kind, **{"seeding": "listed", "delay_s": 0, **terms}
        )
        return Hosted(at, connect, client, event)

    return host
