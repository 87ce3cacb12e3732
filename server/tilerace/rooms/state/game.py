"""A game in play: the engine's race, plus each seat's move number and hints."""

from collections.abc import Sequence

from tilerace.rooms.state import facts
from tilerace_engine.diff import Step
from tilerace_engine.errors import IllegalMove, Reason
from tilerace_engine.race.race import Race
from tilerace_engine.race.settings import MAX_LARGE_RACE_MOVES, Settings

MoveResult = list[Step] | Reason | None
"""A legal move's steps, or the reason why it is illegal. None for a fact that is not a move."""


class Game:
    def __init__(
        self,
        number: int,
        settings: Settings,
        seed: str,
        credits: list[int],
        rules_version: int,
        recorded_moves: dict[int, int],
        teams: Sequence[int] = (),
    ) -> None:
        """`recorded_moves` has the number of moves that each ghost's seat will try."""
        self.number = number
        self.race = Race(settings, seed, credits, rules_version, teams)
        self.ms = 0
        """The latest time in the log, from which a new owner resumes."""
        self.next_n = [0] * len(credits)
        self.tried_at = [0] * len(credits)
        self.hints = [settings.hints] * len(credits)
        self._recorded_moves = recorded_moves
        self._tries = 0
        self._most_tries = MAX_LARGE_RACE_MOVES if settings.is_large else None

    def is_played_out(self, seat: int) -> bool:
        """Whether this is a ghost at the end of its recording."""
        return self.next_n[seat] == self._recorded_moves.get(seat)

    def is_over(self, ms: int) -> bool:
        """A ghost that stopped early is not waited for. Resigning it would cost it its place."""
        if ms >= self.race.ends_at:
            return True
        return bool(self._recorded_moves) and all(
            not racer.racing or self.is_played_out(seat)
            for seat, racer in enumerate(self.race.racers)
        )

    def apply(self, fact: facts.GameFact) -> MoveResult:
        self.ms = fact.ms
        if isinstance(fact, facts.Tried):
            return self._try(fact)
        match fact:
            case facts.TookHint():
                self.hints[fact.seat] -= 1
            case facts.GaveUp():
                self.race.resign(fact.seat, fact.ms)
            case facts.Stopped():
                self.race.stop(fact.ms)
        return None

    def _try(self, move: facts.Tried) -> MoveResult:
        race, seat, ms = self.race, move.seat, move.ms
        self._tries += 1
        self.next_n[seat] += 1
        self.tried_at[seat] = ms
        result: MoveResult
        try:
            result = race.play_tiles(seat, move.tile_a, move.tile_b, ms)
        except IllegalMove as illegal:
            result = illegal.reason
        if self._tries == self._most_tries and ms < race.ends_at:
            race.stop(ms)
        return result
