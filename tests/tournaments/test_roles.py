"""A guest's tournaments and their seat in a match follow them to any device."""

import asyncio
from functools import partial

import msgpack
import pytest

from tests.conftest import open_store
from tests.server.test_seats import becomes, seats_of
from tests.support.hosting import entered, hosted, join_next_match, until
from tests.support.matches import finished, play
from tests.support.sockets import wire
from tests.tournaments.simulation import started
from tilerace.domain.names import ERASED_NAME
from tilerace.operations import backup
from tilerace.operations.erasing import erase
from tilerace.operations.renaming import rename
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.seats import Seats
from tilerace.tournaments.control.own_tournaments import OwnTournaments
from tilerace_engine.tournament import Single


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


async def test_a_host_whose_link_is_revoked_no_longer_has_the_tournament(url, connect):
    host, event = await hosted(connect, url, "single")
    helper = await connect(url)
    await helper.join(f"{event.link}#{event.you.host_key}")
    await becomes(partial(tournaments_of, url, helper), [event.id])
    await event.manage("revoke_hosts")
    await becomes(partial(tournaments_of, url, helper), [])
    assert await tournaments_of(url, host) == [event.id]


async def change_browser_in_mid_match(node, url, connect):
    """Ada's new guest has been given her seat, and has not come to take it yet."""
    host, event = await hosted(connect, url, "single", ["Ada", "Bo"])
    ada, bo = await entered(connect, url, event, "Ada", "Bo")
    await event.manage("start")
    await asyncio.gather(join_next_match(ada), join_next_match(bo))
    await until(bo, lambda: bo.racing)
    [new_ada] = await entered(connect, url, event, "Ada")
    assigned = partial(Seats(node.runtime.store).assigned, bo.room.id)
    await becomes(assigned, [new_ada.player.id, bo.player.id])
    await becomes(partial(seats_of, url, bo), [(bo.room.id, True, False)])
    for guest, listed in (host, [event.id]), (bo, [event.id]), (new_ada, [event.id]), (ada, []):
        await becomes(partial(tournaments_of, url, guest), listed)
    return host, ada, new_ada, bo


@pytest.mark.parametrize("way", ["takeover", "export"])
async def test_roles_and_seats_are_kept_through(run_node, connect, tmp_path, way):
    async with run_node() as (node, url):
        host, ada, new_ada, bo = await change_browser_in_mid_match(node, url, connect)
        event, room, store = host.event.id, bo.room.id, node.runtime.store
        # So that only the store can tell the next node who they are.
        await asyncio.gather(*(client.__aexit__() for client in (host, ada, new_ada, bo)))
        # As if the node had died before it could take the tournament off her list.
        await OwnTournaments(store).add(ada.player.id, event)
        lines = [it.decode() async for it in backup.export_lines(store, backup.Totals())]

    if way == "export":
        async with open_store(options := ["--data", tmp_path / "imported"]) as store:
            for restore in backup.restore_format, backup.restore_records, backup.restore_logs:
                await restore(store, lines)

    async with run_node(options) if way == "export" else run_node() as (_, url):
        for guest in host, new_ada, bo:
            assert await tournaments_of(url, guest) == [event]
        await becomes(partial(tournaments_of, url, ada), [])
        assert await seats_of(url, bo) == [(room, True, False)]
        async with wire(url, token=new_ada.token) as tab:
            snapshot = await tab.ask("join", "snapshot", room=room)
            while snapshot["room"]["seats"][0]["player"]["id"] != new_ada.player.id:
                snapshot = await tab.next("snapshot")
        assert await seats_of(url, ada) == []


async def test_a_tournament_that_notes_an_erased_guest_again_leaves_no_list(store):
    await OwnTournaments(store).add("erased", "cup")
    assert [record async for record in store.records()] == []


async def test_erasing_a_guest_takes_them_off_every_list_of_members(run_node, connect):
    async with run_node() as (node, url):
        *_, new_ada, bo = await change_browser_in_mid_match(node, url, connect)
        store, room, erased = node.runtime.store, bo.room.id, bo.player.id
        await bo.__aexit__()
        async with wire(url, token=bo.token) as tab:
            await tab.ask("rename", "welcome", name="Secret")

        async def kinds_holding(text):
            found = [
                it async for it in store.records() if text.encode() in it.key.encode() + it.value
            ]
            return {it.key.partition(":")[0] for it in found}

        await becomes(
            partial(kinds_holding, erased),
            {"player", "token", "{guest", "seats", "events", "assigned", "guest-renames"},
        )
        await erase(store, erased, RoomConfig())
        # These two notices hold only ids, and expire in a minute.
        assert await kinds_holding(erased) == {"guest-changes", "guest-renames"}
        assert await kinds_holding("Secret") == set()
        assert (await Seats(store).assigned(room))[0] == new_ada.player.id


async def test_a_new_owner_assigns_no_seat_to_an_erased_guest():
    simulation = await started(Single(), 2)
    room = simulation.room_of(*simulation.state.matches.live)
    simulation.log = [it.replace(b"\xa2P1", msgpack.packb(ERASED_NAME)) for it in simulation.log]
    simulation.present.pop()
    simulation.take_over()
    simulation.effects.seated.clear()
    for effect in simulation.outbox.effects:
        await effect.run()
    assert simulation.effects.seated[room] == ["p0", "-"]


async def test_a_tournaments_cases_do_not_stop_a_rename_or_an_erasure(run_node, connect):
    async with run_node() as (node, url):
        _, event = await hosted(connect, url, "single", ["Ada", "Bo"])
        [ada], store = await entered(connect, url, event, "Ada"), node.runtime.store
        await store.put(f"{{event:{event.id}}}:cases", msgpack.packb(["room"]), 60)
        assert (await rename(store, ada.player.id, "Other", RoomConfig())).events == 1
        assert (await erase(store, ada.player.id, RoomConfig())).events == 1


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
