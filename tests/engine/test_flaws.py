"""A replay's flaw has a code and a place, so that a client can say it in any language."""

import pytest

from tests.engine.test_verify import VALID, changed
from tilerace_engine.race.flaws import UnreadableReplay
from tilerace_engine.race.replay import read_replay
from tilerace_engine.race.verify import verify

FLAWED = [
    (" ", "empty", {}),
    ("\n<html>", "not_json", {"line": 2, "column": 1}),
    ('{\n"é": oops}', "broken_json", {"line": 2, "column": 6}),
    (VALID[:300].decode(), "cut_short", {}),
    ('{"name": "x"}', "not_replay", {}),
    ("[1]", "not_replay", {}),
    (changed("format", 2), "too_new", {}),
    (changed("games.0.rules_version", 99), "too_new", {}),
    ('{"format": 1}', "bad_field", {"field": "room"}),
    (changed("games.0.scores", "many"), "bad_field", {"field": "games[0].scores"}),
    (changed("players.1", {"bot": False}), "bad_field", {"field": "players[1].name"}),
    (changed("players", []), "wrong_players", {}),
    (changed("games.0.seed", "other"), "wrong_seed", {"game": 0}),
    (changed("games.0.credits", []), "wrong_credits", {"game": 0}),
    (changed("games.0.board", lambda rows: rows[::-1]), "wrong_board", {"game": 0}),
    (changed("games.0.moves.2.ms", 0), "wrong_move", {"game": 0, "move": 2}),
    (changed("games.0.resignations.0.seat", 3), "wrong_resignation", {"game": 0}),
    (changed("games.0.scores.0", 9000), "wrong_scores", {"game": 0}),
    (changed("games.0.outcome", "drawn"), "wrong_result", {"game": 0}),
    (changed("wins", [1, 0, 0]), "wrong_result", {}),
]


@pytest.mark.parametrize(("text", "code", "place"), FLAWED, ids=[case[1] for case in FLAWED])
def test_a_flaw_has_a_code_and_a_place(text, code, place):
    try:
        flaw = verify(read_replay(text))
    except UnreadableReplay as error:
        flaw = error.flaw
    found = {name: getattr(flaw, name) for name in ("game", "move", "line", "column", "field")}
    assert (flaw.code, found) == (code, dict.fromkeys(found) | place)
