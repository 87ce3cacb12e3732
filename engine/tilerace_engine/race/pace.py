"""What the times of a seat's moves say about who made them. See docs/fairness.md."""

from itertools import pairwise
from statistics import quantiles
from typing import Literal, NamedTuple

from tilerace_engine.race.replay import GameRecord
from tilerace_engine.race.settings import Settings

TimingSign = Literal["inhuman", "fast", "even"]

_FASTEST_MOVE_MS = 300
_MOVES_FROM_THE_DEAL = 12
_MOVES_IN_A_ROW = 60
"""Long, because the moves that a stalled connection held up arrive all at once."""
MOVES_FOR_A_SIGN = 20
_FAST_MS = 400
_EVEN_SPREAD = 0.12


class Pace(NamedTuple):
    moves: int
    median_ms: int | None
    """Of the times from one move to the next. None with fewer than three moves."""
    spread: float | None
    """Their interquartile range, as a share of the median."""
    signs: list[TimingSign]


def is_inhuman(game: GameRecord, seat: int, settings: Settings) -> bool:
    """Whether the seat found legal moves faster than a person can, for too long to be luck."""
    # A hinted move needs no search, and a replay does not say which ones were hinted.
    times = _times(game, seat)[settings.hints :]
    from_the_deal = [ms / count for count, ms in enumerate(times, 1)][_MOVES_FROM_THE_DEAL - 1 :]
    stretches = zip(times, times[_MOVES_IN_A_ROW:], strict=False)
    in_a_row = [(last - first) / _MOVES_IN_A_ROW for first, last in stretches]
    return any(mean_ms < _FASTEST_MOVE_MS for mean_ms in from_the_deal + in_a_row)


def pace_of(game: GameRecord, seat: int, settings: Settings) -> Pace:
    times = _times(game, seat)
    if len(times) < 3:
        return Pace(len(times), None, None, [])
    low, median, high = quantiles([b - a for a, b in pairwise(times)], method="inclusive")
    spread, is_long = (high - low) / max(median, 1), len(times) >= MOVES_FOR_A_SIGN
    signs: dict[TimingSign, bool] = {
        "inhuman": is_inhuman(game, seat, settings),
        "fast": is_long and median < _FAST_MS,
        "even": is_long and spread < _EVEN_SPREAD,
    }
    return Pace(len(times), round(median), round(spread, 2), [it for it in signs if signs[it]])


def _times(game: GameRecord, seat: int) -> list[int]:
    """On the server's clock, where a slow connection can only make a move look later."""
    return [move.ms for move in game.moves if move.seat == seat]
