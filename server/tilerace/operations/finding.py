"""The operator's lists. Each keeps what has the typed text as its id, or in its name."""

import logging
from collections.abc import AsyncIterator

from tilerace.clubs.service import Clubs
from tilerace.domain import ids
from tilerace.domain.names import search_key
from tilerace.operations import cheating
from tilerace.players.guests import Guests
from tilerace.players.holds import holds
from tilerace.protocol.convert import player_view
from tilerace.protocol.replies.admin import (
    FoundCase,
    FoundClub,
    FoundGuest,
    FoundRoom,
    FoundTournament,
)
from tilerace.rooms.control.service import load_state
from tilerace.rooms.state.room import RoomState
from tilerace.store.interface import Store
from tilerace.tournaments.state.log import (
    LOG_KIND,
    readable_state,
    tournament_of,
)
from tilerace.tournaments.state.tournament import TournamentState

logger = logging.getLogger(__name__)


class _Search:
    def __init__(self, typed: str) -> None:
        self._key = search_key(typed)

    def finds(self, found_id: str, name: str = "") -> bool:
        return not self._key or self._key == found_id or self._key in search_key(name)


async def rooms(store: Store, typed: str = "") -> list[FoundRoom]:
    """A room is also found by any of its players."""
    search, found = _Search(typed), []
    async for state, node in live_rooms(store):
        settings, players = state.settings, [player_view(seat.player) for seat in state.seats]
        if search.finds(state.id) or any(search.finds(it.id, it.name) for it in players):
            game = settings.rules.game
            found.append(FoundRoom(state.id, game, settings, state.phase, node, players))
    return found


async def tournaments(store: Store, typed: str = "") -> list[FoundTournament]:
    search = _Search(typed)
    return [
        FoundTournament(it.id, it.terms.name, node, it.phase, len(it.entrants.listed), it.founder)
        async for it, node in live_tournaments(store)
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
    """A guest is also found by their name on a club's list, which may be all that a host knows."""
    search = _Search(typed)
    marked = {it async for it, hold in holds(store).scan() if hold.marked}
    in_clubs: dict[str | None, set[str]] = {}
    async for _, club in Clubs(store).scan():
        for member in club.members:
            in_clubs.setdefault(member.guest, set()).add(member.name)
    found = {}
    async for guest in Guests(store).everyone():
        it = guest.player
        others = sorted(in_clubs.get(it.id, set()) - {it.name})
        if any(search.finds(it.id, name) for name in (it.name, *others)):
            found[it.id] = FoundGuest(it.id, it.name, it.bot, guest.banned, it.id in marked, others)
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


async def live_rooms(store: Store, holding: str = "") -> AsyncIterator[tuple[RoomState, str]]:
    """Each room that can be read and whose log holds that text, with the node that owns it."""
    wanted = holding.encode()
    for log, node in sorted((await store.owners()).items()):
        if log.startswith(f"{ids.LOG_KIND}:") and (entries := await store.read(log)):
            if not any(wanted in entry for entry in entries):
                continue
            try:
                state, _ = await load_state(ids.room_of(log), entries)
            except Exception as error:  # noqa: BLE001 - one bad log must not hide the others
                logger.warning("%s cannot be read: %r", log, error)
            else:
                yield state, node


async def live_tournaments(store: Store) -> AsyncIterator[tuple[TournamentState, str]]:
    for log, node in sorted((await store.owners()).items()):
        if log.startswith(f"{LOG_KIND}:") and (entries := await store.read(log)):
            yield readable_state(tournament_of(log), entries), node
