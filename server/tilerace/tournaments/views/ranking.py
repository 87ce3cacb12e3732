"""A tournament's standings. Large ones are computed in slices, so that no room waits for them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from tilerace_engine.tournament import Standing, Tournament

_STEPS_A_SLICE = 200


class Ranking:
    def __init__(self) -> None:
        self.table: list[Standing] = []
        self.by_seed: dict[int, Standing] = {}
        self.positions: dict[int, int] = {}
        """By seed, the index in `table`."""
        self.groups: list[list[Standing]] = []
        self._version = -1
        self._steps: Iterator[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._steps is not None

    def is_current(self, tournament: Tournament) -> bool:
        return self._version == tournament.version and not self.is_busy

    def compute_now(self, tournament: Tournament) -> None:
        self._version, self._steps = tournament.version, None
        self._set_table(tournament.standings())

    def compute_slice(self, tournament: Tournament) -> None:
        """The table may be a little old when it is done. A finished tournament's never is."""
        if self._version != tournament.version and (self._steps is None or tournament.finished):
            self._version, self._steps = tournament.version, self._compute(tournament)
        if self._steps and len([*islice(self._steps, _STEPS_A_SLICE)]) < _STEPS_A_SLICE:
            self._steps = None

    def _compute(self, tournament: Tournament) -> Iterator[None]:
        table = yield from tournament.standings_in_steps()
        # Sorting, indexing and publishing a large table each take a slice of their own.
        pause = [None] * min(len(table), _STEPS_A_SLICE)
        yield from pause
        self._set_table(table)
        yield from pause

    def _set_table(self, table: list[Standing]) -> None:
        self.table, self.by_seed = table, {line.entrant: line for line in table}
        self.positions = {line.entrant: position for position, line in enumerate(table)}
        groups = defaultdict[int, list[Standing]](list)
        for line in table:
            if line.group is not None:
                groups[line.group].append(line)
        self.groups = [groups[number] for number in sorted(groups)]
