import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilerace_engine import BadInput, Match3, Settings
from tilerace_engine.race.match import Match
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import Entrant, Replay, read_replay
from tilerace_engine.race.verify import verify


def valid_replay():
    settings = Settings(Match3(), seats=3)
    race, match = Race(settings, "seed", [0, 40, 0]), Match(settings)
    for turn in range(20):
        seat = min(turn, 1)
        race.play(seat, *next(race.racers[seat].board.moves()), 200 * turn)
        if turn == 3:
            race.resign(2, 200 * turn)
    match.games.append(race.record())
    players = [Entrant(name, bot=False) for name in ("Ada", "Bo", "Cy")]
    replay = Replay(1, "r", settings, False, players, match.games, [0, 1, 0], [2, 1, 3], "won")
    return msgspec.json.encode(replay)


VALID = valid_replay()


def changed(path, value):
    replay = part = json.loads(VALID)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in parents:
        part = part[key]
    part[last] = value(part[last]) if callable(value) else value
    return json.dumps(replay)


def test_an_unchanged_replay_is_valid():
    assert verify(read_replay(VALID.decode())) is None


@pytest.mark.parametrize(
    ("path", "value", "flaw"),
    [
        ("games.0.seed", "other", "do not give the commitment"),
        ("settings.rules.seconds", 61, "do not give the commitment"),
        ("games.0.board", lambda rows: rows[::-1], "not the one that the seed deals"),
        ("games.0.moves.2.to", [7, 99], "move 3 is illegal: that position is off the board"),
        ("games.0.moves.2.seat", 3, "move 3 is by a seat"),
        ("games.0.moves.9.seat", 2, "move 10 is illegal: this player has finished or resigned"),
        ("games.0.moves.2.ms", 0, "move 3 is earlier"),
        ("games.0.moves.19.ms", 60_041, "move 20 is illegal: the game was over"),
        ("games.0.moves", lambda moves: [m | {"ms": 600} for m in moves], "faster than the pace"),
        ("games.0.moves", lambda moves: moves[:-1], "the scores should be"),
        ("games.0.credits", [0, 251, 0], "at most 250"),
        ("games.0.credits", [], "one credit"),
        ("games.0.scores.0", 9000, "the scores should be"),
        ("games.0.places", [1, 2, 3], "the places should be [2, 1, 3]"),
        ("games.0.outcome", "drawn", "the outcome should be won"),
        ("games", [], "stop before the match is decided"),
        ("games", lambda games: games * 2, "game 2 comes after"),
        ("players", [], "number of players"),
        ("wins", [1, 0, 0], "wins should be"),
        ("places", [1, 2, 3], "places should be"),
        ("outcome", "void", "outcome should be won"),
    ],
)
def test_any_change_is_found_and_named(path, value, flaw):
    assert flaw in verify(read_replay(changed(path, value))).message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a tilerace replay: it is empty"),
        ('{\n"é": oops}', "line 2, column 6"),
        (changed("format", 0), "format"),
        ("[" * 100_000, "not a tilerace replay"),
        ('{"format": 1}', "missing required field"),
        ('{"format": 2, "anything": "else"}', "upgrade tilerace"),
        (changed("games.0.rules_version", 99), "rules version 99"),
    ],
    ids=[
        "empty",
        "malformed",
        "no such format",
        "nested",
        "partial",
        "newer format",
        "newer rules",
    ],
)
def test_what_is_no_replay_is_bad_input(text, message):
    with pytest.raises(BadInput, match=message):
        verify(read_replay(text))


def paths(part, prefix=""):
    keys = part if isinstance(part, dict) else range(min(4, len(part)))
    for key in keys:
        yield f"{prefix}{key}"
        if isinstance(part[key], dict | list):
            yield from paths(part[key], f"{prefix}{key}.")


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
)


@given(st.text() | st.builds(changed, st.sampled_from(list(paths(json.loads(VALID)))), any_json))
def test_the_reader_raises_only_its_own_error(text):
    try:
        result = verify(read_replay(text))
    except BadInput as error:
        result = str(error)
    assert result != ""
