"""A tournament's table. A large one is worked out over several turns, so no room waits for it."""

from collections import defaultdict

from tilerace_engine.tournament import Standing, Tournament
from tilerace_engine.tournament.standings import Tabulation

_STEPS_A_TURN = 500


class Ranking:
    def __init__(self) -> None:
        self.table: list[Standing] = []
        self.by_seed: dict[int, Standing] = {}
        self.groups: list[list[Standing]] = []
        self._version = -1
        self._steps: Tabulation | None = None

    @property
    def is_busy(self) -> bool:
        return self._steps is not None

    def catch_up(self, tournament: Tournament) -> None:
        """All at once."""
        self._version, self._steps = tournament.version, None
        self._take(tournament.standings())

    def work(self, tournament: Tournament) -> None:
        """One turn's share. The table may be a little old when it is done, but not the last one."""
        if self._version != tournament.version and (self._steps is None or tournament.finished):
            self._version, self._steps = tournament.version, tournament.standings_in_steps()
        if self._steps is None:
            return
        try:
            for _ in range(_STEPS_A_TURN):
                next(self._steps)
        except StopIteration as done:
            self._steps = None
            self._take(done.value)

    def _take(self, table: list[Standing]) -> None:
        self.table, self.by_seed = table, {line.entrant: line for line in table}
        groups = defaultdict[int, list[Standing]](list)
        for line in table:
            if line.group is not None:
                groups[line.group].append(line)
        self.groups = [groups[number] for number in sorted(groups)]
