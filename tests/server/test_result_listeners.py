"""What follows from a result is recorded once it is public, and its room waits for that."""

import asyncio

from tests.support.matches import eventually, finished, skip_ahead, start
from tilerace.store.interface import StoreError
from tilerace_engine import Link, Settings


async def resigned_match(url, connect, **access):
    ada, bo = await connect(url), await connect(url)
    await start(ada, bo, Settings(Link()), **access)
    await ada.resign()
    await finished(bo)
    return ada, bo


async def test_a_listener_hears_of_a_match_only_once_its_spectators_have(start_node, connect):
    (node, url), heard = await start_node(), asyncio.Queue()
    node.rooms.result_listeners.append(heard.put)
    ada, bo = await resigned_match(url, connect, delay_s=120)
    # Any effect of the result would have run before the room has stored this.
    await ada.leave()
    await bo.until(lambda: bo.room.seats[0].rematch is False)
    assert heard.empty()
    skip_ahead(node, 120)
    record = await heard.get()
    assert (record.replay.places, record.withheld) == ([2, 1], False)


async def test_a_room_stays_until_a_failing_listener_has_succeeded(start_node, connect):
    (node, url), tries, is_mended = await start_node(), [], asyncio.Event()

    async def listener(record):
        tries.append(record)
        if not is_mended.is_set():
            raise StoreError("full")

    node.rooms.result_listeners.append(listener)
    ada, bo = await resigned_match(url, connect)
    await ada.leave()
    await bo.leave()
    for _ in range(2):
        skip_ahead(node, 700)
        tries.clear()
        await eventually(lambda: len(tries) > 1)
    assert node.rooms.running
    is_mended.set()
    await eventually(lambda: not node.rooms.running)
