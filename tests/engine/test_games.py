"""What the rest of the product assumes of every game that is registered."""

from random import Random
from typing import get_args

import msgspec
import pytest

from tilerace_engine import Bot, IllegalMove, Step, points
from tilerace_engine.diff import View
from tilerace_engine.game import Goal
from tilerace_engine.games import CHOICES, PRESETS, AnyRules

every_preset = pytest.mark.parametrize(
    "rules",
    [
        pytest.param(rules, id=f"{game}-{name}")
        for game, presets in PRESETS.items()
        for name, rules in presets.items()
    ],
)


def test_each_game_is_registered_whole():
    assert {kind.__struct_config__.tag for kind in get_args(AnyRules)} == {*PRESETS} == {*CHOICES}


@every_preset
def test_the_settings_tell_the_boards_size_and_whether_there_is_a_goal(rules):
    dealt = rules.deal("seed")
    assert [len(row) for row in dealt] == [rules.columns] * rules.rows
    assert (rules.goal([]) == Goal()) == (rules.goal(dealt) == Goal())


@every_preset
def test_a_viewer_and_a_replay_follow_a_bots_moves(rules):
    dealt = rules.deal("seed")
    board, replayed = rules.board("seed", dealt), rules.board("seed")
    view, bot = View(board.layout()), Bot(rules, level=5, random=Random(0))
    score, goal = 0, rules.goal(dealt).score
    for _ in range(20):
        move = bot.turn(view.layout()).move
        assert tuple(map(board.find, view.tiles(move))) == move
        steps = board.play(*move)
        assert replayed.play(*move) == steps
        for step in steps:
            view.apply(step)
        assert view.layout() == board.layout()
        score += points(steps)
        if goal is not None and score >= goal:
            break


def test_a_game_may_bring_its_own_steps_and_reasons():
    assert msgspec.convert({"kind": "flip"}, Step) == Step("flip")
    explained, bare = IllegalMove("no_leap", "no knight moves so"), IllegalMove("no_leap")
    assert (explained.reason, str(explained)) == ("no_leap", "no knight moves so")
    assert str(bare) == "no leap"
