"""Each benchmark still runs. No figure is asserted but counts and sizes."""

import re
import subprocess
import sys
from contextlib import ExitStack

import pytest

from benchmarks import endurance, history
from benchmarks.peers import capacity
from benchmarks.peers.contenders import CONTENDERS
from benchmarks.peers.results import Comparison, Results
from benchmarks.peers.trial import Case, Trial
from benchmarks.support import growth
from benchmarks.support.rig import ROOT, clean_environment
from benchmarks.support.slowdown import slowdown_rows
from tilerace.load.tally import Report
from tilerace_engine.race.race import Race

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they pin cores and read /proc")

BRIEF = "--rooms 3 --spectators 4 --rounds 1 --steps 1 --seconds 3 --settle 0 --games link"


def outputs_of(*commands):
    """Side by side, because they spend most of their time waiting for countdowns."""
    with ExitStack() as stack:
        runs = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-m", *command.split()],
                    cwd=ROOT,
                    # After a pause a spectator gets a snapshot in place of some moves.
                    env=clean_environment(RIG_NODE_MODULE="tests.support.patient_node"),
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for command in commands
        ]
        outputs = [run.communicate()[0] for run in runs]
    assert [run.returncode for run in runs] == [0] * len(runs)
    return outputs


def cases_in(output):
    """The rows of the tables of figures, by their case."""
    cases = {}
    for table in re.findall(r"^\| case \|.*?(?=\n\n|\n?\Z)", output, re.M | re.S):
        names, _, *rows = (line[2:-2].split(" | ") for line in table.splitlines())
        for row in rows:
            cases.setdefault(row[0], {}).update(zip(names, row, strict=True))
    return cases


def test_every_part_runs_every_contender_and_the_crowd_sees_every_move():
    parts = [
        "moves --contenders tilerace colyseus",
        "moves --contenders colyseus-redis websockets",
        "spectators engine",
        "variants --contenders tilerace-relayed tilerace-fsync",
        "variants capacity --contenders tilerace-embedded",
        "scale overload --arrival 0.1",
    ]
    crowd, *outputs = outputs_of(
        "benchmarks.crowd --spectators 6 --stalling 2 --seconds 1 --delays 1",
        *(f"benchmarks.peers {part} {BRIEF}" for part in parts),
    )
    assert "4 of 4 stayed, 4 got every move" in crowd
    assert "Of 2 who stopped reading, 0 were dropped" in crowd
    cases = cases_in(output := "\n\n".join(outputs))
    assert {case.partition(",")[0] for case in cases} == set(CONTENDERS)
    for figures in cases.values():
        assert figures["errors"] == "0"
        assert float(figures.get("moves/s") or figures["updates/s"]) > 0
    for peer in ("colyseus", "websockets"):
        # Two updates of about 120 bytes, less those on their way at the window's edges.
        assert 180 < float(cases[f"{peer}, link, 3 rooms"]["bytes out/move"]) < 320
    assert cases["tilerace-guarded, link, 3 rooms"]["rooms held"] == "3"
    assert "plain match-3" in output
    assert "one core held" in output


def test_a_checkout_is_compared_with_another_and_three_nodes_are_measured():
    scaling = "benchmarks.scaling --rooms 2 --rounds 1 --seconds 3 --settle 0 --setups"
    output, *scaled = outputs_of(
        "benchmarks.compare . --games link --rooms 3 --rounds 1 --seconds 3",
        f"{scaling} shards",
        f"{scaling} workers",
    )
    for [figures] in (cases_in(it).values() for it in scaled):
        assert figures["errors"] == "0"
        assert float(figures["moves/s"]) > 0
    cases = cases_in(output)
    assert list(cases) == ["this checkout, link, 3 rooms", "the other, link, 3 rooms"]
    assert [figures["errors"] for figures in cases.values()] == ["0", "0"]
    assert "| idle MB | this checkout, link, 3 rooms | the other |" in output


def test_a_large_room_is_compared_with_rooms_of_two():
    [output] = outputs_of("benchmarks.mass --players 20 --seconds 1 --rounds 1")
    cases = cases_in(output)
    assert list(cases) == ["a room of 20", "a room of 2", "10 rooms of two"]
    assert all(it["errors"] == "0" and int(it["moves"]) > 0 for it in cases.values())
    assert 1 < float(cases["a room of 20"]["KB to the start"]) < 15


def test_no_endurance_match_is_drawn_though_all_its_moves_come_at_once():
    for script in map(endurance.script_for, range(200)):
        race = Race(script.settings, script.seed)
        for seat in 1, 0:
            for move in script.moves[seat]:
                race.play_tiles(seat, *move.tiles, ms=4)
        assert race.ends_at < 100
        assert sorted(race.record().places) == [1, 2]


def test_a_route_is_timed_on_both_stores(capsys, monkeypatch):
    monkeypatch.setattr(growth, "_ROUNDS", 3)
    growth.compare("A history", "matches", history.fill, 200)
    assert len(re.findall(r"^\| (?:Redis|SQLite) \|", capsys.readouterr().out, re.M)) == 6


def test_a_slowdown_is_the_median_of_the_rounds_ratios():
    def report(ms):
        return {"p50_ms": 1, "p99_ms": ms}

    rounds = [(report(idle), report(busy)) for idle, busy in [(2, 3), (4, 4), (3, 12)]]
    assert list(slowdown_rows(rounds))[1] == ["p99", "3", "4", "1.50 (1.00-4.00)"]


def trial(case, p99_ms, errors=0):
    blank = dict.fromkeys(Report.__struct_fields__, 0)
    figures = {"seconds": 1, "moves_a_second": 6 * case.rooms, "p99_ms": p99_ms, "errors": errors}
    return Trial(case, Report(**blank | figures | {"causes": {}}), 0, None, 0, 0)


@pytest.mark.parametrize(
    ("p99s", "errors", "expected"),
    [
        ((4, 5, 30), 0, ["5 / 10", "0.50 (0.40-3.00)", "at most 1", "met"]),
        ((4, 11, 30), 0, ["11 / 10", "1.10 (0.40-3.00)", "at most 1", "**missed**"]),
        ((5, 5, 5), 1, ["5 / 10", "0.50 (0.50-0.50)", "at most 1", "**missed**: it had errors"]),
    ],
)
def test_a_target_is_judged_by_the_medians(p99s, errors, expected):
    ours, theirs = Case("tilerace", "link", 5), Case("colyseus", "link", 5)
    results = Results([trial(ours, p99, errors) for p99 in p99s] + [trial(theirs, 10)] * 3)
    [row] = results.compare([Comparison("p99 ms", ours, theirs, 1)])
    assert row[3:] == expected


@pytest.mark.parametrize("first", [100, 5000])
def test_the_search_closes_in_on_the_capacity_from_either_side(first, capsys):
    start = Case("tilerace", "link", first)
    capacity.search(start, 30, lambda case: trial(case, 49 if case.rooms <= 777 else 50))
    assert "held 777 matches under 50 ms; it did not hold 778" in capsys.readouterr().out
