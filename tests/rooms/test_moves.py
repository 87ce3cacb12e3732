import pytest

from tests.support.simulation import Simulation
from tilerace.protocol import messages, requests
from tilerace_engine import Link, Match3, Settings

ALL_ALIKE = Link(rows=10, columns=20, patterns=1, seconds=60)


def started(rules=ALL_ALIKE, seed=None, **settings):
    room = Simulation(Settings(rules, **settings), seed)
    screens = room.join(), room.join()
    room.start()
    return room, *screens


def neighbours(n):
    return requests.Move(0, n, (2 * n, 2 * n + 1))


def judged(screen):
    return [(event.n, event.ms) for event in screen.of_type(messages.Moved | messages.Refused)]


def test_a_resent_move_is_applied_once():
    room, ada, _ = started()
    for n in (0, 0, 1, 0, 1):
        ada.send(neighbours(n))
    room.run(10)
    assert (judged(ada), ada.errors()) == ([(0, 0), (1, 0)], [])


def test_a_move_after_a_hole_waits_for_the_missing_one():
    room, ada, _ = started()
    for n in (1, 0, 1):
        ada.send(neighbours(n))
    room.run(10)
    assert (judged(ada), ada.errors()) == ([(0, 0), (1, 0)], ["out_of_order"])


def test_two_players_who_move_at_once_are_both_accepted():
    room, ada, bo = started()
    ada.send(neighbours(0))
    bo.send(neighbours(0))
    room.run(10)
    assert [event.seat for event in ada.of_type(messages.Moved)] == [0, 1]


def test_a_refused_move_uses_its_number_even_after_a_takeover():
    room, ada, _ = started()
    ada.send(requests.Move(0, 0, (0, 0)))
    room.run(10)
    assert ada.of_type(messages.Refused)[0].reason == "same_tile"
    room.take_over()
    room.enter(ada)
    room.run(10)
    assert ada.replica.game.racers[0].next_n == 1


def test_moves_that_arrive_together_are_queued_at_the_pace_limit():
    room, ada, _ = started()
    for n in range(20):
        ada.send(neighbours(n))
    room.run(1000)
    assert [ms for _, ms in judged(ada)] == [0] * 16 + [125, 250, 375, 500]
    assert not ada.of_type(messages.Refused)


def test_the_queue_is_bounded():
    room, ada, _ = started()
    for n in range(16 + 64 + 1):
        ada.send(neighbours(n))
    room.run(10)
    assert ada.errors() == ["rate_limited"]


def test_an_unpaced_room_judges_them_at_once():
    room, ada, _ = started(paced=False)
    for n in range(100):
        ada.send(neighbours(n))
    room.run(10)
    assert {ms for _, ms in judged(ada)} == {0}
    assert room.finish().wins() == [1, 0]


def test_a_late_move_does_not_land_in_the_next_game():
    room, ada, bo = started(first_to=2)
    bo.send(requests.Resign(0))
    room.run_until(lambda: ada.replica.game.number == 1)
    ada.send(neighbours(0))
    room.run(10)
    assert (judged(ada), ada.errors()) == ([], ["out_of_place"])


def test_hints_are_an_allowance_that_only_their_asker_sees():
    room, ada, bo = started(Link(), hints=1)
    ada.send(requests.AskHint(0))
    room.run(10)
    [hint] = ada.of_type(messages.Hint)
    assert not bo.of_type(messages.Hint)
    ada.send(requests.Move(0, 0, hint.tiles))
    room.run(10)
    room.take_over()
    room.enter(ada)
    ada.send(requests.AskHint(0))
    room.run(10)
    assert [(racer.score, racer.hints) for racer in ada.replica.game.racers] == [(1, 0), (0, 1)]
    assert ada.errors() == ["no_hints"]


def test_a_new_owner_resumes_the_clock_once_the_players_are_back():
    room, ada, bo = started()
    room.run(5400)
    room.now += 30_000
    room.take_over()
    room.enter(ada)
    ada.send(neighbours(0))
    room.run(700)
    assert (ada.replica.presence.paused, judged(ada)) == (True, [])
    room.enter(bo)
    room.run(10)
    assert (ada.replica.presence.paused, judged(ada)) == (False, [(0, 5000)])


def test_a_player_who_stays_away_does_not_hold_the_clock_for_long():
    room, ada, _ = started()
    room.take_over()
    room.enter(ada)
    room.run(2010)
    assert (ada.replica.presence.paused, ada.replica.game.ms) == (False, 1000)


def test_a_match_that_both_players_left_ends_void_and_closes():
    room, ada, bo = started()
    room.drop(ada)
    room.drop(bo)
    room.run_until(lambda: room.outbox.closed)
    assert [game.outcome for game in room.state.match.games] == ["void", "void"]


@pytest.mark.parametrize(("seed", "shown"), [(None, True), ("chosen", False)])
def test_each_game_has_its_own_seed_and_a_chosen_one_stays_secret_to_the_end(seed, shown):
    room, ada, bo = started(Match3(), seed, first_to=2)
    bo.send(requests.Resign(0))
    room.run_until(lambda: bo.replica.game.number == 1)
    assert (ada.replica.room.games[0].seed is not None) == shown
    bo.send(requests.Resign(1))
    room.run(10)
    first, second = ada.replica.room.games
    assert None is not first.seed != second.seed
    assert (ada.replica.room.wins, ada.replica.room.result.places) == ([2, 0], [1, 2])


@pytest.mark.parametrize("rules", [Link(rows=4, columns=6), Match3(mode="moves", moves=9)])
def test_a_seated_bot_is_taken_over_with_its_room(rules):
    room = Simulation(Settings(rules))
    ada = room.join()
    ada.send(requests.AddBot(level=4))
    room.start()
    room.run_until(lambda: ada.replica.game.racers[1].moves == 3)
    room.take_over()
    room.enter(ada)
    match = room.finish()
    assert len(match.games[0].moves) == (12 if isinstance(rules, Link) else 9)
    assert match.wins() == [0, 1]
