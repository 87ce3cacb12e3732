"""The entries of a room's log. Their tags and the order of their fields are stored format."""

import msgspec
from msgspec import Struct

from tilerace.domain.players import Access, Player, Rating, Seat
from tilerace.domain.solo import DailyTry, SoloRun
from tilerace_engine.diff import Cell
from tilerace_engine.race.settings import Settings

REMOVED_PREFIX = "removed-"
"""Begins the id in a seat whose guest was removed after the start. Release 1 can read that."""


class _Fact(Struct, array_like=True, forbid_unknown_fields=True):
    """An unknown field fails to decode, which leaves the log to a newer node."""


class Opened(_Fact, tag="opened"):
    settings: Settings
    chosen_seed: str | None
    invite: str | None
    """None where the server has given out the seats. Such a room has no host either."""
    host: str | None
    seats: list[Seat]
    access: Access = Access()
    rated: bool = False
    event: str | None = None
    ghost_moves: list[tuple[int, Cell, Cell]] = []
    barred: list[str] = []


class OpenedDaily(Opened, tag="daily", kw_only=True):
    daily: DailyTry


class OpenedSolo(Opened, tag="solo", kw_only=True):
    solo: SoloRun


class OpenedWithNames(Opened, tag="with_names", kw_only=True):
    """The rematch of a room whose host has renamed someone."""

    given_names: dict[str, str]


class Seated(_Fact, tag="seated"):
    seat: Seat


class Unseated(_Fact, tag="unseated"):
    seat: int
    barred: bool = False


class Renamed(_Fact, tag="renamed"):
    seat: int
    player: Player


class NameGiven(Renamed, tag="name_given"):
    """By the host. The guest cannot change it."""


class Readied(_Fact, tag="readied"):
    seat: int
    ready: bool


class Configured(_Fact, tag="configured"):
    settings: Settings
    chosen_seed: str | None


class AccessSet(_Fact, tag="access"):
    access: Access


class TeamsSet(_Fact, tag="teams"):
    teams: list[int]
    """By seat."""


class SeedCommitted(_Fact, tag="committed"):
    """The next game has its seed, and the countdown runs."""

    seed: str
    rules_version: int


class Begun(_Fact, tag="begun"):
    """The countdown is over. Each seat is credited its round trip, in ms."""

    credits: list[int]


class Tried(_Fact, tag="m"):
    """A numbered move. Whether it was legal is for the engine to say, each time the log is read."""

    seat: int
    ms: int
    tile_a: int
    tile_b: int


class TookHint(_Fact, tag="hint"):
    seat: int
    ms: int


class GaveUp(_Fact, tag="resigned"):
    seat: int
    ms: int


class Ticked(_Fact, tag="t"):
    """Marks the match clock each second, so that a new owner knows where to resume."""

    ms: int


class Stopped(_Fact, tag="stopped"):
    """A large race is cut short, by its host or because only idle players are left."""

    ms: int


class Ended(_Fact, tag="ended"):
    """A game is over. The match may go on."""


class Rated(_Fact, tag="rated"):
    ratings: list[Rating]


class Voted(_Fact, tag="voted"):
    seat: int
    rematch: bool


class Rematched(_Fact, tag="rematched"):
    room: str


LobbyFact = Seated | Unseated | Renamed | NameGiven | Readied | Configured | AccessSet | TeamsSet
SeatFact = Tried | TookHint | GaveUp
GameFact = SeatFact | Ticked | Stopped
MatchFact = SeedCommitted | Begun | Ended | Rated | Voted | Rematched
Fact = LobbyFact | GameFact | MatchFact

encode = msgspec.msgpack.Encoder().encode
decode_first = msgspec.msgpack.Decoder(Opened | OpenedDaily | OpenedSolo | OpenedWithNames).decode
decode = msgspec.msgpack.Decoder(Fact).decode
