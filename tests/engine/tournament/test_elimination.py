import pytest

from tests.support.formats import DRAW, NO_SHOW, column, ids, pairs, play_out, win, won_by
from tilerace_engine.errors import BadInput
from tilerace_engine.tournament import NOBODY, Double, LoserOf, Result, Single, simulate


def played(tournament):
    return [fixture for fixture in tournament.fixtures.values() if fixture.begun]


def test_single_elimination_agrees_with_the_reference(reference):
    for case in reference("single_elimination.json"):
        opening = simulate(Single(), case["entrants"])[0]
        seeds = [[None if side == NOBODY else side + 1 for side in each.sides] for each in opening]
        assert seeds == case["first_round"]
        tournament = play_out(Single().start(case["entrants"]))
        assert len(played(tournament)) == case["played_total"]
        ranks = column(tournament, "rank")
        assert [sorted(set(ranks)).index(rank) + 1 for rank in ranks] == case["places"]


def test_a_bracket_goes_on_wherever_it_can():
    tournament = Single().start(8)
    win(tournament, 0, 4)
    assert pairs(tournament) == [(0, 4), (1, 6), (2, 5)]


def test_ranks_are_shared_by_round_and_third_place_splits_the_semifinalists():
    assert column(play_out(Single().start(6)), "rank") == [1, 2, 3, 3, 5, 5]
    assert column(play_out(Single(third_place=True).start(6)), "rank") == [1, 2, 3, 4, 5, 5]
    assert column(play_out(Double().start(8)), "rank") == [1, 2, 3, 4, 5, 5, 7, 7]


def test_a_draw_goes_to_the_better_seed_on_either_side():
    tournament = Single().start(4)
    win(tournament, 3, 1)
    tournament.record("F1", DRAW)
    assert (tournament.fixtures["F1"].sides, tournament.fixtures["F1"].winner) == ((3, 1), 1)


def test_two_no_shows_give_the_next_opponent_a_bye():
    tournament = Single().start(4)
    tournament.record("W1-1", NO_SHOW)
    win(tournament, 2)
    assert (tournament.ending, column(tournament, "rank")) == ("played_out", [2, 2, 1, 2])


def test_a_final_that_nobody_plays_has_no_champion():
    tournament = Single().start(4)
    win(tournament, 0, 1)
    tournament.record("F1", NO_SHOW)
    assert column(tournament, "rank") == [2, 2, 3, 3]


def test_the_losers_champion_has_to_win_two_finals():
    tournament = Double().start(2)
    win(tournament, 0, 1)
    assert ids(tournament.playable()) == ["F2"]
    win(tournament, 1)
    assert (tournament.finished, column(tournament, "rank")) == (True, [2, 1])


def test_each_winners_round_drops_in_another_order():
    fixtures = Double().start(128).fixtures.values()

    def drops(number):
        feeds = [f.feeds[0] for f in fixtures if (f.section, f.round) == ("losers", 2 * number - 2)]
        assert all(isinstance(feed, LoserOf) for feed in feeds)
        return [int(feed.fixture.removeprefix(f"W{number}-")) for feed in feeds]

    assert drops(2) == [*range(32, 0, -1)]
    assert drops(3) == [*range(8, 0, -1), *range(16, 8, -1)]
    assert drops(4) == [5, 6, 7, 8, 1, 2, 3, 4]
    assert drops(5) == [1, 2, 3, 4]
    assert drops(6) == [2, 1]


def test_byes_leave_no_losers_match_waiting_for_nobody():
    for entrants in range(2, 66):
        tournament = play_out(Double().start(entrants))
        assert len(played(tournament)) == 2 * entrants - 2
        assert column(tournament, "losses") == [0] + [2] * (entrants - 1)


def test_someone_who_left_gives_a_walkover_and_if_disqualified_has_no_rank():
    tournament = Single().start(4)
    win(tournament, 0)
    tournament.disqualify(0)
    win(tournament, 2)
    assert tournament.fixtures["F1"].result == Result(1, forfeit=True)
    table = [(line.entrant, line.rank, line.status) for line in tournament.standings()]
    assert table == [(2, 1, "playing"), (1, 2, "out"), (3, 2, "out"), (0, None, "disqualified")]


def test_a_correction_undoes_only_what_depends_on_it():
    tournament = play_out(Single().start(8))
    assert tournament.would_undo("W1-1", Result(0, (2, 1))) == []
    assert ids(tournament.would_undo("W1-1", Result(1))) == ["F1", "W2-1"]
    tournament.correct("W1-1", Result(1))
    assert (tournament.finished, pairs(tournament)) == (False, [(3, 7)])
    assert tournament.fixtures["F1"].sides == ("unknown", 1)


def test_a_match_that_is_replayed_is_another_attempt():
    tournament = Single().start(4)
    win(tournament, 0, 1)
    assert ids(tournament.would_undo("W1-1", None)) == ["F1"]
    tournament.correct("W1-1", None)
    assert [(fixture.id, fixture.attempt) for fixture in tournament.playable()] == [("W1-1", 2)]


def test_a_late_entrant_takes_a_bye_whose_holder_has_not_begun():
    tournament = Single().start(5)
    assert (tournament.admit(), pairs(tournament)) == (5, [(0, 5), (1, 2), (3, 4)])
    with pytest.raises(BadInput, match="no first-round bye"):
        tournament.admit()


def test_stopping_ranks_those_still_in_by_how_far_they_have_come():
    tournament = Single().start(4)
    win(tournament, 3)
    tournament.stop()
    assert (tournament.ending, tournament.playable()) == ("stopped", [])
    assert column(tournament, "rank") == [4, 2, 2, 1]
    tournament.correct("W1-1", won_by(tournament.fixtures["W1-1"], 0))
    assert (tournament.ending, column(tournament, "rank")) == ("stopped", [1, 2, 2, 4])


def test_one_result_changes_few_fixtures_in_a_large_bracket():
    tournament = Double().start(1024)
    tournament.take_changed()
    win(tournament, 0)
    assert sorted(tournament.take_changed()) == ["L1-1", "W1-1", "W2-1"]
