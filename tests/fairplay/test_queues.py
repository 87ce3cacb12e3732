"""Farms, a club and a solver on a running node: all from one address, and through the queue."""

import asyncio
from random import Random

import pytest

from tests.fairplay.conftest import pair, settled, solve
from tests.support.club import Club
from tests.support.matches import finished, json_at, play, skip_ahead
from tilerace.matchmaking import pairing
from tilerace.operations import cheating
from tilerace_engine.errors import IllegalMove

pytestmark = pytest.mark.slow


@pytest.fixture
async def served(start_node, monkeypatch):
    # The order of the pairs stays, and no gap in the ratings is waited out.
    monkeypatch.setattr(pairing, "_FIRST_WINDOW", 10_000)
    return await start_node()


async def beat(node, winner, loser, moves):
    room = await pair(winner, loser)
    await asyncio.gather(play(winner, moves), play(loser, moves))
    await loser.resign()
    await asyncio.gather(finished(winner), finished(loser))
    await settled(node, room)
    return room


async def farm(node, url, connect, moves):
    """Five guests beat each other, and then lose three times each to the farmer."""
    farmer, *guests = [await connect(url) for _ in range(6)]
    for number, guest in enumerate(guests):
        await beat(node, guest, guests[number - 1], moves)
    for guest in guests * 3:
        room = await beat(node, farmer, guest, moves)
    return farmer, (await json_at(f"{url}/api/standing", farmer.token))["limits"][room]


async def leaders(url):
    return [it["player"]["id"] for it in (await json_at(f"{url}/api/leaderboards/link"))["players"]]


async def test_a_farm_whose_guests_do_not_play_gets_no_place(served, connect):
    node, url = served
    farmer, limit = await farm(node, url, connect, moves=0)
    assert (limit, await leaders(url)) == ("walkover", [])
    assert await Club(node.runtime.store).rating(farmer.player.id) == 1700


async def test_a_club_of_six_is_ranked_and_a_farm_that_plays_stays_below_it(served, connect):
    node, url = served
    members = [await connect(url) for _ in range(6)]
    for lap in range(10):
        # Five laps in which each meets each, twice over.
        circle = [members[5], *members[lap % 5 : 5], *members[: lap % 5]]
        for table in range(3):
            stronger, weaker = sorted([circle[table], circle[-1 - table]], key=members.index)
            await beat(node, stronger, weaker, moves=3)
    ids = [it.player.id for it in members]
    assert await leaders(url) == ids

    farmer, limit = await farm(node, url, connect, moves=3)
    assert limit == "apart_from_leader"
    assert (await leaders(url))[:2] == [ids[0], farmer.player.id]


async def test_paced_play_with_mistakes_is_not_held_and_opens_no_case(served, connect):
    (node, url), random = served, Random(1)
    ada, bo = await connect(url), await connect(url)
    await Club(node.runtime.store).earn_places(ada.player.id)
    room = await pair(ada, bo)
    for move in range(24):
        skip_ahead(node, random.lognormvariate(0, 0.5) * 0.7)
        if move % 6 == 0:
            tiles = [(r, c) for r, row in enumerate(ada.board()) for c in range(len(row))]
            kinds = {ada.board()[r][c]: (r, c) for r, c in tiles if ada.board()[r][c] != "."}
            with pytest.raises(IllegalMove):
                await ada.move(*list(kinds.values())[:2])
        await play(ada, 1)
    await settled(node, (await finished(ada)).id)
    assert (await json_at(f"{url}/api/replays/{room}"))["places"][ada.seat] == 1
    assert await leaders(url) == [ada.player.id]
    assert await cheating.open_cases(node.runtime.store) == []


async def test_a_daily_place_follows_the_operators_clear_mark_and_lift(served, connect):
    async def ranked():
        return [it["player"]["id"] for it in (await json_at(f"{url}/api/daily/link"))["leaders"]]

    node, url = served
    solver, store = await connect(url), node.runtime.store
    await solver.play_daily("link")
    await solver.until(lambda: solver.racing)
    await settled(node, room := await solve(solver))
    assert await ranked() == []
    await cheating.clear(store, room)
    assert await ranked() == [solver.player.id]
    await cheating.mark(store, solver.player.id)
    assert await ranked() == []
    await cheating.lift_mark(store, solver.player.id)
    assert await ranked() == [solver.player.id]
