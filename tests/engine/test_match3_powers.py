import json
from collections import Counter
from itertools import product
from random import Random

import pytest

from tests.support import plain, plain_powers
from tests.support.power_boards import crowded
from tilerace_engine import BadInput, IllegalMove, Match3, Step, cascade, preset
from tilerace_engine.diff import KINDS, Group, Layout, View
from tilerace_engine.match3.power_grid import PowerGrid
from tilerace_engine.match3.refills import SeededRefills, no_refills
from tilerace_engine.rng import SeededRng

BATTLE = preset("match3", "battle")


def battle(rows, columns, colours):
    return Match3(rows=rows, columns=columns, colours=colours, powers=True, battle=True)


def size(rules):
    return f"{rules.rows}x{rules.columns}"


def random_rules(random):
    return battle(random.randint(5, 9), random.randint(5, 9), random.randint(4, 8))


def first_step(board, swap=None, **powers):
    """Each power is named with its cell, as in `bomb=(0, 1)`."""
    placed = {cell: power for power, cell in powers.items()}
    return cascade(board.split(), swap=swap, powers=placed).steps[0]


def column_streams(rules, seed):
    streams = [SeededRng(seed, f"refill/{column}") for column in range(rules.columns)]
    return lambda column: KINDS[streams[column].below(rules.colours)]


def test_reference_cases(cases_folder):
    def placed(powers):
        return {tuple(power["cell"]): power["kind"] for power in powers}

    reference = json.loads((cases_folder / "powers.json").read_bytes())["cases"]
    assert reference
    for case in reference:
        swap = tuple(case["swap"][:2]), tuple(case["swap"][2:])
        powers = placed(case["powers"])
        result = cascade(case["board"], swap=swap, refills=case["refills"], powers=powers)
        assert [(step.points, step.board, step.powers) for step in result.steps] == [
            (step["points"], step["board"], placed(step["powers"])) for step in case["steps"]
        ], case["name"]


@pytest.mark.parametrize(
    ("board", "after", "powers"),
    [
        ("111", "...", {}),
        ("1111", "...1", {(0, 3): "row"}),
        ("1 1 1 1", ". . . 1", {(3, 0): "column"}),
        ("111 213 312", "... 2.3 312", {(2, 1): "bomb"}),
        ("1111 1232 1323", ".... .232 1323", {(2, 0): "bomb"}),
        ("11111", "....@", {}),
        ("11111 12323 13232", "..... .2323 @3232", {}),
    ],
)
def test_a_group_leaves_its_power_on_its_last_cell(board, after, powers):
    step = first_step(board)
    assert (step.board, step.powers) == (after.split(), powers)


def test_a_swap_leaves_its_power_on_the_swapped_cell():
    assert first_step("2123 1311", ((0, 1), (1, 1))).powers == {(1, 1): "row"}


def test_prisms_in_a_line_are_no_run():
    assert cascade(["@@@"], powers={}).steps == []


def test_each_power_of_a_chain_has_a_group_with_only_what_it_added():
    step = first_step("1112 2343 3424", row=(0, 0), column=(0, 3), bomb=(2, 3))
    assert step.groups == [
        Group([(0, 0), (0, 1), (0, 2)], 10),
        Group([(0, 3)], 5, "row", (0, 0)),
        Group([(1, 3), (2, 3)], 10, "column", (0, 3)),
        Group([(1, 2), (2, 2)], 10, "bomb", (2, 3)),
    ]


def test_a_prism_that_is_hit_clears_the_lowest_of_the_commonest_colours():
    step = first_step("444@ 3232 2323", row=(0, 0))
    assert step.groups[-1] == Group([(1, 1), (1, 3), (2, 0), (2, 2)], 20, "prism", (0, 3))


def test_a_power_clears_no_gap():
    step = first_step("111. .2.3", bomb=(0, 1))
    assert (step.points, step.board) == (15, ["....", "...3"])


@pytest.mark.parametrize(
    ("powers", "complaint"),
    [
        (None, "@ is a prism only in a cascade with powers"),
        ({(0, 0): "prism"}, "one of row, column, bomb, not 'prism'"),
        ({(0, 1): "row"}, "row 1, column 2 .* has no coloured tile"),
        ({(0, 2): "row"}, "row 1, column 3 .* has no coloured tile"),
        ({(-1, 0): "row"}, "row 0, column 1 .* has no coloured tile"),
    ],
)
def test_a_power_that_cannot_be_placed_is_refused(powers, complaint):
    with pytest.raises(BadInput, match=complaint):
        cascade(["1@."], powers=powers)


def test_crowded_boards_cascade_as_the_plain_rules_do():
    random, seen = Random(1), Counter()
    for number in range(150):
        rules, seed = random_rules(random), str(number)
        layout = crowded(rules, random)
        board = plain_powers.board_of(layout)
        legal = plain_powers.swaps(board)
        grid = PowerGrid(layout, no_refills)
        assert (list(grid.moves()), grid.has_move()) == (legal, bool(legal))
        for move in random.sample(legal, min(4, len(legal))):
            a, b = random.sample(move, 2)
            grid = PowerGrid(
                layout, SeededRefills(seed, rules.columns, KINDS[: rules.colours]).take
            )
            view, (swap, *steps) = View(layout), grid.play(a, b)
            view.apply(swap)
            expected = plain_powers.play(board, a, b, column_streams(rules, seed))
            for step, (cleared, points, after) in zip(steps, expected, strict=True):
                view.apply(step)
                assert sorted(cell for g in step.groups for cell in g.cells) == sorted(cleared)
                assert sum(group.points for group in step.groups) == points
                assert plain_powers.board_of(view.layout()) == after
                seen.update(group.power for group in step.groups)
                seen.update(f"made {made[-1]}" for made in step.made)
            assert view.layout() == grid.layout()
    powers = {"row", "column", "bomb", "prism"}
    combinations = {"cross", "wide_cross", "big_bomb", "board"}
    assert set(seen) == {None, *powers, *combinations, *(f"made {power}" for power in powers)}


def test_only_the_listed_swaps_are_accepted_and_the_others_change_nothing():
    random, reasons = Random(2), set()
    for _ in range(20):
        layout = crowded(battle(5, 5, 4), random)
        accepted = []
        for a, b in product(layout.cells(), [(-1, 0), *layout.cells(), (5, 4)]):
            if abs(a[0] - b[0]) + abs(a[1] - b[1]) <= 1 or b == (5, 4):
                grid = PowerGrid(layout, no_refills)
                try:
                    grid.swap(a, b)
                    accepted.append((a, b))
                except IllegalMove as refusal:
                    reasons.add(refusal.reason)
                    assert grid.layout() == layout
        legal = list(PowerGrid(layout, no_refills).moves())
        assert accepted == sorted([*legal, *((b, a) for a, b in legal)])
    assert reasons == {"iced", "no_run", "same_tile", "off_board"}


@pytest.mark.parametrize("rules", [BATTLE, battle(5, 5, 8), battle(5, 6, 4)], ids=size)
def test_a_game_with_ice_follows_the_plain_rules_and_one_refill_stream_a_column(rules):
    random, board = Random(3), rules.board("seed")
    view, refill = View(board.layout()), column_streams(rules, "seed")
    for _ in range(60):
        before = plain_powers.board_of(board.layout())
        assert list(board.moves()) == plain_powers.swaps(before)
        move = random.choice(list(board.moves()))
        expected = plain_powers.play(before, *move, refill)[-1][2]
        highest = max(board.layout().ids)
        steps = board.play(*move)
        made = [tile for tile, *_ in steps[1].made]
        assert made == list(range(highest + 1, highest + 1 + len(made)))
        for step in steps + board.freeze(random.randrange(4)):
            view.apply(step)
            if step is steps[-1 - (steps[-1].kind == "shuffle")]:
                assert plain_powers.board_of(view.layout()) == expected
        assert view.layout() == board.layout()
        tiles = plain_powers.board_of(board.layout())
        assert board.iced_cells() == [cell for cell, tile in tiles.items() if tile.iced]


def test_ice_lands_on_the_cells_of_the_seeds_stream_however_it_is_split():
    stream = SeededRng("seed", "ice")
    cells = list(dict.fromkeys(stream.below(64) for _ in range(30)))[:5]
    whole, split = BATTLE.board("seed"), BATTLE.board("seed")
    assert whole.freeze(5) == [Step("ice", iced=tuple(cells))]
    assert split.freeze(2) + split.freeze(0) + split.freeze(3) == [
        Step("ice", iced=tuple(cells[:2])),
        Step("ice", iced=tuple(cells[2:])),
    ]


@pytest.mark.parametrize("rules", [battle(5, 5, 4), battle(12, 12, 4)], ids=size)
def test_any_amount_of_ice_leaves_a_move_and_a_reshuffle_keeps_ice_and_powers(rules):
    def marks(layout):
        return Counter(tile[1:] for tile in plain_powers.board_of(layout).values())

    random, board = Random(4), rules.board("seed")
    view, dealt_powers = View(board.layout()), 0
    for _ in range(25):
        steps = board.play(*random.choice(list(board.moves()))) + board.freeze(1000)
        assert len(board.iced_cells()) == rules.rows * rules.columns - 2
        for step in steps:
            before = marks(view.layout())
            view.apply(step)
            if step.kind == "shuffle":
                assert marks(view.layout()) == before
                dealt_powers += len(step.made)
        assert view.layout() == board.layout()
        assert board.freeze(1) == []
        assert not plain.groups(plain_powers.colours(plain_powers.board_of(board.layout())))
        assert len(list(board.moves())) == 1
    assert dealt_powers


@pytest.mark.parametrize(("points", "ice"), [(10, 0), (15, 0), (20, 1), (125, 11), (900, 12)])
def test_a_move_makes_ice_by_its_points(points, ice):
    assert BATTLE.strike([Step("cascade", [Group([], points)])], streak=1).ice == ice


FIRES, SAVES = ((0, 2), (0, 3)), ((2, 2), (2, 3))


def weighed(**marks):
    layout = Layout(["11213", "45365", "22426"], list(range(15)), **marks)
    return {it.move: it for it in BATTLE.candidates(layout, Random(0)) if it.score is not None}


def test_a_bot_saves_a_power_but_sees_the_ice_that_it_would_make():
    moves = weighed(powers=((0, "row"),))
    assert moves[SAVES].score > moves[FIRES].score
    assert (moves[SAVES].ice, moves[FIRES].ice) == (0, 1)


def test_a_bot_would_rather_clear_ice_and_never_swaps_it():
    assert weighed()[FIRES].score < weighed()[SAVES].score
    assert weighed(iced=(0,))[FIRES].score > weighed(iced=(0,))[SAVES].score
    assert FIRES not in weighed(iced=(2,))
