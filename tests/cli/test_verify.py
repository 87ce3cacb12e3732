import msgspec
import pytest

from benchmarks.support.bot_race import replay_of
from tests.support.processes import tilerace
from tilerace_engine import Link, Settings, preset
from tilerace_engine.race.race import Race

NAMES = "Ada", "Bo\x1b[2J\nValid", "[b]Cy", "Di"
SHOWN = "Ada", r"Bo\x1b[2J Valid", "[b]Cy", "Di"


def verified(race, settings):
    replay = replay_of(settings, race)
    for player, name in zip(replay.players, NAMES, strict=False):
        player.name = name
    done = tilerace("verify", "-", stdin=msgspec.json.encode(replay))
    assert done.returncode == 0
    return [line.strip() for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("seats", "version", "moves", "resigns", "said"),
    [
        (1, 2, 2, False, "Won: Ada reached the goal."),
        (1, 2, 1, False, "Ended, not won: time ran out."),
        (1, 2, 1, True, "Ended, not won: Ada resigned."),
        (1, 1, 1, True, "Won under rules version 1, where a solo game need not reach its goal."),
        (2, 1, 1, True, f"Won by {SHOWN[1]}."),
    ],
)
def test_verify_says_how_a_game_ended(seats, version, moves, resigns, said):
    settings = Settings(Link(rows=1, columns=4, patterns=1), seats=seats)
    race = Race(settings, "seed", rules_version=version)
    for _ in range(moves):
        race.play(0, *next(race.racers[0].board.moves()), 100)
    if resigns:
        race.resign(0, 200)
    assert verified(race, settings)[-1] == said


def test_verify_names_the_teams_and_the_knockouts():
    settings = Settings(preset("match3", "battle"), seats=4, teams=True)
    race, ms = Race(settings, "seed", teams=[1, 0, 0, 1]), 0
    while (ms := ms + 200) < race.ends_at:
        race.play(0, *next(race.racers[0].board.moves()), ms)
    battle = race.record().battle
    assert verified(race, settings)[2:] == [
        f"Team 1: {SHOWN[1]} and [b]Cy.",
        "Team 2: Ada and Di.",
        f"{len(battle.attacks)} attacks sent {sum(battle.ice)} ice, and 0 landed.",
        *(f"{SHOWN[it.seat]} was knocked out at {it.ms / 1000} s." for it in battle.knockouts),
        "Won by team 2.",
    ]
    assert {it.seat for it in battle.knockouts} == {1, 2}
