from contextlib import suppress
from itertools import combinations, cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import plain
from tests.support.strategies import boards, match3_rules, seeds
from tilerace_engine import BadInput, IllegalMove, Match3, cascade
from tilerace_engine.match3.board import Match3Board
from tilerace_engine.match3.grid import Match3Grid
from tilerace_engine.match3.refills import no_refills
from tilerace_engine.match3.shapes import group_points


def rows(text):
    return text.split()


def test_the_core_example_scores_55_and_20():
    start = rows("33221114 43434113 31411412 23431244 42422214 33212311 52132145 34513233")
    result = cascade(start, refills=["", "", "5332", "2", "2413", "3344", "43221", "53"])
    assert [step.points for step in result.steps] == [55, 20]
    assert result.points == 75
    assert [step.board for step in result.steps] == [
        rows("33223324 43321333 31334142 23512444 42234214 33211311 52131145 34513233"),
        rows("33223413 43321425 31334324 23512142 42234214 33211311 52131145 34513233"),
    ]


def test_a_group_scores_by_its_size():
    sizes = range(3, 13)
    assert [group_points(size) for size in sizes] == [10, 15, 20, 30, 40, 70, 100, 150, 200, 250]


@pytest.mark.parametrize(
    ("board", "scores"),
    [
        ("111 111 232", [10, 10]),
        ("111 123 132", [20]),
        ("111 213 312", [20]),
        ("213 111 312", [20]),
        ("111 111 111", [100]),
        ("11123 23111", [10, 10]),
        ("211 123", []),
    ],
)
def test_runs_are_one_group_only_if_they_share_a_cell(board, scores):
    steps = cascade(rows(board)).steps
    assert [group.points for step in steps[:1] for group in step.groups] == scores


@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [
        ((0, 2), (1, 3), "not_adjacent"),
        ((0, 3), (1, 0), "not_adjacent"),
        ((0, 0), (0, 0), "same_tile"),
        ((0, 0), (0, 1), "no_run"),
        ((1, 0), (1, 1), "no_run"),
        ((0, 3), (0, 4), "off_board"),
        ((-1, 0), (0, 0), "off_board"),
    ],
)
def test_an_illegal_swap_changes_nothing(a, b, reason):
    grid = Match3Grid(rows("1123 3241"), no_refills)
    with pytest.raises(IllegalMove) as refused:
        grid.swap(a, b)
    assert refused.value.reason == reason
    assert grid.rows() == rows("1123 3241")


@given(boards("112.", side=5))
def test_a_swap_is_judged_as_the_plain_rule_does_even_among_runs(board):
    accepted = []
    for move in combinations(plain.cells(board), 2):
        with suppress(IllegalMove):
            Match3Grid(board, no_refills).swap(*move)
            accepted.append(move)
    assert accepted == plain.swaps(board)


def test_changing_a_step_does_not_change_the_next_game():
    cascade(rows("111 234")).steps[0].groups[0].cells.clear()
    assert cascade(rows("111 234")).steps[0].groups[0].cells == [(0, 0), (0, 1), (0, 2)]


def test_gaps_in_a_typed_board_close_even_without_a_run():
    result = cascade(rows("1.2 .11"))
    assert [(step.points, step.board) for step in result.steps] == [
        (0, rows("..2 111")),
        (10, rows("... ..2")),
    ]


def test_refills_that_run_out_name_their_column():
    with pytest.raises(BadInput, match="column 2 ran out"):
        cascade(rows("111 234"), refills=["2", "", "3"])


def test_a_board_of_one_colour_still_settles():
    assert not plain.groups(cascade(["1" * 8] * 8, seed="one").board)


@given(boards("123", side=10), st.text("1234", min_size=1, max_size=9))
def test_cascades_agree_with_the_plain_rule(board, pattern):
    def source():
        queues = [iter(pattern[column:] + pattern * 2) for column in range(10)]
        return lambda column: next(queues[column], None)

    refill = source()
    grid = Match3Grid(board, lambda column, n: "".join(refill(column) or "" for _ in range(n)))
    steps = [
        ([group.cells for group in step.groups], sum(g.points for g in step.groups), grid.rows())
        for step in grid.settle()
    ]
    assert steps == plain.cascade(board, source())
    assert list(grid.moves()) == plain.swaps(grid.rows())


@given(boards("1234Z."))
def test_legal_swaps_agree_with_the_plain_rule(board):
    assert list(Match3Grid(board, no_refills).moves()) == plain.swaps(board)


@given(match3_rules, seeds)
def test_a_deal_has_no_run_and_a_move(rules, seed):
    board = rules.deal(seed)
    assert (len(board), len(board[0])) == (rules.rows, rules.columns)
    assert set("".join(board)) <= set("12345678"[: rules.colours])
    assert not plain.groups(board)
    assert plain.swaps(board)


def test_a_board_left_with_no_move_is_reshuffled():
    board = Match3(rows=5, columns=5, colours=8).board("cramped")
    reshuffles = 0
    for _ in range(60):
        reshuffles += board.play(*plain.swaps(board.rows())[0])[-1].kind == "shuffle"
        assert not plain.groups(board.rows())
    assert reshuffles > 0


def test_a_reshuffle_keeps_the_tiles():
    dead = rows("12345 34512 51234 23451 45123")
    board = Match3Board(dead, "seed", colours=5)
    board.reshuffle()
    assert sorted("".join(board.rows())) == sorted("".join(dead))
    assert plain.swaps(board.rows())
    assert [board.find(tile) for tile in board.layout().ids] == plain.cells(dead)


def test_tiles_that_no_shuffle_makes_playable_are_replaced():
    kinds = cycle("1234")
    board = Match3Board(
        ["".join(next(kinds) for _ in range(11)) for _ in range(12)], "s", colours=4
    )
    assert len(board.reshuffle().added) == 11 * 12
    assert [board.find(tile) for tile in board.layout().ids] == plain.cells(board.rows())
    assert [board.find(tile) for tile in (-1, 0, 2 * 11 * 12)] == [None] * 3
    assert not plain.groups(board.rows())
    assert plain.swaps(board.rows())


def test_reference_cascades(cases):
    for case in cases("cascade"):
        result = cascade(case["board"], refills=case["refills"])
        sizes = [sorted(len(group.cells) for group in step.groups) for step in result.steps]
        assert sizes == case["group_sizes"]
        assert [step.points for step in result.steps] == case["step_points"]
        assert result.board == case["final"]


def test_reference_cleared_cells(cases):
    for case in cases("cleared"):
        steps = cascade(case["board"]).steps
        cleared = [
            list(cell) for step in steps[:1] for group in step.groups for cell in group.cells
        ]
        assert sorted(cleared) == sorted(case["cells"])


def test_reference_boards_with_no_move(cases):
    for case in cases("has_move"):
        assert Match3Grid(case["board"], no_refills).has_move() == case["answer"], case
