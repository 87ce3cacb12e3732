from tilerace.domain.players import Player, Rating
from tilerace.matchmaking.pairing import Seeker, pairs
from tilerace.runtime.log.envelopes import Subscriber


def paired(ratings, now, met=()):
    seekers = [
        Seeker(Subscriber("node", value, Player(str(value), "A")), 0, Rating(value, False), met)
        for value in ratings
    ]
    return [(a.strength, b.strength) for a, b in pairs(seekers, now)]


def test_the_closest_ratings_meet_first():
    assert paired([1500, 1580, 1600, 2400], now=0) == [(1580, 1600)]


def test_the_window_widens_as_a_player_waits():
    assert paired([1500, 1900], now=3900) == []
    assert paired([1500, 1900], now=4000) == [(1500, 1900)]


def test_a_recent_opponent_comes_after_another_and_is_waited_for_a_little():
    assert paired([1500, 1510, 1590], now=0, met={"1510"}) == [(1510, 1590)]
    assert paired([1500, 1510], now=2700, met={"1510"}) == []
    assert paired([1500, 1510], now=2800, met={"1510"}) == [(1500, 1510)]
