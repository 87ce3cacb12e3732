from pathlib import Path

import pytest

from tests.engine.test_race import THREE_PAIRS, move
from tilerace_engine import Match3, Settings
from tilerace_engine.race.explanation import explain
from tilerace_engine.race.playback import playback
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import read_replay

TWO_MOVES = Match3(mode="moves", moves=2)
RECORDED = Path(__file__).parents[1] / "release1" / "recorded" / "replays"


def played(rules, credits, actions):
    """Each action is a seat, a time, and "resigns" if it is no move."""
    settings = Settings(rules, seats=len(credits))
    race = Race(settings, "seed", credits)
    for seat, ms, *resigns in actions:
        if resigns:
            race.resign(seat, ms)
        else:
            move(race, seat, ms)
    return race.record(), settings


def explained(rules, credits, *actions):
    explanation = explain(*played(rules, credits, actions))
    ranking = [(it.seat, it.status, it.ms, it.ahead_by) for it in explanation.ranking]
    return explanation.ending, ranking


def test_three_equal_scores_rank_by_their_times_less_the_credit():
    assert explained(THREE_PAIRS, (0, 0, 200), (1, 300), (0, 350), (2, 400)) == (
        "time",
        [(2, "played", 200, "earlier"), (1, "played", 300, "earlier"), (0, "played", 350, None)],
    )


def test_two_reach_the_goal_and_the_rest_rank_by_score():
    moves = [(2, 50), (0, 100), (1, 110), (0, 200), (1, 210), (0, 500), (1, 540)]
    assert explained(THREE_PAIRS, (0, 100, 0, 0), *moves) == (
        "goal",
        [
            (1, "goal", 440, "faster"),
            (0, "goal", 500, "goal"),
            (2, "played", 50, "score"),
            (3, "played", 0, None),
        ],
    )


def test_those_who_resign_rank_last_whatever_they_scored():
    assert explained(
        THREE_PAIRS, (0, 0, 0), (0, 100), (0, 200, "resigns"), (1, 300, "resigns")
    ) == (
        "resignation",
        [
            (2, "played", 0, "stayed"),
            (1, "resigned", 300, "resigned_later"),
            (0, "resigned", 200, None),
        ],
    )


@pytest.mark.parametrize(
    ("rules", "seats", "actions", "ending"),
    [
        (THREE_PAIRS, 2, [], "idle"),
        (THREE_PAIRS, 1, [(0, 5)], "time"),
        (THREE_PAIRS, 1, [(0, 5, "resigns")], "resignation"),
        (THREE_PAIRS, 3, [(0, 5, "resigns")], "time"),
        (TWO_MOVES, 2, [(0, 1), (0, 2), (1, 3)], "time"),
        (TWO_MOVES, 3, [(0, 1), (0, 2), (1, 3), (1, 4), (2, 5, "resigns")], "moves"),
    ],
)
def test_how_a_game_ended(rules, seats, actions, ending):
    assert explained(rules, [0] * seats, *actions)[0] == ending


def test_nothing_separates_a_draw():
    assert explained(THREE_PAIRS, (0, 0), (0, 7), (1, 7))[1][0] == (0, "played", 7, "tied")


def test_a_playback_against_a_ghost_that_stopped_early_ends_with_the_last_move():
    shown = playback(*played(TWO_MOVES, (0, 0), [(1, 10), (0, 20), (0, 30)]), ghosts=[1])
    assert (shown.explanation.ending, shown.ends_ms) == ("moves", 30)


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("link-resignation", "resignation"),
        ("link-solo-time-out", "time"),
        ("match3-solo-resignation", "resignation"),
    ],
)
def test_a_replay_of_release_1_is_explained(name, ending):
    replay = read_replay((RECORDED / f"{name}.json").read_text("utf-8"))
    assert explain(replay.games[-1], replay.settings).ending == ending
