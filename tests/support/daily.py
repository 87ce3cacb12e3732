"""A calendar for a node, and steps of a try at the daily board."""

import asyncio
import json
import time
from datetime import UTC, datetime

from tests.support.matches import finished, play
from tests.support.processes import get
from tilerace.store.interface import DAY_S


class Calendar:
    """A node's `wall_clock`. It stands at noon of the real day until it is moved."""

    def __init__(self):
        self.now = time.time() // DAY_S * DAY_S + DAY_S // 2

    def __call__(self):
        return self.now

    def skip(self, days=1):
        self.now += days * DAY_S

    def date(self, days_later=0):
        return datetime.fromtimestamp(self.now + days_later * DAY_S, UTC).date().isoformat()


async def daily(url, path="link", reader=None):
    token = reader.token if reader else ""
    status, body = await asyncio.to_thread(
        get, f"{url}/api/daily/{path}", Authorization=f"Bearer {token}"
    )
    assert status == 200, body
    return json.loads(body)


async def deal(client, game="link", date=None):
    await client.play_daily(game, date)
    await client.until(lambda: client.racing)
    return client.room


async def finish(client, moves):
    await play(client, moves)
    await client.resign()
    return await finished(client)


async def try_daily(url, client, moves, game="link", date=None):
    """A whole try. Gives its room once the result has been recorded."""
    await deal(client, game, date)
    room = await finish(client, moves)
    await daily(url, f"{game}/{room.daily.date}", client)
    return room


def leaders_in(board):
    return [(it["place"], it["player"]["name"], it["run"]["score"]) for it in board["leaders"]]
