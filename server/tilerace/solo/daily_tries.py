"""Each guest's first tries at a game's daily boards, and their streak. This is stored format."""

from datetime import date, timedelta
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tilerace.store.interface import DAY_S, Store
from tilerace.store.records import Records
from tilerace_engine.race.ranking import seat_standings
from tilerace_engine.race.replay import Replay

_KEPT = 60
"""More than the days that a leaderboard lasts."""
_IDLE_S = 180 * DAY_S
_PACE_PARTS = 8
_DAY = timedelta(days=1)


class Run(Struct, array_like=True):
    score: int
    ms: int
    finished: bool
    pace: list[int]


class FirstTry(Struct, array_like=True):
    room: str
    run: Run | None = None
    """None until it has been played."""
    streak: int = 0
    """The days in a row that were played, up to this one."""


class Tries(Struct, frozen=True):
    days: dict[date, FirstTry] = {}
    best_streak: int = 0

    def streak(self, today: date) -> int:
        """It lasts for as long as today's board could still add to it."""
        return self._streak_on(today) or self._streak_on(today - _DAY)

    def run_on(self, day: date) -> Run | None:
        return self.days[day].run if day in self.days else None

    def unfinished_room(self, day: date) -> str | None:
        first = self.days.get(day)
        return first.room if first and first.run is None else None

    def begun(self, day: date, room: str) -> Self:
        days = self.days | {day: FirstTry(room)}
        return replace(self, days=dict(sorted(days.items())[-_KEPT:]))

    def finished(self, day: date, room: str, run: Run) -> Self:
        """A try that crossed midnight may finish after the next day's, whose streak it extends."""
        streak = self._streak_on(day - _DAY) + 1
        days = self.days | {day: FirstTry(room, run, streak)}
        while self.run_on(day := day + _DAY) is not None:
            days[day] = replace(days[day], streak=(streak := streak + 1))
        return replace(self, days=days, best_streak=max(self.best_streak, streak))

    def _streak_on(self, day: date) -> int:
        return self.days[day].streak if day in self.days else 0


def run_of(replay: Replay) -> Run:
    [game] = replay.games
    [standing] = seat_standings(game, replay.settings.rules.goal(game.board))
    pace = [0] * _PACE_PARTS
    for move in game.moves:
        pace[_PACE_PARTS * move.ms // (game.moves[-1].ms + 1)] += 1
    return Run(standing.score, standing.ms, standing.status == "goal", pace)


def first_tries(store: Store, game: str) -> Records[Tries]:
    return Records(store, f"{{guest:ID}}:daily:{game}", Tries, _IDLE_S)
