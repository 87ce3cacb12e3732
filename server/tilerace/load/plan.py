"""How much load to make."""

from typing import NamedTuple

from tilerace.load.scripts import Script, write_script
from tilerace_engine.games import AnyRules

PACE = 3.0
_SEEDS = 16


class Plan(NamedTuple):
    rules: AnyRules
    rooms: int
    spectators: int = 0
    """In all, shared out among the rooms."""
    pace: float = PACE
    cuts_first_matches: bool = True
    rooms_a_second: float = 100
    """At the start. Much faster, and a node would be too busy to take more rooms."""
    spread_s: float | None = None
    """The time over which the rooms begin their whole matches, if not a match's life."""

    def scripts(self) -> list[Script]:
        seeds = range(min(self.rooms, _SEEDS))
        return [write_script(self.rules, f"bench-{seed}", self.pace) for seed in seeds]
