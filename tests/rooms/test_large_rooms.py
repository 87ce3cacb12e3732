"""A room of more than 8 seats, on a simulated clock. Each client checks its updates' numbers."""

from random import Random

import pytest
from msgspec import json

from tests.support.simulation import INVITE, Simulation
from tilerace.domain.players import Player, Seat
from tilerace.protocol import messages, requests
from tilerace.protocol.codec import MAX_UPLOAD_BYTES
from tilerace.replays import files
from tilerace.rooms.control.final_record import match_record
from tilerace.rooms.state import game
from tilerace_engine import Link, Match3, Settings
from tilerace_engine.diff import View
from tilerace_engine.race.replay import PlayedMove
from tilerace_engine.race.settings import MAX_LARGE_RACE_MOVES
from tilerace_engine.race.verify import verify

SHORT = Link(rows=2, columns=4, patterns=2)


def hosted(players, rules=SHORT, **terms):
    """A lobby whose host has no seat."""
    room = Simulation(Settings(rules, seats=200, hints=1), seats=[], **terms)
    host, *pupils = (room.join() for _ in range(players + 1))
    room.run(10)
    return room, host, pupils


def racing(players, rules=SHORT, **terms):
    room, host, pupils = hosted(players, rules, **terms)
    host.send(requests.Start())
    room.run_until(lambda: all(it.replica.game for it in pupils))
    return room, host, pupils


def clear_board(room, player):
    while player.replica.game.racers[player.seat].racing:
        player.move()
        room.run(150)


def next_lobby(room, host):
    room.outbox.effects.clear()
    host.send(requests.Rematch())
    room.run(10)
    [effect] = room.outbox.effects
    return effect.run.args[1]


def test_the_race_goes_on_after_the_first_finisher_and_places_everyone():
    room, host, pupils = racing(3)
    for pupil in pupils[2], pupils[0]:
        clear_board(room, pupil)
    room.run(700)
    place = pupils[1].of_type(messages.OwnPlace)[-1]
    assert (place.place, place.players, place.racing) == (3, 3, 1)
    assert [(it.seat, it.racing) for it in place.near] == [(2, False), (0, False), (1, True)]
    clear_board(room, pupils[1])
    for client in host, *pupils:
        assert client.replica.room.result.places == [2, 3, 1]
        assert [it.player.id for it in client.replica.room.seats] == ["id1", "id2", "id3"]
    assert [seat for seat, _ in host.of_type(messages.WholeField)[-1].finished] == [2, 0, 1]
    assert host.replica.room.games[0].explanation.ending == "goal"
    assert verify(match_record(room.state).replay) is None


def test_a_player_hears_only_of_their_own_moves_and_emotes():
    room, host, (ada, bo) = racing(2, Link())
    ada.move()
    for request in (
        requests.Move(0, 1, (0, 0)),
        requests.AskHint(0),
        requests.Emote("wow"),
        requests.Resign(0),
    ):
        ada.send(request)
    room.run(100)
    own = messages.Moved | messages.Refused | messages.Hinted | messages.Resigned | messages.Emoted
    assert len(ada.of_type(own)) == 5
    assert not bo.of_type(own | messages.WholeField)
    assert host.of_type(messages.Emoted)
    # One player is left, who still has a board to clear.
    assert room.state.phase == "playing"
    room.enter(bo)
    room.run(10)
    assert [board is not None for board in bo.replica.boards] == [False, True]


@pytest.mark.parametrize("delay_s", [0, 2])
def test_spectators_follow_the_leaders_boards_through_takeovers_and_never_early(delay_s):
    room, host, pupils = racing(12, Match3(mode="blitz"), delay_s=delay_s)
    random, history = Random(1), []
    for turn in range(150):
        random.choice(pupils[turn // 50 * 4 :]).move()
        room.run(100)
        racers = room.state.game.race.racers
        history.append([it.score for it in racers])
        if host.replica.game:
            seen = [it.score for it in host.replica.game.racers]
            allowed = history[max(0, turn + 1 - delay_s * 10) if delay_s else turn]
            assert all(shown <= true for shown, true in zip(seen, allowed, strict=True))
        if turn == 80:
            room.take_over()
            for client in room.clients:
                room.enter(client)
            room.run(0)
    room.run(1000 * delay_s + 2500)
    field = host.of_type(messages.WholeField)[-1]
    assert field.scores == history[-1]
    assert field.leaders == sorted(range(12), key=lambda seat: field.order.index(seat))[:4]
    assert len({seat for it in host.of_type(messages.WholeField) for seat in it.leaders}) > 4
    assert {seat: it.rows() for seat, it in enumerate(host.replica.boards) if it} == {
        seat: View(racers[seat].board.layout()).rows() for seat in field.leaders
    }


def heat(rules):
    seats = [Seat(Player(f"id{it}", f"Player {it}")) for it in range(3)]
    return Simulation(Settings(rules, seats=9), seats=seats, host=None, invite=None, event="cup")


def test_a_heat_starts_by_itself_and_hides_the_boards_that_a_match_would():
    room = heat(Match3(mode="moves"))
    ada, _, _, watcher = (room.join() for _ in range(4))
    room.run(3100)
    ada.move()
    room.run(3000)
    assert watcher.replica.game.racers[0].moves == 1
    assert not watcher.of_type(messages.Moved)
    for row in room.state.game.race.dealt:
        assert row.encode() in ada.received
        assert row.encode() not in watcher.received


def test_a_heat_does_not_wait_long_for_someone_who_never_comes():
    room = heat(SHORT)
    ada, bo = room.join(), room.join()
    room.run(7000)
    assert room.state.phase == "lobby"
    room.run_until(lambda: bo.replica.game)
    clear_board(room, ada)
    clear_board(room, bo)
    assert room.finish().places() == [1, 2, 3]
    assert room.now < 17_000


def test_an_idle_player_is_waited_for_only_once_nobody_else_races_and_not_for_long():
    room, _, (quick, slow) = racing(2)
    room.run(40_000)
    slow.move()
    clear_board(room, quick)
    room.run(25_000)
    assert room.state.phase == "playing"
    room.run(7000)
    assert slow.replica.room.games[0].explanation.ending == "stopped"
    assert verify(match_record(room.state).replay) is None


def test_only_the_host_starts_and_stops_and_keeps_the_role_without_a_seat():
    room, host, (ada, bo) = hosted(2)
    room.drop(host)
    room.run(700_000)
    room.take_over()
    for client in room.clients:
        room.enter(client)
    for request in requests.Start(), requests.Sit(), requests.AddBot(1), requests.Ready():
        ada.send(request)
    room.run(10)
    assert (host.seat, host.replica.invite, room.state.phase) == (None, INVITE, "lobby")
    for request in requests.AddBot(1), requests.Start(), requests.Start():
        host.send(request)
    room.run(3100)
    bo.move()
    ada.send(requests.Stop())
    room.run(10)
    assert (ada.errors(), room.state.phase) == (["not_host"] * 4, "playing")
    host.send(requests.Stop())
    assert room.finish().places() == [2, 1, 2]
    assert not host.errors()


def test_the_host_sits_stands_and_changes_the_rooms_size():
    room = Simulation(Settings(SHORT, seats=4, teams=True))
    host, ada = room.join(), room.join()

    def after(request):
        host.send(request)
        room.run(2100)
        assert host.replica.room.seats == ada.replica.room.seats
        return [(it.player.id, it.ready, it.team) for it in ada.replica.room.seats]

    small = after(requests.Start())
    both = [("id0", True, None), ("id1", True, None)]
    assert after(requests.Configure(Settings(SHORT, seats=30))) == both
    assert after(requests.Sit(seated=False)) == both[1:]
    assert after(requests.Configure(Settings(SHORT))) == both[1:]
    assert after(requests.Sit()) == both[::-1]
    assert (host.replica.presence.online, ada.replica.presence.online) == ([True, True], [])
    assert len(after(requests.Configure(Settings(SHORT)))) == len(small)
    assert host.errors() == ["out_of_place", "not_seated"]
    room.start()


def test_an_empty_lobby_cannot_start_and_closes_only_once_its_host_has_gone():
    room, host, _ = hosted(0)
    host.send(requests.Start())
    room.run(700_000)
    assert (host.errors(), room.outbox.closed) == (["cannot_start"], False)
    room.drop(host)
    room.run(700_000)
    assert room.outbox.closed


def test_the_next_race_seats_those_who_stayed_and_the_latecomers():
    room, host, (stays, sleeps, leaves, never_played) = racing(4)
    late = room.join()
    for pupil in sleeps, leaves:
        pupil.move()
    leaves.send(requests.Leave())
    host.send(requests.Stop())
    stays.send(requests.Rematch())
    room.run(10)
    for pupil in sleeps, leaves, never_played:
        room.drop(pupil)
    room.run(60_000)
    assert (late.seat, late.replica.invite, stays.errors()) == (None, INVITE, ["not_host"])
    opened = next_lobby(room, host)
    assert [it.player.id for it in opened.seats] == ["id1", "id2", "id5"]
    assert (opened.host, opened.invite) == ("id0", INVITE)


def test_bots_fill_a_room_and_can_race_again():
    room, host, _ = hosted(0)
    for _ in range(201):
        host.send(requests.AddBot(5))
    host.send(requests.Start())
    assert len(room.finish().places()) == 200
    room.run(5000)
    assert host.errors() == ["room_full"]
    assert len(next_lobby(room, host).seats) == 200


def test_the_first_and_the_last_of_200_get_under_100_kb_up_to_the_start():
    room = Simulation(Settings(Link(), seats=200))
    for _ in range(200):
        room.join()
        room.run(600)
    host, first, *_, last = room.clients
    host.send(requests.Start())
    room.run_until(lambda: last.replica.game)
    assert len(first.replica.room.seats) == len(last.replica.game.racers) == 200
    assert max(len(first.received), len(last.received)) < 50_000


def test_a_player_who_is_removed_during_the_countdown_is_not_waited_for():
    room, host, pupils = hosted(2)
    host.send(requests.Start())
    host.send(requests.Remove("id2"))
    room.run_until(lambda: pupils[0].replica.game)
    clear_board(room, pupils[0])
    assert host.replica.room.result.places == [1, 2]


def test_a_race_ends_at_the_most_moves_that_a_replay_file_may_have(monkeypatch):
    for module in game, files:
        monkeypatch.setattr(module, "MAX_LARGE_RACE_MOVES", 25)
    monkeypatch.setattr(files, "_MAX_SHOWN_MOVES", 10)
    room, host, pupils = racing(10, Match3(seconds=600))
    for _ in range(3):
        for pupil in pupils:
            pupil.move()
        room.run(200)
    assert host.replica.room.phase == "finished"
    replay = match_record(room.state).replay
    assert len(replay.games[0].moves) == 25
    room.take_over()
    assert files.checked(json.encode(match_record(room.state).replay)).replay == replay
    monkeypatch.setattr(files, "MAX_LARGE_RACE_MOVES", 24)
    assert files.checked(json.encode(replay)).code == "too_long"


def test_the_longest_race_fits_an_upload():
    widest = json.encode([PlayedMove(199, 3_600_000, (29, 29), (29, 29))] * MAX_LARGE_RACE_MOVES)
    assert len(widest) + 200_000 < MAX_UPLOAD_BYTES, "with room for its names, scores and board"
