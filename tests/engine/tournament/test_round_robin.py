from collections import Counter
from itertools import combinations

import pytest

from tests.support.formats import DRAW, column, ids, pairs, play_out, win, won_by
from tilerace_engine.errors import BadInput
from tilerace_engine.tournament import Groups, Result, RoundRobin
from tilerace_engine.tournament.layouts import depth, seed_order
from tilerace_engine.tournament.playoff_seeds import playoff_seeds


def meetings(tournament):
    return Counter(fixture.sides for fixture in tournament.fixtures.values() if fixture.begun)


@pytest.mark.parametrize("entrants", [2, 3, 6, 7, 32])
@pytest.mark.parametrize("twice", [False, True])
def test_everyone_meets_everyone(entrants, twice):
    tournament = play_out(RoundRobin(twice=twice).start(entrants))
    assert meetings(tournament) == dict.fromkeys(combinations(range(entrants), 2), 1 + twice)
    assert column(tournament, "points") == [
        (1 + twice) * wins for wins in reversed(range(entrants))
    ]


def test_a_slow_match_holds_up_only_its_own_next_opponents():
    tournament = RoundRobin().start(6)
    win(tournament, 0, 1)
    assert pairs(tournament) == [(0, 4), (2, 3)]


def test_a_tie_breaks_by_the_result_between_those_tied_before_games():
    winners = {(0, 1): 1, (0, 2): 0, (0, 3): 0, (1, 2): 1, (1, 3): 3, (2, 3): 2}
    tournament = play_out(RoundRobin().start(4), lambda f: won_by(f, winners[f.sides], (2, 1)))
    assert column(tournament, "rank") == [2, 1, 3, 4]


def test_a_circle_of_wins_breaks_by_games_and_a_full_tie_is_shared():
    scores = {(0, 1): Result(0, (2, 1)), (1, 2): Result(0, (2, 0)), (0, 2): Result(1, (0, 2))}
    tournament = play_out(RoundRobin().start(3), lambda fixture: scores[fixture.sides])
    assert column(tournament, "rank") == [2, 1, 2]
    assert tournament.standings()[0].tiebreaks == {"direct": 1, "games": 3}


def test_a_walkover_is_worth_the_games_of_a_win():
    tournament = RoundRobin().start(4)
    tournament.record("G1-1-1", Result(0, (3, 1)))
    tournament.withdraw(3)
    assert [line["games"] for line in column(tournament, "tiebreaks")] == [3, 3, 3, 1]


def test_a_late_entrant_takes_the_place_of_the_bye():
    tournament = RoundRobin().start(3)
    win(tournament, 1)
    assert tournament.admit() == 3
    with pytest.raises(BadInput, match="bye"):
        tournament.admit()
    assert meetings(play_out(tournament)) == dict.fromkeys(combinations(range(4), 2), 1)


def test_a_match_to_replay_waits_until_both_are_free():
    tournament = RoundRobin().start(4)
    win(tournament, 0, 1)
    tournament.correct("G1-1-1", None)
    assert pairs(tournament) == [(0, 2), (1, 3)]
    win(tournament, 0, 1)
    assert pairs(tournament) == [(0, 3)]


def test_groups_fill_in_snake_order_and_cross_in_the_playoff():
    tournament = play_out(Groups(third_place=True).start(8))
    assert column(tournament, "group") == [1, 2, 2, 1, 1, 2, 2, 1]
    assert [tournament.fixtures[name].sides for name in ("W1-1", "W1-2")] == [(0, 2), (1, 3)]
    assert column(tournament, "rank") == [1, 2, 3, 4, 5, 5, 7, 7]
    assert column(tournament, "group_rank") == [1, 1, 2, 2, 3, 3, 4, 4]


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
    tournament = play_out(Groups().start(8))
    match = {fixture.sides: fixture.id for fixture in tournament.fixtures.values() if fixture.group}
    assert tournament.would_undo(match[4, 7], Result(1)) == []
    assert ids(tournament.would_undo(match[3, 4], Result(1))) == ["F1", "W1-2"]
    assert ids(tournament.would_undo(match[4, 7], None)) == ["F1", "W1-1", "W1-2"]
    tournament.correct(match[3, 4], Result(1))
    assert pairs(tournament) == [(1, 4)]


def test_someone_who_left_their_group_is_passed_over():
    tournament = Groups(groups=1).start(4)
    win(tournament, 0, 1, 0)
    tournament.withdraw(0)
    play_out(tournament, lambda fixture: DRAW)
    assert tournament.fixtures["F1"].sides == (1, 3)


def test_a_group_match_is_replayed_though_its_players_were_in_the_playoff():
    tournament = Groups(groups=1).start(2)
    win(tournament, 0)
    tournament.correct("G1-1-1", None)
    assert ids(tournament.playable()) == ["G1-1-1"]


def won_by_one_who_is_then_disqualified():
    tournament = play_out(Groups(groups=2, advance=1).start(4))
    tournament.disqualify(0)
    return tournament


@pytest.mark.parametrize("games", [(1, 0), (2, 1)])
def test_a_finished_group_keeps_its_order_when_its_winner_is_disqualified(games):
    tournament = won_by_one_who_is_then_disqualified()
    final = tournament.fixtures["F1"]
    assert tournament.would_undo("G1-1-1", Result(0, games)) == []
    tournament.correct("G1-1-1", Result(0, games))
    assert (tournament.finished, tournament.fixtures["F1"]) == (True, final)
    assert column(tournament, "group_rank") == [1, 1, 2, 2]
    assert column(tournament, "rank") == [None, 1, 2, 2]


@pytest.mark.parametrize("result", [Result(1), None])
def test_another_result_still_changes_who_goes_on_from_a_finished_group(result):
    tournament = won_by_one_who_is_then_disqualified()
    tournament.correct("G1-1-1", result)
    assert pairs(tournament) == [(1, 3)]


def test_someone_disqualified_while_their_group_played_never_gets_a_place_in_it():
    tournament = Groups(groups=1).start(4)
    win(tournament, 0, 1, 0)
    tournament.disqualify(0)
    play_out(tournament).disqualify(0)
    assert column(tournament, "group_rank") == [None, 1, 2, 3]
