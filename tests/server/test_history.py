"""A guest's history has each of their matches once, and a stranger sees only the public ones."""

import asyncio

import pytest

from tests.support.club import Club
from tests.support.daily import Calendar, try_daily
from tests.support.matches import finished, history_of, json_at, play, skip_ahead, start, status_of
from tests.support.patience import PATIENCE_S
from tests.tournaments.conftest import ONE_PAIR, Hosted, beat
from tilerace.domain.ids import new_id
from tilerace.history import lists
from tilerace.history.rows import Row
from tilerace.history.service import History
from tilerace.operations.erasing import erase
from tilerace.operations.renaming import rename
from tilerace.rooms.config import RoomConfig
from tilerace_engine import Link, Settings


async def win(winner, loser, **access):
    await start(winner, loser, Settings(Link()), **access)
    await play(winner, 1)
    await loser.resign()
    await finished(loser)
    return (await finished(winner)).id


def won(opponent=None, public=True):
    return Row(new_id(), 0, "link", "room", public, 2, 1, "won", 0, opponent)


async def all_rooms(history, player_id, reader):
    rooms, before = [], None
    while True:
        page = await history.page(player_id, reader, before)
        assert page.matches
        rooms += [it.room for it in page.matches]
        if (before := page.before) is None:
            return rooms


async def test_a_private_match_shows_to_its_players_alone(run_node, connect):
    async with run_node() as (_, url):
        ada, bo, cy = [await connect(url, name=name) for name in ("Ada", "Bo", "Cy")]
        public = await win(ada, bo, public=True)
        seen_before = await history_of(url, ada, total=1)
        private = await win(bo, ada)
        own = await history_of(url, ada, ada, total=2)
        await history_of(url, bo, bo, total=2)
        assert [(it["room"], it["result"], it["opponent"]["name"]) for it in own["matches"]] == [
            (private, "lost", "Bo"),
            (public, "won", "Bo"),
        ]
        assert await history_of(url, ada) == await history_of(url, ada, cy) == seen_before

        async def scores(reader):
            found = await json_at(f"{url}/api/players/{ada.player.id}/rivals", reader.token)
            rivalries = [*found["rivals"], found["own"]]
            return [it and (it["rival"]["name"], it["won"], it["lost"]) for it in rivalries]

        assert await scores(ada) == [("Bo", 1, 1), None]
        assert await scores(bo) == [("Bo", 1, 0), ("Ada", 1, 1)]
        assert await scores(cy) == [("Bo", 1, 0), None]


async def test_each_kind_of_match_is_listed_and_says_how_its_replay_stands(start_node, connect):
    _, url = await start_node(wall_clock=(calendar := Calendar()))
    host = await connect(url)
    cup = Hosted(url, connect, host, await host.host_event("Cup", ONE_PAIR, "single", delay_s=0))
    ada, bo = await cup.enter("Ada", "Bo")
    await cup.manage("start")
    await beat(ada, bo)
    await history_of(url, ada, ada, total=1)
    for seats in 2, 1:
        await ada.create(Settings(Link(), seats=seats))
        if seats == 2:
            await ada.add_bot(1)
        await ada.ready()
        await ada.until(lambda: ada.racing)
        await play(ada, 2)
        await ada.resign()
        await history_of(url, ada, ada, total=4 - seats)
    for total in 4, 5:
        await try_daily(url, ada, 1)
        page = await history_of(url, ada, ada, total)
    assert [(it["kind"], it["result"], it["bot_level"]) for it in page["matches"]] == [
        ("practice", None, None),
        ("daily", None, None),
        ("solo", None, None),
        ("bot", "lost", 1),
        ("tournament", "won", None),
    ]
    for days, replays in (
        (0, ["secret"] * 2 + ["kept"] * 3),
        (1, ["kept"] * 5),
        (90, ["expired"] * 4 + ["kept"]),
    ):
        calendar.skip(days)
        assert [it["replay"] for it in (await history_of(url, ada, ada))["matches"]] == replays


async def test_a_match_is_added_once_it_is_public_and_only_once(start_node, connect):
    (node, url), heard = await start_node(), asyncio.Queue()
    node.rooms.result_listeners.append(heard.put)
    ada, bo = await connect(url), await connect(url)
    await win(ada, bo, public=True, delay_s=120)
    assert (await history_of(url, ada))["total"] == 0
    skip_ahead(node, 120)
    match, history = await heard.get(), History(node.runtime.store, RoomConfig())
    await asyncio.gather(*(history.record(match) for _ in range(3)))
    assert (await history_of(url, ada))["total"] == 1
    assert [it.lost for it in (await history.rivalries(bo.player.id, None)).rivals] == [1]


async def test_a_bad_page_or_guest_is_refused(url, connect):
    address = f"{url}/api/players/{(await connect(url)).player.id}/matches?before="
    for typed in "", "-1", "x", "1.5", "%C2%B2", "9" * 5000:
        assert await status_of(address + typed) == 400
    assert await json_at(address + "999") == {"matches": [], "total": 0, "before": None}
    for route in "matches", "rivals":
        assert await status_of(f"{url}/api/players/ID/{route}") == 404


@pytest.mark.parametrize("count", [20, 21, 60, 61, 135])
async def test_pages_give_each_kept_match_once(store, monkeypatch, count):
    monkeypatch.setattr(lists, "KEPT_ROWS", 60)
    history, [ada] = History(store, RoomConfig()), await Club(store).join("Ada")
    rows = [won(public=number % 3 == 0) for number in range(count)]
    for row in rows:
        await history.add(ada, [row])
    assert await all_rooms(history, ada, ada) == [it.room for it in rows[::-1]][:60]
    assert await all_rooms(history, ada, None) == [it.room for it in rows[::-1] if it.public]
    pages = {it.key async for it in store.records(f"{{guest:{ada}}}:history:all:page:")}
    assert len(pages) == min(count, 60) // 20 + 1


async def test_a_page_that_a_live_export_caught_early_is_written_again(store):
    history, [ada] = History(store, RoomConfig()), await Club(store).join("Ada")
    await history.add(ada, rows := [won() for _ in range(19)])
    [before] = [it async for it in store.records(f"{{guest:{ada}}}:history:all:page:last")]
    await history.add(ada, [won()])
    await store.put(*before)
    async with asyncio.timeout(PATIENCE_S):
        await history.add(ada, [last := won()])
    assert await all_rooms(history, ada, ada) == [it.room for it in (last, *rows[::-1])]


async def test_rated_matches_that_no_listener_heard_of_keep_their_order(store):
    club, history = Club(store), History(store, RoomConfig())
    ada, bo = await club.join("Ada", "Bo")
    rooms = [await club.beat(ada, bo) for _ in range(25)]
    await history.add(ada, [row := won(bo)])
    rooms += [row.room, await club.beat(bo, ada)]
    assert await all_rooms(history, ada, None) == rooms[::-1]
    [newest, *_] = (await history.page(ada, None, None)).matches
    assert (newest.kind, newest.rating) == ("rated", await club.rating(ada))
    assert [(it.won, it.lost) for it in (await history.rivalries(ada, None)).rivals] == [(26, 1)]


async def test_past_the_limit_the_least_played_rival_is_forgotten(store, monkeypatch):
    monkeypatch.setattr(lists, "RIVALS_A_GROUP", 2)
    club, history = Club(store), History(store, RoomConfig())
    ada, friend, *others = await club.join(*["Guest"] * 60)
    await history.add(ada, [won(it) for it in (friend, friend, *others)])
    tallies = await lists.MatchList(store, ada, "all").tallies()
    assert len(tallies) <= 32
    assert (tallies[friend].won, tallies[others[-1]].won) == (2, 1)


async def test_renaming_and_erasing_reach_everyones_rows(store):
    club, history = Club(store), History(store, RoomConfig())
    ada, rude = await club.join("Ada", "Rude")
    await history.add(ada, [won(rude) for _ in range(25)])
    await club.beat(rude, ada)
    await history.add(rude, [won(ada) for _ in range(25)])
    await rename(store, rude, "Polite", RoomConfig())
    assert {it.opponent.name for it in (await history.page(ada, ada, 25)).matches} == {"Polite"}

    await club.beat(rude, ada)
    await erase(store, rude, RoomConfig())
    await history.add(ada, [won(rude)])
    assert not await history.add(rude, [won(ada)])
    assert len(await all_rooms(history, ada, ada)) == 28
    kept = [it.key.encode() + it.value async for it in store.records() if "history:" in it.key]
    assert kept
    assert rude.encode() not in b"".join(kept)
