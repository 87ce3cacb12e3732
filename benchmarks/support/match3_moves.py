"""The part of `benchmarks.engine` that compares kinds of match-3 move, and two releases."""

import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple

from tilerace_engine import Bot, Match3, Settings, preset
from tilerace_engine.diff import View
from tilerace_engine.games import AnyRules
from tilerace_engine.race.race import Race

GAMES_A_ROUND = 4
_MOVE_MS = 600
"""The two seats take turns, so each moves at half this pace."""

NewRace = Callable[[str], Race]


class Game(NamedTuple):
    seed: str
    moves: list[tuple[int, int, int, int]]
    """The seat, two tiles and the time."""
    scores: list[int]


def new_race(rules: AnyRules) -> NewRace:
    return lambda seed: Race(Settings(rules), seed)


def plain_race_of(checkout: Path) -> NewRace:
    """Loads another version's engine beside this one, so that they can take turns."""

    def unload() -> dict[str, object]:
        names = [name for name in sys.modules if name.partition(".")[0] == "tilerace_engine"]
        return {name: sys.modules.pop(name) for name in names}

    ours = unload()
    sys.path.insert(0, folder := str(checkout / "engine"))
    try:
        engine, race = map(import_module, ["tilerace_engine", "tilerace_engine.race.race"])
    finally:
        sys.path.remove(folder)
        unload()
        sys.modules.update(ours)  # type: ignore[arg-type]
    if not str(race.__file__).startswith(folder):
        raise SystemExit(f"{checkout} has no engine")
    return lambda seed: race.Race(engine.Settings(engine.Match3()), seed)


def record(rules: AnyRules, seed: str, level: int | None) -> Game:
    """A whole game for two, of a bot's legal moves, or of random ones if there is no level."""
    race, random = new_race(rules)(seed), Random(seed)
    bot, moves = Bot(rules, level or 1, random), list[tuple[int, int, int, int]]()
    while (ms := len(moves) * _MOVE_MS) < race.ends_at:
        board = race.racers[seat := len(moves) % 2].board
        legal, layout = list(board.moves()), board.layout()
        move = bot.turn(layout, race.waiting_ice(seat)).move if level else random.choice(legal)
        if move in legal:
            moves.append((seat, *View(layout).tiles(move), ms))
            race.play_tiles(*moves[-1])
    return Game(seed, moves, [racer.score for racer in race.racers])


def seconds(start: NewRace, game: Game) -> float:
    race, began = start(game.seed), process_time()
    for move in game.moves:
        race.play_tiles(*move)
    spent = process_time() - began
    if [racer.score for racer in race.racers] != game.scores:
        raise SystemExit(f"the seed {game.seed!r} ended on other scores than were recorded")
    return spent


def us_a_move(sides: list[tuple[NewRace, list[Game]]]) -> list[float]:
    """The sides take turns, and each game counts by its quickest of five runs."""
    runs = [
        [[seconds(start, games[number]) for start, games in sides] for _ in range(5)]
        for number in range(GAMES_A_ROUND)
    ]
    return [
        sum(min(run[side] for run in game) for game in runs)
        / sum(len(g.moves) for g in games)
        * 1e6
        for side, (_, games) in enumerate(sides)
    ]


def comparisons(seed: str, other: NewRace | None) -> Iterator[tuple[str, float, float]]:
    def side(rules: AnyRules, level: int | None) -> tuple[NewRace, list[Game]]:
        return new_race(rules), [record(rules, f"{seed}/{n}", level) for n in range(GAMES_A_ROUND)]

    for level, player in (None, "random moves"), (3, "a level-3 bot's moves"):
        plain = side(Match3(), level)
        if other is not None and level is None:
            ours, theirs = us_a_move([plain, (other, plain[1])])
            yield f"plain against the other version, {player}", ours, theirs
        for name in "powers", "battle":
            ours, theirs = us_a_move([side(preset("match3", name), level), plain])
            yield f"`{name}` against plain, {player}", ours, theirs
