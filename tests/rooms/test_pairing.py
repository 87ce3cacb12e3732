from tilerace.domain.players import Player, Rating
from tilerace.matchmaking.pairing import Seeker, pairs
from tilerace.runtime.log.envelopes import Subscriber


def paired(ratings, now):
    seekers = [
        Seeker(Subscriber("node", value, Player(str(value), "A")), 0, Rating(value, False))
        for value in ratings
    ]
    return [(a.strength, b.strength) for a, b in pairs(seekers, now)]


def test_the_closest_ratings_meet_first():
    assert paired([1500, 1580, 1600, 2400], now=0) == [(1580, 1600)]


def test_the_window_widens_as_a_player_waits():
    assert paired([1500, 1900], now=3900) == []
    assert paired([1500, 1900], now=4000) == [(1500, 1900)]
