"""A guest's seats are known on every socket, a stream follows them, and only one is rated."""

import asyncio
from dataclasses import replace

import pytest

from tests.conftest import SHORT_WAITS
from tests.support.matches import finished, json_at, skip_ahead, start
from tests.support.sockets import wire
from tilerace_engine import Link, Settings


async def seats_of(url, client):
    async with wire(url, token=client.token) as other_device:
        seats = (await other_device.ask("list_seats", "seats"))["seats"]
    return [(seat["room"], seat["started"], seat["rated"]) for seat in seats]


async def becomes(read, expected):
    """A seat is noted just after its snapshot is sent."""
    async with asyncio.timeout(60):
        while await read() != expected:
            await asyncio.sleep(0.02)


async def stream_of(url, client):
    async with wire(url, token=client.token) as tab:
        key = (await tab.ask("share_stream", "stream_key"))["key"]

    async def room():
        return (await json_at(f"{url}/api/streams/{key}"))["room"]

    return room


async def test_another_device_finds_a_lobby_and_a_match_until_they_are_left_or_over(url, connect):
    ada, bo = await connect(url), await connect(url)
    await start(ada, bo, Settings(Link()))
    match = bo.room.id
    await bo.create(Settings(Link()))
    lobby = bo.room.id
    await becomes(lambda: seats_of(url, bo), [(match, True, False), (lobby, False, False)])
    await bo.leave()
    await becomes(lambda: seats_of(url, bo), [(match, True, False)])
    await ada.resign()
    await finished(ada)
    assert await seats_of(url, bo) == []


async def test_many_lobbies_do_not_hide_a_match_in_play(url, connect):
    ada, bo = await connect(url), await connect(url)
    await start(ada, bo, Settings(Link()))
    for _ in range(8):
        await bo.create(Settings(Link()))

    async def first_and_last():
        seats = await seats_of(url, bo)
        return seats[0][0], seats[-1][0]

    await becomes(first_and_last, (ada.room.id, bo.room.id))


@pytest.mark.parametrize("how", ["left", "removed"])
async def test_a_stream_stops_showing_a_room_in_which_its_player_has_no_seat(url, connect, how):
    bo = await connect(url)
    streamed = await stream_of(url, bo)
    async with wire(url) as host:
        created = await host.ask("create", "snapshot", settings={"rules": {"game": "link"}})
        await bo.join(f"{url}/join/{created['invite']}")
        await becomes(streamed, created["room"]["id"])
        await (bo.leave() if how == "left" else host.send("remove", player=bo.player.id))
        await becomes(streamed, None)


async def test_a_stream_stays_with_a_match_until_its_spectators_have_seen_the_end(
    start_node, connect
):
    node, url = await start_node()
    ada, bo = await connect(url), await connect(url)
    streamed = await stream_of(url, bo)
    await start(ada, bo, Settings(Link()), delay_s=120)
    await bo.create(Settings(Link()))
    await becomes(
        lambda: seats_of(url, bo), [(ada.room.id, True, False), (bo.room.id, False, False)]
    )
    assert await streamed() == ada.room.id
    await ada.resign()
    await finished(ada)
    assert await streamed() == ada.room.id
    skip_ahead(node, 120)
    await becomes(streamed, bo.room.id)


async def test_a_guest_in_a_rated_match_can_seek_only_an_unrated_one(url, connect):
    ada, bo = await connect(url), await connect(url)
    await asyncio.gather(ada.seek("link", "quick"), bo.seek("link", "quick"))
    await ada.until(lambda: ada.racing)
    async with wire(url, token=ada.token) as tab:
        assert await tab.refusal("seek", game="match3", preset="blitz") == "already_playing"
        await tab.ask("seek", "seeking", game="link", preset="classic")
        await ada.resign()
        await finished(ada)
        await tab.ask("seek", "seeking", game="match3", preset="blitz")


async def test_two_devices_in_two_queues_get_one_rated_match(start_node, connect):
    node, url = await start_node(rooms=replace(SHORT_WAITS.rooms, show_up_ms=60_000))
    laptop = await connect(url)
    bo, cy, di = [await connect(url) for _ in range(3)]
    async with wire(url, token=laptop.token) as phone:
        await phone.ask("seek", "seeking", game="match3", preset="blitz")
        await asyncio.gather(laptop.seek("link", "quick"), bo.seek("link", "quick"))
        await laptop.until(lambda: laptop.racing)
        waiting = asyncio.create_task(cy.seek("match3", "blitz"))
        assert (await phone.next("error"))["code"] == "already_playing"
    await asyncio.gather(waiting, di.seek("match3", "blitz"))
    assert cy.room.id == di.room.id
    assert len(node.rooms.running) == 2


async def test_rejoin_takes_a_seat_only_while_no_other_socket_plays_it(url):
    async with wire(url) as laptop, wire(url, token=laptop.welcome["token"]) as phone:
        created = await laptop.ask("create", "snapshot", settings={"rules": {"game": "link"}})
        room = created["room"]["id"]
        assert await phone.refusal("rejoin", room=room) == "seat_taken_over"
        await laptop.send("unsubscribe")
        await laptop.ask("ping", "pong")
        again = await phone.ask("rejoin", "snapshot", room=room)
        assert (again["room"], again["invite"]) == (created["room"], created["invite"])
