"""Tournament formats behind one interface: `format.start(entrants)` gives a `Tournament`.

An entrant is their seed, from 0. The state follows from the calls alone, so repeating them
rebuilds it. A refused call raises `BadInput` and changes nothing.

>>> from tilerace_engine.tournament import Result, Swiss
>>> tournament = Swiss(rounds=2).start(4)
>>> while not tournament.finished:
...     if job := tournament.pairing_job():  # can be pickled, and run in another process
...         tournament.pair(job())
...     for fixture in tournament.playable():
...         tournament.record(fixture.id, Result(winner=0, games=(1, 0)))
>>> [(line.rank, line.entrant, line.points) for line in tournament.standings()]
[(1, 0, 2.0), (2, 1, 1.0), (3, 2, 1.0), (4, 3, 0.0)]
>>> [fixture.id for fixture in tournament.would_undo("S1-1", Result(winner=1), pair_again=True)]
['S2-1', 'S2-2']
"""

from tilerace_engine.tournament.fixtures import (
    NOBODY,
    UNKNOWN,
    Feed,
    Fixture,
    LoserOf,
    Pairing,
    PairingJob,
    PlaceIn,
    Result,
    Side,
    WinnerOf,
)
from tilerace_engine.tournament.formats import (
    FORMATS,
    AnyFormat,
    Arena,
    Double,
    Groups,
    Heats,
    RoundRobin,
    Single,
    Swiss,
)
from tilerace_engine.tournament.planning import Estimate, estimate, simulate, suggest
from tilerace_engine.tournament.standings import Standing
from tilerace_engine.tournament.tournament import MAX_ENTRANTS, Ending, Tournament

__all__ = [
    "FORMATS",
    "MAX_ENTRANTS",
    "NOBODY",
    "UNKNOWN",
    "AnyFormat",
    "Arena",
    "Double",
    "Ending",
    "Estimate",
    "Feed",
    "Fixture",
    "Groups",
    "Heats",
    "LoserOf",
    "Pairing",
    "PairingJob",
    "PlaceIn",
    "Result",
    "RoundRobin",
    "Side",
    "Single",
    "Standing",
    "Swiss",
    "Tournament",
    "WinnerOf",
    "estimate",
    "simulate",
    "suggest",
]
