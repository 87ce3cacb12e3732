from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support.plain_link import PlainLink
from tests.support.strategies import link_rules, seeds
from tilerace_engine import IllegalMove, Link, points, preset
from tilerace_engine.diff import Group, Layout, View
from tilerace_engine.link.gravity import GRAVITIES
from tilerace_engine.link.maps import MAPS
from tilerace_engine.link.powers import PowerBoard


def drawn(rows, powers=None, gravity="none"):
    """A tile's id is the number of its cell."""
    return PowerBoard(rows.split(), "seed", False, gravity, powers or {})


def kinds(steps):
    return [step.kind for step in steps]


def test_a_bomb_takes_the_nearest_tile_and_its_nearest_twin_with_no_path():
    board = drawn("1123 4453 2552 2566", {1: "bomb"})
    [step] = board.play((0, 0), (0, 1))
    assert step.groups == [Group([(0, 0), (0, 1)], 1), Group([(0, 2), (2, 0)], 1, "bomb", (0, 1))]
    assert board.rows() == ["...3", "4453", ".552", "2566"]


def test_what_a_bomb_takes_fires_too():
    steps = drawn("1122334455", {1: "bomb", 3: "bomb", 5: "frost"}).play((0, 0), (0, 1))
    assert [group.power for group in steps[0].groups] == [None, "bomb", "bomb", "frost"]
    assert points(steps) == 3


def test_a_bomb_in_the_last_pair_scores_nothing_more():
    assert points(drawn("11", {0: "bomb", 1: "bomb"}).play((0, 0), (0, 1))) == 1


def test_a_compass_shows_a_pair_for_each_of_the_next_three_moves():
    board, shown = drawn("1122334455", {0: "compass"}), []
    for column in range(0, 8, 2):
        board.play((0, column), (0, column + 1))
        shown.append(board.layout().shown)
    assert shown == [(2, 3), (4, 5), (6, 7), ()]


def frozen_but_for_the_shown_pair(rows):
    board = drawn(rows, {0: "compass"})
    board.play((0, 0), (0, 1))
    assert kinds(board.freeze(99)) == ["ice"]
    return board


def test_an_iced_tile_is_refused_and_nothing_changes():
    board = frozen_but_for_the_shown_pair("112233")
    before = board.layout()
    with pytest.raises(IllegalMove) as refused:
        board.play((0, 4), (0, 5))
    assert (refused.value.reason, board.layout()) == ("iced", before)


def test_ice_thaws_beside_a_tile_that_goes_but_not_at_its_corner():
    board = frozen_but_for_the_shown_pair("11223 45663 45...")
    assert board.play((0, 2), (0, 3))[0].thawed == (4, 7, 8)


def test_the_first_pair_thaws_when_only_ice_is_in_the_way():
    board = drawn("1122")
    steps = board.freeze(4)
    assert (kinds(steps), steps[1].thawed) == (["ice", "thaw"], (0, 1))
    assert board.iced_cells() == [(0, 2), (0, 3)]


@pytest.mark.parametrize("name", ["powers", "battle"])
def test_powers_leave_the_deal_as_it_is_and_the_seed_places_them(name):
    rules = preset("link", name)
    assert rules.deal("seed") == replace(rules, powers=False, battle=False).deal("seed")
    powers = [rules.board(seed).layout().powers for seed in ("seed", "seed", "other")]
    assert powers[0] == powers[1] != powers[2]
    only_in_battle = {"frost", "shield"} if rules.battle else set()
    assert {power for _, power in powers[0]} == {"bomb", "compass"} | only_in_battle


@pytest.mark.parametrize(
    ("powers", "streak", "strike"),
    [
        ({}, 4, (0, 0)),
        ({}, 5, (5, 0)),
        ({}, 6, (0, 0)),
        ({0: "frost"}, 10, (10, 0)),
        ({0: "bomb", 2: "frost", 3: "shield"}, 1, (5, 1)),
    ],
)
def test_frost_and_each_fifth_move_of_a_streak_make_ice(powers, streak, strike):
    steps = drawn("112233", powers).play((0, 0), (0, 1))
    assert preset("link", "battle").strike(steps, streak) == strike


def plain_layout(game):
    tiles = [game.tiles[cell] for cell in sorted(game.tiles)]
    powers = tuple((tile.number, tile.power) for tile in tiles if tile.power)
    iced = tuple(tile.number for tile in tiles if tile.iced)
    return Layout(game.rows(), [tile.number for tile in tiles], powers, iced, game.shown)


def compare_with_the_plain_rules(rules, seed, random):
    """Clear a board by random moves under random ice. Counts the steps and powers that came up."""
    board, game, seen = rules.board(seed), PlainLink(rules, seed), Counter()
    view, score = View(board.layout()), 0
    while game.tiles:
        moves = game.moves()
        assert sorted(board.moves()) == moves
        move = random.sample(random.choice(moves), 2)
        steps = board.play(*move)
        fired = [(group.power, group.at) for group in steps[0].groups[1:]]
        assert (points(steps), fired) == game.play(*move)
        if rules.battle and (ice := random.choice([0, 0, 2, 6, 50])):
            steps += board.freeze(ice)
            game.freeze(ice)
        for step in steps:
            view.apply(step)
        assert view.layout() == board.layout() == plain_layout(game)
        assert board.iced_cells() == sorted(cell for cell, it in game.tiles.items() if it.iced)
        score += points(steps)
        seen.update(kinds(steps) + [power for power, _ in fired])
    assert score == rules.goal(rules.deal(seed)).score
    return seen


@given(link_rules, st.booleans(), seeds, st.randoms(use_true_random=True))
def test_any_board_agrees_with_the_plain_rules_until_it_is_clear(rules, battle, seed, random):
    compare_with_the_plain_rules(replace(rules, powers=True, battle=battle), seed, random)


def test_each_gravity_agrees_with_the_plain_rules_through_every_kind_of_step():
    seen = Counter()
    for gravity in GRAVITIES:
        rules = Link(rows=5, columns=8, patterns=20, gravity=gravity, powers=True, battle=True)
        seen += compare_with_the_plain_rules(rules, gravity, Random(gravity))
    assert set(seen) == {"link", "shuffle", "ice", "thaw", "bomb", "compass", "frost", "shield"}


@pytest.mark.slow
def test_every_map_can_be_cleared_under_every_gravity_with_ice_after_each_move():
    for shape, gravity in product(MAPS, GRAVITIES):
        rules = Link(map=shape, patterns=30, gravity=gravity, powers=True, battle=True)
        board, random = rules.board(shape), Random(gravity)
        while board.layout().ids:
            board.play(*next(board.moves()))
            board.freeze(random.randrange(8))


def test_the_solution_allows_for_bombs():
    rules = replace(preset("link", "powers"), gravity="down")
    board = rules.board("seed")
    assert sum(points(board.play(*move)) for move in rules.solution("seed")) == 40
