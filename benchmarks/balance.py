"""Whether battles are fair and end in good time, by bots on a simulated clock.

python -m benchmarks.balance [GAMES]

It takes about six minutes of CPU time. The exit code is 1 if a figure misses its range.

- Half time is half of that game's own length. The player who would have lost, had the time run
  out then, is behind.
- Haste is `HastyBot`. Link is a race to clear the board, so there haste is meant to win.
- For stopping, each game is played again for each moment of 0, 15, 30 s and so on before its end,
  with seat 0 making no move from then on. Its wins are compared with those of playing on, over all
  those games, and over those in which it was ahead at that moment. The figure is the largest gain.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from statistics import mean, median
from typing import NamedTuple

from benchmarks.support.arguments import read_size
from benchmarks.support.bot_race import bots, play
from benchmarks.support.markdown import print_table
from tilerace_engine import Bot, Settings, preset
from tilerace_engine.bots.bot import LEVELS, Turn
from tilerace_engine.diff import Layout
from tilerace_engine.games import PRESETS, AnyRules
from tilerace_engine.race.explanation import explain
from tilerace_engine.race.race import Race

_USUAL_LEVEL = 3
_STOP_EVERY_MS = 15_000
_CROWDS = {"4 players": (4, False), "8 players": (8, False), "2 against 2": (4, True)}


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    low: float | None = None
    high: float | None = None

    @property
    def holds(self) -> bool:
        is_low = self.low is not None and self.value < self.low
        return not is_low and (self.high is None or self.value <= self.high)

    @property
    def wanted(self) -> str:
        if self.low is None:
            return "" if self.high is None else f"at most {self.high}{self.unit}"
        if self.high is None:
            return f"at least {self.low}{self.unit}"
        return f"{self.low} to {self.high}{self.unit}"

    def __str__(self) -> str:
        return f"{self.value:.0f}{self.unit}" + ("" if self.holds else " **missed**")


class HastyBot(Bot):
    """Takes any legal move, 1.5 times as fast as the usual level, and never an illegal one."""

    def turn(self, rows: Sequence[str] | Layout, waiting: int = 0) -> Turn:
        assert isinstance(rows, Layout)
        candidates = self._rules.candidates(rows, self._random)
        move = next(it.move for it in candidates if it.score is not None)
        return Turn(move, round(super().turn(rows, waiting).think_ms / 1.5))


def winner(race: Race) -> int | None:
    """Of two seats."""
    game = race.record()
    return game.places.index(1) if game.outcome == "won" else None


def leader_at(settings: Settings, race: Race, ms: float) -> int | None:
    """Who would have won if the time had run out then."""
    game = race.record()
    again = Race(settings, game.seed)
    for move in game.moves:
        if move.ms < ms:
            again.play(move.seat, move.a, move.b, move.ms)
    return winner(again)


def equal_bots(settings: Settings, seeds: Sequence[str]) -> dict[str, Race]:
    levels = [_USUAL_LEVEL] * settings.seats
    return {seed: play(settings, seed, bots(settings.rules, seed, levels)) for seed in seeds}


def duel_figures(settings: Settings, duels: Sequence[Race]) -> Iterator[Figure]:
    endings = [explain(race.record(), settings).ending for race in duels]
    leaders = [(leader_at(settings, race, race.ends_at / 2), winner(race)) for race in duels]
    comebacks = [won == 1 - led for led, won in leaders if led is not None]
    yield Figure("median length", median(race.ends_at for race in duels) / 1000, " s", 60, 150)
    yield Figure("ends in a knockout", 100 * mean(it == "knockout" for it in endings), "%")
    yield Figure("ends at the time limit", 100 * mean(it == "time" for it in endings), "%")
    yield Figure("seat 0 wins", 100 * mean(winner(race) == 0 for race in duels), "%", 44, 56)
    yield Figure("who was behind at half time wins", 100 * mean(comebacks), "%", 25, 45)


def gain_by_stopping(settings: Settings, duels: dict[str, Race]) -> Figure:
    """Each game is played again for each moment before its end, with the same bots."""
    gains = []
    for ms in range(0, max(race.ends_at for race in duels.values()), _STOP_EVERY_MS):
        always, when_ahead = [], []
        for seed, race in duels.items():
            if race.ends_at > ms + 1:
                same_bots = bots(settings.rules, seed, [_USUAL_LEVEL] * 2)
                stopped = play(settings, seed, same_bots, stops_at={0: ms})
                always.append((winner(stopped) == 0) - (winner(race) == 0))
                if leader_at(settings, race, ms) == 0:
                    when_ahead.append(always[-1])
        gains += [sum(games) for games in (always, when_ahead) if games]
    return Figure("wins gained by stopping, at the best moment", max(gains), "", high=0)


def skill_figures(settings: Settings, seeds: Sequence[str]) -> Iterator[Figure]:
    rules = settings.rules
    for weaker, stronger in pairwise(LEVELS):
        races = (play(settings, seed, bots(rules, seed, [stronger, weaker])) for seed in seeds)
        rate = 100 * mean(winner(race) == 0 for race in races)
        yield Figure(f"level {stronger} beats level {weaker}", rate, "%", 70)
    # A game with a goal is a race to it, so there haste is meant to pay.
    least = 75 if rules.goal([]).score is None else None
    wins = []
    for seed in seeds:
        rivals = [*bots(rules, seed, [_USUAL_LEVEL]), HastyBot(rules, _USUAL_LEVEL, Random(seed))]
        wins.append(winner(play(settings, seed, rivals)) == 0)
    yield Figure("weighing moves beats haste", 100 * mean(wins), "%", least)


def crowd_figures(rules: AnyRules, seeds: Sequence[str]) -> Iterator[Figure]:
    for name, (seats, teams) in _CROWDS.items():
        races = equal_bots(Settings(rules, seats, teams=teams), seeds).values()
        yield Figure(f"median length, {name}", median(it.ends_at for it in races) / 1000, " s")


def figures(rules: AnyRules, seeds: Sequence[str]) -> list[Figure]:
    settings = Settings(rules)
    duels = equal_bots(settings, seeds)
    return [
        *duel_figures(settings, list(duels.values())),
        *skill_figures(settings, seeds),
        gain_by_stopping(settings, duels),
        *crowd_figures(rules, seeds),
    ]


def main(games: int) -> int:
    seeds = [f"balance {number}" for number in range(games)]
    rows = list(zip(*(figures(preset(game, "battle"), seeds) for game in PRESETS), strict=True))
    print_table(
        f"Battles, {games} games for each figure",
        ["figure", *PRESETS, "kept within"],
        ([row[0].name, *map(str, row), max(it.wanted for it in row)] for row in rows),
    )
    return 0 if all(figure.holds for row in rows for figure in row) else 1


if __name__ == "__main__":
    sys.exit(main(read_size(__doc__, "GAMES", 300)))
