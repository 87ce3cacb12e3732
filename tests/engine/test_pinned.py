"""What fixed seeds give under rules version 1. A change that fails here needs a new version.

The answers come from rules_v1.mjs, which follows the docs and shares no code with the engine.
To add a case, append a line without its answer and run that script on the file.
"""

import json
import subprocess
from hashlib import sha256
from pathlib import Path

import pytest
from msgspec.structs import replace

from tilerace_engine import Settings
from tilerace_engine.games import PRESETS
from tilerace_engine.race.settings import commitment

HERE = Path(__file__).parent
PINNED = (HERE / "pinned_v1.jsonl").read_bytes()
CASES = [json.loads(line) for line in PINNED.splitlines()]


def cases(ask):
    asked = {f"line {n}": case for n, case in enumerate(CASES, 1) if case["ask"] == ask}
    return pytest.mark.parametrize("case", asked.values(), ids=list(asked))


def rules_of(case):
    presets = {**PRESETS["link"], **PRESETS["match3"]}
    return replace(presets[case["preset"]], **case.get("changes", {}))


def written(board):
    return " ".join(board.rows())


def played(case, choose):
    board = rules_of(case).board(case["seed"])
    dealt = written(board)
    steps = [step for _ in range(case["turns"]) for step in board.play(*choose(board.moves()))]
    reshuffles = sum(step.kind == "shuffle" for step in steps)
    return {"board": dealt, "end": written(board), "reshuffles": reshuffles}


@cases("commitment")
def test_a_seed_and_its_settings_keep_their_commitment(case):
    assert commitment(case["seed"], Settings(rules_of(case)), 1) == case["answer"]


@cases("match3")
def test_a_match3_seed_keeps_its_deal_and_refills(case):
    assert played(case, choose=min) == case["answer"]


@cases("reshuffle")
def test_a_match3_seed_keeps_its_reshuffles(case):
    board = rules_of(case).board(case["seed"])
    boards = [written(board)]
    for _ in range(2):
        board.reshuffle()
        boards.append(written(board))
    assert boards == case["answer"]


@cases("link")
def test_a_link_seed_keeps_its_deal_solution_and_reshuffles(case):
    numbers = [n for move in rules_of(case).solution(case["seed"]) for cell in move for n in cell]
    digest = sha256(" ".join(map(str, numbers)).encode()).hexdigest()[:16]
    pinned = {key: value for key, value in case["answer"].items() if key != "exchanges"}
    assert played(case, choose=max) | {"solution": digest} == pinned


def test_the_cases_reach_the_rare_branches():
    def answers(ask):
        return [case["answer"] for case in CASES if case["ask"] == ask]

    assert any(answer["exchanges"] for answer in answers("link"))
    for game in ("link", "match3"):
        assert any(answer["reshuffles"] > 1 for answer in answers(game))
    keeps_its_tiles = {sorted(dealt) == sorted(after) for dealt, after, _ in answers("reshuffle")}
    assert keeps_its_tiles == {True, False}


@pytest.mark.slow
def test_the_docs_are_enough_to_get_the_same_answers_in_javascript():
    printed = subprocess.check_output(["node", HERE / "rules_v1.mjs"], input=PINNED)
    assert [json.loads(line) for line in printed.splitlines()] == CASES
