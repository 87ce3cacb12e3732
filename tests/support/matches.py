"""Steps of a match that many tests share."""

import asyncio
import json

from tests.support.processes import get
from tilerace_engine import Bot


async def start(host, guest, settings, seed=None, **access):
    await host.create(settings, seed, **access)
    await guest.join(host.invite_link)
    await asyncio.gather(host.ready(), guest.ready())
    await host.until(lambda: host.racing)
    await guest.until(lambda: guest.racing)


async def play(client, moves):
    bot = Bot(client.room.settings.rules, level=5)
    for _ in range(moves):
        assert await client.move(*bot.turn(client.board()).move)


async def finished(client):
    await client.until(lambda: client.room.phase == "finished")
    return client.room


async def json_at(address):
    status, body = await asyncio.to_thread(get, address)
    assert status == 200, body
    return json.loads(body)


async def status_of(address):
    return (await asyncio.to_thread(get, address))[0]


async def replay_of(url, room):
    return await json_at(f"{url}/api/replays/{room}")


async def eventually(condition, timeout=20):
    async with asyncio.timeout(timeout):
        while not condition():
            await asyncio.sleep(0.02)
