"""Two teams in a room, on a simulated clock."""

import msgpack
import pytest

from tests.support.simulation import Simulation
from tilerace.domain.players import Player, Seat
from tilerace.protocol import messages, requests
from tilerace.protocol.codec import encode
from tilerace.protocol.convert import seat_view
from tilerace.replays.record import read_match_record
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.final_record import record_of_state
from tilerace.rooms.state import decide, facts
from tilerace.rooms.state.room import RoomState
from tilerace.rooms.views.listing import live_match
from tilerace.rooms.views.messages import closed_message
from tilerace_engine import Match3, Settings, preset

RULES = Match3(seconds=30)
TEAMS = Settings(RULES, seats=4, teams=True)


def lobby(players=4, settings=TEAMS, **options):
    room = Simulation(settings, **options)
    clients = [room.join() for _ in range(players)]
    room.run(1)
    return room, *clients


def ask(room, client, request):
    client.send(request)
    room.run(1)


def teams_of(view):
    return [seat.team for seat in view.seats]


def test_a_newcomer_joins_the_smaller_team():
    room, host, bo = lobby(2)
    assert teams_of(host.replica.room) == [0, 1]
    ask(room, bo, requests.PickTeam(0))
    ask(room, host, requests.AddBot(1))
    room.join()
    room.run(1)
    assert teams_of(host.replica.room) == [0, 0, 1, 1]


def test_the_match_waits_until_the_teams_are_even():
    room, *players = lobby()
    ask(room, players[1], requests.PickTeam(0))
    for player in players:
        ask(room, player, requests.Ready())
    room.run(10_000)
    assert (room.state.phase, room.state.teams()) == ("lobby", [0, 0, 0, 1])
    ask(room, players[2], requests.PickTeam(1))
    assert room.state.phase == "countdown"
    ask(room, players[2], requests.PickTeam(0))
    assert (players[2].errors(), room.state.teams()) == (["out_of_place"], [0, 0, 1, 1])


def test_only_the_host_moves_another_player_or_shuffles():
    room, host, bo = lobby(2)
    for request in (
        requests.PickTeam(1, "id0"),
        requests.ShuffleTeams(),
        requests.PickTeam(1, "id1"),
    ):
        ask(room, bo, request)
    ask(room, host, requests.PickTeam(0, "nobody"))
    assert (bo.errors(), host.errors()) == (["not_host"] * 2, ["out_of_place"])
    assert room.state.teams() == [0, 1]
    ask(room, host, requests.PickTeam(0, "id1"))
    assert teams_of(bo.replica.room) == [0, 0]
    ask(room, host, requests.ShuffleTeams())
    assert sorted(teams_of(bo.replica.room)) == [0, 1]


@pytest.mark.parametrize("players", range(1, 9))
def test_a_shuffle_evens_the_teams_and_changes_partners(players):
    state = lobby(players, Settings(RULES, seats=8, teams=True))[0].state
    before = state.teams()
    for number in range(70):
        after = decide.shuffle_teams(state, number).teams
        assert after.count(0) - after.count(1) == players % 2
        assert players <= 2 or len({a == b for a, b in zip(before, after, strict=True)}) == 2


def test_switching_teams_on_and_off_gives_and_takes_them():
    plain = Settings(RULES, seats=4)
    room, host, bo, _ = lobby(3, plain)
    for request in requests.PickTeam(1), requests.ShuffleTeams():
        ask(room, host, request)
    assert host.errors() == ["out_of_place"] * 2
    ask(room, host, requests.Configure(TEAMS))
    assert teams_of(bo.replica.room) == [0, 1, 0]
    ask(room, host, requests.PickTeam(1))
    ask(room, host, requests.Configure(Settings(RULES, seats=6, teams=True)))
    assert teams_of(bo.replica.room) == [1, 1, 0]
    ask(room, host, requests.Configure(plain))
    assert teams_of(bo.replica.room) == [None] * 3


def test_the_servers_bots_fight_in_teams_and_try_no_move_once_they_are_out():
    room, host = lobby(1, Settings(preset("match3", "battle"), seats=4, teams=True))
    for level in 5, 1, 5:
        ask(room, host, requests.AddBot(level))
    room.start()
    [game] = room.finish().games
    assert (game.places, {it.seat for it in game.battle.knockouts}) == ([2, 1, 2, 1], {0, 2})
    assert "not_racing" not in [it.reason for it in host.of_type(messages.Refused)]


def test_a_seat_with_no_team_has_the_fields_of_release_1():
    seat, fields = Seat(Player("1", "Ada")), "player level ready rematch rating ghost"
    assert " ".join(msgpack.unpackb(facts.encode(facts.Seated(seat)))[1]) == fields
    assert " ".join(msgpack.unpackb(encode(seat_view(seat)))) == fields


@pytest.mark.parametrize("delay_s", [0, 2])
def test_the_teams_last_through_a_takeover_into_the_result_and_the_rematch(delay_s):
    room, *players, watcher = lobby(5, delay_s=delay_s)
    ask(room, players[0], requests.PickTeam(1))
    ask(room, players[1], requests.PickTeam(0))
    room.take_over()
    for client in *players, watcher:
        room.enter(client)
    room.start(players)
    players[3].move()
    [game] = room.finish().games
    room.run(3000)
    assert (game.teams, game.places) == ((1, 0, 0, 1), [1, 2, 2, 1])
    record = read_match_record(record_of_state(room.state, RoomConfig()).value)
    for view in watcher.replica.room, closed_message(record).room, live_match(room.state, 0):
        assert teams_of(view) == [1, 0, 0, 1]

    for player in players[:3]:
        ask(room, player, requests.Rematch(want=player is not players[1]))
    assert RoomState("next", decide.rematch_room(room.state)).teams() == [1, 0, 1]
