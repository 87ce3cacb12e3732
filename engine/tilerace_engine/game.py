"""All that a race, a bot or the server knows about a game."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from tilerace_engine.diff import Cell, Layout, Move, Step
from tilerace_engine.errors import BadInput
from tilerace_engine.extensible import Extensible

Choices = Mapping[str, range | tuple[str, ...]]
"""What a host may pick for each setting."""


class Board(Protocol):
    """One player's private copy of a deal."""

    def play(self, a: Cell, b: Cell) -> list[Step]:
        """Make a move, or raise `IllegalMove`. A board left with no move is reshuffled."""

    def moves(self) -> Iterator[Move]:
        """Every legal move."""

    def find(self, tile: int) -> Cell | None:
        """Where the tile with this id stands now."""

    def rows(self) -> list[str]: ...

    def layout(self) -> Layout: ...


class BattleBoard(Board, Protocol):
    """The board of rules with `battle`."""

    def freeze(self, count: int) -> list[Step]:
        """Land up to this much ice, on cells that the seed picks. A legal move is left."""

    def iced_cells(self) -> list[Cell]:
        """In reading order."""


class IceLimits(Struct, frozen=True):
    """The numbers of a game's battle."""

    wait_ms: int
    """How long ice waits in its victim's meter before it may land."""
    lands_per_move: int
    knockout: int
    """A player with this many iced tiles is out."""
    overflow: int
    """An attack knocks out a player with this much ice, counting what has waited its time."""
    streak_ms: int
    """A move this soon after the last one continues a streak."""
    grows_from_ms: int
    grows_every_ms: int
    """From `grows_from_ms` on, an attack gains its own size once in this time."""


class Strike(NamedTuple):
    """What a move makes in a battle."""

    ice: int
    shields: int = 0


class Goal(NamedTuple):
    """What ends a race before its time limit."""

    score: int | None = None
    moves: int | None = None


class Candidate(NamedTuple):
    """A move for a bot to consider. Its score is None if it is illegal."""

    move: Move
    score: float | None
    ice: int = 0
    """What it is seen to make in a battle."""


LossUnit = Literal["points", "ms"]


class Position(NamedTuple):
    """All that a player knew before a move. It holds nothing of the tiles to come."""

    layout: Layout
    points_needed: int | None = None
    """To reach the score that wins."""
    is_last: bool = False
    """No further move will follow, so nothing is worth saving."""


class Option(NamedTuple):
    """A legal move, as far as it can be seen."""

    move: Move
    points: int
    worth: int
    """Its points, and what it leaves for later moves."""
    steps: list[Step]


class Judgement(NamedTuple):
    """Accuracy is the share of `kept` in the sum of `kept` and `loss`, over a seat's moves."""

    kept: int
    loss: int
    best: Move | None = None
    expected_points: float | None = None
    """With average refills, in a game that has any."""


class Rules(Extensible, frozen=True, kw_only=True, tag_field="game"):
    """A game with its settings. Each game subclasses this and is listed in `games.py`.

    Its settings include `rows` and `columns`, by which a client lays out a board before the deal.
    """

    seconds: int
    powers: bool = False
    """Whether some tiles have a power, which fires when they are cleared."""
    battle: bool = False
    """Whether strong moves send ice to a rival."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.battle and not self.powers:
            raise BadInput("a battle needs powers")

    @property
    def game(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def reveals_future_tiles(self) -> bool:
        """Whether the board of a player who is ahead shows the others their tiles to come."""
        return False

    @property
    def rewards_waiting(self) -> bool:
        """Whether a player could afford to wait until a delayed view shows those tiles."""
        return False

    @property
    def ice_limits(self) -> IceLimits:
        raise NotImplementedError

    def strike(self, steps: Sequence[Step], streak: int) -> Strike:
        """What a move with these steps makes in a battle. A streak counts from 1."""
        raise NotImplementedError

    def deal(self, seed: str) -> list[str]:
        """The rows that a seed deals."""
        raise NotImplementedError

    def solution(self, seed: str) -> list[Move] | None:
        """Moves that clear the deal, in a game where a board can be cleared."""
        return None

    def board(self, seed: str, dealt: Sequence[str] | None = None) -> Board:
        """A board to play on. Pass the seed's deal to save dealing it again."""
        raise NotImplementedError

    def goal(self, dealt: Sequence[str]) -> Goal:
        """What ends a race. With no rows, it tells only whether a race can end early."""
        raise NotImplementedError

    def candidates(self, layout: Layout, random: Random) -> Iterator[Candidate]:
        """Moves in random order, with some illegal ones, scored by the visible tiles alone."""
        raise NotImplementedError

    @property
    def loss_unit(self) -> LossUnit:
        """Whether an analysis judges the choice of a move or its time."""
        raise NotImplementedError

    @property
    def judging_effort(self) -> float:
        """About how long `judge` takes, as a multiple of its time in default match-3."""
        raise NotImplementedError

    def judge(self, position: Position, move: Move | None, think_ms: int) -> Judgement:
        """With no move, the game ended while the player was searching."""
        raise NotImplementedError

    def options(self, position: Position) -> list[Option]:
        """Every legal move, the best first."""
        raise NotImplementedError


def require_choices(settings: object, choices: Choices) -> None:
    for name, allowed in choices.items():
        value = getattr(settings, name)
        if value in allowed:
            continue
        if isinstance(allowed, range):
            raise BadInput(f"{name} must be from {allowed[0]} to {allowed[-1]}, not {value!r}")
        raise BadInput(f"{name} must be one of {', '.join(allowed)}, not {value!r}")
