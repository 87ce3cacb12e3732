"""What the daily board's routes answer."""

from msgspec import Struct

from tilerace.protocol.views import Player
from tilerace_engine.race.settings import Settings


class DailyRun(Struct):
    score: int
    ms: int
    """When it reached that score."""
    finished: bool
    """Whether it reached the board's goal."""
    pace: list[int]
    """The number of moves in each eighth of that time."""


class DailyLeader(Struct):
    place: int
    player: Player
    run: DailyRun
    replay: str | None
    """None until the day is over."""


class OwnDaily(Struct):
    streak: int
    """Days in a row with a first try at this game, up to today or yesterday."""
    best_streak: int
    played: list[str]
    """The last 60 days, at most, on which the guest played a first try at this game."""
    room: str | None
    """Of the day's first try, whether it is in play or over."""
    run: DailyRun | None
    place: int | None
    held: bool
    """The guest is kept off the leaderboards, as after a run that no person could make."""


class DailyBoard(Struct):
    """Answers `/api/daily/GAME` and `/api/daily/GAME/YYYY-MM-DD`. A future day is 404."""

    game: str
    date: str
    ends_at: int
    """Unix time."""
    now: int
    """The server's Unix time, for a countdown on a device whose clock is wrong."""
    settings: Settings
    commitment: str
    seed: str | None
    """None until the day is over."""
    players: int
    """On the leaderboard."""
    leaders: list[DailyLeader]
    """The best 50."""
    own: OwnDaily | None
    """For a request with a guest's token."""


class DailyBoards(Struct):
    """Answers `/api/daily`."""

    boards: list[DailyBoard]
    """Today's, each with only its first leader."""
