"""The rows of the watch page: one for each public match in play."""

from tilerace.domain.players import Seat
from tilerace.protocol.convert import seat_view
from tilerace.protocol.replies.api import LiveMatch
from tilerace.rooms.state.room import RoomState
from tilerace_engine.games import PRESETS
from tilerace_engine.race.settings import SMALL_ROOM_SEATS


def live_match(state: RoomState, watchers: int) -> LiveMatch:
    rules, delay_s = state.settings.rules, state.access.delay_s
    preset = next((name for name, known in PRESETS[rules.game].items() if known == rules), None)
    # A seat's vote for a rematch would give away that the match is over.
    seats = [
        seat_view(Seat(it.player, it.level, rating=it.rating, ghost=it.ghost, team=it.team))
        for it in state.seats[:SMALL_ROOM_SEATS]
    ]
    return LiveMatch(
        state.id,
        rules.game,
        preset,
        seats,
        state.rated,
        state.event,
        delay_s,
        watchers,
        rules.battle,
        len(state.seats) if state.settings.is_large else None,
    )


def priority(match: LiveMatch) -> tuple[int, ...]:
    """People before bots, then more spectators, then the stronger weakest player."""
    people = sum(not seat.player.bot for seat in match.seats)
    weakest = min(seat.rating.value if seat.rating else 0 for seat in match.seats)
    return min(people, 2), match.watchers, weakest
