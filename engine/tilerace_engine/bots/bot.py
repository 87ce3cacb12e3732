"""Five levels that differ in how many moves they compare, in mistakes, and in pace."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tilerace_engine.diff import Layout, Move
from tilerace_engine.errors import BadInput
from tilerace_engine.game import Candidate, Rules


class _Level(NamedTuple):
    moves_compared: int
    mistake_chance: float
    typical_ms: int


_LEVELS = {
    1: _Level(moves_compared=1, mistake_chance=0.15, typical_ms=4500),
    2: _Level(moves_compared=2, mistake_chance=0.10, typical_ms=2900),
    3: _Level(moves_compared=3, mistake_chance=0.06, typical_ms=1900),
    4: _Level(moves_compared=6, mistake_chance=0.03, typical_ms=1100),
    5: _Level(moves_compared=24, mistake_chance=0.0, typical_ms=500),
}
LEVELS = range(1, len(_LEVELS) + 1)

_MAX_CANDIDATES = 48
"""Nobody reads a whole large board before moving, and a server has no time for it."""
_THINK_TIME_SIGMA = 0.35
_LONG_PAUSE_CHANCE = 0.05
_SEARCH_WHEN_SHOWN = 0.5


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

    def turn(self, rows: Sequence[str] | Layout, waiting: int = 0) -> Turn:
        """Choose a move on a board that has one. Below level 5 it is now and then illegal.

        Only a `Layout` shows powers and ice. `waiting` is the ice in the bot's meter.
        """
        layout = rows if isinstance(rows, Layout) else Layout.dealt(rows)
        if layout.shown and not waiting:
            a, b = layout.cells_of(layout.shown)
            return Turn((a, b), self._think_ms(_SEARCH_WHEN_SHOWN))
        # Even level 1 needs a choice to use a power, and a threat makes anyone look harder.
        compared = (self._level.moves_compared + self._rules.powers) * (2 if waiting else 1)
        makes_mistake = self._random.random() < self._level.mistake_chance
        legal: list[Candidate] = []
        seen = 0
        for candidate in self._rules.candidates(layout, self._random):
            seen += 1
            if candidate.score is not None:
                legal.append(candidate)
            elif makes_mistake:
                return Turn(candidate.move, self._think_ms(_search(1)))
            if len(legal) == compared or (legal and seen >= _MAX_CANDIDATES):
                break
        if not legal:
            raise BadInput("this board has no legal move")
        best = max(legal, key=lambda it: (min(it.ice, waiting), it.score))
        return Turn(best.move, self._think_ms(_search(seen / len(legal))))

    def _think_ms(self, search: float) -> int:
        """Nobody keeps an even pace."""
        variation = self._random.lognormvariate(0, _THINK_TIME_SIGMA)
        if self._random.random() < _LONG_PAUSE_CHANCE:
            variation *= 2
        return round(self._level.typical_ms * search * variation)


def _search(candidates_per_move: float) -> float:
    """A board with few moves takes longer to read: this many times a typical move's time."""
    return min(2.0, 0.8 + 0.1 * candidates_per_move)
