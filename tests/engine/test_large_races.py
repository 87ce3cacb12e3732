"""Rules version 4: a race of up to 200, which goes on until everyone has stopped."""

from random import Random

import pytest
from msgspec.structs import replace

from tilerace_engine import BadInput, Link, Match3, Settings, preset
from tilerace_engine.race.explanation import explain
from tilerace_engine.race.match import Match
from tilerace_engine.race.playback import playback
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import REPLAY_FORMAT, Entrant, Replay
from tilerace_engine.race.settings import commitment
from tilerace_engine.race.verify import verify

SHORT = Link(rows=2, columns=4, patterns=2)


def replay_of(settings, game):
    match = Match(settings)
    match.players, match.games = len(game.credits), [game]
    players = [Entrant("Ada", bot=False)] * match.players
    result = match.wins(), match.places(), match.outcome()
    return Replay(REPLAY_FORMAT, "room", settings, False, players, [game], *result)


def move(race, seat, ms):
    race.play(seat, *next(race.racers[seat].board.moves()), ms)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"rules": preset("link", "battle")}, "a battle has at most 8 seats"),
        ({"first_to": 2}, "first_to above 1 allows at most 8 seats"),
        ({"teams": True}, "4, 6 or 8 seats"),
        ({"seats": 201}, "from 1 to 200"),
    ],
)
def test_modes_for_a_few_are_refused_with_the_reason(options, reason):
    with pytest.raises(BadInput, match=reason):
        Settings(**{"rules": SHORT, "seats": 10} | options)


@pytest.mark.parametrize("rules", [SHORT, Match3(mode="moves", moves=5), preset("link", "powers")])
def test_the_live_ranking_is_the_result_wherever_a_race_is_stopped(rules):
    settings, endings = Settings(rules, seats=20), set()
    for seed in range(30):
        random = Random(seed)
        race = Race(settings, str(seed), [random.randrange(250) for _ in range(1 + seed % 12)])
        for ms in range(200, random.randrange(201, 12_000), 130):
            if seats := [seat for seat, it in enumerate(race.racers) if it.racing]:
                seat = random.choice(seats)
                race.resign(seat, ms) if random.random() < 0.03 else move(race, seat, ms)
        if race.still_racing:
            race.stop(ms)
        game = race.record()
        assert race.ranking() == sorted((place, seat) for seat, place in enumerate(game.places))
        assert verify(replay_of(settings, game)) is None
        assert playback(game, settings).ends_ms == race.ends_at <= ms
        endings.add(explain(game, settings).ending)
    assert "stopped" in endings
    assert len(endings) > 1


def test_a_draw_or_a_race_with_no_move_is_not_played_again():
    settings = Settings(SHORT, seats=9)
    race = Race(settings, "seed", [0, 0, 0])
    assert replay_of(settings, race.record()).outcome == "void"
    move(race, 0, 500)
    move(race, 2, 500)
    replay = replay_of(settings, race.record())
    assert (replay.outcome, replay.places) == ("drawn", [1, 3, 1])


def test_a_false_stop_version_or_number_of_players_is_found():
    settings = Settings(SHORT, seats=9)
    race = Race(settings, "seed", [0] * 9)
    move(race, 0, 500)
    game, small = race.record(), Settings(SHORT, seats=2)
    pair = Race(small, "seed")
    old = replace(game, rules_version=1, commitment=commitment("seed", settings, 1))
    for code, replay in [
        ("wrong_result", replay_of(settings, replace(game, stopped_at=499))),
        ("wrong_result", replay_of(settings, replace(game, stopped_at=10**9))),
        ("wrong_players", replay_of(settings, old)),
        ("wrong_players", replay_of(settings, Race(settings, "seed", [0] * 10).record())),
        ("wrong_credits", replace(replay_of(settings, game), players=[Entrant("Ada", False)])),
        ("wrong_result", replay_of(small, replace(pair.record(), stopped_at=5))),
    ]:
        assert verify(replay).code == code
