"""The rules that the browser predicts with, against the engine's own answers."""

import json
import subprocess
from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from benchmarks.support.rig import ROOT
from tests.support.power_boards import crowded
from tilerace_engine import IllegalMove, Link, Match3, preset
from tilerace_engine.diff import Layout
from tilerace_engine.link.gravity import GRAVITIES
from tilerace_engine.link.grid import LinkGrid
from tilerace_engine.match3.power_grid import PowerGrid
from tilerace_engine.match3.refills import no_refills

LINKS = [
    Link(rows=rows, columns=columns, patterns=4, gravity=gravity, around=around)
    for gravity in GRAVITIES
    for around, rows, columns in ((False, 6, 7), (True, 7, 6))
]
LINK_BATTLES = [replace(rules, powers=True, battle=True) for rules in LINKS]
MATCH3S = [Match3(), Match3(rows=5, columns=5, colours=6), Match3(rows=12, columns=9, colours=4)]
POWERS = [preset("match3", "battle"), Match3(rows=6, columns=7, colours=4, powers=True)]


@pytest.fixture(scope="module")
def ask_client(tmp_path_factory):
    script = tmp_path_factory.mktemp("client") / "predictions.cjs"
    esbuild = ROOT / "client_web/node_modules/.bin/esbuild"
    source = ROOT / "tests/browser/predictions.ts"
    subprocess.run(
        [esbuild, source, "--bundle", "--platform=node", f"--outfile={script}"], check=True
    )

    def ask(cases):
        asked = msgspec.json.encode(cases)
        return json.loads(subprocess.check_output(["node", script], input=asked))

    return ask


def positions(rules, random, turns):
    """The board before each move of a random game."""
    board = rules.board(str(random.random()))
    for _ in range(turns):
        if not (moves := list(board.moves())):
            return
        yield board
        board.play(*random.choice(moves))


def comparable(step):
    groups = [(sorted(group["cells"]), group["points"]) for group in step.get("groups", [])]
    return step["kind"], sorted(groups), step.get("path"), sorted(step.get("moved", []))


def engine_verdict(rules, layout, move):
    """What a player can know of a move at once. In match-3 that ends before the first fall."""
    try:
        if isinstance(rules, Link):
            steps = [LinkGrid(layout.rows, rules.around, rules.gravity).link(*move)]
        else:
            steps = rules.board("any", layout.rows).play(*move)[:2]
            steps[1].moved = []
    except IllegalMove as refusal:
        return refusal.reason
    return [comparable(step) for step in json.loads(msgspec.json.encode(steps))]


def test_the_client_judges_moves_as_the_engine_does(ask_client):
    random, cases = Random(1), []
    for rules in LINKS + MATCH3S * 4:
        for board in positions(rules, random, 20):
            layout = Layout.dealt(board.rows())
            cells = layout.cells()
            moves = [*board.moves()][:12] + [random.sample(cells, 2) for _ in range(8)]
            moves += [(a, b) for a in cells[::9] if (b := (a[0], a[1] + 1)) in cells]
            moves = [random.sample(move, 2) for move in moves]
            cases.append({"rules": rules, "layout": layout, "moves": moves})
    seen = Counter()
    for case, verdicts in zip(cases, ask_client(cases), strict=True):
        for move, verdict in zip(case["moves"], verdicts, strict=True):
            refused = isinstance(verdict, str)
            predicted = verdict if refused else [comparable(step) for step in verdict]
            assert predicted == engine_verdict(case["rules"], case["layout"], move), (case, move)
            seen[verdict if refused else len(verdict[0].get("path", []))] += 1
    assert set(seen) == {"not_alike", "no_path", "not_adjacent", "no_run", 0, 2, 3, 4}


def first_clearing(layout, move):
    try:
        swap, clearing, *_ = PowerGrid(layout, no_refills).play(*move)
    except IllegalMove as refusal:
        return refusal.reason
    clearing.moved = []
    return json.loads(msgspec.json.encode([swap, clearing]))


def test_the_client_fires_and_makes_match3_powers_as_the_engine_does(ask_client):
    random, cases, seen = Random(2), [], set()
    for rules in POWERS * 60:
        layout = crowded(rules, random)
        moves = [*PowerGrid(layout, no_refills).moves(), random.sample(layout.cells(), 2)]
        moves += [(a, (a[0] - 1, a[1])) for a in layout.cells()[rules.columns :: 7]]
        moves = [random.sample(move, 2) for move in moves]
        cases.append({"rules": rules, "layout": layout, "moves": moves})
    for case, verdicts in zip(cases, ask_client(cases), strict=True):
        for move, verdict in zip(case["moves"], verdicts, strict=True):
            if isinstance(verdict, str):
                seen.add(verdict)
            else:
                verdict[1] = {field: value for field, value in verdict[1].items() if value}
                seen.update(group.get("power") for group in verdict[1]["groups"])
                seen.update(f"made {made[-1]}" for made in verdict[1].get("made", []))
            assert verdict == first_clearing(case["layout"], move), (case["layout"], move)
    powers = {"row", "column", "bomb", "prism"}
    assert seen == {
        *(None, "iced", "no_run", "not_adjacent", "cross", "wide_cross", "big_bomb", "board"),
        *powers,
        *(f"made {power}" for power in powers),
    }


def test_the_client_fires_link_powers_and_thaws_as_the_engine_does(ask_client):
    random, cases, expected = Random(3), [], []
    for rules in LINK_BATTLES * 3:
        board = rules.board(str(random.random()))
        while moves := list(board.moves()):
            layout = board.layout()
            is_legal = random.random() < 0.8
            move = random.sample(random.choice(moves) if is_legal else layout.cells(), 2)
            cases.append({"rules": rules, "layout": layout, "moves": [move]})
            try:
                expected.append(json.loads(msgspec.json.encode(board.play(*move)[0])))
                board.freeze(random.randrange(4))
            except IllegalMove as refusal:
                expected.append(refusal.reason)
    seen = set()
    for case, [verdict], step in zip(cases, ask_client(cases), expected, strict=True):
        if isinstance(step, str):
            assert verdict == step, case
            seen.add(step)
        else:
            assert [it | {"moved": sorted(it["moved"])} for it in verdict] == [{"moved": []} | step]
            seen.update(step, [group.get("power") for group in step["groups"]])
    assert seen >= {"iced", "no_path", "moved", "thawed", "bomb", "compass", "frost", "shield"}


def random_game(rules, random):
    """Legal moves with a wild one now and then, and the engine's answer to each."""
    board = rules.board(str(random.random()))
    game = {"rules": rules, "layout": board.layout(), "turns": []}
    while len(game["turns"]) < 40 and (moves := list(board.moves())):
        layout = board.layout()
        ids = dict(zip(layout.cells(), layout.ids, strict=True))
        move = random.choice(moves) if random.random() < 0.7 else random.sample(list(ids), 2)
        try:
            steps = board.play(*move)
            if rules.battle:
                steps += board.freeze(random.randrange(3))
        except IllegalMove:
            steps = []
        game["turns"].append({"tiles": [ids[cell] for cell in move], "steps": steps})
        # Nobody can pick from a shuffle that they have not seen.
        if isinstance(rules, Link) and any(step.kind == "shuffle" for step in steps):
            break
    return game, board.layout()


@pytest.mark.parametrize("lag", [0, 1, 5])
def test_late_answers_lose_no_legal_move_and_end_on_the_engines_board(ask_client, lag):
    random = Random(lag)
    games = [random_game(rules, random) for rules in LINKS + LINK_BATTLES + (MATCH3S + POWERS) * 3]
    results = ask_client([game | {"lag": lag} for game, _ in games])
    for (game, end), result in zip(games, results, strict=True):
        turns = zip(game["turns"], result["sent"], strict=True)
        assert all(sent for turn, sent in turns if turn["steps"])
        placed = [[tile, *cell] for tile, cell in zip(end.ids, end.cells(), strict=True)]
        assert sorted(result["tiles"]) == sorted(placed)
