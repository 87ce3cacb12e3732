"""The exchange of ice, under numbers of its own so that tuning a game does not change it."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from tests.engine.test_race import move
from tilerace_engine import BadInput, Bot, IllegalMove, Link, Match3, Settings, preset
from tilerace_engine.diff import View
from tilerace_engine.game import IceLimits, Strike
from tilerace_engine.race.explanation import explain
from tilerace_engine.race.playback import playback
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import Entrant, Replay, read_replay
from tilerace_engine.race.verify import verify

LIMITS = IceLimits(
    wait_ms=2000,
    lands_per_move=6,
    knockout=10,
    overflow=30,
    streak_ms=1500,
    grows_from_ms=60_000,
    grows_every_ms=30_000,
)
next_strikes = []


class Scripted(Match3, frozen=True, kw_only=True, tag="match3"):
    @property
    def ice_limits(self):
        return LIMITS

    def strike(self, steps, streak):
        return next_strikes.pop()


def battle(*credits, teams=()):
    rules = Scripted(powers=True, battle=True, colours=8, rows=12, columns=12, seconds=180)
    settings = Settings(rules, seats=len(credits), teams=bool(teams))
    return Race(settings, "seed", credits, teams=teams), settings


def strike(race, seat, ms, ice=0, shields=0):
    """Make a move that is worth this much, and give the ice that landed in it."""
    next_strikes.append(Strike(ice, shields))
    steps = race.play(seat, *next(race.racers[seat].board.moves()), ms)
    return sum(len(step.iced) for step in steps if step.kind == "ice")


def explained(race, settings):
    explanation = explain(race.record(), settings)
    ranking = explanation.teams or explanation.ranking
    return explanation.ending, [(it.status, it.ahead_by) for it in ranking]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Link(battle=True), "needs powers"),
        (lambda: Match3(powers=True, battle=True, mode="sprint"), "blitz, not sprint"),
        (lambda: Settings(preset("link", "battle"), seats=1), "at least 2 seats"),
    ],
)
def test_settings_that_cannot_go_together_are_refused_with_the_reason(make, reason):
    with pytest.raises(BadInput, match=reason):
        make()


def test_ice_waits_and_then_lands_a_few_at_a_time_in_its_victims_moves():
    race, _ = battle(0, 0)
    strike(race, 0, 1000, ice=8)
    assert race.battle.meter(1).waiting == [(8, 3000)]
    assert [strike(race, 1, ms) for ms in (2999, 3000, 3200, 3400)] == [0, 6, 2, 0]


def test_a_distant_victim_gets_their_round_trip_on_top_of_the_wait():
    race, _ = battle(0, 200)
    strike(race, 0, 1000, ice=1)
    assert [strike(race, 1, ms) for ms in (3199, 3200)] == [0, 1]


def test_new_ice_cancels_the_oldest_first_and_only_the_rest_is_sent():
    race, _ = battle(0, 0)
    strike(race, 0, 100, ice=3)
    strike(race, 0, 400, ice=4)
    strike(race, 1, 500, ice=5)
    assert (race.exchange.cancelled, race.exchange.target) == (5, None)
    assert race.battle.meter(1).waiting == [(2, 2400)]
    assert strike(race, 1, 9000, ice=5) == 0
    assert (race.exchange.cancelled, race.exchange.sent, race.exchange.target) == (2, 3, 0)


def test_a_shield_stops_one_attack():
    race, _ = battle(0, 0)
    strike(race, 1, 100, shields=1)
    strike(race, 0, 200, ice=7)
    assert (race.exchange.blocked, race.exchange.sent) == (7, 0)
    strike(race, 0, 400, ice=2)
    assert race.battle.meter(1).waiting == [(2, 2400)]


@pytest.mark.parametrize(("ms", "made"), [(60_000, 4), (75_000, 6), (120_000, 12)])
def test_attacks_grow_with_time(ms, made):
    race, _ = battle(0, 0)
    strike(race, 0, ms, ice=4)
    assert race.exchange.made == made


def test_a_pause_ends_a_streak():
    race, _ = battle(0, 0)
    streaks = []
    for ms in 5000, 6500, 7000, 8501:
        strike(race, 0, ms)
        streaks.append(race.exchange.streak)
    assert streaks == [1, 2, 3, 1]


@pytest.mark.parametrize(
    ("teams", "targets"), [((), [2, 3, 0, 3, 0]), ((0, 1, 0, 1), [2, 0, 2, 0, 0])]
)
def test_ice_goes_to_the_rivals_who_are_still_in_by_turns(teams, targets):
    race, _ = battle(0, 0, 0, 0, teams=teams)
    for turn, target in enumerate(targets):
        if turn == 3:
            race.resign(2, 1000 * turn)
        strike(race, 1, 1000 * turn, ice=1)
        assert race.exchange.target == target


def test_too_much_ice_on_the_board_is_a_knockout():
    race, settings = battle(0, 0)
    strike(race, 0, 1000, ice=25)
    for ms in 3000, 3200, 3400:
        if race.racers[1].racing:
            strike(race, 1, ms)
    assert len(race.battle.meter(1).iced) >= LIMITS.knockout
    assert (race.ends_at, race.record().places) == (race.record().moves[-1].ms, [1, 2])
    assert explained(race, settings) == (
        "knockout",
        [("played", "survived"), ("knocked_out", None)],
    )


def test_a_player_who_stops_is_knocked_out_once_the_ice_has_waited_its_time():
    race, _ = battle(0, 0, 0)
    race.resign(2, 0)
    strike(race, 0, 1000, ice=30)
    strike(race, 0, 2999, ice=1)
    assert race.racers[1].racing
    strike(race, 0, 3000, ice=1)
    assert (race.ends_at, race.record().places) == (3000, [1, 2, 3])
    with pytest.raises(IllegalMove):
        move(race, 1, 3000)


def test_at_the_time_limit_the_least_ice_wins_with_what_is_waiting():
    race, settings = battle(0, 0)
    for ms in 1000, 2000, 3000:
        strike(race, 1, ms)
    strike(race, 0, 4000, ice=1)
    assert race.racers[1].score > race.racers[0].score
    assert explained(race, settings) == ("time", [("played", "less_ice"), ("played", None)])
    assert race.record().places == [1, 2]


def test_a_team_is_out_when_all_of_its_players_are():
    race, settings = battle(0, 0, 0, 0, teams=(0, 0, 1, 1))
    for ms, ice in (1000, 30), (1200, 1), (4000, 1):
        strike(race, 0, ms, ice)
    assert [racer.racing for racer in race.racers] == [True, True, False, True]
    assert explained(race, settings) == ("time", [("played", "more_players"), ("played", None)])
    strike(race, 1, 5000, ice=30)
    strike(race, 1, 7000, ice=1)
    assert (race.ends_at, race.record().places) == (7000, [1, 1, 2, 2])
    assert explained(race, settings) == (
        "knockout",
        [("played", "survived"), ("knocked_out", None)],
    )


def bots_battle(game, seats=2, teams=False):
    """A whole battle under the game's own numbers, as a replay that has been through a file."""
    settings = Settings(preset(game, "battle"), seats=seats, teams=teams, paced=False)
    race = Race(settings, "seed", [30 * seat for seat in range(seats)])
    bots = [Bot(settings.rules, 4 - seat % 2 * 2, Random(seat)) for seat in range(seats)]
    due = [0] * seats
    while (ms := min(due)) < race.ends_at:
        seat = due.index(ms)
        if not race.racers[seat].racing:
            due[seat] = race.ends_at
            continue
        turn = bots[seat].turn(race.racers[seat].board.layout())
        due[seat] += turn.think_ms
        with suppress(IllegalMove):
            race.play(seat, *turn.move, ms)
    record = race.record()
    wins = [int(place == 1) for place in record.places]
    players = [Entrant("Bot", True)] * seats
    replay = Replay(1, "r", settings, False, players, [record], wins, record.places, "won")
    return race, read_replay(msgspec.json.encode(replay).decode())


@pytest.mark.parametrize("game", ["match3", "link"])
@pytest.mark.parametrize(("seats", "teams"), [(2, False), (3, False), (4, True)])
def test_a_battle_verifies_and_its_playback_ends_on_the_same_boards(game, seats, teams):
    race, replay = bots_battle(game, seats, teams)
    assert replay.games[0].battle.landings
    assert verify(replay) is None
    shown = playback(replay.games[0], replay.settings)
    views = [View(shown.board) for _ in range(seats)]
    for shown_move in shown.moves:
        for step in shown_move.steps:
            views[shown_move.seat].apply(step)
    assert [view.layout() for view in views] == [racer.board.layout() for racer in race.racers]


@pytest.mark.parametrize("game", ["match3", "link"])
@pytest.mark.parametrize(
    "change",
    [
        lambda it: setattr(it.battle.attacks[0], "ice", it.battle.attacks[0].ice + 1),
        lambda it: setattr(it.battle.attacks[0], "to", 1 - it.battle.attacks[0].to),
        lambda it: it.battle.attacks.pop(),
        lambda it: setattr(it.battle.landings[0], "move", it.battle.landings[0].move + 1),
        lambda it: it.battle.ice.append(0),
        lambda it: setattr(it, "battle", None),
    ],
)
def test_verify_finds_a_changed_attack(game, change):
    _, replay = bots_battle(game)
    change(replay.games[0])
    assert verify(replay).code == "wrong_attack"


def test_verify_finds_a_move_that_is_dated_before_its_ice_could_land():
    settings = Settings(preset("match3", "battle"))
    race, bot = Race(settings, "seed"), Bot(settings.rules, 5, Random(1))
    ms = 0
    while not (waiting := race.battle.meter(1).waiting):
        race.play(0, *bot.turn(race.racers[0].board.layout()).move, ms := ms + 1000)
    race.play(1, *min(race.racers[1].board.moves()), waiting[-1][1])
    record = race.record()
    players = [Entrant("Bot", True)] * 2
    wins = [int(place == 1) for place in record.places]
    replay = Replay(1, "r", settings, False, players, [record], wins, record.places, "won")
    assert verify(replay) is None
    record.moves[-1].ms -= 1
    assert (verify(replay).code, verify(replay).move) == ("wrong_attack", len(record.moves) - 1)
