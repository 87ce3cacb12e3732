"""One guest's row for one match. It is stored format, and has the same size for any field."""

from msgspec import Struct

from tilerace.domain.players import Seat
from tilerace.players.rated_history import Played
from tilerace.players.ratings import ranking_of
from tilerace.protocol.replies.api import Result
from tilerace.protocol.replies.history import MatchKind
from tilerace.replays.record import MatchRecord
from tilerace.rooms.config import RoomConfig
from tilerace_engine.race.ranking import seat_standings


class Row(Struct, array_like=True, frozen=True):
    room: str
    at: int
    game: str
    kind: MatchKind
    public: bool
    players: int
    place: int
    result: Result | None
    replay_until: int
    opponent: str | None = None
    """The id of the other of two guests."""
    rating: int | None = None
    change: int | None = None
    score: int | None = None
    ms: int | None = None
    bot_level: int | None = None
    event: str | None = None
    secret_until: int = 0
    teams: bool = False


def rated_row(played: Played, config: RoomConfig) -> Row:
    return Row(
        played.room,
        played.at,
        played.game,
        kind="rated",
        public=True,
        players=2,
        place=2 if played.result == "lost" else 1,
        result=played.result,
        replay_until=played.at + config.replay_lifetime_s(in_tournament=False),
        opponent=played.opponent or None,
        rating=played.rating,
        change=played.change,
    )


def unrated_rows(match: MatchRecord, at: int, config: RoomConfig) -> dict[str, Row]:
    """By the id of each guest who played."""
    replay, seats, kind = match.replay, match.seats, _kind(match)
    rules, last = replay.settings.rules, replay.games[-1]
    standings = seat_standings(last, rules.goal(last.board))

    def row(seat: int) -> Row:
        place, standing = replay.places[seat], standings[seat]
        other: Seat | None = seats[1 - seat] if len(seats) == 2 else None
        result: Result = "lost" if place > 1 else "drawn" if replay.outcome == "drawn" else "won"
        return Row(
            replay.room,
            at,
            ranking_of(rules),
            kind,
            match.access.public,
            len(seats),
            place,
            result if len(seats) > 1 else None,
            at + config.replay_lifetime_s(in_tournament=match.event is not None),
            opponent=other.player.id if other and other.is_guest else None,
            score=standing.score,
            ms=standing.ms if standing.status == "goal" else None,
            bot_level=other.level if other else None,
            event=match.event,
            secret_until=match.daily.secret_until if match.daily else 0,
            teams=bool(replay.settings.teams),
        )

    return {it.player.id: row(seat) for seat, it in enumerate(seats) if it.is_guest}


def _kind(match: MatchRecord) -> MatchKind:
    if match.daily is not None:
        return "daily" if match.daily.counts else "practice"
    if match.event is not None:
        return "tournament"
    if len(match.seats) == 1:
        return "solo"
    if any(seat.ghost for seat in match.seats):
        return "ghost"
    return "room" if sum(seat.is_guest for seat in match.seats) > 1 else "bot"
