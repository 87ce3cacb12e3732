"""What the routes of a guest's history answer."""

from typing import Literal

from msgspec import Struct

from tilerace.protocol.replies.api import Result
from tilerace.protocol.views import Player

MatchKind = Literal["rated", "tournament", "room", "bot", "ghost", "solo", "daily", "practice"]
"""`daily` is a first try at a daily board, and `practice` any other."""


class HistoryRow(Struct):
    room: str
    at: int
    """Unix time."""
    game: str
    """As in a leaderboard's address."""
    kind: MatchKind
    public: bool
    players: int
    teams: bool
    """Then `place` and `result` are the team's."""
    place: int
    result: Result | None
    """None for a game alone."""
    opponent: Player | None
    """The other of two guests, unless they are gone."""
    bot_level: int | None
    """Of the server's bot, if that was the one opponent."""
    score: int | None
    """In the last game. None in a rated match."""
    ms: int | None
    """When that game's goal was reached, if it was."""
    rating: int | None
    change: int | None
    event: str | None
    replay: Literal["kept", "secret", "expired"]
    """A try at a daily board is secret until its day is over."""


class HistoryPage(Struct):
    """Answers `/api/players/ID/matches`.

    Private matches are listed and counted only for a request with that guest's token.
    """

    matches: list[HistoryRow]
    """Up to 20, the newest first."""
    total: int
    """Of the matches that this reader may see, with those that are no longer kept."""
    before: int | None
    """Add `?before=` and this number for the next page. None on the last."""


class Rivalry(Struct):
    rival: Player
    won: int
    lost: int
    drawn: int


class Rivalries(Struct):
    """Answers `/api/players/ID/rivals`, from the matches that the reader may see."""

    rivals: list[Rivalry]
    """The 20 whom the guest has met most, the most played first."""
    own: Rivalry | None
    """The reader's score against this guest, for a request with a token."""
