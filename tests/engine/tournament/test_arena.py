from tests.support.events import DRAW, column, pair, pairs, win
from tilerace_engine.tournament import Arena, Result


def test_after_two_wins_games_count_double_until_one_is_not_won():
    event, totals = Arena().start(2), []
    for winner in (0, 0, 0, None, 0, 1):
        pair(event, {0, 1})
        win(event, winner) if winner is not None else event.record(event.playing(0).id, DRAW)
        totals.append((column(event, "points")[0], column(event, "streak")[0]))
    assert totals == [(2, 1), (4, 2), (8, 3), (10, 0), (12, 1), (12, 0)]
    event.correct("A2-1", Result(1))
    assert column(event, "points") == [7, 5]


def test_neighbours_meet_but_not_twice_in_a_row():
    event = Arena().start(4)
    assert pair(event, range(4)) == [(0, 1), (2, 3)]
    win(event, 0)
    assert pair(event, range(4)) == [(2, 3)]
    win(event, 3)
    assert pair(event, range(4)) == [(0, 3), (1, 2)]


def test_the_odd_one_out_plays_next():
    event = Arena().start(5)
    resting = None
    for _ in range(10):
        seated = pair(event, range(5))
        assert resting is None or event.playing(resting)
        [resting] = [entrant for entrant in range(5) if not event.playing(entrant)]
        win(event, *map(min, seated))


def test_an_old_answer_seats_only_those_who_are_still_free():
    event = Arena().start(4)
    answer = event.pairing_job(range(4))()
    event.withdraw(0)
    event.pair(answer)
    event.pair(answer)
    assert pairs(event) == [(2, 3)]


def test_standings_freeze_at_the_deadline():
    event = Arena().start(4)
    pair(event, range(4))
    win(event, 1)
    event.stop()
    event.withdraw(3)
    assert (event.pairing_job(range(4)), event.playable()) == (None, [])
    assert (column(event, "points"), column(event, "rank")) == ([0, 2, 0, 0], [2, 1, 2, 2])
