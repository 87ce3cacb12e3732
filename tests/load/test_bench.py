import asyncio
import json
import time
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from websockets.frames import Frame, Opcode

from tests.support.matches import eventually
from tests.support.patience import PATIENT_NODE
from tests.support.processes import complaint, free_port, get, tilerace
from tilerace.gateway.limits import Limits
from tilerace.load.client import MatchFailed
from tilerace.load.match_driver import TileraceDriver
from tilerace.load.plan import Plan
from tilerace.load.run import Load
from tilerace.load.scripts import write_script
from tilerace.load.tally import Durations, Tally, limit_behind
from tilerace.load.websocket import MinimalWebSocket
from tilerace.rooms.config import RoomConfig
from tilerace_engine import Link, Match3
from tilerace_engine.games import PRESETS
from tilerace_engine.race.race import Race


def load_on(url, plan, driver=TileraceDriver):
    return Load(plan, plan.scripts(), partial(driver, f"ws{url.removeprefix('http')}/ws"))


def test_a_full_server_is_measured_and_its_limit_is_named(start_server, redis):
    server = start_server("--redis", redis.url, "--limit", "rooms=3", command=PATIENT_NODE)
    done = tilerace("bench", server.url, "--rooms", 5, "--spectators", 5, "--seconds", 3, "--json")
    report = json.loads(done.stdout)
    assert done.returncode == 0
    assert 0 < report["p50_ms"] <= report["p99_ms"]
    assert report["moves"] > 0 < report["spectator_events"]
    assert report["causes"] == {"this server has as many rooms as it can take": report["errors"]}
    assert "--limit rooms=N" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--preset", "sprint"), "nothing listens"),
        (("--seconds", "nan"), "--seconds"),
        (("--game", "go"), "no game"),
        (("--preset", "battle"), "ice lands depends on their timing"),
    ],
)
def test_a_bench_that_cannot_run_says_why(arguments, words):
    url = f"http://127.0.0.1:{free_port()}"
    assert words in complaint(tilerace("bench", url, "--rooms", 2, *arguments))


@pytest.mark.parametrize(
    ("rules", "pace", "moves"),
    [(Link(rows=4, columns=4), 6, [8, 6]), (Match3(seconds=4), 0.5, [1, 1])],
)
async def test_a_room_plays_whole_legal_matches_one_after_another(url, rules, pace, moves):
    rooms = []

    class RecordingDriver(TileraceDriver):
        async def finish(self, early):
            await super().finish(early)
            rooms.append(self.room)

    plan = Plan(rules, rooms=1, spectators=2, pace=pace, cuts_first_matches=False)
    async with load_on(url, plan, RecordingDriver) as load:
        load._end_signals[0].set()
        await eventually(lambda: len(rooms) == 2)
    for room in set(rooms):
        [game] = json.loads((await asyncio.to_thread(get, f"{url}/api/replays/{room}"))[1])["games"]
        assert [sum(move["seat"] == seat for move in game["moves"]) for seat in (0, 1)] == moves
        assert not game["resignations"]
    assert (len(set(rooms)), load.tally.moves, load.tally.errors) == (2, 2 * sum(moves), {})


@pytest.mark.parametrize(("rules", "moves"), [(Link(), [100, 98]), (Match3(), [179, 179])])
def test_the_scripts_are_legal_and_fit_their_games(rules, moves):
    for script in Plan(rules, rooms=3).scripts():
        race = Race(script.settings, script.seed)
        turns = [(move.n, seat, move.tiles) for seat in (0, 1) for move in script.moves[seat]]
        for n, seat, tiles in sorted(turns):
            race.play_tiles(seat, *tiles, ms=(n + 1) * 333)
        assert [racer.moves for racer in race.racers] == moves
        assert race.ends_at == pytest.approx(script.seconds * 1000, abs=50)


@pytest.mark.parametrize(
    "rules", [it for presets in PRESETS.values() for it in presets.values() if not it.battle]
)
def test_each_presets_script_is_legal_and_ends_with_its_game(rules):
    [script] = Plan(rules, rooms=1).scripts()
    race = Race(script.settings, script.seed)
    turns = [(move.n, seat, move.tiles) for seat in (0, 1) for move in script.moves[seat]]
    for n, seat, tiles in sorted(turns):
        race.play_tiles(seat, *tiles, ms=(n + 1) * 333)
    assert race.ends_at == pytest.approx(script.seconds * 1000, abs=200)


def test_the_loser_of_a_race_of_one_or_two_moves_makes_none():
    rules = Match3(mode="sprint", target=100)
    scripts = [write_script(rules, str(seed), pace=3) for seed in range(200)]
    counts = {tuple(map(len, it.moves)) for it in scripts}
    assert {it for it in counts if it[0] <= 2} == {(1, 0), (2, 0)}


def test_a_battles_script_is_legal_while_the_seats_keep_their_turns():
    random, frozen = Random(0), 0
    for script in Plan(PRESETS["match3"]["battle"], rooms=4).scripts():
        race = Race(script.settings, script.seed, credits=[3, 1])
        turns = [(move.n, seat, move.tiles) for seat in (0, 1) for move in script.moves[seat]]
        for n, seat, tiles in sorted(turns):
            ms = 5000 + (2 * n + seat) * 1000 // 6 + random.randrange(150)
            frozen += any(step.iced for step in race.play_tiles(seat, *tiles, ms))
        assert race.still_racing == 2
    assert frozen > 10


async def test_a_stalled_generator_skips_no_move_counts_the_wait_and_reports_itself(url):
    async with load_on(url, Plan(Link(), rooms=1)) as load:
        await load.warm_up(settle_s=0)
        asyncio.get_running_loop().call_soon(time.sleep, 1)
        await load.measure(1.1)
        report = await load.report()
        await load.end_matches()
    assert len(load.tally.latencies) >= 6
    assert report.max_ms > 600
    assert (report.is_own_bottleneck, report.errors, load.tally.matches) == (True, 0, 1)


async def test_moves_go_on_and_are_errors_when_the_server_dies(start_server, redis):
    server = start_server("--redis", redis.url)
    async with load_on(server.url, Plan(Link(), rooms=1)) as load:
        await load.warm_up(settle_s=0)
        server.kill()
        await load.measure(1)
    assert load.tally.errors["a move was not answered"] >= 5
    assert load.tally.errors["the server closed a connection"] == 2


@pytest.mark.parametrize(
    "name",
    ["connections", "connections-per-address", "guests-per-address", "rooms-per-address", "cpu"],
)
async def test_a_refusal_is_traced_to_its_limit(start_node, name):
    if name == "cpu":
        _, url = await start_node(rooms=RoomConfig(cpu=-1))
    else:
        _, url = await start_node(limits=Limits(**{name.replace("-", "_"): 0}))
    with pytest.raises(MatchFailed) as refusal:
        async with load_on(url, Plan(Link(rows=2, columns=4), rooms=1)) as load:
            await load.warm_up()
    assert limit_behind(str(refusal.value)) == name


async def test_a_refused_room_gets_in_later_on_the_same_sockets(start_node):
    policy = RoomConfig(rooms=1, cpu=100, countdown_ms=120)
    node, url = await start_node(rooms=policy)
    plan = Plan(Link(), rooms=2, cuts_first_matches=False)
    async with load_on(url, plan) as load:
        _, second = load._drivers
        load._end_signals[0].set()
        await eventually(lambda: load.tally.moves)
        load._end_signals[1].set()
        await eventually(lambda: load.tally.errors)
        websocket = second.players[0].websocket
        node.rooms._config = replace(policy, rooms=2)
        await eventually(lambda: second.has_room)
        assert second.players[0].websocket is websocket


@pytest.mark.parametrize("piece", [1, 3, 100, 1 << 20])
async def test_frames_are_read_however_they_are_cut(piece):
    payloads = [b"", b"a" * 125, b"b" * 126, b"c" * 70_000, b"d"]
    frames = [Frame(Opcode.BINARY, payload).serialize(mask=False) for payload in payloads]
    stream = b"HTTP/1.1 101 Switching Protocols\r\n\r\n" + b"".join(frames)

    class Payloads(list):
        receive = list.append

    websocket = MinimalWebSocket(received := Payloads(), Tally())
    for start in range(0, len(stream), piece):
        websocket.data_received(stream[start : start + piece])
    assert received == payloads


def test_percentiles_are_by_nearest_rank():
    durations = Durations()
    assert durations.percentile_ms(50) is None
    for ms in range(200, 0, -1):
        durations.add((ms - 0.01) / 1000)
    assert [durations.percentile_ms(percent) for percent in (0, 50, 99, 100)] == [1, 100, 198, 200]
