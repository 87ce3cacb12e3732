from collections import Counter
from itertools import combinations

import pytest

from tests.support.events import DRAW, column, ids, pairs, play_out, win, won_by
from tilerace_engine.errors import BadInput
from tilerace_engine.tournament import Groups, Result, RoundRobin
from tilerace_engine.tournament.layouts import depth, seed_order
from tilerace_engine.tournament.playoff_seeds import playoff_seeds


def meetings(event):
    return Counter(fixture.sides for fixture in event.fixtures.values() if fixture.begun)


@pytest.mark.parametrize("entrants", [2, 3, 6, 7, 32])
@pytest.mark.parametrize("twice", [False, True])
def test_everyone_meets_everyone(entrants, twice):
    event = play_out(RoundRobin(twice=twice).start(entrants))
    assert meetings(event) == dict.fromkeys(combinations(range(entrants), 2), 1 + twice)
    assert column(event, "points") == [(1 + twice) * wins for wins in reversed(range(entrants))]


def test_a_slow_match_holds_up_only_its_own_next_opponents():
    event = RoundRobin().start(6)
    win(event, 0, 1)
    assert pairs(event) == [(0, 4), (2, 3)]


def test_a_tie_breaks_by_the_result_between_those_tied_before_games():
    winners = {(0, 1): 1, (0, 2): 0, (0, 3): 0, (1, 2): 1, (1, 3): 3, (2, 3): 2}
    event = play_out(RoundRobin().start(4), lambda f: won_by(f, winners[f.sides], (2, 1)))
    assert column(event, "rank") == [2, 1, 3, 4]


def test_a_circle_of_wins_breaks_by_games_and_a_full_tie_is_shared():
    scores = {(0, 1): Result(0, (2, 1)), (1, 2): Result(0, (2, 0)), (0, 2): Result(1, (0, 2))}
    event = play_out(RoundRobin().start(3), lambda fixture: scores[fixture.sides])
    assert column(event, "rank") == [2, 1, 2]
    assert event.standings()[0].tiebreaks == {"direct": 1, "games": 3}


def test_a_walkover_is_worth_the_games_of_a_win():
    event = RoundRobin().start(4)
    event.record("G1-1-1", Result(0, (3, 1)))
    event.withdraw(3)
    assert [line["games"] for line in column(event, "tiebreaks")] == [3, 3, 3, 1]


def test_a_late_entrant_takes_the_place_of_the_bye():
    event = RoundRobin().start(3)
    win(event, 1)
    assert event.admit() == 3
    with pytest.raises(BadInput, match="bye"):
        event.admit()
    assert meetings(play_out(event)) == dict.fromkeys(combinations(range(4), 2), 1)


def test_a_match_to_replay_waits_until_both_are_free():
    event = RoundRobin().start(4)
    win(event, 0, 1)
    event.correct("G1-1-1", None)
    assert pairs(event) == [(0, 2), (1, 3)]
    win(event, 0, 1)
    assert pairs(event) == [(0, 3)]


def test_groups_fill_in_snake_order_and_cross_in_the_playoff():
    event = play_out(Groups(third_place=True).start(8))
    assert column(event, "group") == [1, 2, 2, 1, 1, 2, 2, 1]
    assert [event.fixtures[name].sides for name in ("W1-1", "W1-2")] == [(0, 2), (1, 3)]
    assert column(event, "rank") == [1, 2, 3, 4, 5, 5, 7, 7]
    assert column(event, "group_rank") == [1, 1, 2, 2, 3, 3, 4, 4]


@pytest.mark.parametrize("advance", range(1, 9))
def test_group_mates_meet_as_late_as_they_can(advance):
    for groups in range(2, 34):
        seeds = playoff_seeds(groups, advance)
        assert len(set(seeds)) == groups * advance
        assert [seed.place for seed in seeds] == sorted(seed.place for seed in seeds)
        order = seed_order(depth(len(seeds)))
        part = len(order) >> depth(advance)
        places = {(seed.group, order.index(number) // part) for number, seed in enumerate(seeds)}
        assert len(places) == len(seeds)


def test_a_group_result_undoes_the_playoff_only_if_it_changes_who_goes_on():
    event = play_out(Groups().start(8))
    match = {fixture.sides: fixture.id for fixture in event.fixtures.values() if fixture.group}
    assert event.would_undo(match[4, 7], Result(1)) == []
    assert ids(event.would_undo(match[3, 4], Result(1))) == ["F1", "W1-2"]
    assert ids(event.would_undo(match[4, 7], None)) == ["F1", "W1-1", "W1-2"]
    event.correct(match[3, 4], Result(1))
    assert pairs(event) == [(1, 4)]


def test_someone_who_left_their_group_is_passed_over():
    event = Groups(groups=1).start(4)
    win(event, 0, 1, 0)
    event.withdraw(0)
    play_out(event, lambda fixture: DRAW)
    assert event.fixtures["F1"].sides == (1, 3)


def test_a_group_match_is_replayed_though_its_players_were_in_the_playoff():
    event = Groups(groups=1).start(2)
    win(event, 0)
    event.correct("G1-1-1", None)
    assert ids(event.playable()) == ["G1-1-1"]
