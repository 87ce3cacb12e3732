"""The operator's commands reach clubs, and an export holds them whole."""

import asyncio
import json
from dataclasses import replace
from datetime import date

import pytest

from tests.conftest import SHORT_WAITS, open_store
from tests.support.clubs import Person, table_of, terms
from tests.support.daily import Calendar
from tests.support.processes import command, complaint, get, tilerace


@pytest.mark.parametrize("store_options", ["redis"], indirect=True)
async def test_a_club_is_exported_renamed_in_erased_from_and_deleted(
    run_node, store_options, connect, tmp_path
):
    calendar, restored = Calendar(), ["--data", tmp_path / "restored"]
    async with run_node(wall_clock=calendar) as (_, url):
        host = await Person(url, await connect(url)).found("Ann", "Bo", "Cy", listed=True)
        ann, bo = [Person(url, await connect(url), host.club) for _ in range(2)]
        for pupil, name in (ann, "Ann"), (bo, "Bo"):
            await pupil.code_of("use_club_key", key=await host.key_of(name))
        tournament = await host.host()
        await host.decide("Ann", "Bo", "Cy")
        weekday = date.fromisoformat(calendar.date(2)).weekday()
        await host.manage("repeat", terms=terms(), weekday=weekday, minute=0, zone="UTC")
        before = await host.page(lambda page: page["coming"] and page["season"]["lines"])
    await command("export", tmp_path / "export", *store_options)
    await command("import", tmp_path / "export", *restored)

    events = replace(SHORT_WAITS.events, weekly_poll_s=0.05)
    async with run_node(restored, wall_clock=calendar, events=events):
        assert await host.page() == before
        assert await ann.overview() == {"listed": ["Class 4B"], "own": ["Class 4B"]}
        calendar.skip(7)
        await host.page(lambda page: len(page["coming"]) == 2)
        listed = await asyncio.to_thread(tilerace, "admin", "guests", "Ann", *restored)
        assert listed.stdout.endswith(f"{ann.client.player.name}, in a club Ann\n")
        await command("admin", "rename", ann.id, "Quiet Otter", *restored)
        await command("admin", "erase", bo.id, *restored)
        assert table_of(await host.page()) == [(1, "Quiet Otter", 10), (2, "Cy", 6)]
        _, results = await asyncio.to_thread(get, f"{url}/api/events/{tournament.id}")
        names = [row["name"] for row in json.loads(results)["standings"]]
        assert names == ["Quiet Otter", "Erased guest", "Cy"]

        await command("admin", "delete-event", tournament.id, *restored)
        assert (await host.page())["season"]["events"] == []
        await command("admin", "rename-club", host.club, "Quiet Club", *restored)
        await command("admin", "hide-club", host.club, *restored)
        assert await ann.overview() == {"listed": [], "own": ["Quiet Club"]}
        newest = (await command("admin", "log", *restored)).splitlines()[0]
        assert newest.split()[3:] == ["command", "hide-club", host.club, "Quiet", "Club"]
        listed = json.loads(await command("admin", "clubs", "--json", *restored))
        assert (listed["club"], listed["members"], listed["hosts"]) == (host.club, 2, [host.id])
        await command("admin", "delete-club", host.club, *restored)
        assert (await host.get())[0] == 404
    assert "no club" in complaint(tilerace("admin", "delete-club", host.club, *restored))
    async with open_store(restored) as store:
        assert [record async for record in store.records("{club:")] == []
