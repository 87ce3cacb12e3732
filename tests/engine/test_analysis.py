from random import Random
from statistics import mean, stdev

import pytest

from benchmarks.analysis import mean_accuracy
from benchmarks.support.bot_race import play
from tilerace_engine import Bot, Link, Match3, Settings, cascade, preset
from tilerace_engine.analysis.analyse import analyse
from tilerace_engine.diff import Layout
from tilerace_engine.game import Position
from tilerace_engine.games import PRESETS
from tilerace_engine.match3 import board as match3_board
from tilerace_engine.match3.refills import SeededRefills
from tilerace_engine.race.playback import playback
from tilerace_engine.race.race import Race


def analysed(race, settings):
    [game] = analyse(settings, [race.record()]).games
    return game


def bots_game(rules, levels, seed="seed"):
    settings = Settings(rules, seats=len(levels))
    bots = [Bot(rules, level, Random(f"{seed} {seat}")) for seat, level in enumerate(levels)]
    race = play(settings, seed, bots)
    return race.record(), analysed(race, settings)


def cells(flat):
    return flat[:2], flat[2:]


@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in PRESETS for name in PRESETS[game]]
)
def test_an_analysis_accounts_for_every_move_and_point(game, name):
    record, analysis = bots_game(preset(game, name), [2, 3])
    for number, seat in enumerate(analysis.seats):
        made = [(move.a, move.b) for move in record.moves if move.seat == number]
        assert [cells(move.move) for move in seat.moves] == made
        assert sum(move.points for move in seat.moves) == record.scores[number]
        assert sum(move.think_ms for move in seat.moves) == seat.moves[-1].ms <= seat.playing_ms
        assert 0 < seat.accuracy < 100
        assert min(move.loss for move in seat.moves) >= 0
        first, second, third = (it.loss for it in seat.costliest)
        assert first >= second >= third > 0
        assert first >= max(move.loss for move in seat.moves)
        for position in (it for it in seat.costliest if it.played):
            assert position.loss == seat.moves[position.number].loss
            assert position.played == seat.moves[position.number].move
            assert set(cells(position.played)) in [set(cells(it.move)) for it in position.options]


def test_the_best_swap_is_the_one_that_scores_most_with_no_refills():
    rules = Match3(mode="moves", moves=12)
    record, analysis = bots_game(rules, [1])
    board, [seat], kept = rules.board(record.seed), analysis.seats, 0
    for move in seat.moves:
        seen = {it: cascade(board.rows(), swap=it).points for it in board.moves()}
        most, played = max(seen.values()), seen[cells(move.move)]
        assert (seen[cells(move.best)], move.loss) == (most, most - played)
        assert (move.best == move.move) == (move.loss == 0)
        kept += played
        board.play(*cells(move.move))
    assert seat.accuracy == round(100 * kept / (kept + seat.loss), 1)


@pytest.mark.parametrize("name", ["blitz", "sprint", "powers", "battle"])
@pytest.mark.parametrize("known_moves", [0, 8])
def test_the_refills_to_come_change_no_best_and_no_loss(monkeypatch, name, known_moves):
    """The same moves are made each time, and only the last one gets other refills."""
    settings = Settings(preset("match3", name))
    moves = bots_game(settings.rules, [3, 2])[0].moves
    last = [number for number, move in enumerate(moves) if move.seat == 0][known_moves]
    asked = []

    def last_move(known, future):
        class Switching(SeededRefills):
            def take(self, column, count):
                asked.append(column)
                if len(asked) <= known:
                    return super().take(column, count)
                return SeededRefills(f"{future} {len(asked)}", 8, "12345").take(column, count)

        monkeypatch.setattr(match3_board, "SeededRefills", Switching)
        asked.clear()
        [game] = analyse(settings, [record]).games
        return game.seats[0].moves[-1]

    race = Race(settings, "seed")
    for move in moves[: last + 1]:
        race.play(move.seat, move.a, move.b, move.ms)
    record = race.record()
    earlier = playback(record, settings).moves[:last]
    known = sum(len({it[2] for it in step.added}) for move in earlier for step in move.steps)
    futures = [last_move(known, future) for future in range(20)]
    assert len({move.points for move in futures}) > 1
    assert len({(move.best, move.loss, round(move.points - move.luck)) for move in futures}) == 1


def test_a_move_that_is_missed_again_and_again_is_shown_once():
    settings = Settings(Match3(), seats=1)
    race = Race(settings, "duel")
    board = race.racers[0].board
    for ms in range(5):
        race.play(0, *min(board.moves(), key=lambda it: cascade(board.rows(), swap=it).points), ms)
    [seat] = analysed(race, settings).seats
    assert seat.moves[0].best == seat.moves[1].best
    assert seat.moves[0].loss > seat.moves[1].loss == sorted(it.loss for it in seat.moves)[-2]
    numbers = [it.number for it in seat.costliest]
    assert (numbers[0], 1 in numbers) == (0, False)


def test_luck_averages_out_and_does_not_follow_skill():
    for level in 1, 5:
        rules = Match3(mode="moves", moves=5)
        lucks = [bots_game(rules, [level], f"luck {n}")[1].seats[0].luck for n in range(150)]
        assert stdev(lucks) > 20
        assert abs(mean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5


def worths(rows, powers=(), iced=(), **known):
    layout = Layout.dealt(rows)
    layout.powers, layout.iced = powers, iced
    options = Match3(powers=True).options(Position(layout, **known))
    return {it.move: (it.points, it.worth) for it in options}


def test_a_power_counts_while_a_later_move_can_fire_it():
    rows, four = ["1121", "3415"], ((0, 2), (1, 2))
    assert worths(rows)[four] == (15, 40)
    assert worths(rows, is_last=True)[four] == (15, 15)


def test_only_a_move_that_reaches_the_goal_is_worth_all_of_it():
    rows, four = ["1121", "3415"], ((0, 2), (1, 2))
    assert worths(rows, points_needed=15)[four] == (15, 15)
    assert worths(rows, points_needed=10)[four] == (15, 10)
    assert worths(rows, points_needed=20)[four] == (15, 19)


def test_clearing_ice_counts_and_an_iced_tile_is_no_option():
    assert worths(["1121"], iced=(0,)) == {((0, 2), (0, 3)): (10, 18)}
    assert worths(["1121", "3415"], iced=(3,)).keys() == {((0, 2), (1, 2))}


def test_two_powers_are_tried_in_both_directions():
    found = worths(["1234", "5678"], powers=((0, "bomb"), (1, "bomb")), is_last=True)
    assert found == {((0, 0), (0, 1)): (40, 40), ((0, 1), (0, 0)): (30, 30)}


def link_race(times, credits=(0, 0), seconds=60):
    """Four pairs of one pattern in a row, so that only neighbours join."""
    settings = Settings(Link(rows=1, columns=8, patterns=1, seconds=seconds))
    race = Race(settings, "seed", credits)
    for number, ms in enumerate(times):
        race.play(0, (0, 2 * number), (0, 2 * number + 1), ms)
    return race, settings


def test_link_loses_the_time_beyond_a_par_that_grows_as_pairs_get_few():
    game = analysed(*link_race([600, 4000, 5100, 15_100], credits=(100, 0)))
    seat = game.seats[0]
    # With 7, 5, 3 and 1 legal pairs, par is 1,285, 1,400, 1,666 and 3,000 ms.
    assert [(it.think_ms, it.loss) for it in seat.moves] == [
        (500, 0),
        (3400, 2000),
        (1100, 0),
        (10_000, 7000),
    ]
    assert (seat.accuracy, seat.luck, seat.playing_ms) == (40, None, 15_000)
    assert [(it.number, len(it.options)) for it in seat.costliest] == [(3, 1), (1, 5)]
    assert (game.split_scores, seat.splits) == ([1, 2, 3, 4], [500, 3900, 5000, 15_000])


@pytest.mark.parametrize(("resigns_at", "search_ms"), [(None, 59_000), (21_000, 20_000)])
def test_a_search_that_the_end_cuts_short_counts(resigns_at, search_ms):
    race, settings = link_race([1000])
    if resigns_at:
        race.resign(0, resigns_at)
    seat, idle = analysed(race, settings).seats
    [search] = seat.costliest
    assert (search.played, search.think_ms, search.loss) == (None, search_ms, search_ms - 1400)
    assert seat.splits == [1000, None, None, None]
    assert (idle.accuracy, idle.moves) == (None, [])


def test_a_pair_under_ice_was_not_there_to_find():
    layout = Layout(["1122"], [0, 1, 2, 3], iced=(3,))
    assert [it.move for it in Link().options(Position(layout))] == [((0, 0), (0, 1))]


@pytest.mark.parametrize("rules", [preset("link", "quick"), Match3(mode="moves", moves=10)])
def test_stronger_bots_are_more_accurate(rules):
    low, middle, high = (mean_accuracy(rules, level, games=8) for level in (1, 3, 5))
    assert low < middle < high
