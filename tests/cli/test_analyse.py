import json
from random import Random

import msgspec
import pytest

from benchmarks.support.bot_race import play, replay_of
from tests.support.processes import complaint, tilerace
from tilerace_engine import Bot, Link, Match3, Settings
from tilerace_engine.race.race import Race


@pytest.fixture(scope="module")
def replay():
    """Five swaps by a weak bot, and none by its rival."""
    settings = Settings(Match3(mode="moves", moves=5))
    bots = [Bot(settings.rules, 1, Random(0))] * 2
    return msgspec.to_builtins(replay_of(settings, play(settings, "seed", bots, stops_at={1: 0})))


def test_the_json_and_the_text_tell_the_same(replay):
    [game] = json.loads(tilerace("analyse", "-", "--json", stdin=json.dumps(replay)).stdout)[
        "games"
    ]
    seat, idle = game["seats"]
    assert (idle["accuracy"], idle["moves"]) == (None, [])
    score = replay["games"][0]["scores"][0]
    assert sum(move["points"] for move in seat["moves"]) == score
    number, worst = max(enumerate(seat["moves"], 1), key=lambda it: it[1]["loss"])
    best = " ".join(str(it + 1) for it in worst["best"])

    text = tilerace("analyse", "-", "--boards", stdin=json.dumps(replay)).stdout
    assert f"Player 1: accuracy {seat['accuracy']}%, {score} points in 5 moves" in text
    assert f"average refills would have given {score - seat['luck']}." in text
    assert f"Move {number} lost {worst['loss']} points: played" in text
    assert f"best {best}." in text
    assert seat["costliest"][0]["board"]["rows"][0] in text.replace(" ", "")
    assert "Player 2: no move" in text


def test_link_tells_where_the_time_went():
    settings = Settings(Link(rows=1, columns=4, patterns=1), seats=1)
    race = Race(settings, "seed")
    race.play(0, (0, 0), (0, 1), 5000)
    race.resign(0, 9000)
    done = tilerace("analyse", "-", stdin=msgspec.json.encode(replay_of(settings, race)))
    assert [line.strip() for line in done.stdout.splitlines()[1:]] == [
        "Player 1: accuracy 51.8%, 1 point in 1 move",
        "4.3 s over par in 9.0 s, at a median of 5.0 s a move.",
        "Splits: 1 at 5.0 s.",
        "Move 1 took 5.0 s, with 3 pairs to find: 1 1 1 2, 1 2 1 3, 1 3 1 4",
        "The unfinished last search took 4.0 s, with 1 pair to find: 1 3 1 4",
    ]


def test_a_damaged_replay_is_bad_input(replay):
    assert "not a tilerace replay" in complaint(
        tilerace("analyse", "-", stdin=json.dumps(replay)[:-40])
    )


@pytest.mark.parametrize(
    ("change", "said"), [({"games": []}, "stop before the match"), ({"wins": [0, 1]}, "wins")]
)
def test_an_unfinished_or_invalid_replay_is_not_analysed(replay, change, said):
    done = tilerace("analyse", "-", "--json", stdin=json.dumps(replay | change))
    assert (done.returncode, done.stdout) == (1, "")
    assert "the replay is not valid" in done.stderr
    assert said in done.stderr
