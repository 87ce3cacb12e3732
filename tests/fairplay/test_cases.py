"""Held runs, reports and evidence, on a running node."""

import asyncio
import json
from dataclasses import replace
from itertools import cycle
from random import Random
from types import SimpleNamespace

import pytest

from benchmarks.support.bot_race import play as play_bots
from tests.conftest import SHORT_WAITS
from tests.fairplay.conftest import pair, report, settled, solve
from tests.support.club import Club
from tests.support.matches import eventually, finished, json_at, skip_ahead, start, status_of
from tests.support.processes import complaint, get, tilerace
from tests.tournaments.conftest import Hosted, go_to_match
from tilerace.domain.ids import log_of, new_id
from tilerace.domain.players import Player, Seat
from tilerace.domain.refusal import Refusal
from tilerace.fairplay import service
from tilerace.fairplay.cases import new_case
from tilerace.fairplay.evidence import evidence
from tilerace.fairplay.service import FairPlay
from tilerace.operations import backup, cheating, closing, erasing, renaming
from tilerace.replays.record import MatchRecord
from tilerace.rooms.config import RoomConfig
from tilerace.store.interface import DAY_S, final_record_key
from tilerace.store.sqlite import SqliteStore
from tilerace_engine import Bot, Link, Settings
from tilerace_engine.bots.bot import Turn
from tilerace_engine.game import Position
from tilerace_engine.games import preset
from tilerace_engine.race.replay import Entrant, Replay, read_replay
from tilerace_engine.race.verify import verify


class Hurried(Bot):
    def turn(self, *position):
        return super().turn(*position)._replace(think_ms=130)


def rated_record(player_ids, bots, settings, is_declared=False):
    game = play_bots(settings, "seed", bots).record()
    entrants = [Entrant("Typed name", is_declared)] * len(player_ids)
    wins = [int(place == 1) for place in game.places]
    replay = Replay(1, new_id(), settings, False, entrants, [game], wins, game.places, game.outcome)
    seats = [Seat(Player(it, "Typed name", is_declared)) for it in player_ids]
    return MatchRecord(replay, seats, None, rated=True)


def solved_record(solver, rival, **options):
    rules = preset("link", "quick")
    bots = Hurried(rules, 5, Random(0)), Bot(rules, 2, Random(0))
    return rated_record([solver, rival], bots, Settings(rules), **options)


def perfect_record(player_ids, think_ms):
    class Perfect(Bot):
        def turn(self, layout, waiting=0):
            return Turn(rules.options(Position(layout, None, False))[0].move, next(think_ms))

    rules = preset("match3", "blitz")
    return rated_record(player_ids, [Perfect(rules), Bot(rules, 3, Random(0))], Settings(rules))


@pytest.fixture
def fair_play(club):
    return FairPlay(club.store)


async def resigned(ada, bo):
    await start(ada, bo, Settings(Link()))
    await ada.resign()
    await finished(ada)
    return (await finished(bo)).id


@pytest.mark.slow
async def test_the_solver_is_kept_off_the_leaderboard_until_the_operator_has_looked(
    run_node, connect, store_options
):
    async def admin(*arguments):
        done = await asyncio.to_thread(tilerace, "admin", *arguments, *store_options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    async with run_node() as (node, url):
        club = Club(node.runtime.store)
        solver, ada = await connect(url, name="Solver"), await connect(url, name="Ada")
        await club.earn_places(solver.player.id, ada.player.id)
        before = await club.rating(ada.player.id)
        await pair(solver, ada)
        await settled(node, room := await solve(solver))
        assert await club.leaders() == [ada.player.id]
        assert (await json_at(f"{url}/api/standing", solver.token))["held"] == [room]
        assert (await json_at(f"{url}/api/standing", ada.token))["held"] == []
        assert await status_of(f"{url}/api/standing") == 401

        assert f"held      Solver ({solver.player.id})  inhuman, fast" in await admin("cases")
        await admin("clear", room)
        assert await club.leaders() == [solver.player.id, ada.player.id]

        marked = json.loads(await admin("mark", solver.player.id, "--json"))
        refunds = (await json_at(f"{url}/api/standing", ada.token))["refunds"]
        assert marked["points"] >= refunds[room] > 0
        # A marked player can still play, and costs nobody a point.
        await pair(solver, ada)
        await settled(node, await solve(solver))
        assert (await club.leaders(), await club.rating(ada.player.id)) == ([ada.player.id], before)
        assert await cheating.open_cases(club.store) == []


async def test_a_result_that_the_operator_closes_while_withheld_is_checked(start_node, connect):
    node, url = await start_node(rooms=replace(SHORT_WAITS.rooms, rated_delay_s=120))
    solver, ada = await connect(url), await connect(url)
    await pair(solver, ada)
    room = await solve(solver)
    assert (await node.fair_play.standing(solver.player.id)).held == []
    assert await closing.close_room(node.runtime.store, room, RoomConfig())
    assert (await node.fair_play.standing(solver.player.id)).held == [room]


async def test_a_report_of_a_cleared_run_holds_nobody(club, fair_play):
    solver, ada = await club.join("Solver", "Ada")
    await fair_play.check_result(record := solved_record(solver, ada))
    await cheating.clear(club.store, record.replay.room)
    await fair_play.report(record, ada, "program")
    await fair_play.check_result(record)
    [reopened] = await cheating.open_cases(club.store)
    assert (reopened.case.held, await club.hidden([solver])) == ([], set())


@pytest.mark.slow
async def test_a_case_outlives_its_replay_and_shows_accuracy(club, fair_play, store_options):
    players = await club.join("Ada", "Bo")
    record = perfect_record(players, cycle([2000]))
    await fair_play.check_result(record)
    room = record.replay.room
    assert await club.store.get(final_record_key(log_of(room))) is None
    assert await club.hidden(players) == set()

    case = json.loads(tilerace("admin", "case", room, "--json", *store_options).stdout)
    assert [seat["signs"] for seat in case["seats"]] == [["even", "accurate"], []]
    assert (case["suspects"], case["held"]) == (players[:1], [])
    replay = read_replay(tilerace("admin", "case", room, "--replay", *store_options).stdout)
    assert (verify(replay), [it.name for it in replay.players]) == (None, ["Ada", "Bo"])
    table = tilerace("admin", "case", room, *store_options).stdout.splitlines()
    assert table[2].split()[:6] == ["1", "30", "2000", "0.0", "100.0", "Ada"]
    for command in "case", "clear", "mark":
        assert " no " in f" {complaint(tilerace('admin', command, 'nothing', *store_options))}"


@pytest.mark.slow
async def test_perfect_moves_at_a_persons_pace_open_a_case_and_hold_nobody(start_node):
    node, _ = await start_node()
    store, rules = node.runtime.store, preset("match3", "blitz")
    players = await Club(store).join("Ada", "Bo")
    ordinary = [Bot(rules, level, Random(level)) for level in (4, 2)]
    perfect = perfect_record(players, cycle([900, 2500, 1400]))
    for record in rated_record(players, ordinary, Settings(rules)), perfect:
        for listener in node.rooms.result_listeners:
            await listener(record)
    [review] = await cheating.open_cases(store)
    assert (review.case.room, review.case.suspects) == (perfect.replay.room, [0])
    assert [seat.signs for seat in review.evidence.seats] == [["accurate"], []]
    assert await Club(store).hidden(players) == set()


def test_the_evidence_of_a_large_race_reads_the_moves_once_and_not_once_a_seat():
    class Moves(list):
        readings = 0

        def __iter__(self):
            self.readings += 1
            return super().__iter__()

    rules, players = preset("link", "quick"), [f"guest {n}" for n in range(12)]
    bots = [Bot(rules, 3, Random(n)) for n in range(12)]
    record = rated_record(players, bots, Settings(rules, seats=12))
    [game] = record.replay.games
    game.moves = Moves(game.moves)
    found = evidence(new_case(record, 0), [it.player for it in record.seats])
    assert (sum(it.moves for it in found.seats), game.moves.readings) == (len(game.moves), 1)


async def test_bots_of_levels_1_to_4_under_a_persons_name_get_no_case(club, fair_play):
    players = await club.join("Ada", "Bo")
    for rules in preset("link", "quick"), preset("match3", "blitz"):
        for levels in (1, 2), (3, 4):
            bots = [Bot(rules, level, Random(level)) for level in levels]
            await fair_play.check_result(rated_record(players, bots, Settings(rules)))
    assert (await club.hidden(players), await cheating.open_cases(club.store)) == (set(), [])


async def test_a_declared_bot_and_a_casual_game_are_not_held(club, fair_play):
    players = await club.join("Ada", "Bo")
    await fair_play.hold(solved_record(*players, is_declared=True), 0)
    (casual := solved_record(*players)).rated = False
    await fair_play.check_result(casual)
    assert (await club.hidden(players), await cheating.open_cases(club.store)) == (set(), [])


async def test_each_held_run_must_be_cleared_and_none_is_held_twice(club, fair_play, monkeypatch):
    monkeypatch.setattr(service, "_HELD_RUNS", 2)
    solver, ada = await club.join("Solver", "Ada")
    await club.earn_places(solver)
    records = [solved_record(solver, ada) for _ in range(3)]
    for record in records * 2:
        await fair_play.check_result(record)
    assert len(await cheating.open_cases(club.store)) == 2
    assert all([it.ttl_s > 700 * DAY_S async for it in club.store.records("{case:")])
    await club.beat(solver, ada)
    await cheating.clear(club.store, records[0].replay.room)
    assert (await club.ratings.profile(solver)).games["link"].rank is None
    await cheating.clear(club.store, records[1].replay.room)
    await fair_play.check_result(records[1])
    assert await club.leaders() == [solver]


async def test_a_new_owner_holds_a_run_whose_result_was_withheld(start_node, connect):
    delayed = replace(SHORT_WAITS.rooms, rated_delay_s=120, longest_result_ms=10**8)
    (old, url), (new, _) = await start_node(rooms=delayed), await start_node(rooms=delayed)
    solver, ada = await connect(url), await connect(url)
    await pair(solver, ada)
    room = await solve(solver)
    assert await Club(new.runtime.store).hidden([solver.player.id]) == set()
    await old.runtime.stop()
    await eventually(lambda: room in new.rooms.running)
    skip_ahead(new, 120)
    await settled(new, room)
    assert await Club(new.runtime.store).hidden([solver.player.id, ada.player.id]) == {
        solver.player.id
    }


async def test_only_a_player_reports_a_match_and_only_once(start_node, connect):
    node, url = await start_node()
    ada, bo, eve = [await connect(url) for _ in range(3)]
    room = await resigned(ada, bo)
    assert await report(url, room, "") == 401
    assert await report(url, room, eve.token) == 403
    assert await report(url, "a" * 16, ada.token) == 404
    for body in b"", b"[]", b'{"reason": "<b>"}', b'{"reason": "\xff"}':
        assert await report(url, room, ada.token, body) == 400
    assert await cheating.open_cases(node.runtime.store) == []

    assert await report(url, room, ada.token) == 204
    assert await report(url, room, ada.token, b'{"reason": "name"}') == 204
    own = [await json_at(f"{url}/api/replays/{room}/report", it.token) for it in (ada, bo, eve)]
    assert [(it["may_send"], it["sent"]) for it in own] == [(1, 1), (1, 0), (0, 0)]
    [review] = await cheating.open_cases(node.runtime.store)
    assert review.evidence.reports == ["program"]
    assert review.case.ids_of(review.case.suspects) == [bo.player.id]
    assert await Club(node.runtime.store).hidden([bo.player.id]) == set()
    await cheating.clear(node.runtime.store, room)
    await report(url, room, ada.token)
    assert await cheating.open_cases(node.runtime.store) == []


async def test_a_report_is_not_offered_where_it_would_be_refused(club, fair_play, monkeypatch):
    record = solved_record(*(players := await club.join("Ada", "Bo")))
    assert (await fair_play.own_report(record, players[0])).may_send
    monkeypatch.setattr(service, "_MOST_MOVES", 5)
    assert not (await fair_play.own_report(record, players[0])).may_send


async def test_reports_are_limited_for_a_guest_and_for_the_server(club, fair_play, monkeypatch):
    monkeypatch.setattr(service, "_CASES_A_DAY", 12)
    monkeypatch.setattr(service, "time", SimpleNamespace(time=lambda: now))
    ada, bo = await club.join("Ada", "Bo")
    now = 100 * DAY_S
    for reporter, allowed in (ada, 10), (bo, 2):
        for _ in range(allowed):
            await fair_play.report(solved_record(ada, bo), reporter, "other")
        with pytest.raises(Refusal, match="too many reports"):
            await fair_play.report(solved_record(ada, bo), reporter, "other")
    now += DAY_S
    await fair_play.report(solved_record(ada, bo), ada, "other")
    assert len(await cheating.open_cases(club.store)) == 13


async def test_only_the_host_sees_a_tournaments_evidence_and_not_early(start_node, connect):
    (node, url), (_, elsewhere) = await start_node(), await start_node()
    host, terms = await connect(url), {"seeding": "listed", "delay_s": 120}
    event = await host.host_event("Cup", preset("link", "quick"), "single", **terms)
    cup = Hosted(url, connect, host, event)
    solver, ada = await cup.enter("Solver", "Ada")
    await cup.manage("start")
    await asyncio.gather(go_to_match(solver), go_to_match(ada))
    await solver.until(lambda: solver.racing)
    room, path = await solve(solver), f"/api/events/{event.id}/evidence"
    assert await report(url, room, ada.token) == 204
    assert await json_at(url + path, host.token) == {"matches": []}

    skip_ahead(node, 120)
    await settled(node, room)
    for address in url + path, elsewhere + path:
        [match] = (await json_at(address, host.token))["matches"]
        signs = {seat["player"]["name"]: seat["signs"][:2] for seat in match["seats"]}
        assert (match["room"], match["reports"]) == (room, ["program"])
        assert signs == {"Solver": ["inhuman", "fast"], "Ada": []}
        status, _ = await asyncio.to_thread(get, address, Authorization=f"Bearer {ada.token}")
        assert status == 403
    assert await Club(node.runtime.store).hidden([solver.player.id]) == set()
    await closing.delete_tournament(node.runtime.store, event.id)
    assert await cheating.open_cases(node.runtime.store) == []


async def test_the_export_rename_and_erase_reach_all_of_it(club, fair_play, stack, tmp_path):
    store = club.store
    solver, ada, cheat = await club.join("Rude", "Ada", "Cheat")
    await club.ratings.preview(club.match(solver, ada))
    await club.beat(cheat, solver)
    await cheating.mark(store, cheat)
    await fair_play.check_result(solved_record(solver, ada))
    await fair_play.report(solved_record(ada, solver), solver, "program")
    await renaming.rename(store, solver, "Polite", RoomConfig())

    lines = [it.decode() async for it in backup.export_lines(store, backup.Totals())]
    copy = await SqliteStore.open(tmp_path / "copy")
    stack.push_async_callback(copy.close)
    await backup.restore_records(copy, lines)
    standing = await FairPlay(copy).standing(solver)
    assert standing == await fair_play.standing(solver)
    assert (len(standing.held), list(standing.refunds.values())) == (1, [95])
    held, _ = await cheating.open_cases(copy)
    assert [it.name for it in held.replay.players] == ["Polite", "Ada"]
    assert not [it.key async for it in store.records() if b"Typed name" in it.value]

    await erasing.erase(store, solver, RoomConfig())
    [left] = await cheating.open_cases(store)
    assert [it.name for it in left.replay.players] == ["Ada", "Erased guest"]
    assert not [it.key async for it in store.records() if solver in it.key]
    assert not [it.key async for it in store.records("{case:") if solver.encode() in it.value]
