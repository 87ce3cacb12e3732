"""Ice between the players of a battle: it is made, cancelled, sent, and lands after a wait.

Everything happens within a move, so a battle follows from its moves and their times alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from tilerace_engine.diff import Cell, Step
from tilerace_engine.game import BattleBoard, Rules
from tilerace_engine.race.replay import Attack, BattleRecord, Knockout, Landing


class Meter(Struct):
    """How a seat stands in a battle. It tells nothing of the tiles, so everyone may see it."""

    seat: int
    waiting: list[tuple[int, int]]
    """Each attack's ice, and the time on the match clock from which it may land. Oldest first."""
    iced: list[Cell]
    """The cells whose tiles have ice."""
    shields: int
    out: bool
    """Knocked out."""


class Exchange(Struct):
    """What a move did in a battle."""

    made: int
    """The ice that the move made."""
    cancelled: int
    """The part of `made` that went against the mover's own waiting ice."""
    blocked: int
    """The part that the target's shield stopped."""
    sent: int
    """The part that joined the target's meter."""
    target: int | None
    """The seat that was attacked, or None."""
    streak: int
    meters: list[Meter]
    """The mover's, and then the target's."""


@dataclass(slots=True)
class _Fighter:
    board: BattleBoard
    credit: int
    side: int
    last_target: int
    waiting: list[tuple[int, int]] = field(default_factory=list)
    shields: int = 0
    streak: int = 0
    moved_at: int = 0
    is_target: bool = True
    is_out: bool = False

    def ice(self, ready_by: float = float("inf")) -> int:
        ready = sum(ice for ice, ready_ms in self.waiting if ready_ms <= ready_by)
        return len(self.board.iced_cells()) + ready

    def take_waiting(self, most: int, ready_by: float = float("inf")) -> int:
        """Take ice out of the meter, the oldest first, and say how much there was."""
        taken = 0
        while self.waiting and taken < most and self.waiting[0][1] <= ready_by:
            ice, ready_ms = self.waiting.pop(0)
            if (left := taken + ice - most) > 0:
                self.waiting.insert(0, (left, ready_ms))
            taken = min(most, taken + ice)
        return taken


class Battle:
    def __init__(
        self,
        rules: Rules,
        boards: Sequence[BattleBoard],
        credits: Sequence[int],
        sides: Sequence[int],
    ) -> None:
        """Seats on the same side do not attack each other."""
        self._rules = rules
        self.limits = rules.ice_limits
        self._fighters = [
            _Fighter(board, credits[seat], sides[seat], last_target=seat)
            for seat, board in enumerate(boards)
        ]
        self._attacks: list[Attack] = []
        self._landings: list[Landing] = []
        self._knockouts: list[Knockout] = []

    def exchange(self, seat: int, move: int, ms: int, steps: list[Step]) -> Exchange:
        """Settle the game's move of this number. The ice that lands is added to its `steps`."""
        fighter, limits = self._fighters[seat], self.limits
        fighter.streak = fighter.streak + 1 if ms - fighter.moved_at <= limits.streak_ms else 1
        fighter.moved_at = ms
        strike = self._rules.strike(steps, fighter.streak)
        fighter.shields += strike.shields
        made = strike.ice + strike.ice * max(0, ms - limits.grows_from_ms) // limits.grows_every_ms
        cancelled = fighter.take_waiting(made)
        steps += self._land(seat, move, ms)
        spare = made - cancelled
        target = self._next_target(seat) if spare else None
        if target is None:
            return Exchange(made, cancelled, 0, 0, None, fighter.streak, [self.meter(seat)])
        sent = self._attack(target, move, ms, spare)
        meters = [self.meter(seat), self.meter(target)]
        return Exchange(made, cancelled, spare - sent, sent, target, fighter.streak, meters)

    def withdraw(self, seat: int) -> None:
        """A seat that has stopped racing is attacked no more."""
        self._fighters[seat].is_target = False

    def meter(self, seat: int) -> Meter:
        it = self._fighters[seat]
        return Meter(seat, it.waiting.copy(), it.board.iced_cells(), it.shields, it.is_out)

    def record(self) -> BattleRecord:
        ice = [fighter.ice() for fighter in self._fighters]
        return BattleRecord(self._attacks, self._landings, self._knockouts, ice)

    def _land(self, seat: int, move: int, ms: int) -> list[Step]:
        fighter = self._fighters[seat]
        if not (ice := fighter.take_waiting(self.limits.lands_per_move, ready_by=ms)):
            return []
        self._landings.append(Landing(move, ice))
        steps = fighter.board.freeze(ice)
        if len(fighter.board.iced_cells()) >= self.limits.knockout:
            self._knock_out(seat, ms)
        return steps

    def _next_target(self, seat: int) -> int | None:
        """Each player attacks the rivals in turn, from the next seat on."""
        fighter, seats = self._fighters[seat], len(self._fighters)
        for distance in range(1, seats + 1):
            rival = self._fighters[target := (fighter.last_target + distance) % seats]
            if rival.is_target and rival.side != fighter.side:
                fighter.last_target = target
                return target
        return None

    def _attack(self, seat: int, move: int, ms: int, ice: int) -> int:
        victim = self._fighters[seat]
        if victim.shields:
            victim.shields, ice = victim.shields - 1, 0
        else:
            # A distant player sees the attack later, and gets as long as a near one to answer it.
            victim.waiting.append((ice, ms + self.limits.wait_ms + victim.credit))
        self._attacks.append(Attack(move, seat, ice))
        # Ice lands only in its victim's move, so without this a player could stop moving.
        if victim.ice(ready_by=ms) >= self.limits.overflow:
            self._knock_out(seat, ms)
        return ice

    def _knock_out(self, seat: int, ms: int) -> None:
        self._fighters[seat].is_out = True
        self._knockouts.append(Knockout(seat, ms))
