"""All that a race, a bot or the server knows about a game."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple, Protocol

from msgspec import Struct

from tilerace_engine.diff import Cell, Layout, Move, Step
from tilerace_engine.errors import BadInput

RULES_VERSION = 1
"""A seed deals, refills and reshuffles the same tiles under one version for ever."""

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


class Goal(NamedTuple):
    """What ends a race before its time limit."""

    score: int | None = None
    moves: int | None = None


class Glance(NamedTuple):
    """A move that catches the eye. Its worth is None if it only looks legal."""

    move: Move
    worth: float | None


class Rules(Struct, frozen=True, kw_only=True, tag_field="game", forbid_unknown_fields=True):
    """A game with its settings. Each game subclasses this and is listed in `games.py`.

    Its settings include `rows` and `columns`, by which a client lays out a board before the deal.
    """

    seconds: int

    @property
    def game(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def foretells(self) -> bool:
        """Whether the board of a player who is ahead shows the others their tiles to come."""
        return False

    @property
    def rewards_waiting(self) -> bool:
        """Whether a player could afford to wait until a delayed view shows those tiles."""
        return False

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
        """A planner passes no rows, to learn only whether a race can end early."""
        raise NotImplementedError

    def glances(self, rows: Sequence[str], random: Random) -> Iterator[Glance]:
        """Moves in the order that an eye might meet them, judged by the visible tiles alone."""
        raise NotImplementedError


def require_choices(settings: object, choices: Choices) -> None:
    for name, allowed in choices.items():
        value = getattr(settings, name)
        if value in allowed:
            continue
        if isinstance(allowed, range):
            raise BadInput(f"{name} must be from {allowed[0]} to {allowed[-1]}, not {value!r}")
        raise BadInput(f"{name} must be one of {', '.join(allowed)}, not {value!r}")
