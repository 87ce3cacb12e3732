import msgspec
import pytest

from tilerace.replays.files import checked
from tilerace_engine import Link, Settings
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import Entrant, Replay


def replay_text(name="Ada", seed="seed"):
    """The name is on line 2."""
    settings = Settings(Link(rows=1, columns=2), seats=1)
    race = Race(settings, seed)
    race.play(0, (0, 0), (0, 1), 500)
    players, games = [Entrant(name, bot=False)], [race.record()]
    replay = Replay(1, "room", settings, True, players, games, [1], [1], "won")
    return msgspec.json.encode(replay).decode().replace('"name"', '\n"name"')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_name_survives_any_unicode_encoding(encoding):
    assert checked(replay_text("张三").encode(encoding)).replay.players[0].name == "张三"


@pytest.mark.parametrize(("name", "encoding"), [("张三", "gbk"), ("Émile", "cp1252")])
def test_another_encoding_is_refused_and_not_garbled(name, encoding):
    flaw = checked(replay_text(name).encode(encoding))
    assert (flaw.code, flaw.line, flaw.column) == ("broken_json", 2, 9)


def test_a_picture_is_not_json():
    assert checked(b"\x89PNG\r\n\x1a\n").code == "not_json"


@pytest.mark.parametrize(
    ("terms", "field"),
    [({"name": " "}, "players[0].name"), ({"seed": "x" * 1001}, "games[0].seed")],
)
def test_a_replay_that_holds_may_still_have_a_bad_field(terms, field):
    flaw = checked(replay_text(**terms).encode())
    assert (flaw.code, flaw.field) == ("bad_field", field)
