import asyncio
from dataclasses import replace

import pytest

from tests.conftest import SHORT_WAITS
from tests.support.club import Club
from tests.support.matches import eventually, finished, json_at
from tests.support.sockets import wire
from tilerace.client import Refusal
from tilerace.protocol.views import Rating
from tilerace.runtime.log import ownership


async def quick_match(winner, loser, game="link", preset="quick"):
    await asyncio.gather(winner.seek(game, preset), loser.seek(game, preset))
    await loser.until(lambda: loser.racing)
    await loser.resign()
    return await finished(winner)


async def test_seekers_on_two_nodes_are_all_paired_and_their_rooms_are_spread(
    start_node, connect, monkeypatch
):
    # On a busy machine the seekers' node could lose the race to open their room.
    monkeypatch.setattr(ownership, "_HEAD_START_S", 1.5)
    nodes = [await start_node() for _ in range(2)]
    for _, url in nodes:
        pair = await connect(url, bot=True), await connect(url, bot=True)
        await asyncio.gather(*(client.seek("match3") for client in pair))
    assert [len(node.rooms.running) for node, _ in nodes] == [1, 1]
    clients = [await connect(url) for _, url in nodes * 4]
    await asyncio.gather(*(client.seek("match3") for client in clients))
    rooms = [client.room.id for client in clients]
    assert sorted(map(rooms.count, set(rooms))) == [2, 2, 2, 2]


async def test_nobody_is_paired_with_themselves_a_bot_or_someone_who_left(start_node, connect):
    node, url = await start_node()
    async with wire(url) as gone:
        await gone.ask("seek", "seeking", game="match3")
    await eventually(lambda: not node.gateway.connections)
    async with wire(url) as first, wire(url, hello=False) as bot, wire(url) as cancelled:
        await cancelled.ask("seek", "seeking", game="match3")
        await cancelled.send("leave")
        await cancelled.ask("ping", "pong")
        await bot.ask("hello", "welcome", bot=True)
        await bot.ask("seek", "seeking", game="match3")
        await first.ask("seek", "seeking", game="match3")
        ada = await connect(url, token=first.welcome["token"])
        seeking = asyncio.create_task(ada.seek("match3"))
        assert (await first.next("error"))["code"] == "seat_taken_over"
        bo = await connect(url)
        await asyncio.gather(seeking, bo.seek("match3", "blitz"))
    assert {seat.player.id for seat in ada.room.seats} == {ada.player.id, bo.player.id}


async def test_a_player_whose_opponent_never_comes_is_paired_again(start_node, connect):
    _, url = await start_node(rooms=replace(SHORT_WAITS.rooms, show_up_ms=500))
    ada, bo = await connect(url), await connect(url)
    async with wire(url) as asleep:
        seeking = asyncio.create_task(ada.seek("link"))
        abandoned = await asleep.ask("seek", "matched", game="link")
        await asyncio.gather(seeking, bo.seek("link"))
    assert ada.room.id == bo.room.id != abandoned["room"]


async def test_a_quick_match_changes_both_ratings_and_shows_in_the_profile(url, connect):
    ada, bo = await connect(url, name="Ada"), await connect(url, name="Bo")
    room = await quick_match(ada, bo)
    assert (room.rated, room.access.public, room.access.delay_s) == (True, True, 0)
    assert [seat.rating for seat in room.seats] == [Rating(1500, provisional=True)] * 2
    await ada.until(lambda: ada.room.new_ratings)
    new = ada.room.new_ratings
    assert (new[ada.seat].value, new[bo.seat].value) == (1595, 1405)

    profile = await json_at(f"{url}/api/players/{bo.player.id}")
    [match] = profile["history"]
    assert (match["room"], match["opponent"]["name"]) == (room.id, "Ada")
    assert (match["result"], match["rating"], match["change"]) == ("lost", 1405, -95)
    assert profile["games"] == {
        "link": {
            "rating": {"value": 1405, "provisional": True},
            "games": 1,
            "wins": 0,
            "rank": None,
        }
    }
    async with wire(url, token=ada.token) as again:
        assert again.welcome["ratings"] == {"link": {"value": 1595, "provisional": True}}

    await asyncio.gather(ada.rematch(), bo.rematch())
    assert not ada.room.rated


@pytest.mark.parametrize(("bot", "preset"), [(True, "quick"), (False, "classic")])
async def test_bots_and_other_presets_play_unrated_and_have_no_rematch_once_one_leaves(
    url, connect, bot, preset
):
    ada, bo = await connect(url, bot=bot), await connect(url, bot=bot)
    assert not (await quick_match(ada, bo, "link", preset)).rated
    await finished(bo)
    await bo.leave()
    with pytest.raises(Refusal, match="before a rematch was agreed"):
        await ada.rematch()
    assert (await json_at(f"{url}/api/players/{ada.player.id}"))["history"] == []


@pytest.mark.parametrize("written", [False, True], ids=["before the write", "after the write"])
async def test_a_result_is_rated_once_though_its_node_dies_while_rating_it(
    start_node, connect, written
):
    dying, url = await start_node()
    _, other_url = await start_node()
    store = dying.ratings._store
    real_swap, reached = store.swap, asyncio.Event()

    async def swap(*changes):
        if not changes[0][0].startswith("rated:"):
            return await real_swap(*changes)
        if written:
            await real_swap(*changes)
        reached.set()
        await asyncio.Event().wait()
        return False

    store.swap = swap
    ada, bo = await connect(url), await connect(url)
    room = await quick_match(ada, bo)
    await reached.wait()
    await dying.runtime.stop()

    back = await connect(other_url, token=ada.token)
    await back.join(f"{other_url}/room/{room.id}")
    await back.until(lambda: back.room.new_ratings)
    career = (await json_at(f"{other_url}/api/players/{ada.player.id}"))["games"]["link"]
    assert (career["games"], career["rating"]["value"]) == (1, 1595)


async def test_the_leaderboard_ranks_those_with_ten_games_and_drops_the_banned(store):
    club = Club(store)
    ada, bo = await club.join("Ada", "Bo")
    regulars = await club.regulars()
    matches = [club.match(ada, it) for it in regulars] + [club.match(it, ada) for it in regulars]
    # All at once, and each of them twice.
    await asyncio.gather(*map(club.ratings.apply, matches[:9] * 2))
    assert await club.leaders() == []
    await club.ratings.apply(matches[9]._replace(places=[1, 1]))
    career = (profile := await club.ratings.profile(ada)).games["link"]
    assert (career.games, career.rank, profile.history[0].result) == (10, 1, "drawn")
    await club.earn_places(bo)
    for _ in range(3):
        await club.beat(bo, ada)
    assert await club.leaders() == [bo, ada]
    await club.guests.set_banned(bo, True)
    assert await club.leaders() == [ada]
