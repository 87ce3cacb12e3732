"""The tournaments in which a guest has a role, so that any of their devices can follow them.

A tournament's log can be long, so it is not read for this. Its owner keeps each guest's short
list up to date, and a tournament that has closed moves to a second list when that is read.
"""

from tilerace.players.guests import guest_key
from tilerace.store.interface import Store
from tilerace.store.records import Records
from tilerace.tournaments.control.closing import LIFETIME_S, closed_among

_LIVE_KEPT = 12
_CLOSED_KEPT = 18


class OwnTournaments:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._live = Records(store, "events:ID", list[str], LIFETIME_S)
        self._closed = Records(store, "{guest:ID}:closed-events", list[str], LIFETIME_S)

    async def live(self, player_id: str) -> list[str]:
        """The oldest first."""
        listed = await self._live.get(player_id)
        if closed := await closed_among(self._store, listed):
            moved = [it for it in listed if it in closed]
            await self._closed.change(player_id, lambda old: _appended(old, moved, _CLOSED_KEPT))
            await self.remove(player_id, *closed)
        return [it for it in listed if it not in closed]

    async def with_closed(self, player_id: str) -> list[str]:
        """The closed ones come first, and may have expired since."""
        live = await self.live(player_id)
        return [*await self._closed.get(player_id), *live]

    async def add(self, player_id: str, tournament: str) -> None:
        await self._live.change(player_id, lambda old: _appended(old, [tournament], _LIVE_KEPT))
        # An erased guest's socket stays open for a moment, and a new owner notes it again.
        if await self._store.get(guest_key(player_id)) is None:
            await self.erase(player_id)

    async def remove(self, player_id: str, *tournaments: str) -> None:
        await self._live.change(player_id, lambda old: [it for it in old if it not in tournaments])

    async def erase(self, player_id: str) -> None:
        await self._live.delete(player_id)
        await self._closed.delete(player_id)


def _appended(old: list[str], new: list[str], kept: int) -> list[str]:
    return [*dict.fromkeys(old + new)][-kept:]
