"""A guest's tournaments and their seat in a match follow them to any device."""

import asyncio
from functools import partial

from tests.server.test_seats import becomes
from tests.support.hosting import entered, hosted, join_next_match, until
from tests.support.matches import finished, play
from tests.support.sockets import wire
from tilerace.operations.renaming import erase
from tilerace.rooms.config import RoomConfig


async def tournaments_of(url, client):
    async with wire(url, token=client.token) as other_device:
        return (await other_device.ask("list_seats", "seats"))["events"]


async def test_a_guests_tournaments_are_listed_while_they_have_a_role(url, connect):
    host, event = await hosted(connect, url, "single", ["Ada", "Bo"])
    [ada], viewer = await entered(connect, url, event, "Ada"), await connect(url)
    await viewer.join(event.link)
    for member in host, ada:
        await becomes(partial(tournaments_of, url, member), [event.id])
    assert await tournaments_of(url, viewer) == []

    [new_ada] = await entered(connect, url, event, "Ada")
    await becomes(partial(tournaments_of, url, new_ada), [event.id])
    await becomes(partial(tournaments_of, url, ada), [])
    await event.manage("delete")
    await becomes(partial(tournaments_of, url, host), [])


async def test_a_guests_tournaments_are_erased_with_them(start_node, connect, redis):
    node, url = await start_node()
    host, event = await hosted(connect, url, "single")
    await becomes(partial(tournaments_of, url, host), [event.id])
    player_id = host.player.id
    await erase(node.runtime.store, player_id, RoomConfig())
    assert redis.client.keys(f"*{player_id}*") == []


async def test_an_entrant_who_changes_browser_in_mid_match_plays_on(start_node, connect):
    (_, url), (_, other_url) = await start_node(), await start_node()
    host, event = await hosted(connect, url, "single", ["Ada", "Bo"])
    ada, bo = await entered(connect, url, event, "Ada", "Bo")
    await event.manage("start")
    await asyncio.gather(join_next_match(ada), join_next_match(bo))
    await until(ada, lambda: ada.racing)

    [new_ada] = await entered(connect, other_url, event, "Ada")
    async with wire(other_url, token=new_ada.token) as tab:
        # The tournament tells the room just after it has told the entrant.
        async def first_seat():
            snapshot = await tab.ask("join", "snapshot", room=bo.room.id)
            return snapshot["room"]["seats"][0]["player"]

        await becomes(first_seat, {"id": new_ada.player.id, "name": "Ada", "bot": False})
    await new_ada.join(f"{other_url}/room/{bo.room.id}")
    await play(new_ada, 1)
    await finished(bo)
    await until(host, lambda: event.state.phase == "finished")
    assert event.state.leaders[0].name == "Ada"
