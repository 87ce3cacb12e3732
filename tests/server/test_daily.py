"""The daily board: which try counts, the leaderboard and the streak."""

import asyncio
from datetime import date, timedelta

import pytest

from tests.conftest import open_store
from tests.support.daily import Calendar, daily, deal, finish, leaders_in, try_daily
from tests.support.matches import eventually, finished, play, skip_ahead, verified_replay
from tests.support.processes import get
from tests.support.sockets import wire
from tilerace.client import Client
from tilerace.domain.levels import LEVEL
from tilerace.operations import backup, erasing, renaming
from tilerace.players.holds import Hold, holds
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.closing import close_rooms
from tilerace.solo.daily_tries import Run, Tries
from tilerace.store.interface import DAY_S
from tilerace_engine.diff import View
from tilerace_engine.games import PRESETS


@pytest.fixture
def calendar():
    return Calendar()


@pytest.fixture
async def served(run_node, calendar, stack):
    return await stack.enter_async_context(run_node(wall_clock=calendar))


@pytest.mark.parametrize("game", PRESETS)
async def test_all_nodes_deal_one_board_whose_commitment_is_in_the_replay(
    start_node, connect, calendar, game
):
    urls = [(await start_node(wall_clock=calendar))[1] for _ in range(2)]
    first, second = await asyncio.gather(*(daily(url, game) for url in urls))
    assert first == second
    assert (first["date"], first["seed"], first["leaders"]) == (calendar.date(), None, [])
    assert first["ends_at"] == calendar.now + DAY_S / 2
    ada, bo = [await connect(url) for url in urls]
    rooms = await asyncio.gather(deal(ada, game), deal(bo, game))
    assert ada.board() == bo.board()
    assert {room.commitment for room in rooms} == {first["commitment"]}
    await finish(ada, 2)

    calendar.skip()
    [played] = (await verified_replay(urls[1], ada.room.id)).games
    over, today = await daily(urls[1], f"{game}/{first['date']}"), await daily(urls[1], game)
    assert (played.seed, played.commitment) == (over["seed"], first["commitment"])
    assert today["commitment"] != first["commitment"]


async def test_another_server_has_other_boards(run_node, calendar, tmp_path):
    seeds = set()
    for folder in "one", "two":
        async with run_node(["--data", tmp_path / folder], wall_clock=calendar) as (_, url):
            seeds |= {(await daily(url, f"{game}/2020-01-01"))["seed"] for game in PRESETS}
    assert len(seeds) == 2 * len(PRESETS)


async def test_a_bad_date_or_a_day_to_come_gets_a_clear_error(start_node, calendar):
    _, url = await start_node(wall_clock=calendar)
    bad = "today", "2025-02-30", "2025-1-1", "20250101", "2025-W01-1", "0000-01-01"
    cases = [("link", it, 400, b"YYYY-MM-DD") for it in bad]
    cases += [("link", it, 404, b"still to come") for it in (calendar.date(1), "9999-12-31")]
    async with wire(url) as tab:
        for game, day, status, words in [*cases, ("chess", calendar.date(), 404, b"link")]:
            answer = await asyncio.to_thread(get, f"{url}/api/daily/{game}/{day}")
            assert (answer[0], words in answer[1]) == (status, True), day
            error = await tab.ask("play_daily", "error", game=game, date=day)
            assert words.decode() in error["message"]
    assert (await daily(url, "link/0001-01-01"))["seed"]


async def test_only_the_first_try_of_a_person_on_the_day_is_ranked(served, connect, calendar):
    _, url = served
    ada, bo, cy = [await connect(url, name=name) for name in ("Ada", "Bo", "Cy")]
    robot = await connect(url, bot=True)
    tries = [(ada, 2), (bo, 3), (cy, 2), (robot, 4), (ada, 4)]
    rooms = [await try_daily(url, *each) for each in tries]
    earlier = await try_daily(url, cy, 4, date=calendar.date(-1))
    assert [room.daily.counts for room in (*rooms, earlier)] == [True] * 4 + [False] * 2

    board = await daily(url, reader=ada)
    sooner = sorted(board["leaders"][1:], key=lambda it: it["run"]["ms"])
    assert (leaders_in(board)[0], board["leaders"][1:]) == ((1, "Bo", 3), sooner)
    [listed] = [it for it in board["leaders"] if it["player"]["name"] == "Ada"]
    own = board["own"]
    assert (own["room"], own["place"], own["run"]) == (rooms[0].id, listed["place"], listed["run"])
    assert (own["run"]["score"], sum(own["run"]["pace"]), board["players"]) == (2, 2, 3)
    assert (await daily(url, reader=robot))["own"]["place"] is None
    assert (await daily(url))["own"] is None
    assert (await daily(url, "match3", ada))["own"]["run"] is None
    yesterday = await daily(url, f"link/{calendar.date(-1)}", cy)
    assert (yesterday["leaders"], yesterday["own"]["streak"]) == ([], 1)
    assert yesterday["seed"] == earlier.games[0].seed


async def test_leaving_or_a_second_device_leads_back_to_the_same_first_try(served, connect):
    _, url = served
    ada = await connect(url)
    async with wire(url, token=ada.token) as one, wire(url, token=ada.token) as two:
        for tab in one, two:
            await tab.send("play_daily", game="link")
        [room] = {(await tab.next("snapshot"))["room"]["id"] for tab in (one, two)}
    assert (await deal(ada)).id == room
    await play(ada, 1)
    await ada.leave()
    own = (await daily(url, reader=ada))["own"]
    assert (own["room"], own["run"]) == (room, None)
    assert ((await deal(ada)).id, ada.game.racers[0].score) == (room, 1)


async def test_a_look_at_the_board_with_no_move_uses_up_the_try(served, connect, calendar):
    node, url = served
    ada = await connect(url)
    await deal(ada)
    skip_ahead(node, 100)
    room = await finished(ada)
    assert (len(room.games), room.result.outcome) == (1, "ended")
    board = await daily(url, reader=ada)
    assert (board["own"]["run"]["score"], board["leaders"]) == (0, [])
    assert not (await deal(ada)).daily.counts
    calendar.skip()
    await verified_replay(url, room.id)


async def test_a_game_that_the_server_gave_up_does_not_use_up_the_try(served, connect):
    node, url = served
    ada = await connect(url, name="Ada")
    void = await deal(ada)
    await close_rooms(node.runtime.store, [void.id], RoomConfig())
    assert (await daily(url, reader=ada))["own"]["room"] is None
    again = await try_daily(url, await connect(url, token=ada.token), 1)
    assert again.id != void.id
    assert leaders_in(await daily(url)) == [(1, "Ada", 1)]


async def test_a_try_that_crosses_midnight_counts_for_the_day_it_began(served, connect, calendar):
    _, url = served
    ada = await connect(url, name="Ada")
    room = (await deal(ada)).id
    calendar.skip()
    ada = await connect(url, token=ada.token)
    await ada.play_daily("link", str(calendar.date(-1)))
    assert ada.room.id == room
    await finish(ada, 1)
    board = await daily(url, f"link/{calendar.date(-1)}", ada)
    assert (leaders_in(board), board["leaders"][0]["replay"]) == ([(1, "Ada", 1)], ada.room.id)
    assert (await try_daily(url, ada, 1)).daily.counts
    assert (await daily(url, reader=ada))["own"]["streak"] == 2


async def test_a_first_try_survives_a_restart_and_its_room_records_it(run_node, calendar):
    async with run_node(wall_clock=calendar) as (_, url), Client(url, name="Ada") as ada:
        room = (await deal(ada)).id
        await play(ada, 1)
        token = ada.token
    async with run_node(wall_clock=calendar) as (node, url), Client(url, token=token) as ada:
        assert (await deal(ada)).id == room
        assert (await finish(ada, 1)).games[0].seed is None
        await eventually(lambda: room not in node.rooms.running)
        assert leaders_in(await daily(url)) == [(1, "Ada", 2)]


async def test_a_result_is_recorded_though_its_room_never_told_of_it(served, connect):
    node, url = served
    node.rooms.result_listeners.clear()
    ada = await connect(url, name="Ada")
    await deal(ada)
    await finish(ada, 1)
    assert not (await deal(ada)).daily.counts
    assert leaders_in(await daily(url)) == [(1, "Ada", 1)]


async def test_a_solver_is_held_back_and_only_it_is_told(served, connect, calendar):
    node, url = served
    solver, bo = await connect(url, name="Solver"), await connect(url, name="Bo")
    await try_daily(url, solver, 1, "match3")
    await try_daily(url, bo, 1)
    room = await deal(solver)
    seed = node.rooms.running[room.id].state.seed
    tiles = View(solver.layout()).tiles
    # Sent all at once, so that a slow machine cannot make them look like a person's.
    async with wire(url, token=solver.token) as tab:
        await tab.ask("join", "snapshot", room=room.id)
        for n, move in enumerate(room.settings.rules.solution(seed)):
            await tab.send("move", game=0, n=n, tiles=tiles(move))
        await tab.next("room")
    board = await daily(url, reader=solver)
    own = board["own"]
    assert (own["run"]["finished"], own["place"], own["held"]) == (True, None, True)
    assert (leaders_in(board), board["players"]) == ([(1, "Bo", 1)], 1)
    assert "Solver" not in str([await daily(url, game, bo) for game in PRESETS])
    assert (await node.fair_play.cases.find(room.id)).held == [0]


async def test_own_place_agrees_with_the_list_when_a_leader_was_held_elsewhere(served, connect):
    node, url = served
    ada, bo = await connect(url, name="Ada"), await connect(url, name="Bo")
    await try_daily(url, ada, 2)
    await try_daily(url, bo, 1)
    await holds(node.runtime.store).change(ada.player.id, lambda _: Hold(rooms=["a rated match"]))
    board = await daily(url, reader=bo)
    assert (leaders_in(board), board["own"]["place"], board["players"]) == ([(1, "Bo", 1)], 1, 1)


def test_a_streak_counts_days_in_a_row_in_whatever_order_they_finish():
    tries, run = Tries(), Run(1, 1, False, [])
    days = [date(2024, 2, 20) + timedelta(number) for number in range(104)]
    for day in [*days[:98], days[99], days[98], days[99]]:
        tries = tries.begun(day, "room").finished(day, "room", run)
    assert [tries.streak(day) for day in days[99:102]] == [100, 100, 0]
    tries = tries.begun(days[100], "never dealt").begun(days[101], "room")
    tries = tries.finished(days[101], "room", run)
    assert (tries.streak(days[101]), tries.best_streak, len(tries.days)) == (1, 100, 60)


async def test_rename_and_erase_reach_the_leaderboards_and_the_tries(served, connect, calendar):
    node, url = served
    store = node.runtime.store
    rude, bo = await connect(url, name="Rude"), await connect(url, name="Bo")
    await try_daily(url, rude, 2)
    await try_daily(url, bo, 1)
    await try_daily(url, rude, 1, "match3")
    await renaming.rename(store, rude.player.id, "Polite", RoomConfig())
    assert leaders_in(await daily(url)) == [(1, "Polite", 2), (2, "Bo", 1)]
    await erasing.erase(store, rude.player.id, RoomConfig())
    assert [it.member async for it in store.scores() if "daily" in it.ranking] == [bo.player.id]
    assert not [it async for it in store.records("{guest:") if rude.player.id in it.key]
    assert leaders_in(await daily(url)) == [(1, "Bo", 1)]


async def test_an_export_holds_the_board_the_leaderboard_and_the_streak(
    run_node, calendar, tmp_path
):
    async with run_node(wall_clock=calendar) as (node, url), Client(url) as ada:
        room = await try_daily(url, ada, 1)
        before = await daily(url, reader=ada)
        lines = [
            it.decode() async for it in backup.export_lines(node.runtime.store, backup.Totals())
        ]
    backup.check(lines)
    async with open_store(copy := ["--data", tmp_path / "copy"]) as store:
        await backup.restore_records(store, lines)
        [lifetime] = [it.ttl_s async for it in store.scores() if "daily" in it.ranking]
        assert 30 * DAY_S < lifetime < 31 * DAY_S
    async with run_node(copy, wall_clock=calendar) as (_, url):
        assert await daily(url, reader=ada) == before
        assert (await asyncio.to_thread(get, f"{url}/api/replays/{room.id}"))[0] == 403


@pytest.mark.not_on_cluster
async def test_nobody_plays_while_a_node_of_release_1_could_serve_the_replay(served):
    node, url = served
    store, old = node.runtime.store, "0123456789ab"
    await store.beat(old)
    await daily(url)
    async with wire(url) as tab:
        assert await tab.refusal("play_daily", game="link") == "upgrading"
        await store.retire(old)
        await tab.ask("play_daily", "snapshot", game="link")
    assert await store.read_format() == LEVEL
