"""The settings and presets of match-3."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal

from tilerace_engine.diff import Layout, Move, Step, points
from tilerace_engine.errors import BadInput
from tilerace_engine.extensible import always_encoded
from tilerace_engine.game import (
    Board,
    Candidate,
    Choices,
    Goal,
    IceLimits,
    Judgement,
    LossUnit,
    Option,
    Position,
    Rules,
    Strike,
    require_choices,
)
from tilerace_engine.match3 import judging
from tilerace_engine.match3.board import Match3Board, deal
from tilerace_engine.match3.candidates import candidates
from tilerace_engine.match3.power_board import PowerBoard
from tilerace_engine.rng import SeededRng

CHOICES: Choices = {
    "mode": ("blitz", "sprint", "moves"),
    "rows": range(5, 13),
    "columns": range(5, 13),
    "colours": range(4, 9),
    "target": range(10, 100_001),
    "moves": range(1, 1001),
    "seconds": range(1, 3601),
}

_ICE_LIMITS = IceLimits(
    wait_ms=2000,
    lands_per_move=6,
    knockout=20,
    overflow=32,
    streak_ms=3000,
    grows_from_ms=90_000,
    grows_every_ms=20_000,
)
_POINTS_PER_ICE = 10
_MOST_ICE_A_MOVE = 12


class Match3(Rules, frozen=True, kw_only=True, tag="match3"):
    """Swap side-by-side tiles to make runs of three or more."""

    mode: Literal["blitz", "sprint", "moves"] = always_encoded("blitz")
    rows: int = always_encoded(8)
    columns: int = always_encoded(8)
    colours: int = always_encoded(5)
    target: int = always_encoded(1000)
    """The points that win a `sprint`."""
    moves: int = always_encoded(20)
    """The moves that each player has in `moves`."""
    seconds: int = always_encoded(60)

    def __post_init__(self) -> None:
        super().__post_init__()
        require_choices(self, CHOICES)
        if self.battle and self.mode != "blitz":
            raise BadInput(f"a battle ends by a knockout, so its mode is blitz, not {self.mode}")

    @property
    def reveals_future_tiles(self) -> bool:
        return True

    @property
    def rewards_waiting(self) -> bool:
        return self.mode == "moves"

    @property
    def ice_limits(self) -> IceLimits:
        return _ICE_LIMITS

    def strike(self, steps: Sequence[Step], streak: int) -> Strike:
        """A lone run of three makes no ice."""
        return Strike(min(points(steps) // _POINTS_PER_ICE - 1, _MOST_ICE_A_MOVE))

    def deal(self, seed: str) -> list[str]:
        return deal(SeededRng(seed, "deal"), self.rows, self.columns, self.colours)

    def board(self, seed: str, dealt: Sequence[str] | None = None) -> Board:
        kind = PowerBoard if self.powers else Match3Board
        return kind(dealt or self.deal(seed), seed, self.colours)

    def goal(self, dealt: Sequence[str]) -> Goal:
        return Goal(
            score=self.target if self.mode == "sprint" else None,
            moves=self.moves if self.mode == "moves" else None,
        )

    def candidates(self, layout: Layout, random: Random) -> Iterator[Candidate]:
        return candidates(self, layout, random)

    @property
    def loss_unit(self) -> LossUnit:
        return "points"

    @property
    def judging_effort(self) -> float:
        """Fitted to measurements: more tiles and fewer colours give more and longer cascades."""
        plain = math.pow(self.rows * self.columns / 64, 1.5) * (5 / self.colours) ** 3
        return max(0.5, plain) * (3 if self.powers else 1)

    def judge(self, position: Position, move: Move | None, think_ms: int) -> Judgement:
        return judging.judge(self, self.colours, position, move)

    def options(self, position: Position) -> list[Option]:
        return judging.options(self, position)


PRESETS = {
    "blitz": Match3(),
    "sprint": Match3(mode="sprint", seconds=180),
    "moves": Match3(mode="moves", seconds=180),
    "powers": Match3(powers=True),
    "battle": Match3(powers=True, battle=True, colours=6, seconds=180),
}
