"""What the routes of fair play take and answer."""

from typing import Literal

from msgspec import Struct

from tilerace.protocol.views import Player
from tilerace_engine.race.pace import TimingSign

RatingLimit = Literal["same_opponent", "new_opponent", "walkover", "apart_from_leader"]
ReportReason = Literal["program", "lost_on_purpose", "name", "other"]


class OwnReport(Struct):
    """Answers a GET of `/api/replays/ROOM/report`."""

    may_send: bool
    """The reader played in this match, and so did another guest."""
    sent: bool


class Needs(Struct):
    """What a guest still needs for a place on one leaderboard."""

    games: int
    opponents: int
    """Different established ones."""


class OwnStanding(Struct):
    """Answers `/api/standing`, for the bearer of a token."""

    needs: dict[str, Needs]
    """By leaderboard."""
    limits: dict[str, RatingLimit]
    """By room, why a recent match earned nothing, or less than it would have."""
    refunds: dict[str, int]
    """By room, the points that came back when the opponent was marked as a cheat."""
    held: list[str]
    """The rooms whose runs keep the guest off the leaderboards until the operator has looked."""
    marked: bool


class Report(Struct):
    reason: ReportReason


class SeatEvidence(Struct):
    """Of one guest in one game."""

    game: int
    player: Player
    moves: int
    median_ms: int | None
    """Of the times from one move to the next. None with fewer than three moves."""
    spread: float | None
    """Their interquartile range, as a share of the median."""
    accuracy: float | None
    """None with no move, or if the match could not be analysed."""
    signs: list[TimingSign | Literal["accurate"]]


class Evidence(Struct):
    room: str
    reports: list[ReportReason]
    seats: list[SeatEvidence]


class TournamentEvidence(Struct):
    """Answers `/api/events/ID/evidence`."""

    matches: list[Evidence]
    """The last 100 cases, the newest first."""
