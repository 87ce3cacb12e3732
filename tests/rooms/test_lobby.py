from tests.support.simulation import Simulation
from tilerace.protocol import messages, requests
from tilerace.protocol.views import Access
from tilerace_engine import Link, Match3, Settings

ONE_PAIR = Link(rows=1, columns=2)


def test_one_player_can_race_alone():
    room = Simulation(Settings(ONE_PAIR, seats=1))
    ada = room.join()
    room.start()
    ada.move()
    assert room.finish().places() == [1]


def test_eight_take_seats_and_a_ninth_watches():
    room = Simulation(Settings(ONE_PAIR, seats=8))
    screens = [room.join() for _ in range(9)]
    room.start()
    assert (len(room.state.seats), screens[8].errors()) == (8, ["not_seated"])
    screens[5].move()
    assert room.finish().places() == [2, 2, 2, 2, 2, 1, 2, 2]


def test_the_match_waits_for_a_ready_host_who_is_away():
    room = Simulation(Settings(ONE_PAIR))
    ada = room.join()
    ada.send(requests.Ready())
    room.run(10)
    room.drop(ada)
    room.run(9 * 60_000)
    room.join().send(requests.Ready())
    room.run(5000)
    assert room.state.phase == "lobby"
    room.enter(ada)
    assert room.state.phase == "countdown"


def test_a_lobby_with_nobody_in_it_closes_after_ten_minutes():
    room = Simulation(Settings(ONE_PAIR))
    room.drop(room.join())
    room.run_until(lambda: room.outbox.closed)
    assert room.now == 600_000


def test_new_settings_take_back_everyones_ready():
    room = Simulation(Settings(ONE_PAIR))
    ada, bo = room.join(), room.join()
    bo.send(requests.Ready())
    ada.send(requests.Configure(Settings(Match3())))
    ada.send(requests.Ready())
    room.run(10)
    assert (room.state.phase, room.state.settings.rules) == ("lobby", Match3())


def test_only_the_host_changes_the_room_and_one_who_leaves_passes_the_role_on():
    room = Simulation(Settings(ONE_PAIR, seats=3))
    ada, bo = room.join(), room.join()
    for request in (requests.AddBot(1), requests.ChooseSeed("x"), requests.Remove("id0")):
        bo.send(request)
    ada.send(requests.Leave())
    bo.send(requests.AddBot(1))
    room.run(10)
    assert bo.errors() == ["not_host"] * 3
    assert [seat.level for seat in room.state.seats] == [None, 1]


def test_a_host_cannot_overfill_the_room_or_remove_just_anyone():
    room = Simulation(Settings(ONE_PAIR))
    ada, _ = room.join(), room.join()
    ada.send(requests.AddBot(1))
    ada.send(requests.Configure(Settings(ONE_PAIR, seats=1)))
    ada.send(requests.Remove("id0"))
    ada.send(requests.Remove("nobody"))
    room.run(10)
    assert ada.errors() == ["room_full", "room_full", "out_of_place", "out_of_place"]


def test_a_removed_guest_is_told_and_gets_no_seat_again_even_after_a_takeover():
    room = Simulation(Settings(ONE_PAIR))
    ada, bo = room.join(), room.join()
    ada.send(requests.Remove("id1"))
    room.run(10)
    assert bo.errors() == ["removed"]
    room.take_over()
    room.enter(bo)
    room.join()
    assert [seat.player.id for seat in room.state.seats] == ["id0", "id2"]


def test_a_locked_room_seats_no_newcomer_until_it_is_unlocked():
    room = Simulation(Settings(ONE_PAIR))
    ada = room.join()
    ada.send(requests.SetAccess(Access(locked=True)))
    room.run(10)
    bo = room.join()
    room.run(10)
    assert (len(room.state.seats), bo.replica.invite, bo.replica.room.access.locked) == (
        1,
        None,
        True,
    )
    ada.send(requests.SetAccess(Access()))
    room.run(10)
    room.enter(bo)
    assert len(room.state.seats) == 2


def test_a_host_who_drops_keeps_the_role_for_ten_minutes():
    room = Simulation(Settings(ONE_PAIR))
    ada, _ = room.join(), room.join()
    room.run(60_000)
    room.drop(ada)
    room.run(599_000)
    assert room.state.host == "id0"
    room.run(4000)
    assert (room.state.host, len(room.state.seats)) == ("id1", 1)


def test_a_seat_may_emote_once_a_second_and_a_spectator_never():
    room = Simulation(Settings(ONE_PAIR, seats=1))
    ada, watcher = room.join(), room.join()
    for emote, wait_ms in ("hello", 10), ("wow", 1000), ("thanks", 10):
        ada.send(requests.Emote(emote))
        room.run(wait_ms)
    watcher.send(requests.Emote("oops"))
    room.run(10)
    assert [seen.emote for seen in watcher.of_type(messages.Emoted)] == ["hello", "thanks"]
    assert watcher.errors() == ["not_seated"]


def test_a_room_with_only_bots_left_closes():
    room = Simulation(Settings(ONE_PAIR))
    ada = room.join()
    ada.send(requests.AddBot(1))
    ada.send(requests.Leave())
    room.run(10)
    assert room.outbox.closed


def test_a_countdown_starts_again_under_a_new_owner_with_the_same_commitment():
    room = Simulation(Settings(ONE_PAIR, seats=1))
    ada = room.join()
    ada.send(requests.Ready())
    room.run(2500)
    commitment = ada.replica.room.commitment
    room.take_over()
    room.enter(ada)
    room.run(10)
    assert (ada.replica.room.commitment, ada.replica.room.countdown_ms) == (commitment, 3000)


def test_bots_of_one_level_have_different_names():
    room = Simulation(Settings(ONE_PAIR, seats=8))
    ada = room.join()
    for _ in range(7):
        ada.send(requests.AddBot(2))
    room.run(10)
    assert len({seat.player.name for seat in room.state.seats}) == 8


def test_a_rematch_waits_only_a_while_for_a_player_who_is_away():
    room = Simulation(Settings(ONE_PAIR, seats=3))
    ada, bo, cy = room.join(), room.join(), room.join()
    room.start()
    ada.move()
    room.finish()
    room.drop(cy)
    ada.send(requests.Rematch())
    bo.send(requests.Rematch())
    room.run(14_000)
    assert not room.outbox.effects
    room.run(4000)
    assert [seat.rematch for seat in room.state.seats] == [True, True, False]
    assert len(room.outbox.effects) == 1


def test_changes_of_mind_about_a_rematch_are_bounded():
    room = Simulation(Settings(ONE_PAIR))
    ada, _ = room.join(), room.join()
    room.start()
    ada.move()
    room.finish()
    for turn in range(101):
        ada.send(requests.Rematch(want=turn % 2 == 0))
    room.run(10)
    assert ada.errors() == ["rate_limited"]


def test_two_who_want_a_rematch_wait_twenty_seconds_for_a_third():
    room = Simulation(Settings(ONE_PAIR, seats=3))
    ada, bo, _ = room.join(), room.join(), room.join()
    room.start()
    ada.move()
    room.finish()
    ada.send(requests.Rematch())
    room.run(60_000)
    bo.send(requests.Rematch())
    room.run(19_000)
    assert [seat.rematch for seat in room.state.seats] == [True, True, None]
    room.run(4000)
    assert [seat.rematch for seat in room.state.seats] == [True, True, False]
