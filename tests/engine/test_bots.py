from random import Random
from statistics import mean, stdev

import pytest
from hypothesis import given

from benchmarks.bot_ladder import win_rate
from tests.support.strategies import any_rules, seeds
from tilerace_engine import BadInput, Bot, Link, Match3, preset


@pytest.mark.parametrize("level", [2, 3, 4, 5])
@pytest.mark.parametrize(
    "rules", [preset("link", "quick"), Match3(seconds=15)], ids=["link", "match3"]
)
@pytest.mark.slow
def test_each_level_beats_the_one_below(rules, level):
    assert win_rate(rules, level, level - 1, games=200) >= 0.65


@pytest.mark.slow
def test_the_best_beats_the_worst_where_pace_does_not_count():
    assert win_rate(preset("match3", "moves"), 5, 1, games=200) >= 0.9


@given(any_rules, seeds)
def test_the_best_makes_no_mistake(rules, seed):
    board = rules.board(seed)
    a, b = Bot(rules, 5, Random(seed)).turn(board.rows()).move
    assert tuple(sorted((a, b))) in board.moves()


def test_timing_is_uneven():
    rows, bot = Link().deal("timing"), Bot(Link(), 3, Random(1))
    times = [bot.turn(rows).think_ms for _ in range(200)]
    assert 0.25 < stdev(times) / mean(times) < 0.7


def test_there_are_five_levels():
    with pytest.raises(BadInput, match="from 1 to 5"):
        Bot(Link(), 6)
