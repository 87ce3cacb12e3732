"""Between stored types and wire types, which are apart so that each can change on its own."""

from tilerace.domain import players as stored
from tilerace.domain.solo import DailyTry, SoloRun
from tilerace.protocol import views


def player_view(player: stored.Player) -> views.Player:
    return views.Player(player.id, player.name, player.bot)


def rating_view(rating: stored.Rating) -> views.Rating:
    return views.Rating(rating.value, rating.provisional)


def seat_view(seat: stored.Seat) -> views.Seat:
    rating = rating_view(seat.rating) if seat.rating else None
    player = player_view(seat.player)
    return views.Seat(player, seat.level, seat.ready, seat.rematch, rating, seat.ghost, seat.team)


def access_view(access: stored.Access) -> views.Access:
    return views.Access(access.public, access.delay_s, access.locked, access.generated_names)


def daily_view(daily: DailyTry | None) -> views.DailyTry | None:
    return None if daily is None else views.DailyTry(daily.date, daily.counts)


def solo_view(solo: SoloRun | None) -> views.SoloRun | None:
    if solo is None:
        return None
    best = solo.best
    shown = views.BestRun(best.score, best.ms, best.finished, best.scores) if best else None
    return views.SoloRun(solo.preset, shown)


def stored_access(access: views.Access) -> stored.Access:
    return stored.Access(access.public, access.delay_s, access.locked, access.generated_names)
