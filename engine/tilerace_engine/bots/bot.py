"""Five levels that differ in how many moves they weigh, how often they slip, and in pace."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tilerace_engine.diff import Move
from tilerace_engine.errors import BadInput
from tilerace_engine.game import Rules


class _Level(NamedTuple):
    moves_weighed: int
    slip_chance: float
    typical_ms: int


_LEVELS = {
    1: _Level(moves_weighed=1, slip_chance=0.15, typical_ms=4500),
    2: _Level(moves_weighed=2, slip_chance=0.10, typical_ms=2900),
    3: _Level(moves_weighed=3, slip_chance=0.06, typical_ms=1900),
    4: _Level(moves_weighed=6, slip_chance=0.03, typical_ms=1100),
    5: _Level(moves_weighed=24, slip_chance=0.0, typical_ms=500),
}
LEVELS = range(1, len(_LEVELS) + 1)

_MOST_LOOKS = 48
"""Nobody reads a whole large board before moving, and a server has no time for it."""
_UNEVENNESS = 0.35
_DAYDREAM_CHANCE = 0.05


class Turn(NamedTuple):
    move: Move
    think_ms: int
    """How long a person of this level would have looked before moving."""


class Bot:
    def __init__(self, rules: Rules, level: int = 3, random: Random | None = None) -> None:
        if level not in _LEVELS:
            raise BadInput(f"a bot's level must be from {LEVELS[0]} to {LEVELS[-1]}, not {level}")
        self._rules = rules
        self._level = _LEVELS[level]
        self._random = random or Random()

    def turn(self, rows: Sequence[str]) -> Turn:
        """Choose a move on a board that has one. Below level 5 it is now and then illegal."""
        slips = self._random.random() < self._level.slip_chance
        legal: list[tuple[float, Move]] = []
        looks = 0
        for move, worth in self._rules.glances(rows, self._random):
            looks += 1
            if worth is not None:
                legal.append((worth, move))
            elif slips:
                return Turn(move, self._think_ms(1))
            if len(legal) == self._level.moves_weighed or (legal and looks >= _MOST_LOOKS):
                break
        if not legal:
            raise BadInput("this board has no legal move")
        _, best = max(legal, key=lambda option: option[0])
        return Turn(best, self._think_ms(looks / len(legal)))

    def _think_ms(self, looks_per_move: float) -> int:
        """A board with few moves takes longer to read, and nobody keeps an even pace."""
        search = min(2.0, 0.8 + 0.1 * looks_per_move)
        mood = self._random.lognormvariate(0, _UNEVENNESS)
        if self._random.random() < _DAYDREAM_CHANCE:
            mood *= 2
        return round(self._level.typical_ms * search * mood)
