"""Each guest's clubs, and the listed ones. Both lists hold only ids, and each club has the say."""

import asyncio

from tilerace.clubs.club import Club
from tilerace.domain.refusal import Refusal
from tilerace.store.interface import Score, Store
from tilerace.store.records import Records

_MOST_OWN = 30
_LISTED = "clubs:listed"
_LISTED_SHOWN = 30


class ClubLists:
    def __init__(self, store: Store, clubs: Records[Club], kept_s: int) -> None:
        self._store = store
        self._clubs = clubs
        self._own = Records(store, "{guest:ID}:clubs", list[str], kept_s)
        self._kept_s = kept_s

    async def own(self, player_id: str) -> dict[str, Club]:
        """Where the guest is a host or a member, in the order of joining."""
        found = await self.with_clubs(await self._own.get(player_id))
        return {key: club for key, club in found.items() if club.has_role_for(player_id)}

    async def add_own(self, player_id: str, club_id: str) -> None:
        ended = set[str]()
        if len(known := await self._own.get(player_id)) >= _MOST_OWN:
            ended = set(known) - (await self.own(player_id)).keys()

        def added(old: list[str]) -> list[str]:
            if club_id in old:
                return old
            if len(kept := [it for it in old if it not in ended]) >= _MOST_OWN:
                raise Refusal("club_full", f"you may be in at most {_MOST_OWN} clubs")
            return [*kept, club_id]

        await self._own.change(player_id, added)

    async def renew_own(self, club: Club) -> None:
        guests = {*club.hosts, *(member.guest for member in club.members if member.guest)}
        await asyncio.gather(*map(self._own.renew, guests))

    async def erase_own(self, player_id: str) -> None:
        await self._own.delete(player_id)

    async def listed(self) -> dict[str, Club]:
        """The one that last played or changed its settings is first."""
        found = await self.with_clubs(await self._store.top(_LISTED, _LISTED_SHOWN))
        if expired := [Score(_LISTED, key, None) for key, it in found.items() if not it.secret]:
            await self._store.put_scores(*expired)
        return {key: club for key, club in found.items() if club.listed}

    async def update_listed(self, club_id: str, club: Club, at: int) -> None:
        await self._store.put_scores(
            Score(_LISTED, club_id, at if club.listed else None, self._kept_s)
        )

    async def with_clubs(self, club_ids: list[str]) -> dict[str, Club]:
        return dict(zip(club_ids, await self._clubs.get_many(club_ids), strict=True))
