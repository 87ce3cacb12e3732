"""Spectators get only what the allow-list names."""

from typing import get_args

import pytest
from msgspec.structs import asdict

from tests.support.simulation import INVITE, Simulation
from tilerace.protocol import messages, requests
from tilerace.rooms.views import messages as built
from tilerace_engine import Link, Settings

DELAYS = pytest.mark.parametrize("delay_s", [0, 1])


def watched_game(delay_s):
    """A game with each kind of update."""
    room = Simulation(Settings(Link(), hints=1), delay_s=delay_s)
    ada, bo, watcher = room.join(), room.join(), room.join()
    room.start([ada, bo])
    ada.move()
    for request in requests.Move(0, 0, (0, 0)), requests.AskHint(0), requests.Resign(0):
        room.run(1100)
        bo.send(request)
    room.run(3000)
    return ada, watcher


@DELAYS
def test_a_spectator_gets_every_kind_of_update_whole_but_no_hint_or_invite(delay_s):
    ada, watcher = watched_game(delay_s)
    theirs = watcher.of_type(messages.RoomUpdate)
    assert {type(update) for update in theirs} == set(get_args(messages.RoomUpdate))
    # A delayed countdown is longer, so compare from the start of the game.
    started = ada.of_type(messages.Started)[0].seq
    assert [it for it in theirs if it.seq >= started] == [
        it for it in ada.of_type(messages.RoomUpdate) if started <= it.seq <= theirs[-1].seq
    ]
    assert not watcher.of_type(messages.Hint | messages.Probe)
    assert [it.of_type(messages.Snapshot)[0].invite for it in (ada, watcher)] == [INVITE, None]


@DELAYS
def test_a_new_field_reaches_no_spectator_until_it_is_allowed(monkeypatch, delay_s):
    class WithSecret(messages.Clock, tag="clock"):
        secret: str = ""

    update = built.update

    def with_secret(*arguments):
        message = update(*arguments)
        is_clock = isinstance(message, messages.Clock)
        return WithSecret(**asdict(message), secret="next tiles") if is_clock else message

    monkeypatch.setattr(built, "update", with_secret)
    ada, watcher = watched_game(delay_s)
    assert b"next tiles" in ada.received
    assert b"next tiles" not in watcher.received
    assert watcher.of_type(messages.Clock)


def test_a_new_type_of_message_reaches_no_spectator_until_it_is_allowed():
    room = Simulation(Settings(Link()))
    ada, _, watcher = room.join(), room.join(), room.join()
    room.room._journal.feed._announce(messages.StreamKey("secret"))
    room.run(10)
    assert ada.of_type(messages.StreamKey)
    assert not watcher.of_type(messages.StreamKey)
