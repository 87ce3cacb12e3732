"""The Python client reads what a later server may add."""

import msgpack
import msgspec

from tests.support.simulation import Simulation
from tilerace.protocol import messages
from tilerace.protocol.catalogue import CATALOGUES
from tilerace.protocol.codec import decode_message
from tilerace.protocol.views import Player
from tilerace_engine import Link, Settings


def heard(fields):
    return decode_message(msgpack.packb(fields))


def test_a_new_error_code_reaches_the_caller():
    error = heard({"type": "error", "code": "on_fire", "message": "run"})
    assert (error.type, error.code) == ("error", "on_fire")


def test_a_new_game_does_not_spoil_the_welcome():
    sent = messages.Welcome(Player("1", "Ada"), None, None, CATALOGUES[1], "build", {}, False)
    fields = msgspec.to_builtins(sent)
    presets = {"fast": {"game": "tetris", "seconds": 9}}
    fields["catalogue"]["games"]["tetris"] = {"presets": presets, "quick": "fast", "choices": {}}
    welcome = heard(fields)
    assert welcome.catalogue.games.pop("tetris").presets == presets
    assert welcome == sent


def test_new_settings_are_dropped_and_those_that_cannot_be_played_are_left_as_they_came():
    room = Simulation(Settings(Link()))
    screen = room.join()
    room.run(1)
    [sent] = screen.of_type(messages.Snapshot)
    fields = msgspec.to_builtins(sent)
    settings = fields["room"]["settings"]
    settings["handicap"] = settings["rules"]["bombs"] = fields["room"]["access"]["chat"] = 2
    assert heard(fields) == sent
    settings["rules"]["gravity"] = "spiral"
    assert heard(fields).room.settings.rules == settings["rules"]
