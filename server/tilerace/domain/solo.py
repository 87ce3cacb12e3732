"""Playing alone, as facts and records hold it. The field names are stored format."""

from msgspec import Struct


class BestRun(Struct, frozen=True):
    score: int
    ms: int
    """When that score was reached."""
    finished: bool
    """Whether it reached the game's goal."""
    scores: list[tuple[int, int]]
    """The run's score over time, as (ms, score)."""


class SoloRun(Struct, frozen=True):
    preset: str
    best: BestRun | None
    """The player's best before this run."""


class DailyTry(Struct, frozen=True):
    date: str
    """The board's day in UTC, as YYYY-MM-DD."""
    counts: bool
    """Whether it is the player's first try. Any other is practice."""
    secret_until: int
    """The Unix time at which the day ends, or 0 if it was over when the room opened."""
