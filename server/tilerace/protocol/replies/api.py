"""What the routes of players, matches and tournaments answer."""

from typing import Literal

from msgspec import Struct

from tilerace.protocol.tournament_views import (
    MatchRow,
    StandingRow,
    Terms,
    TournamentPhase,
    TournamentView,
)
from tilerace.protocol.views import Player, Rating, Seat
from tilerace_engine.race.playback import Playback
from tilerace_engine.race.replay import Replay

Result = Literal["won", "lost", "drawn"]


class Leader(Struct):
    player: Player
    rating: Rating
    games: int


class Leaderboard(Struct):
    """Answers `/api/leaderboards/GAME`, with the best 100 who have a place."""

    game: str
    players: list[Leader]


class Career(Struct):
    rating: Rating
    games: int
    wins: int
    rank: int | None


class PastMatch(Struct):
    room: str
    game: str
    at: int
    opponent: Player | None
    result: Result
    rating: int
    change: int


class Profile(Struct):
    """Answers `/api/players/ID`."""

    player: Player
    games: dict[str, Career]
    history: list[PastMatch]
    """The last 200 rated matches, the newest first."""
    withheld: bool = False
    """A rated result is not counted yet. Only a request with this guest's token is told."""


class LiveMatch(Struct, omit_defaults=True):
    """It holds no score, so it is never ahead of a spectator's delay."""

    room: str
    game: str
    preset: str | None
    seats: list[Seat]
    rated: bool
    event: str | None
    delay_s: int
    watchers: int
    battle: bool = False
    players: int | None = None
    """In a large room, where `seats` has only the first eight."""


class LiveMatches(Struct):
    """Answers `/api/live`: up to 100 public matches on all nodes, the most interesting first."""

    matches: list[LiveMatch]


class Stream(Struct):
    """Answers `/api/streams/KEY`."""

    player: Player
    room: str | None
    """The guest's match whose spectators have not seen its end, or else the latest room in which
    the guest has a seat.
    """


class ReplayPlayback(Struct):
    """Answers `/api/replays/ROOM/playback`."""

    replay: Replay
    games: list[Playback]
    event: str | None = None
    """The tournament that the match was part of."""


class ListedTournament(Struct):
    id: str
    terms: Terms
    phase: TournamentPhase
    entrants: int


class ListedTournaments(Struct):
    """Answers `/api/events`, with up to 100 public tournaments."""

    events: list[ListedTournament]


class TournamentResults(Struct):
    """Answers `/api/events/ID`, with every row, at any point of the tournament."""

    event: TournamentView
    standings: list[StandingRow]
    matches: list[MatchRow]
