"""One game: private copies of one deal, a clock, and a ranking."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, cast

from tilerace_engine.diff import Cell, Step, points
from tilerace_engine.errors import IllegalMove
from tilerace_engine.game import BattleBoard, Board
from tilerace_engine.race.battle import Battle, Exchange
from tilerace_engine.race.move_log import MoveLog
from tilerace_engine.race.ranking import TEAMS, Standing, are_even, places, places_in, sort_key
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
    side: int
    """The seat's team, or with no teams the seat itself."""
    score: int = 0
    moves: int = 0
    scored_at: int = 0
    """When the score was reached, on the player's own screen."""
    reached_goal: bool = False
    resigned_at: int | None = None
    knocked_out: bool = False
    racing: bool = True
    pace_debt_until: int = 0

    def standing(self) -> Standing:
        """Outside a battle."""
        if self.resigned_at is not None:
            return Standing("resigned", self.resigned_at, self.score)
        return Standing("goal" if self.reached_goal else "played", self.scored_at, self.score)


class Race:
    """Times are milliseconds on the match clock, and never go back."""

    def __init__(
        self,
        settings: Settings,
        seed: str,
        credits: Sequence[int] | None = None,
        rules_version: int | None = None,
        teams: Sequence[int] = (),
    ) -> None:
        """Pass `rules_version` to play a recorded game again. A new game may leave it out.

        `teams` has each seat's team, if the settings have teams. Without it they alternate.
        A large race has a player for each of its `credits`, who may be fewer than its seats.
        """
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
        self.teams = (tuple(teams) or TEAMS * (settings.seats // 2)) if settings.teams else ()
        if not are_even(self.teams):
            raise ValueError("the teams must be of equal size")
        credits = [min(credit, MAX_CREDIT_MS) for credit in credits or [0] * settings.seats]
        sides = self.teams or range(len(credits))
        boards = [rules.board(seed, self.dealt) for _ in credits]
        self.racers = list(map(Racer, boards, credits, sides))
        self.still_racing = len(self.racers)
        self.battle = (
            Battle(rules, cast("list[BattleBoard]", boards), credits, sides)
            if rules.battle
            else None
        )
        self.exchange: Exchange | None = None
        """What the last move did in a battle. None if it reached the goal."""
        self._moves = MoveLog()
        self._resignations: list[Resignation] = []
        self._stopped_at: int | None = None
        self.ends_at: int
        self._close_at(rules.seconds * 1000)

    @classmethod
    def for_replaying(cls, game: GameRecord, settings: Settings) -> Self:
        """A recorded game as it was before its first move."""
        return cls(settings, game.seed, game.credits, game.rules_version, game.teams)

    def may_move_at(self, seat: int) -> int:
        """The earliest time at which the pace limit lets this seat try a move."""
        return self.racers[seat].pace_debt_until - _MOST_DEBT_MS

    def waiting_ice(self, seat: int) -> int:
        return sum(ice for ice, _ in self.battle.meter(seat).waiting) if self.battle else 0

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
            if not self._settings.is_large:
                self._close_if_won(racer)
        if racer.reached_goal or racer.moves == self.goal.moves:
            self.exchange = None
            self._stop_racing(seat, ms)
        elif self.battle is not None:
            self.exchange = self.battle.exchange(seat, len(self._moves) - 1, ms, steps)
            for meter in self.exchange.meters:
                if meter.out:
                    self.racers[meter.seat].knocked_out = True
                    self._stop_racing(meter.seat, ms)
        return steps

    def may_resign(self, seat: int, ms: int) -> bool:
        return self.racers[seat].racing and ms < self.ends_at

    def resign(self, seat: int, ms: int) -> None:
        if not self.may_resign(seat, ms):
            raise IllegalMove("not_racing")
        self._resignations.append(Resignation(seat, ms, len(self._moves)))
        self.racers[seat].resigned_at = ms
        self._stop_racing(seat, ms)

    def stop(self, ms: int) -> None:
        """End a large race now. Those who are still racing are placed as they stand."""
        if not self._settings.is_large or ms >= self.ends_at:
            raise IllegalMove("too_late")
        self._stopped_at = self.ends_at = ms

    def ranking(self) -> list[tuple[int, int]]:
        """(place, seat) as it stands, the best first. Not for battles or teams."""
        by_seat = places([sort_key(it.standing(), self.goal) for it in self.racers])
        return sorted(zip(by_seat, range(len(by_seat)), strict=True))

    def record(self) -> GameRecord:
        """The game as it stands, which is its result once `ends_at` has come."""
        game = GameRecord(
            rules_version=self._rules_version,
            seed=self._seed,
            commitment=commitment(self._seed, self._settings, self._rules_version),
            board=self.dealt,
            credits=[racer.credit for racer in self.racers],
            moves=self._moves.moves(),
            resignations=self._resignations,
            scores=[racer.score for racer in self.racers],
            places=[],
            outcome="void",
            teams=self.teams,
            battle=self.battle.record() if self.battle else None,
            stopped_at=self._stopped_at,
        )
        game.places = places_in(game, self.goal)
        game.outcome = self._outcome(game.places)
        return game

    def _outcome(self, places: list[int]) -> Outcome:
        if not self._moves and not self._resignations:
            return "void"
        if len(self.racers) == 1 and self._rules_version >= SOLO_NEEDS_GOAL:
            [racer] = self.racers
            return "won" if racer.reached_goal or racer.moves == self.goal.moves else "ended"
        first = {racer.side for racer, place in zip(self.racers, places, strict=True) if place == 1}
        return "won" if len(first) == 1 else "drawn"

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

    def _close_if_won(self, racer: Racer) -> None:
        """A team must all reach the goal, except in a battle."""
        needed = [racer] if self.battle else [it for it in self.racers if it.side == racer.side]
        if all(it.reached_goal for it in needed):
            self._close_at(min(self._last_moment, max(it.scored_at for it in needed)))

    def _close_at(self, last_moment: int) -> None:
        """A move made by then by the player with the longest round trip is still on its way."""
        self._last_moment = last_moment
        self.ends_at = last_moment + max(racer.credit for racer in self.racers) + 1

    def _stop_racing(self, seat: int, ms: int) -> None:
        self.still_racing -= self.racers[seat].racing
        self.racers[seat].racing = False
        if self.battle is not None:
            self.battle.withdraw(seat)
        if not self.still_racing or (not self._settings.is_large and self._is_one_side_left()):
            self.ends_at = ms

    def _is_one_side_left(self) -> bool:
        sides_in = {it.side for it in self.racers if it.resigned_at is None and not it.knocked_out}
        return len(sides_in) == 1 < len(self.racers)
