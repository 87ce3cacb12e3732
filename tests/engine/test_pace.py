"""A solver's timing is told from a person's, and from that of the bots that play like people."""

from contextlib import suppress
from itertools import count, cycle
from random import Random

import pytest

from benchmarks.support.bot_race import play
from tilerace_engine import Bot, IllegalMove, Settings
from tilerace_engine.games import preset
from tilerace_engine.race.pace import is_inhuman, pace_of
from tilerace_engine.race.race import Race

RATED = [("link", "quick"), ("link", "battle"), ("match3", "blitz"), ("match3", "battle")]
QUICK = Settings(preset("link", "quick"))
BLITZ = Settings(preset("match3", "blitz"))


def run(settings, gaps_ms):
    """Seat 0 makes a legal move after each gap, or as soon as the pace limit lets it."""
    race, ms = Race(settings, "seed"), 0
    with suppress(IllegalMove):
        for gap in gaps_ms:
            ms = max(ms + gap, race.may_move_at(0))
            if not race.racers[0].racing:
                break
            race.play(0, *next(race.racers[0].board.moves()), ms)
    return race.record()


def signs(settings, gaps_ms):
    return pace_of(run(settings, gaps_ms), 0, settings).signs


def fast_person(random):
    """Two moves a second, a third of them in quick pairs that were seen together."""
    for _ in count():
        yield round((250 if random.random() < 1 / 3 else 600) * random.lognormvariate(0, 0.35))


@pytest.mark.parametrize(("game", "name"), RATED)
def test_a_solver_at_the_pace_limit_is_inhuman_and_its_idle_rival_is_not(game, name):
    settings = Settings(preset(game, name))
    record = run(settings, cycle([5]))
    assert [is_inhuman(record, seat, settings) for seat in (0, 1)] == [True, False]


def test_the_limit_is_twelve_moves_in_300_ms_each():
    assert "inhuman" in signs(QUICK, [299] * 12)
    assert signs(QUICK, [300] * 12) == signs(QUICK, [5] * 11) == []


def test_hinted_moves_do_not_count():
    assert signs(Settings(QUICK.rules, hints=1), [200] * 12) == []


def test_a_solver_that_first_waits_is_inhuman_once_it_has_kept_it_up():
    assert "inhuman" in signs(BLITZ, [40_000, *[125] * 60])
    assert signs(QUICK, [20_000, *[5] * 23]) == ["fast"]


def test_an_even_pace_is_a_sign_but_not_inhuman():
    assert signs(QUICK, cycle([980, 1000, 1020])) == ["even"]


@pytest.mark.parametrize("settings", [QUICK, BLITZ], ids=["link", "match3"])
def test_a_fast_person_is_not_inhuman(settings):
    for seed in range(50):
        assert not is_inhuman(run(settings, fast_person(Random(seed))), 0, settings)


def test_moves_that_a_stalled_connection_delivers_at_once_are_not_inhuman():
    assert "inhuman" not in signs(BLITZ, [*[500] * 10, 8000, *[0] * 15, *[500] * 80])


@pytest.mark.parametrize(("game", "name"), RATED)
def test_bots_of_levels_1_to_4_show_no_sign(game, name):
    settings, moves = Settings(preset(game, name)), 0
    for seed, level in enumerate([1, 2, 3, 4] * 5):
        bots = [Bot(settings.rules, level, Random(f"{seed} {seat}")) for seat in (0, 1)]
        record = play(settings, str(seed), bots).record()
        moves += len(record.moves)
        assert [pace_of(record, seat, settings).signs for seat in (0, 1)] == [[], []]
    assert moves > 400
