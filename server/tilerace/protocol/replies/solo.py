"""What the routes for playing alone answer."""

from msgspec import Struct

from tilerace.protocol.views import Player


class RecordedSeat(Struct):
    """The fields of a `race_ghost` request."""

    replay: str
    game: int
    seat: int


class PersonalBest(Struct):
    score: int
    ms: int
    finished: bool
    ghost: RecordedSeat | None
    """None while its replay cannot be read."""


class SoloGame(Struct):
    bests: dict[str, PersonalBest]
    """By preset."""
    beaten: list[int]
    """The levels of the bots that the guest has beaten, in order."""


class SoloProgress(Struct):
    """Answers `/api/solo`, by game, for the bearer of a token."""

    games: dict[str, SoloGame]


class Recording(Struct):
    ghost: RecordedSeat
    player: Player
    rating: int


class RecordingOffer(Struct):
    """Answers `/api/recordings/GAME`, for the bearer of a token."""

    recording: Recording | None
