"""The operator's lists. Each keeps what has the typed text as its id, or in its name."""

from tilerace.clubs.service import Clubs
from tilerace.domain.names import search_key
from tilerace.operations import cheating, moderation
from tilerace.players.guests import Guests
from tilerace.players.holds import holds
from tilerace.protocol.admin_replies import (
    FoundCase,
    FoundClub,
    FoundGuest,
    FoundRoom,
    FoundTournament,
)
from tilerace.protocol.convert import player_view
from tilerace.store.interface import Store


class _Search:
    def __init__(self, typed: str) -> None:
        self._key = search_key(typed)

    def finds(self, found_id: str, name: str = "") -> bool:
        return not self._key or self._key == found_id or self._key in search_key(name)


async def rooms(store: Store, typed: str = "") -> list[FoundRoom]:
    """A room is also found by any of its players."""
    search, found = _Search(typed), []
    async for state, node in moderation.live_rooms(store):
        settings, players = state.settings, [player_view(seat.player) for seat in state.seats]
        if search.finds(state.id) or any(search.finds(it.id, it.name) for it in players):
            game = settings.rules.game
            found.append(FoundRoom(state.id, game, settings, state.phase, node, players))
    return found


async def tournaments(store: Store, typed: str = "") -> list[FoundTournament]:
    search = _Search(typed)
    return [
        FoundTournament(it.id, it.terms.name, node, it.phase, len(it.entrants.listed), it.founder)
        async for it, node in moderation.live_tournaments(store)
        if search.finds(it.id, it.terms.name)
    ]


async def clubs(store: Store, typed: str = "") -> list[FoundClub]:
    search = _Search(typed)
    found = {
        key: FoundClub(key, it.name, it.invite, it.listed, it.hidden, len(it.members), [*it.hosts])
        async for key, it in Clubs(store).scan()
        if search.finds(key, it.name)
    }
    return sorted(found.values(), key=lambda club: club.name.casefold())


async def guests(store: Store, typed: str = "") -> list[FoundGuest]:
    search = _Search(typed)
    marked = {it async for it, hold in holds(store).scan() if hold.marked}
    found = {}
    async for guest in Guests(store).everyone():
        if search.finds((it := guest.player).id, it.name):
            found[it.id] = FoundGuest(it.id, it.name, it.bot, guest.banned, it.id in marked)
    return sorted(found.values(), key=lambda guest: guest.name.casefold())


async def cases(store: Store, typed: str = "") -> list[FoundCase]:
    """The open ones. A case is also found by any of its players."""
    search = _Search(typed)
    return [
        review.summary
        for review in await cheating.open_cases(store)
        if search.finds(review.case.room)
        or any(search.finds(it.id, it.name) for it in review.players)
    ]
