"""Tournament formats behind one interface: `format.start(entrants)` gives a `Tournament`."""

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
