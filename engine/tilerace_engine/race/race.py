"""One game: private copies of one deal, a clock, and a ranking."""

from collections.abc import Sequence
from dataclasses import dataclass

from tilerace_engine.diff import Cell, Step, points
from tilerace_engine.errors import IllegalMove
from tilerace_engine.game import Board
from tilerace_engine.race.move_log import MoveLog
from tilerace_engine.race.replay import GameRecord, Outcome, Resignation
from tilerace_engine.race.settings import Settings, commitment
from tilerace_engine.race.versions import RULES_VERSIONS, SOLO_NEEDS_GOAL, rules_version_for

MAX_CREDIT_MS = 250
_PACE_MS = 1000 // 8
_BURST = 16
_MOST_DEBT_MS = (_BURST - 1) * _PACE_MS


@dataclass(slots=True)
class Racer:
    board: Board
    credit: int
    score: int = 0
    moves: int = 0
    scored_at: int = 0
    """When the score was reached, on the player's own screen."""
    reached_goal: bool = False
    resigned_at: int | None = None
    racing: bool = True
    pace_debt_until: int = 0


def places(standings: Sequence[tuple[int, ...]]) -> list[int]:
    """Places from 1 for sort keys, the lowest first. Equal keys share a place."""
    return [1 + sum(other < standing for other in standings) for standing in standings]


class Race:
    """Times are milliseconds on the match clock, and never go back."""

    def __init__(
        self,
        settings: Settings,
        seed: str,
        credits: Sequence[int] | None = None,
        rules_version: int | None = None,
    ) -> None:
        """Pass `rules_version` to play a recorded game again. A new game may leave it out."""
        if rules_version is None:
            rules_version = rules_version_for(settings)
        elif rules_version not in RULES_VERSIONS:
            raise ValueError(f"rules version {rules_version} is unknown here")
        self._rules_version = rules_version
        rules = settings.rules
        self._settings = settings
        self._seed = seed
        self.dealt = rules.deal(seed)
        self.goal = rules.goal(self.dealt)
        self.racers = [
            Racer(rules.board(seed, self.dealt), min(credit, MAX_CREDIT_MS))
            for credit in credits or [0] * settings.seats
        ]
        self._moves = MoveLog()
        self._resignations: list[Resignation] = []
        self._close_at(rules.seconds * 1000)

    def may_move_at(self, seat: int) -> int:
        """The earliest time at which the pace limit lets this seat try a move."""
        return self.racers[seat].pace_debt_until - _MOST_DEBT_MS

    def play_tiles(self, seat: int, tile_a: int, tile_b: int, ms: int) -> list[Step]:
        """Move two tiles, wherever they stand by now."""
        board = self.racers[seat].board
        a, b = board.find(tile_a), board.find(tile_b)
        if a is None or b is None:
            self._admit(seat, ms)
            raise IllegalMove("no_tile")
        return self.play(seat, a, b, ms)

    def play(self, seat: int, a: Cell, b: Cell, ms: int) -> list[Step]:
        racer = self._admit(seat, ms)
        steps = racer.board.play(a, b)
        self._moves.add(seat, ms, a, b)
        racer.score += points(steps)
        racer.moves += 1
        racer.scored_at = ms - racer.credit if ms > racer.credit else 0
        if self.goal.score is not None and racer.score >= self.goal.score:
            racer.reached_goal = True
            self._close_at(racer.scored_at)
        if racer.reached_goal or racer.moves == self.goal.moves:
            self._stop_racing(racer, ms)
        return steps

    def may_resign(self, seat: int, ms: int) -> bool:
        return self.racers[seat].racing and ms < self.ends_at

    def resign(self, seat: int, ms: int) -> None:
        if not self.may_resign(seat, ms):
            raise IllegalMove("not_racing")
        self._resignations.append(Resignation(seat, ms, len(self._moves)))
        self.racers[seat].resigned_at = ms
        self._stop_racing(self.racers[seat], ms)

    def record(self) -> GameRecord:
        """The game as it stands, which is its result once `ends_at` has come."""
        ranking = places([_standing(racer) for racer in self.racers])
        return GameRecord(
            rules_version=self._rules_version,
            seed=self._seed,
            commitment=commitment(self._seed, self._settings, self._rules_version),
            board=self.dealt,
            credits=[racer.credit for racer in self.racers],
            moves=self._moves.moves(),
            resignations=self._resignations,
            scores=[racer.score for racer in self.racers],
            places=ranking,
            outcome=self._outcome(ranking),
        )

    def _outcome(self, ranking: list[int]) -> Outcome:
        if not self._moves and not self._resignations:
            return "void"
        if len(self.racers) == 1 and self._rules_version >= SOLO_NEEDS_GOAL:
            [racer] = self.racers
            return "won" if racer.reached_goal or racer.moves == self.goal.moves else "ended"
        return "won" if ranking.count(1) == 1 else "drawn"

    def _admit(self, seat: int, ms: int) -> Racer:
        """Count a try, legal or not, against the pace limit."""
        racer = self.racers[seat]
        if self._settings.paced:
            if ms < self.may_move_at(seat):
                raise IllegalMove("too_fast")
            if racer.pace_debt_until < ms:
                racer.pace_debt_until = ms
            racer.pace_debt_until += _PACE_MS
        if not racer.racing:
            raise IllegalMove("not_racing")
        if ms - racer.credit > self._last_moment or ms >= self.ends_at:
            raise IllegalMove("too_late")
        return racer

    def _close_at(self, last_moment: int) -> None:
        """A move made by then by the player with the longest round trip is still on its way."""
        self._last_moment = last_moment
        self.ends_at = last_moment + max(racer.credit for racer in self.racers) + 1

    def _stop_racing(self, racer: Racer, ms: int) -> None:
        racer.racing = False
        all_but_one_resigned = 0 < len(self._resignations) == len(self.racers) - 1
        if all_but_one_resigned or not any(other.racing for other in self.racers):
            self.ends_at = ms


def _standing(racer: Racer) -> tuple[int, ...]:
    if racer.reached_goal:
        return 0, racer.scored_at, -racer.score
    if racer.resigned_at is not None:
        return 2, -racer.resigned_at
    return 1, -racer.score, racer.scored_at
