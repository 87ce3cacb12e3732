"""Who meets whom, and how it ended. An entrant is their seed, from 0."""

from collections.abc import Callable
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from tilerace_engine.errors import BadInput

UNKNOWN: Final = "unknown"
NOBODY: Final = "nobody"

Side = int | Literal["unknown", "nobody"]
Section = Literal[
    "winners", "losers", "final", "third", "group", "swiss", "arena", "heat", "friendly"
]
Places = tuple[int | None, ...]
"""For each side of a heat: its place from 1, or None for one who did not race."""
State = Literal["waiting", "ready", "done", "skipped", "cancelled"]
"""A skipped fixture has nobody on either side. A cancelled one was open at an early stop."""


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    winner: Literal[0, 1] | None
    """The side that won. None is a draw, or with `forfeit` a loss for both."""
    games: tuple[int, int] = (0, 0)
    forfeit: bool = False

    def __post_init__(self) -> None:
        if self.winner not in (0, 1, None):
            raise BadInput(f"the winner must be side 0 or 1, not {self.winner!r}")
        if not all(0 <= games <= 99 for games in self.games):
            raise BadInput("the games won must be from 0 to 99")

    def points(self, side: int) -> float:
        if self.winner is None:
            return 0.0 if self.forfeit else 0.5
        return float(self.winner == side)


class WinnerOf(Struct, frozen=True, tag_field="kind", tag="winner"):
    fixture: str


class LoserOf(Struct, frozen=True, tag_field="kind", tag="loser"):
    fixture: str


class PlaceIn(Struct, frozen=True, tag_field="kind", tag="place"):
    group: int
    place: int


Feed = WinnerOf | LoserOf | PlaceIn


class Fixture(Struct, frozen=True, omit_defaults=True):
    id: str
    section: Section
    round: int
    """From 1 within its section, as `position` is within its round."""
    position: int
    sides: tuple[Side, ...]
    """Two, except in heats."""
    state: State
    group: int | None = None
    """From 1. A plain round robin is group 1."""
    feeds: tuple[Feed | None, Feed | None] = (None, None)
    """Where each side comes from, unless it was seeded there."""
    last_rounds: bool = False
    """Whether the host's first-to-N for the last rounds applies. In heats, the final."""
    attempt: int = 0
    """Counts the times it became ready. A match begun under another count is obsolete."""
    result: Result | None = None
    winner: int | None = None
    """The entrant who won, or who goes on from a drawn elimination match."""
    automatic: bool = False
    """A bye, or a walkover against someone who left."""
    places: Places = ()
    """A heat has these in place of a `result`."""
    advance: int | None = None
    """How many go on from a heat of a knockout."""

    @property
    def entrants(self) -> list[int]:
        return [side for side in self.sides if isinstance(side, int)]

    @property
    def is_race(self) -> bool:
        """Whether it is a race of many, and not a match of two sides."""
        return self.section in ("heat", "friendly")

    @property
    def open(self) -> bool:
        return self.state in ("waiting", "ready")

    @property
    def begun(self) -> bool:
        """Whether players would notice if it were undone."""
        return self.state == "ready" or (self.state == "done" and not self.automatic)

    def cleared(self) -> "Fixture":
        return replace(self, state="waiting", result=None, winner=None, automatic=False)

    def decided(self, result: Result, automatic: bool = False) -> "Fixture":
        winner = None if result.winner is None else self.sides[result.winner]
        return replace(self, state="done", result=result, winner=winner, automatic=automatic)


class Pairing(Struct, frozen=True, forbid_unknown_fields=True):
    """The answer of a pairing job. A Swiss round without pairs ends the tournament."""

    pairs: tuple[tuple[int, int], ...] = ()
    bye: int | None = None


PairingJob = Callable[[], Pairing]
"""It can be pickled, and shares nothing with the tournament that made it."""
