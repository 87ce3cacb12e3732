"""A run alone, as facts and records hold it. The field names are stored format."""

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
