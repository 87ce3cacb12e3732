from collections import Counter, defaultdict
from hashlib import sha256
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tests.support.strategies import any_rules, match3_rules, seeds
from tilerace_engine import Link, Settings
from tilerace_engine.diff import View
from tilerace_engine.race.settings import commitment
from tilerace_engine.rng import SeededRng


def random_play(board, random, moves=30):
    for _ in range(moves):
        if legal := list(board.moves()):
            move = random.choice(legal)
            yield move, board.play(*move)


@given(any_rules, seeds, st.integers())
def test_the_diffs_alone_rebuild_the_board(rules, seed, choices):
    board = rules.board(seed)
    view = View(board.layout())
    for _, steps in random_play(board, Random(choices)):
        for step in steps:
            view.apply(step)
        assert view.layout() == board.layout()


@given(any_rules, seeds, st.integers())
def test_a_tile_keeps_its_id_and_kind_wherever_it_goes(rules, seed, choices):
    board, kinds = rules.board(seed), {}
    for _ in random_play(board, Random(choices), moves=12):
        layout = board.layout()
        for tile, (row, column) in zip(layout.ids, layout.cells(), strict=True):
            assert kinds.setdefault(tile, layout.rows[row][column]) == layout.rows[row][column]
            assert board.find(tile) == (row, column)
        assert all(board.find(gone) is None for gone in kinds.keys() - set(layout.ids))


@given(any_rules, seeds, st.integers())
def test_a_seed_and_its_moves_always_give_the_same_game(rules, seed, choices):
    first = list(random_play(rules.board(seed), Random(choices)))
    again = rules.board(seed)
    assert [(move, again.play(*move)) for move, _ in first] == first


@given(match3_rules, seeds)
def test_players_who_play_differently_get_the_same_nth_tile_in_each_column(rules, seed):
    def arrivals(random):
        columns = defaultdict(str)
        for _, steps in random_play(rules.board(seed), random):
            for step in steps:
                for _, _, column, kind in step.added if step.kind == "cascade" else ():
                    columns[column] += kind
        return columns

    ada, bo = arrivals(Random(1)), arrivals(Random(2))
    assert ada.keys() & bo.keys()
    for column in range(rules.columns):
        shorter, longer = sorted((ada[column], bo[column]), key=len)
        assert longer.startswith(shorter)


def test_a_stream_is_sha256_in_big_endian_words():
    data = sha256(b"deal:0:abc").digest() + sha256(b"deal:1:abc").digest()
    rng = SeededRng("abc", "deal")
    words = [int.from_bytes(data[start : start + 2], "big") for start in range(0, 64, 2)]
    assert [rng.below(65536) for _ in words] == words


def test_a_bound_that_does_not_divide_the_words_is_still_fair():
    rng = SeededRng("fair", "deal")
    halves = Counter(rng.below(43690) < 21845 for _ in range(4000))
    assert 1850 < halves[True] < 2150


def test_the_commitment_binds_the_seed_and_the_settings():
    terms = (
        '{"first_to":1,"hints":0,"paced":true,"rules":{"around":false,"columns":20,"game":"link",'
        '"gravity":"none","map":"full","patterns":10,"rows":10,"seconds":300},"seats":2}'
    )
    assert (
        commitment("abc", Settings(Link()), 1)
        == sha256(f"commitment:1:{terms}:abc".encode()).hexdigest()
    )
