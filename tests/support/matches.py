"""Steps of a match that many tests share."""

import asyncio
import json
from random import Random

from tests.support.patience import PATIENCE_S
from tests.support.processes import get
from tilerace_engine.race.replay import read_replay
from tilerace_engine.race.verify import verify


async def start(host, guest, settings, seed=None, **access):
    await host.create(settings, seed, **access)
    await guest.join(host.invite_link)
    await asyncio.gather(host.ready(), guest.ready())
    await host.until(lambda: host.racing)
    await guest.until(lambda: guest.racing)


async def play(client, moves):
    """Legal moves that follow from the seat and the board, so that a seed settles the scores.

    Without a seed, two players who move in step may draw, and then play again.
    """
    for _ in range(moves):
        rows = client.board()
        random = Random(f"{client.seat} {rows}")
        candidates = client.room.settings.rules.candidates(client.layout(), random)
        assert await client.move(*next(it.move for it in candidates if it.score is not None))


async def strike(client, choose=max):
    """The legal move that makes the most ice in a battle, or with `min` the least."""
    candidates = client.room.settings.rules.candidates(client.layout(), Random(0))
    best = choose((it for it in candidates if it.score is not None), key=lambda it: it.ice)
    return await client.move(*best.move)


async def finished(client):
    await client.until(lambda: client.room.phase == "finished")
    return client.room


def skip_ahead(node, seconds):
    """Moves the clock of a node in this process. Its rooms notice when they next wake."""
    node.runtime._committer.clock._lost -= seconds


async def json_at(address, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    status, body = await asyncio.to_thread(get, address, **headers)
    assert status == 200, body
    return json.loads(body)


async def status_of(address):
    return (await asyncio.to_thread(get, address))[0]


async def replay_of(url, room):
    return await json_at(f"{url}/api/replays/{room}")


async def verified_replay(url, room):
    replay = read_replay(json.dumps(await replay_of(url, room)))
    assert verify(replay) is None
    return replay


async def eventually(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.02)


async def history_of(url, player, reader=None, total=0):
    """Once it has so many matches."""
    address = f"{url}/api/players/{player.player.id}/matches"
    async with asyncio.timeout(PATIENCE_S):
        while (page := await json_at(address, reader and reader.token))["total"] < total:
            await asyncio.sleep(0.02)
    return page
