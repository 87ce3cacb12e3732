"""What fixed seeds give with match-3's powers and ice. A change here needs a new rules version.

The answers come from match3_v3.mjs, which follows the docs and shares no code with the engine.
To add a case, append a line without its answer and run that script on the file.
"""

import json
import subprocess
from pathlib import Path

import pytest

from tilerace_engine import Match3, points
from tilerace_engine.diff import cut

HERE = Path(__file__).parent
PINNED = (HERE / "pinned_match3_v3.jsonl").read_bytes()
CASES = [json.loads(line) for line in PINNED.splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["seed"])
def test_a_seed_keeps_its_powers_ice_and_reshuffles(case):
    rules = Match3(**case["rules"], powers=True, battle=bool(case["ice"]))
    board, steps = rules.board(case["seed"]), []
    for turn in range(case["turns"]):
        moves = list(board.moves())
        steps += board.play(*moves[turn % len(moves)]) + board.freeze(case["ice"])
    layout = board.layout()

    def written(symbols):
        return " ".join(cut("".join(symbols.get(t, ".")[0] for t in layout.ids), rules.columns))

    assert {
        "end": " ".join(layout.rows),
        "powers": written(dict(layout.powers)),
        "iced": written(dict.fromkeys(layout.iced, "#")),
        "score": points(steps),
        "reshuffles": sum(step.kind == "shuffle" for step in steps),
        "deals": sum(step.kind == "shuffle" and not step.moved for step in steps),
    } == {name: value for name, value in case["answer"].items() if name != "combinations"}


def test_the_cases_reach_the_rare_branches():
    answers = [case["answer"] for case in CASES]
    assert sum(answer["combinations"] for answer in answers) >= 20
    assert any(answer["reshuffles"] > answer["deals"] > 0 for answer in answers)


@pytest.mark.slow
def test_the_docs_are_enough_to_get_the_same_answers_in_javascript():
    printed = subprocess.check_output(["node", HERE / "match3_v3.mjs"], input=PINNED)
    assert [json.loads(line) for line in printed.splitlines()] == CASES
