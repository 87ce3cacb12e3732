"""The settings and presets of link."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import force_setattr

from tilerace_engine.diff import EMPTY, KINDS, Layout, Move, Step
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
from tilerace_engine.link import judging
from tilerace_engine.link.board import LinkBoard
from tilerace_engine.link.candidates import candidates
from tilerace_engine.link.deal import Deal, deal
from tilerace_engine.link.gravity import GRAVITIES, Gravity, fallen
from tilerace_engine.link.maps import FILLED, MAPS, read_map
from tilerace_engine.link.powers import FROST_ICE, PowerBoard, marks
from tilerace_engine.rng import SeededRng

_MAP_NAMES = ("full", "any", *MAPS)
_NUMBERS: Choices = {
    "rows": range(1, 21),
    "columns": range(1, 31),
    "patterns": range(1, 36),
    "seconds": range(1, 3601),
}
CHOICES: Choices = {"map": _MAP_NAMES, "gravity": GRAVITIES, **_NUMBERS}

_POWERS = ("bomb", "compass", "bomb")
_ONE_POWER_IN = 12
_BATTLE_POWERS = ("frost", "bomb", "frost", "shield", "frost", "compass")
_ONE_BATTLE_POWER_IN = 6
_STREAK_MOVES = 5
_STREAK_ICE = 5
_ICE_LIMITS = IceLimits(
    wait_ms=2000,
    lands_per_move=6,
    knockout=16,
    overflow=22,
    streak_ms=3000,
    grows_from_ms=30_000,
    grows_every_ms=60_000,
)


class Link(Rules, frozen=True, kw_only=True, tag="link"):
    """Clear the board by joining equal tiles with paths of at most three segments."""

    rows: int = always_encoded(10)
    columns: int = always_encoded(20)
    patterns: int = always_encoded(10)
    map: str = always_encoded("full")
    """A name, `any` for the seed's choice, or a drawing. All but `full` set the size as well."""
    gravity: Gravity = always_encoded("none")
    around: bool = always_encoded(False)
    """Whether a path may use the ring of cells outside the board."""
    seconds: int = always_encoded(300)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.map not in _MAP_NAMES:
            if self.map.isalpha() and self.map.strip("XxOo"):
                raise BadInput(
                    f"there is no map {self.map[:40]!r}: choose from {', '.join(_MAP_NAMES)}"
                )
            force_setattr(self, "map", "\n".join(read_map(self.map)))
        if self.map != "full":
            shape = self._shape(seed="")
            force_setattr(self, "rows", len(shape))
            force_setattr(self, "columns", len(shape[0]))
        require_choices(self, {"gravity": GRAVITIES, **_NUMBERS})
        if self.map == "full" and self.rows * self.columns % 2:
            raise BadInput(f"{self.rows} x {self.columns} is an odd number of tiles")

    @property
    def ice_limits(self) -> IceLimits:
        return _ICE_LIMITS

    def strike(self, steps: Sequence[Step], streak: int) -> Strike:
        fired = [group.power for group in steps[0].groups]
        ice = FROST_ICE * fired.count("frost") + _STREAK_ICE * (streak % _STREAK_MOVES == 0)
        return Strike(ice, fired.count("shield"))

    def deal(self, seed: str) -> list[str]:
        return self._deal(seed).rows

    def solution(self, seed: str) -> list[Move]:
        if not self.powers:
            return self._deal(seed).solution
        # A bomb takes tiles that the deal's own solution needs later.
        board, moves = self.board(seed), []
        while move := next(board.moves(), None):
            board.play(*move)
            moves.append(move)
        return moves

    def board(self, seed: str, dealt: Sequence[str] | None = None) -> Board:
        rows = dealt or self.deal(seed)
        if not self.powers:
            return LinkBoard(rows, seed, self.around, self.gravity)
        mix = (_BATTLE_POWERS, _ONE_BATTLE_POWER_IN) if self.battle else (_POWERS, _ONE_POWER_IN)
        return PowerBoard(rows, seed, self.around, self.gravity, marks(rows, seed, *mix))

    def goal(self, dealt: Sequence[str]) -> Goal:
        return Goal(score=len("".join(dealt).replace(EMPTY, "")) // 2)

    def candidates(self, layout: Layout, random: Random) -> Iterator[Candidate]:
        return candidates(layout, self.around, random)

    @property
    def loss_unit(self) -> LossUnit:
        return "ms"

    @property
    def judging_effort(self) -> float:
        """Fitted to measurements: each two equal tiles are tried for a path."""
        return max(0.5, (self.rows * self.columns) ** 2 / self.patterns / 2000)

    def judge(self, position: Position, move: Move | None, think_ms: int) -> Judgement:
        return judging.judge(position.layout, self.around, think_ms)

    def options(self, position: Position) -> list[Option]:
        return judging.options(position.layout, self.around)

    def _shape(self, seed: str) -> Sequence[str]:
        if self.map == "full":
            return [FILLED * self.columns] * self.rows
        if self.map == "any":
            return list(MAPS.values())[SeededRng(seed, "map").below(len(MAPS))]
        return MAPS.get(self.map) or self.map.split()

    def _deal(self, seed: str) -> Deal:
        shape = fallen(self._shape(seed), self.gravity)
        tiles = "".join(shape).count(FILLED)
        patterns = [KINDS[index // 2 % self.patterns] for index in range(tiles)]
        return deal(shape, patterns, SeededRng(seed, "deal"), self.around, self.gravity)


PRESETS = {
    "classic": Link(),
    "qq": Link(map="any", patterns=30, seconds=240),
    "quick": Link(rows=8, columns=6, patterns=12, seconds=90),
    "powers": Link(powers=True, rows=10, columns=8, patterns=16, seconds=180),
    "battle": Link(powers=True, battle=True, rows=12, columns=8, patterns=16, seconds=180),
}
