from collections import Counter
from itertools import combinations, pairwise, product
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import plain
from tests.support.strategies import boards, link_rules, seeds
from tilerace_engine import BadInput, IllegalMove, Link, preset
from tilerace_engine.link.board import LinkBoard, redeal
from tilerace_engine.link.gravity import GRAVITIES
from tilerace_engine.link.grid import LinkGrid
from tilerace_engine.link.maps import MAPS
from tilerace_engine.link.path_index import PathIndex


@pytest.mark.parametrize(
    ("board", "path"),
    [
        ("11", [(0, 0), (0, 1)]),
        ("1 . 1", [(0, 0), (2, 0)]),
        ("1. .1", [(0, 0), (0, 1), (1, 1)]),
        ("12 .1", [(0, 0), (1, 0), (1, 1)]),
        ("121 ...", [(0, 0), (1, 0), (1, 2), (0, 2)]),
        ("... 121 ...", [(1, 0), (0, 0), (0, 2), (1, 2)]),
        ("... .2. 121 ...", [(2, 0), (3, 0), (3, 2), (2, 2)]),
        ("1..2 2..1", [(0, 0), (0, 1), (1, 1), (1, 3)]),
    ],
)
def test_a_path_has_the_fewest_segments_then_is_shortest_then_first(board, path):
    grid = LinkGrid(board.split())
    assert grid.path(path[0], path[-1]) == path
    assert grid.path(path[-1], path[0]) == path[::-1]


@pytest.mark.parametrize(
    ("board", "a", "b", "reason"),
    [
        pytest.param("122 221", (0, 0), (1, 2), "no_path", id="neighbouring rows"),
        pytest.param("12 22 21", (0, 0), (2, 1), "no_path", id="neighbouring columns"),
        pytest.param("1..1", (0, 1), (0, 2), "no_tile", id="two empty cells"),
        pytest.param("1..1", (0, 0), (0, 0), "same_tile", id="a tile with itself"),
        pytest.param("12", (0, 0), (0, 1), "not_alike", id="patterns differ"),
        pytest.param("121", (0, 0), (0, 2), "no_path", id="past the top edge"),
        pytest.param("1 2 1", (0, 0), (2, 0), "no_path", id="past the side edge"),
        pytest.param("1.2 2.. 22. 221 ", (0, 0), (3, 2), "no_path", id="four segments"),
        pytest.param("11", (0, 1), (0, 2), "off_board", id="beyond the board"),
        pytest.param("11", (0, -1), (0, 0), "off_board", id="before the board"),
    ],
)
def test_an_illegal_pair_changes_nothing_in_either_order(board, a, b, reason):
    grid = LinkGrid(board.split())
    for move in ((a, b), (b, a)):
        with pytest.raises(IllegalMove) as refused:
            grid.link(*move)
        assert refused.value.reason == reason
    assert grid.rows() == board.split()


def test_around_opens_the_ring_outside_the_board():
    assert LinkGrid(["121"], around=True).path((0, 0), (0, 2)) == [(0, 0), (-1, 0), (-1, 2), (0, 2)]


@given(boards("1..", side=6), st.booleans())
def test_paths_agree_with_the_plain_rule(board, around):
    obstacles = LinkGrid(board, around).obstacles
    for a, b in combinations(plain.cells(board), 2):
        expected = plain.path(board, a, b, around)
        assert obstacles.path(a, b) == expected
        assert obstacles.joins(a, b) == obstacles.joins(b, a) == (expected is not None)


@given(boards("11.", side=5), st.booleans(), st.randoms(use_true_random=True))
def test_the_path_index_agrees_with_the_plain_rule_as_tiles_go(board, around, random):
    path_index, width = PathIndex(board, around), len(board[0])
    places = range(len(board) * width)
    while tiles := [row * width + column for row, column in plain.cells(board)]:
        tile = tiles.pop(random.randrange(len(tiles)))
        for other in tiles:
            path = plain.path(board, divmod(tile, width), divmod(other, width), around)
            assert path_index.first_joined(tile, [other], places) == (other if path else None)
        path_index.remove(tile)
        board = plain.painted(board, {divmod(tile, width): "."})


@given(boards("123.."), st.booleans())
def test_legal_pairs_agree_with_the_plain_rule(board, around):
    assert sorted(LinkGrid(board, around).moves()) == plain.pairs(board, around)


@pytest.mark.parametrize(
    ("gravity", "after"),
    [
        ("none", "2345 6..7 89AB CDEF"),
        ("down", "2..5 6347 89AB CDEF"),
        ("up", "2345 69A7 8DEB C..F"),
        ("left", "2345 67.. 89AB CDEF"),
        ("right", "2345 ..67 89AB CDEF"),
        ("vertical-in", "2..5 6347 89AB CDEF"),
        ("vertical-out", "2345 6..7 89AB CDEF"),
        ("horizontal-in", "2345 .67. 89AB CDEF"),
        ("horizontal-out", "2345 6..7 89AB CDEF"),
    ],
)
def test_gravity_closes_the_gap(gravity, after):
    grid = LinkGrid(["2345", "6117", "89AB", "CDEF"], gravity=gravity)
    grid.link((1, 1), (1, 2))
    assert grid.rows() == after.split()


@given(link_rules, seeds)
def test_any_deal_is_cleared_by_its_own_solution(rules, seed):
    board = rules.deal(seed)
    assert all(count % 2 == 0 for count in Counter("".join(board).replace(".", "")).values())
    assert plain.is_cleared_by(board, rules.solution(seed), rules.around, rules.gravity)


@pytest.mark.parametrize("shape", ["full", *MAPS])
@pytest.mark.slow
def test_every_map_is_clearable_under_every_gravity(shape):
    for gravity, around in product(GRAVITIES, (False, True)):
        rules = Link(map=shape, patterns=30, gravity=gravity, around=around)
        seed = f"{shape} {gravity} {around}"
        assert plain.is_cleared_by(rules.deal(seed), rules.solution(seed), around, gravity), seed


def test_the_largest_board_is_clearable():
    rules = Link(rows=20, columns=30, patterns=35, gravity="vertical-in")
    assert plain.is_cleared_by(rules.deal("big"), rules.solution("big"), False, "vertical-in")


@given(link_rules, seeds, st.randoms(use_true_random=True))
def test_random_play_always_has_a_move(rules, seed, random):
    board = rules.board(seed)
    while plain.cells(before := board.rows()):
        a, b = random.choice(plain.pairs(before, rules.around))
        steps = board.play(a, b)
        expected = plain.fallen(plain.painted(before, {a: ".", b: "."}), rules.gravity)
        stuck = bool(plain.cells(expected)) and not plain.pairs(expected, rules.around)
        assert (steps[-1].kind == "shuffle") == stuck
        assert stuck or board.rows() == expected


@pytest.mark.parametrize(("gravity", "around"), list(product(GRAVITIES, (False, True))))
def test_a_reshuffle_deals_the_same_tiles_on_the_same_cells_and_can_be_cleared(gravity, around):
    for shape in MAPS:
        rules = Link(map=shape, patterns=30, gravity=gravity, around=around)
        board = rules.board("again")
        for move in rules.solution("again")[:25]:
            board.play(*move)
        before = board.rows()
        board.reshuffle()
        again = redeal(before, "again", 0, around, gravity)
        assert board.rows() == again.rows != before
        assert plain.cells(again.rows) == plain.cells(before)
        assert sorted("".join(again.rows)) == sorted("".join(before))
        assert plain.is_cleared_by(again.rows, again.solution, around, gravity)


def test_the_move_that_leaves_no_pair_causes_a_reshuffle():
    steps = LinkBoard(["123", "213"], "seed", False, "none").play((0, 2), (1, 2))
    assert [step.kind for step in steps] == ["link", "shuffle"]


def test_the_end_of_a_row_is_no_neighbour_of_the_next_one():
    steps = LinkBoard(["33", "12", "21"], "seed", False, "none").play((0, 0), (0, 1))
    assert [step.kind for step in steps] == ["link", "shuffle"]


def test_a_classic_deal_is_full_even_and_looks_shuffled():
    deals = [preset("link").deal(str(seed)) for seed in range(60)]
    assert all(Counter("".join(rows)) == dict.fromkeys("123456789A", 20) for rows in deals)
    equal_neighbours = [
        sum(a == b for line in rows + plain.transposed(rows) for a, b in pairwise(line))
        for rows in deals
    ]
    assert 33 < mean(equal_neighbours) < 39


def test_the_seed_chooses_among_all_maps():
    assert len(MAPS) >= 8
    shapes = {tuple(plain.cells(preset("link", "qq").deal(str(seed)))) for seed in range(80)}
    assert shapes == {tuple(plain.cells(shape)) for shape in MAPS.values()}
    assert {(len(shape), len(shape[0])) for shape in MAPS.values()} == {(10, 18)}


def test_a_pasted_map_sets_the_size():
    rules = Link(map="  x x 0\r\n\r\n  0 X X\r\n")
    assert (rules.map, rules.rows, rules.columns) == ("##.\n.##", 2, 3)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"map": "##\n#.\n##"}, "5 tiles.*odd on line 2"),
        ({"map": "###\n\n##\n###"}, "line 3 has 2 cells, but line 1 has 3"),
        ({"map": "#?\n##"}, "line 1, cell 2: '\\?'"),
        ({"map": "..\n.."}, "no tiles"),
        ({"map": "##\n" * 21}, "21 x 2, and the limit is 20 x 30"),
        ({"map": "  ####\n####"}, "line 2 is spaced unlike line 1"),
        ({"map": "####\n#  #"}, "draw an empty cell as a dot"),
        ({"map": "XX\nOO"}, "line 2: O could be a tile or an empty cell"),
        ({"map": "hart"}, "no map 'hart'.*heart"),
        ({"rows": 3, "columns": 5}, "odd number"),
        ({"patterns": 36}, "from 1 to 35"),
        ({"gravity": "sideways"}, "one of none, down"),
    ],
)
def test_bad_settings_say_what_and_where(settings, message):
    with pytest.raises(BadInput, match=message):
        Link(**settings)


def test_reference_pairs(cases):
    for case in cases("link"):
        try:
            path = LinkGrid(case["board"], case["around"]).path(tuple(case["a"]), tuple(case["b"]))
        except IllegalMove:
            path = None
        assert (path is not None) == case["legal"], case
        if "segments" in case:
            assert len(path) - 1 == case["segments"], case
