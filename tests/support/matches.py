"""Steps of a match that many tests share."""

import asyncio
import json
from random import Random

from tests.support.processes import get


async def start(host, guest, settings, seed=None, **access):
    await host.create(settings, seed, **access)
    await guest.join(host.invite_link)
    await asyncio.gather(host.ready(), guest.ready())
    await host.until(lambda: host.racing)
    await guest.until(lambda: guest.racing)


async def play(client, moves):
    """Any legal moves. Two players who made the best ones in step would draw, and play again."""
    for _ in range(moves):
        glances = client.room.settings.rules.glances(client.board(), Random())
        assert await client.move(*next(it.move for it in glances if it.worth is not None))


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
