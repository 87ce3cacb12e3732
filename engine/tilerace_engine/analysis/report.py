"""What an analysis tells. It holds no names: a seat is known by its number."""

from msgspec import Struct

from tilerace_engine.diff import Layout, Step
from tilerace_engine.game import LossUnit

FlatMove = tuple[int, int, int, int]
"""The row and column of one tile, and then of the other."""


class AnalysedMove(Struct, omit_defaults=True, gc=False):
    move: FlatMove
    ms: int
    """When the player made it, on their own screen."""
    think_ms: int
    """The time since their move before."""
    points: int
    loss: int
    """How far it fell short, in the game's `loss_unit`."""
    best: FlatMove | None = None
    """The move itself if none was better. Absent where only time is judged."""
    luck: float | None = None
    """Its points beyond those of average refills. Absent in a game with no refills."""


class LegalMove(Struct, omit_defaults=True):
    move: FlatMove
    points: int
    """Those that could be seen."""
    loss: int
    """How much less it was worth than the best."""
    steps: list[Step] = []
    """What it does if no tile is refilled. Absent if a client can predict that."""


class CostlyPosition(Struct):
    number: int
    """How many moves the seat had made before it."""
    think_ms: int
    loss: int
    board: Layout
    played: FlatMove | None
    """None if the player was still searching when their game ended."""
    options: list[LegalMove]
    """Every legal move, the best first."""


class SeatAnalysis(Struct):
    accuracy: float | None
    """From 0 to 100. None if the seat made no move."""
    loss: int
    """Of all its moves, and of a search that the end cut short."""
    luck: int | None
    """Of all its moves. None if no move had refills."""
    playing_ms: int
    moves: list[AnalysedMove]
    costliest: list[CostlyPosition]
    """Up to three with a loss, the largest first. No two have the same tiles as their best move."""
    splits: list[int | None]
    """When it reached each of the game's `split_scores`, if it did."""


class GameAnalysis(Struct):
    loss_unit: LossUnit
    split_scores: list[int]
    """The quarters of the score that wins. Empty if no score does."""
    seats: list[SeatAnalysis]


class MatchAnalysis(Struct):
    """Answers `/api/replays/ROOM/analysis`, for whoever may read the replay."""

    games: list[GameAnalysis]
