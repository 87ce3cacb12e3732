"""While a match's spectators are behind, only its players learn its result.

Until its day is over, nobody learns a daily board's seed or anyone's moves on it.
"""

import asyncio
import json
import re
from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import msgpack
import pytest

from tests.conftest import SHORT_WAITS
from tests.support.daily import Calendar, daily, deal, try_daily
from tests.support.matches import eventually, finished, json_at, play, skip_ahead, start
from tests.support.processes import get
from tests.support.sockets import wire
from tests.tournaments.conftest import ONE_PAIR, Hosted, go_to_match
from tilerace.client import Refusal
from tilerace.domain.ids import log_of
from tilerace.node import running_node
from tilerace.operations import backup, renaming
from tilerace.players import rating_rules, skill
from tilerace.replays.record import read_match_record
from tilerace.rooms.config import RoomConfig
from tilerace.runtime.routing import cluster_list
from tilerace.sharing import previews
from tilerace.store.interface import final_record_key
from tilerace.store.sqlite import SqliteStore
from tilerace_engine import Link, Settings

DELAY_S = 120
DELAYED = replace(SHORT_WAITS.rooms, rated_delay_s=DELAY_S, longest_result_ms=10**8)
STRANGER = {"Authorization": "Bearer"}
MOVES = re.compile(r'"moves":\[')


@pytest.fixture
async def delayed(start_node, monkeypatch):
    monkeypatch.setattr(cluster_list, "_FRESH_S", 0)
    monkeypatch.setattr(previews, "_KEPT", 0)
    return await start_node(rooms=DELAYED, wall_clock=Calendar())


async def fetch(address, **headers):
    return await asyncio.to_thread(get, address, **headers)


async def pair(*players):
    await asyncio.gather(*(player.seek("link", "quick") for player in players))
    await asyncio.gather(*(player.until(lambda p=player: p.racing) for player in players))
    return players[0].room.id


async def win(winner, loser):
    await loser.until(lambda: loser.racing)
    await loser.resign()
    await finished(winner)
    if winner.room.rated:
        await winner.until(lambda: winner.room.new_ratings)


async def rating_in_profile(url, client):
    career = (await json_at(f"{url}/api/players/{client.player.id}"))["games"].get("link")
    return career and career["rating"]["value"]


async def until_rating(url, client, value):
    async with asyncio.timeout(60):
        while await rating_in_profile(url, client) != value:
            await asyncio.sleep(0.02)


async def host_tournament(url, connect, kind="single", **terms):
    host = await connect(url, name="Host")
    terms = {"seeding": "listed", "delay_s": DELAY_S, "public": True, **terms}
    return Hosted(url, connect, host, await host.host_event("Cup", ONE_PAIR, kind, **terms))


async def until_withheld(node, count=1):
    [machine] = node.tournaments.running.values()
    await eventually(lambda: len(machine._results._withheld) == count)


async def everything_public(node, url, values, headers=STRANGER):
    """What each of the app's routes answers, for each value that a parameter of its may have."""
    paths = []
    for route in node.app.routes:
        names = list(route.param_convertors)
        for chosen in product(*(values[name] for name in names)):
            paths.append(route.path_format.format(**dict(zip(names, chosen, strict=True))))
    answers = {path: await fetch(url + path, **headers) for path in paths}
    # The node's figures change all the time, but they must name no match or player.
    answers["/metrics"] = re.sub(rb" [\d.e+-]+\n", b"\n", answers["/metrics"][1])
    return answers


async def test_no_route_changes_its_answer_until_the_spectators_have_seen_the_result(
    delayed, connect, monkeypatch
):
    monkeypatch.setattr(skill, "PROVISIONAL_GAMES", 1)
    monkeypatch.setattr(rating_rules, "OPPONENTS_FOR_A_PLACE", 0)
    node, url = delayed
    ada, bo, eve = [await connect(url) for _ in range(3)]
    cup = await host_tournament(url, connect)
    cy, di = await cup.enter("Cy", "Di")
    await cup.manage("start")
    await asyncio.gather(go_to_match(cy), go_to_match(di))
    await di.until(lambda: di.racing)
    room = await pair(ada, bo)
    async with wire(url, token=ada.token) as tab:
        key = (await tab.ask("share_stream", "stream_key"))["key"]
    values = {
        "id": [room, cy.room.id, cup.event.id, ada.player.id, bo.player.id],
        "game": ["link"],
        "date": ["2020-01-01"],
        "key": [key],
        "sheet": ["standings", "matches"],
        "path": ["", f"room/{room}", f"replay/{room}", f"event/{cup.event.id}"],
    }
    before = await everything_public(node, url, values)

    await asyncio.gather(win(ada, bo), win(cy, di))
    new_rating = ada.room.new_ratings[ada.seat].value
    await until_withheld(node)
    await pair(ada, eve)
    assert ada.room.seats[ada.seat].rating.value == new_rating > 1500
    assert await everything_public(node, url, values) == before
    assert [row.state for row in await cup.rows("winners")] == ["live"]

    skip_ahead(node, DELAY_S)
    await until_rating(url, bo, 3000 - new_rating)
    await cup.ranking()
    after = await everything_public(node, url, values)
    assert {path.split("/")[2] for path in after if after[path] != before[path]} >= {
        "replays", "players", "leaderboards", "events", "streams", "live",
    }  # fmt: skip


async def test_a_player_gets_the_replay_at_once_and_a_request_with_no_token_waits(delayed, connect):
    node, url = delayed
    ada, bo, eve = [await connect(url) for _ in range(3)]
    await start(ada, bo, Settings(Link()), delay_s=DELAY_S)
    await win(ada, bo)
    room = ada.room.id
    waiting = asyncio.create_task(fetch(address := f"{url}/api/replays/{room}"))
    own = await fetch(address, Authorization=f"Bearer {bo.token}")
    assert json.loads(own[1])["places"] == [1, 2]
    assert (await fetch(address, Authorization=f"Bearer {eve.token}"))[0] == 404
    with pytest.raises(Refusal, match="no finished match"):
        await eve.race_ghost(room, seat=0)
    await bo.race_ghost(room, seat=0)
    assert not waiting.done()
    skip_ahead(node, DELAY_S)
    assert await waiting == own


async def test_two_results_in_one_delay_give_the_ratings_that_the_players_were_shown(
    delayed, connect
):
    node, url = delayed
    ada, bo = await connect(url), await connect(url)
    shown = []
    for _ in range(2):
        await pair(ada, bo)
        await win(ada, bo)
        shown.append(ada.room.new_ratings[ada.seat].value)
        skip_ahead(node, 10)
    assert await rating_in_profile(url, ada) is None
    for value, wait_s in zip(shown, (DELAY_S - 19, 10), strict=True):
        skip_ahead(node, wait_s)
        await until_rating(url, ada, value)


@pytest.mark.parametrize("delay_s", [0, DELAY_S])
async def test_a_profile_has_a_public_result_though_its_room_is_slow_to_write_the_ratings(
    start_node, connect, monkeypatch, delay_s
):
    node, url = await start_node(rooms=replace(DELAYED, rated_delay_s=delay_s))
    may_write, apply = asyncio.Event(), node.ratings.apply

    async def apply_later(match):
        await may_write.wait()
        return await apply(match)

    slow = SimpleNamespace(preview=node.ratings.preview, apply=apply_later)
    monkeypatch.setattr(node.rooms, "_deps", node.rooms._deps._replace(rater=slow))
    ada, bo = await connect(url), await connect(url)
    room = await pair(ada, bo)
    await bo.resign()
    await finished(ada)
    skip_ahead(node, delay_s)
    assert (await fetch(f"{url}/api/replays/{room}"))[0] == 200
    profile = await json_at(f"{url}/api/players/{ada.player.id}")
    assert [match["result"] for match in profile["history"]] == ["won"]

    may_write.set()
    state = node.rooms.running[room].state
    await eventually(lambda: state.new_ratings)
    assert state.new_ratings[ada.seat].value == profile["games"]["link"]["rating"]["value"]
    assert await json_at(f"{url}/api/players/{ada.player.id}") == profile


async def test_a_new_owner_publishes_a_withheld_result(delayed, start_node, connect):
    (old, here), (new, there) = delayed, await start_node(rooms=DELAYED)
    ada, bo = await connect(here), await connect(here)
    room = await pair(ada, bo)
    await win(ada, bo)
    shown = ada.room.new_ratings[ada.seat].value
    await old.runtime.stop()
    await eventually(lambda: room in new.rooms.running)
    assert (await fetch(f"{there}/api/replays/{room}", **STRANGER))[0] == 404
    skip_ahead(new, DELAY_S)
    await until_rating(there, ada, shown)
    assert (await fetch(f"{there}/api/replays/{room}", **STRANGER))[0] == 200


async def test_a_rename_that_closes_the_room_loses_no_withheld_rating(delayed, connect):
    node, url = delayed
    ada, bo = await connect(url), await connect(url)
    await pair(ada, bo)
    await win(ada, bo)
    shown = ada.room.new_ratings[ada.seat].value
    await renaming.rename(node.runtime.store, bo.player.id, "Polite", RoomConfig())
    assert await rating_in_profile(url, ada) == shown


@pytest.mark.parametrize("with_log", [True, False], ids=["with its log", "as a record alone"])
async def test_a_result_that_was_withheld_in_an_export_becomes_public_after_the_import(
    delayed, connect, stack, tmp_path, with_log
):
    node, url = delayed
    ada, bo = await connect(url), await connect(url)
    room = await pair(ada, bo)
    await win(ada, bo)
    exported = [
        it.decode() async for it in backup.export_lines(node.runtime.store, backup.Totals())
    ]
    lines = [line for line in exported if with_log or '"type":"log"' not in line]
    store = await SqliteStore.open(tmp_path)
    stack.push_async_callback(store.close)
    await backup.restore_records(store, lines)
    await backup.restore_logs(store, lines)
    restored = await stack.enter_async_context(running_node(store, SHORT_WAITS))
    there = f"http://127.0.0.1:{restored.port}"
    if with_log:
        await eventually(lambda: room in restored.rooms.running)
        skip_ahead(restored, DELAY_S)
        await until_rating(there, ada, ada.room.new_ratings[ada.seat].value)
    assert (await fetch(f"{there}/api/replays/{room}", **STRANGER))[0] == 200


@pytest.mark.parametrize("ending", ["drop_out", "end", "disqualify"])
async def test_a_withheld_result_counts_though_its_match_is_ended_from_outside(
    delayed, connect, ending
):
    node, url = delayed
    cup = await host_tournament(url, connect)
    ada, bo = await cup.enter("Ada", "Bo")
    await cup.manage("start")
    await asyncio.gather(go_to_match(ada), go_to_match(bo))
    await win(ada, bo)
    await until_withheld(node)
    if ending == "drop_out":
        async with wire(url, token=bo.token) as tab:
            await tab.ask("follow_event", "you", event=cup.event.id)
            await tab.ask("drop_out", "you")
    else:
        await cup.manage(ending, **({"entrant": 1} if ending == "disqualify" else {}))
    [row] = await cup.rows("winners", lambda rows: rows[0].state != "live")
    assert (row.state, row.result.winner, row.result.forfeit) == ("done", 0, False)


async def test_an_arena_waits_for_the_results_of_before_its_deadline_and_for_no_later_one(
    delayed, connect
):
    node, url = delayed
    cup = await host_tournament(url, connect, "arena", minutes=5)
    players = await cup.enter("Ada", "Bo", "Cy", "Di")
    await cup.manage("start")
    await asyncio.gather(*map(go_to_match, players))
    early = [it for it in players if it.room.id == players[0].room.id]
    await win(*early)
    await until_withheld(node)
    [machine] = node.tournaments.running.values()
    machine.state.ends_at -= 300
    await eventually(lambda: machine._results._in_time is not None)
    await win(*(it for it in players if it not in early))
    assert cup.event.state.phase == "running"
    skip_ahead(node, DELAY_S)
    await cup.ranking()
    assert sorted(row.state for row in await cup.rows("arena")) == ["cancelled", "done"]


@pytest.mark.parametrize("game", ["link", "match3"])
async def test_no_route_or_message_gives_away_the_daily_board_until_its_day_is_over(
    start_node, connect, game
):
    node, url = await start_node(wall_clock=(calendar := Calendar()))
    ada, day = await connect(url), calendar.date()
    async with wire(url) as spectator, wire(url, token=ada.token) as tab:
        key = (await tab.ask("share_stream", "stream_key"))["key"]
        room = (await deal(ada, game)).id
        rows = ada.board()
        await spectator.ask("join", "snapshot", room=room)
        # The time runs out, since a resigned run is no personal best.
        await play(ada, 3)
        skip_ahead(node, 100)
        assert (await finished(ada)).games[0].seed is None
        await spectator.next("room")
        seen = list(map(msgpack.unpackb, spectator.frames))
        assert [it["steps"] for it in seen if it["type"] == "moved"] == [[]] * 3
        assert [it["game"]["racers"][0]["board"] for it in seen if it.get("game")] == [None]

        await tab.ask("join", "snapshot", room=room)
        assert await tab.refusal("rematch") == "out_of_place"
        await eventually(lambda: room not in node.rooms.running)
        for socket in tab, spectator:
            assert await socket.refusal("race_ghost", replay=room, game=0, seat=0) == "not_now"
            assert (await socket.ask("join", "snapshot", room=room))["room"]["closed"]
    # Fair play keeps a copy of a held run, as evidence.
    suspect = await connect(url)
    held = (await try_daily(url, suspect, 3, game)).id
    record = await node.runtime.store.get(final_record_key(log_of(held)))
    await node.fair_play.hold(read_match_record(record), 0)
    values = {
        "id": [room, held, ada.player.id, suspect.player.id],
        "game": [game],
        "date": [day, calendar.date(1)],
        "key": [key],
        "sheet": ["standings"],
        "path": [f"room/{room}", f"replay/{room}", f"daily/{game}"],
    }
    readers = [{"Authorization": f"Bearer {it.token}"} for it in (ada, suspect)] + [STRANGER, {}]
    calendar.now = (await daily(url, game))["ends_at"] - 0.001
    before = [await everything_public(node, url, values, it) for it in readers]
    calendar.now += 0.001
    after = await everything_public(node, url, values)

    seed = (await daily(url, f"{game}/{day}"))["seed"]
    told = repr([before, tab.frames, spectator.frames])
    assert seed not in told
    assert rows[0] not in repr([before, spectator.frames])
    assert held in repr(before[1]["/api/standing"])
    assert before[0][f"/api/players/{ada.player.id}/matches"][1].count(b'"daily"') == 1
    [best] = json.loads(before[0]["/api/solo"][1])["games"][game]["bests"].values()
    assert best["ghost"] is None
    assert room not in repr([it[f"/api/recordings/{game}"] for it in before])
    assert not MOVES.search(repr(before))
    for replay, part in product((room, held), ("", "/playback", "/analysis")):
        path = f"/api/replays/{replay}{part}"
        assert ([it[path][0] for it in before], after[path][0]) == ([403] * 4, 200)
        assert MOVES.search(repr(after[path]))
    assert seed in repr(after[f"/api/replays/{room}"])
    await ada.race_ghost(room, seat=0)
