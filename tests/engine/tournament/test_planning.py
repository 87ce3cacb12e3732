import json

import msgspec
import pytest

from tests.support.processes import complaint, tilerace
from tilerace_engine import Match3
from tilerace_engine.errors import BadInput
from tilerace_engine.games import preset
from tilerace_engine.tournament import (
    AnyFormat,
    Arena,
    Double,
    Estimate,
    Groups,
    RoundRobin,
    Single,
    Swiss,
    estimate,
    simulate,
    suggest,
)

BLITZ = preset("match3")


@pytest.mark.parametrize(
    "chosen",
    [
        Single(),
        Single(third_place=True),
        Double(),
        RoundRobin(twice=True),
        Groups(),
        Groups(advance=3, third_place=True),
        Swiss(),
    ],
    ids=repr,
)
def test_the_arithmetic_agrees_with_playing_it_out(chosen):
    for entrants in range(3, min(35, chosen.capacity + 1)):
        rounds = simulate(chosen, entrants)
        matches = sum(fixture.begun for fixtures in rounds for fixture in fixtures)
        last = sum(any(fixture.last_rounds for fixture in fixtures) for fixtures in rounds)
        assert chosen.size(entrants)[:3] == (len(rounds), matches, last)
        for fixtures in rounds:
            seated = [entrant for fixture in fixtures for entrant in fixture.entrants]
            assert len(seated) == len(set(seated))


def test_the_duration_counts_longer_last_rounds_and_a_second_final():
    # A game is 60 + 6 s, and a match 15 s more: 81 s, or 180 to 213 s when first to two.
    assert estimate(Single(), 8, BLITZ, 1, 2) == Estimate(3, 7, 81 + 2 * 180, 81 + 2 * 213)
    assert estimate(Double(), 4, BLITZ) == Estimate(4, 6, 4 * 81, 5 * 81)
    assert estimate(Single(), 2, preset("link")) == Estimate(1, 1, 225 + 21, 300 + 21)
    assert estimate(Single(), 2, preset("match3", "battle")) == Estimate(1, 1, 135 + 21, 180 + 21)
    long_battle = Match3(powers=True, battle=True, seconds=600)
    assert estimate(Single(), 2, long_battle) == Estimate(1, 1, 150 + 21, 600 + 21)
    assert estimate(Arena(minutes=10), 9, BLITZ) == Estimate(7, 28, 600, 600)


def test_less_time_suggests_a_shorter_format():
    suggested = [suggest(10, minutes, BLITZ) for minutes in (13, 9, 6, 4)]
    assert suggested == [RoundRobin(), Groups(), Swiss(), Arena(minutes=4)]
    assert suggest(5000, 60, BLITZ) == Swiss()


@pytest.mark.parametrize(
    ("sent", "entrants", "message"),
    [
        ({"kind": "single"}, 1, "from 2 to 5,000 entrants"),
        ({"kind": "double"}, 5001, "from 2 to 5,000 entrants"),
        ({"kind": "round-robin"}, 33, "from 2 to 32 entrants"),
        ({"kind": "groups", "groups": 2}, 65, "from 2 to 64 entrants"),
        ({"kind": "groups", "groups": 4}, 7, "8 in all, not 7"),
        ({"kind": "groups", "groups": 1, "advance": 1}, 8, "playoff needs two"),
        ({"kind": "swiss", "rounds": 4}, 4, "all have met after 3"),
        ({"kind": "swiss", "rounds": 0}, 4, "rounds must be from 1 to 30"),
        ({"kind": "arena", "minutes": 0}, 4, "minutes must be from 1"),
    ],
)
def test_a_format_that_does_not_suit_says_why(sent, entrants, message):
    with pytest.raises((BadInput, msgspec.ValidationError), match=message):
        msgspec.convert(sent, AnyFormat).start(entrants)


def test_the_command_prints_seeds_from_one():
    done = tilerace("plan", "double", "--entrants", 3, "--json")
    assert json.loads(done.stdout)["rounds"] == [
        [[1, None], [2, 3]],
        [[1, 2], [3, None]],
        [[2, 3]],
        [[1, 2]],
    ]
    assert "no --rounds" in complaint(tilerace("plan", "single", "--entrants", 4, "--rounds", 0))
