"""Every feature that keeps records works on Redis Cluster, which refuses a write across slots."""

import asyncio

import pytest

from tests.conftest import emptied, open_store
from tests.support.club import Club
from tests.support.clubs import Person, table_of
from tests.support.daily import Calendar, daily, leaders_in, try_daily
from tests.support.hosting import beat
from tests.support.matches import finished, json_at, replay_of
from tests.support.processes import command
from tilerace.client import Client


async def contents(store_options):
    async with open_store(store_options) as store:
        keys = [it.key async for it in store.records()]
        records = dict(zip(keys, await store.get_many(keys), strict=True))
        return records, {it[:3] async for it in store.scores()}


@pytest.mark.parametrize("store_options", ["cluster"], indirect=True)
async def test_a_guest_plays_everything_is_restored_and_is_moderated(
    run_node, store_options, store, cluster, connect, tmp_path
):
    calendar, regulars = Calendar(), Club(store)
    async with (
        run_node(wall_clock=calendar) as (_, url),
        Client(url, name="Ann") as ann,
        Client(url, name="Bo") as bo,
    ):
        ann_id, bo_id = ann.player.id, bo.player.id
        await regulars.earn_places(ann_id, bo_id)
        before_loss = await regulars.rating(ann_id)
        await asyncio.gather(ann.seek("link", "quick"), bo.seek("link", "quick"))
        await ann.until(lambda: ann.racing)
        await ann.resign()
        rated = (await finished(bo)).id
        await bo.until(lambda: bo.room.new_ratings)
        for client, moves in (ann, 1), (bo, 2):
            await try_daily(url, client, moves)
        host = await Person(url, await connect(url)).found("Ann", "Bo", listed=True)
        for client, name in (ann, "Ann"), (bo, "Bo"):
            await Person(url, client, host.club).code_of(
                "use_club_key", key=await host.key_of(name)
            )
        tournament = await host.host()
        for client in ann, bo:
            await client.join(tournament.link)
        await tournament.manage("start")
        await beat(bo, ann)
        await host.table_becomes((1, "Bo", 10), (2, "Ann", 8))

    async def names_on_each_page():
        leaders = (await json_at(f"{url}/api/leaderboards/link"))["players"]
        standings = (await json_at(f"{url}/api/events/{tournament.id}"))["standings"]
        return (
            [it["player"]["name"] for it in leaders],
            [name for _, name, _ in leaders_in(await daily(url))],
            [name for _, name, _ in table_of(await host.page())],
            [it["name"] for it in standings],
            sorted((it["name"] for it in (await replay_of(url, rated))["players"]), reverse=True),
        )

    records, scores = await contents(store_options)
    await command("export", tmp_path / "export", *store_options)
    emptied(cluster)
    await command("import", tmp_path / "export", *store_options)
    restored_records, restored_scores = await contents(store_options)
    assert restored_scores == scores
    assert restored_records.items() <= records.items()

    async with run_node(wall_clock=calendar):
        assert await names_on_each_page() == (["Bo", "Ann"],) * 5
        rivals = (await json_at(f"{url}/api/players/{ann_id}/rivals"))["rivals"]
        assert bo_id in [it["rival"]["id"] for it in rivals]
        await command("admin", "rename", bo_id, "Quiet Otter", *store_options)
        assert await names_on_each_page() == (["Quiet Otter", "Ann"],) * 5
        assert await regulars.rating(ann_id) < before_loss
        await command("admin", "mark", bo_id, *store_options)
        assert await regulars.rating(ann_id) == before_loss
        await command("admin", "erase", bo_id, *store_options)
        assert await names_on_each_page() == (*[["Ann"]] * 3, *[["Erased guest", "Ann"]] * 2)
    records, scores = await contents(store_options)
    assert not [it for it in records if bo_id in it] + [it for it in scores if bo_id in it]
    assert not [key for key, value in records.items() if b"Quiet Otter" in value]
