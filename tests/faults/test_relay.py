"""Players on another node than their room's, with envelopes that go missing."""

import asyncio
from random import Random

from tests.support.matches import eventually, finished, play, start
from tests.support.sockets import wire
from tilerace.store.redis import RedisStore
from tilerace_engine import Link, Settings


async def test_a_match_survives_the_loss_of_a_third_of_all_relayed_batches(
    start_node, duel, monkeypatch
):
    (_, here), (_, there) = await start_node(), await start_node()
    await duel.start(here, there)
    send, random, lost = RedisStore.send, Random(1), []

    async def lossy(store, batch):
        await send(store, batch) if random.random() > 1 / 3 else lost.append(batch)

    monkeypatch.setattr(RedisStore, "send", lossy)
    await duel.finish(here)
    assert lost


async def test_a_lost_unsubscribe_leaves_no_player_online(start_node, connect, monkeypatch):
    (_, here), (far_node, there) = await start_node(), await start_node()
    heard = []
    ada = await connect(here, on_message=heard.append)
    await ada.create(Settings(Link()))

    def online():
        return [message.presence.online for message in heard if hasattr(message, "presence")][-1]

    async def lost(store, batch):
        pass

    with monkeypatch.context() as patch:
        async with wire(there) as bo:
            await bo.ask("join", "snapshot", invite=ada.invite_link[-6:])
            await eventually(lambda: online() == [True, True])
            patch.setattr(RedisStore, "send", lost)
        await eventually(lambda: not far_node.gateway.connections)
        await asyncio.sleep(0)
    await eventually(lambda: online() == [True, False])


async def test_a_rematch_across_nodes_seats_the_same_people(start_node, connect):
    ada, bo = [await connect((await start_node())[1]) for _ in range(2)]
    await start(ada, bo, Settings(Link(rows=1, columns=2)))
    await play(bo, 1)
    first, _ = await asyncio.gather(finished(ada), finished(bo))
    await asyncio.gather(ada.rematch(), bo.rematch())
    await bo.until(lambda: bo.racing)
    assert [seat.player for seat in bo.room.seats] == [seat.player for seat in first.seats]


async def test_a_join_that_meets_a_closing_room_gets_an_answer(start_node):
    (_, here), (_, there) = await start_node(), await start_node()
    for url in (here, there):
        async with wire(here) as host, wire(url) as guest:
            created = await host.ask("create", "snapshot", settings={"rules": {"game": "link"}})
            await host.send("leave")
            await guest.send("join", room=created["room"]["id"])
            assert (await guest.next("error"))["code"] == "no_such_room"


async def test_an_idle_room_that_was_taken_unnoticed_is_claimed_back(start_node, redis, stack):
    node, url = await start_node()
    async with wire(url) as host:
        created = await host.ask("create", "snapshot", settings={"rules": {"game": "link"}})
    await eventually(lambda: not node.gateway.connections)
    room, store = created["room"]["id"], await RedisStore.open(redis.url)
    stack.push_async_callback(store.close)
    await store.claim(f"room:{room}", "temporary", "any")
    await store.retire("temporary")
    await eventually(lambda: redis.owners() == {room: node.runtime.node})
