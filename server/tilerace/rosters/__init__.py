"""Lists of entrants, read as people have them. No I/O, so it can run in a job process."""

from tilerace.protocol.roster import Roster
from tilerace.rosters.reading import read_roster
from tilerace.rosters.roster import MAX_BYTES, BadRoster

__all__ = ["MAX_BYTES", "BadRoster", "Roster", "read_roster"]
