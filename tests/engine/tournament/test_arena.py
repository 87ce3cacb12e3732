from tests.support.formats import DRAW, column, pair, pairs, win
from tilerace_engine.tournament import Arena, Result


def test_after_two_wins_games_count_double_until_one_is_not_won():
    tournament, totals = Arena().start(2), []
    for winner in (0, 0, 0, None, 0, 1):
        pair(tournament, {0, 1})
        win(tournament, winner) if winner is not None else tournament.record(
            tournament.playing(0).id, DRAW
        )
        totals.append((column(tournament, "points")[0], column(tournament, "streak")[0]))
    assert totals == [(2, 1), (4, 2), (8, 3), (10, 0), (12, 1), (12, 0)]
    tournament.correct("A2-1", Result(1))
    assert column(tournament, "points") == [7, 5]


def test_neighbours_meet_but_not_twice_in_a_row():
    tournament = Arena().start(4)
    assert pair(tournament, range(4)) == [(0, 1), (2, 3)]
    win(tournament, 0)
    assert pair(tournament, range(4)) == [(2, 3)]
    win(tournament, 3)
    assert pair(tournament, range(4)) == [(0, 3), (1, 2)]


def test_the_odd_one_out_plays_next():
    tournament = Arena().start(5)
    resting = None
    for _ in range(10):
        seated = pair(tournament, range(5))
        assert resting is None or tournament.playing(resting)
        [resting] = [entrant for entrant in range(5) if not tournament.playing(entrant)]
        win(tournament, *map(min, seated))


def test_an_old_answer_seats_only_those_who_are_still_free():
    tournament = Arena().start(4)
    answer = tournament.pairing_job(range(4))()
    tournament.withdraw(0)
    tournament.pair(answer)
    tournament.pair(answer)
    assert pairs(tournament) == [(2, 3)]


def test_standings_freeze_at_the_deadline():
    tournament = Arena().start(4)
    pair(tournament, range(4))
    win(tournament, 1)
    tournament.stop()
    tournament.withdraw(3)
    assert (tournament.pairing_job(range(4)), tournament.playable()) == (None, [])
    assert (column(tournament, "points"), column(tournament, "rank")) == (
        [0, 2, 0, 0],
        [2, 1, 2, 2],
    )
