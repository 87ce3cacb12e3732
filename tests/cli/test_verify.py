import msgspec
import pytest

from tests.support.processes import tilerace
from tilerace_engine import Link, Settings
from tilerace_engine.race.match import Match
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import Entrant, Replay


@pytest.mark.parametrize(
    ("seats", "version", "moves", "resigns", "said"),
    [
        (1, 2, 2, False, "Won: the player reached the goal."),
        (1, 2, 1, False, "Ended, not won: time ran out."),
        (1, 2, 1, True, "Ended, not won: the player resigned."),
        (1, 1, 1, True, "Won under rules version 1, where a solo game need not reach its goal."),
        (2, 1, 1, True, "Won by player 2."),
    ],
)
def test_verify_says_how_a_game_ended(seats, version, moves, resigns, said):
    settings = Settings(Link(rows=1, columns=4, patterns=1), seats=seats)
    race, match = Race(settings, "seed", rules_version=version), Match(settings)
    for _ in range(moves):
        race.play(0, *next(race.racers[0].board.moves()), 100)
    if resigns:
        race.resign(0, 200)
    match.games.append(race.record())
    players, result = (
        [Entrant("Ada", False)] * seats,
        (match.wins(), match.places(), match.outcome()),
    )
    replay = Replay(1, "r", settings, False, players, match.games, *result)
    done = tilerace("verify", "-", stdin=msgspec.json.encode(replay))
    assert (done.returncode, done.stdout.splitlines()[-1].strip()) == (0, said)
