"""The public matches in play, for the watch page."""

from tilerace.protocol.reports import LiveMatch
from tilerace.protocol.views import Seat
from tilerace.rooms.directory import Rooms
from tilerace.rooms.room import Room
from tilerace.runtime.bulletin import Bulletin
from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import Store
from tilerace_engine.games import PRESETS


def live_matches(store: Store, runtime: Runtime, rooms: Rooms) -> Bulletin[LiveMatch]:
    def own() -> list[LiveMatch]:
        running = rooms.running.values()
        return [_listed(room) for room in running if room.state.access.public and room.is_on_show]

    return Bulletin(store, runtime, "matches", list[LiveMatch], own, _interest)


def _listed(room: Room) -> LiveMatch:
    state, rules = room.state, room.state.settings.rules
    preset = next((name for name, known in PRESETS[rules.game].items() if known == rules), None)
    # A seat's vote for a rematch would give away that the match is over.
    seats = [Seat(it.player, it.level, rating=it.rating, ghost=it.ghost) for it in state.seats]
    watchers = len(room.gallery.watchers)
    return LiveMatch(
        state.id,
        rules.game,
        preset,
        seats,
        state.rated,
        state.event,
        state.access.delay_s,
        watchers,
    )


def _interest(match: LiveMatch) -> tuple[int, ...]:
    """People before bots, then the larger audience, then the stronger weakest player."""
    people = sum(not seat.player.bot for seat in match.seats)
    weakest = min(seat.rating.value if seat.rating else 0 for seat in match.seats)
    return min(people, 2), match.watchers, weakest
