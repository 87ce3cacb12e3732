from collections import Counter
from random import Random
from statistics import mean, stdev

import pytest
from hypothesis import given
from msgspec.structs import replace

from benchmarks.bot_ladder import win_rate
from tests.support.strategies import any_rules, seeds
from tilerace_engine import BadInput, Bot, Link, Match3, preset
from tilerace_engine.bots.bot import LEVELS
from tilerace_engine.diff import Layout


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


@pytest.mark.parametrize("game", ["link", "match3"])
def test_the_best_makes_no_mistake_among_ice(game):
    rules = preset(game, "battle")
    board, bot = rules.board("ice"), Bot(rules, 5, Random(0))
    for _ in range(15):
        board.freeze(4)
        legal = list(board.moves())
        move = bot.turn(board.layout(), waiting=4).move
        assert tuple(sorted(move)) in legal
        board.play(*move)


def choices(level, layout, waiting=0):
    """How often each legal move is chosen, by the column of its left tile."""
    bot = Bot(preset("link", "battle"), level, Random(level))
    return Counter(min(bot.turn(layout, waiting).move)[1] for _ in range(50))


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_fires_a_power_and_answers_an_attack_with_frost(level):
    row = Layout.dealt(["11223344"])
    layout = replace(row, powers=((2, "bomb"), (6, "frost")))
    assert choices(level, layout) == {2: 50}
    assert choices(level, layout, waiting=3) == {6: 50}


def test_a_compass_saves_a_bot_the_search():
    rules, layout = preset("link", "powers"), Layout.dealt(["11223344"])
    searched = Bot(rules, 5, Random(0))
    guided = [Bot(rules, 5, Random(n)).turn(replace(layout, shown=(4, 5))) for n in range(50)]
    assert {turn.move for turn in guided} == {((0, 4), (0, 5))}
    usual_ms = mean(searched.turn(layout).think_ms for _ in guided)
    assert mean(turn.think_ms for turn in guided) < 0.75 * usual_ms


def test_timing_is_uneven():
    rows, bot = Link().deal("timing"), Bot(Link(), 3, Random(1))
    times = [bot.turn(rows).think_ms for _ in range(200)]
    assert 0.25 < stdev(times) / mean(times) < 0.7


def test_there_are_five_levels():
    with pytest.raises(BadInput, match="from 1 to 5"):
        Bot(Link(), 6)
