"""Generated names in a room, and its host's rename and removal. Small and large rooms agree."""

import pytest
from msgspec.structs import replace

from tests.support.hosting import hosted, join_next_match, until
from tests.support.matches import finished, replay_of, start
from tests.support.simulation import Simulation
from tilerace.domain.players import Access, Player
from tilerace.protocol import requests, views
from tilerace.rooms.control.final_record import match_record
from tilerace.rooms.state import facts
from tilerace_engine import Link, Settings
from tilerace_engine.race.verify import verify

OWN = ["Player 0", "Player 1", "Player 2"]
in_both_sizes = pytest.mark.parametrize("seats", [3, 200])


def lobby(seats, **terms):
    room = Simulation(Settings(Link(), seats=seats), **terms)
    clients = [room.join() for _ in OWN]
    room.run(10)
    return room, *clients


def send(room, client, request):
    client.send(request)
    room.run(10)


def race(room):
    if room.state.settings.is_large:
        room.clients[0].send(requests.Start())
        room.run_until(lambda: all(it.replica and it.replica.game for it in room.clients))
    else:
        room.start()


def names(client):
    return [seat.player.name for seat in client.replica.room.seats]


def come_back_as(room, client, name):
    player = Player(client.subscriber.player.id, name)
    client.subscriber = replace(client.subscriber, player=player)
    room.enter(client)
    room.run(10)


def play_again(room, *staying):
    """Ends the race, and goes on in the next room."""
    for client in staying:
        send(room, client, requests.Resign(0))
    room.outbox.effects.clear()
    for client in staying:
        send(room, client, requests.Rematch())
    [effect] = room.outbox.effects
    room.log = [facts.encode(effect.run.args[1])]
    room.take_over()
    for client in room.clients:
        room.enter(client)
    room.run(10)


@in_both_sizes
def test_generated_names_cannot_be_changed_and_last_into_the_rematch(seats):
    room, host, ada, bo = lobby(seats, access=Access(generated_names=True))
    generated = names(ada)
    assert len(set(generated) - set(OWN)) == 3
    come_back_as(room, ada, "小明")
    race(room)
    play_again(room, host, ada, bo)
    assert names(bo) == generated
    assert not any(b"Player" in client.received for client in room.clients)


@in_both_sizes
def test_the_switch_renames_those_who_are_seated(seats):
    room, host, ada, _ = lobby(seats)
    send(room, host, requests.RenamePlayer("id2", "Given"))
    send(room, host, requests.SetAccess(views.Access(generated_names=True)))
    assert set(names(ada)) & {*OWN, "Given"} == {"Given"}
    send(room, host, requests.SetAccess(views.Access()))
    assert names(ada) == ["Player 0", "Player 1", "Given"]


def test_only_a_public_room_filters_names():
    room, host, ada, _ = lobby(3)
    come_back_as(room, ada, "Big Shit")
    assert "Big Shit" in names(host)
    send(room, host, requests.SetAccess(views.Access(public=True)))
    come_back_as(room, ada, "Big Shit")
    assert "Big Shit" not in names(host)


@in_both_sizes
def test_a_hosts_rename_outlasts_leaving_a_takeover_and_the_rematch(seats):
    room, host, ada, bo = lobby(seats)
    send(room, host, requests.RenamePlayer("id2", " Bo "))
    send(room, bo, requests.Leave())
    room.take_over()
    for client in room.clients:
        room.enter(client)
    race(room)
    send(room, host, requests.RenamePlayer("id1", "Ada"))
    assert names(bo) == ["Player 0", "Ada", "Bo"]
    play_again(room, host, ada, bo)
    assert names(bo) == ["Player 0", "Ada", "Bo"]


@in_both_sizes
def test_someone_removed_in_a_race_resigns_loses_their_name_and_gets_no_seat_again(seats):
    room, host, ada, bo = lobby(seats)
    race(room)
    bo.move()
    room.run(200)
    room.drop(bo)
    send(room, host, requests.Remove("id2"))
    assert "Player 2" not in names(ada)
    assert room.state.game.race.racers[2].resigned_at is not None
    first_room = room.state
    play_again(room, host, ada)
    assert names(ada) == OWN[:2]
    assert verify(match_record(first_room).replay) is None


@in_both_sizes
def test_a_bad_rename_or_removal_changes_nothing(seats):
    room, host, ada, _ = lobby(seats)
    race(room)
    for request in requests.RenamePlayer("id2", "X"), requests.Remove("id2"):
        send(room, ada, request)
    for request in (
        requests.RenamePlayer("id2", " "),
        requests.RenamePlayer("nobody", "X"),
        requests.Remove("id0"),
    ):
        send(room, host, request)
    assert ada.errors() == ["not_host"] * 2
    assert host.errors() == ["bad_name", "out_of_place", "out_of_place"]
    assert names(ada) == OWN


async def test_a_rename_after_the_match_changes_its_replay(url, connect):
    host, guest = await connect(url, name="Host"), await connect(url, name="Typed")
    await start(host, guest, Settings(Link()))
    await guest.resign()
    await finished(host)
    request = requests.RenamePlayer(guest.player.id, "Given")
    await host._sync.send_until(request, lambda: host.room.seats[1].player.name == "Given")
    players = (await replay_of(url, host.room.id))["players"]
    assert [it["name"] for it in players] == ["Host", "Given"]


async def test_a_tournaments_rename_reaches_a_live_match_on_another_node(start_node, connect):
    (_, first), (second_node, second) = await start_node(), await start_node()
    _, cup = await hosted(connect, first, "single", rules=Link())
    ada, bo = [await connect(second, name=name) for name in ("Typed", "Bo")]
    for client in ada, bo:
        await client.join(cup.invite_link.replace(first, second))
    await cup.manage("start")
    for client in ada, bo:
        await join_next_match(client)
    await until(bo, lambda: bo.racing)
    assert bo.room.id in second_node.rooms.running
    await cup.manage("rename", entrant=0, name="Given")
    await until(bo, lambda: bo.room.seats[0].player.name == "Given")


async def test_a_heats_room_follows_the_hosts_rename_and_removal(url, connect):
    _, cup = await hosted(connect, url, "heats", rules=Link(), rounds=1)
    ada, _, _ = clients = [await connect(url, name=name) for name in ("Ada", "Typed", "Gone")]
    for client in clients:
        await client.join(cup.invite_link)
    await cup.manage("start")
    for client in clients:
        await join_next_match(client)
    await until(ada, lambda: ada.racing)
    await cup.manage("rename", entrant=1, name="Given")
    await cup.manage("withdraw", entrant=2)

    def shown():
        return {seat.player.name for seat in ada.room.seats}

    await until(ada, lambda: "Given" in shown() and "Gone" not in shown())
    assert ada.racing
