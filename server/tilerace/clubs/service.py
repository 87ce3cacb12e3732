"""Clubs in the store. A change is made in steps, each of which is safe to repeat."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from msgspec.structs import replace

from tilerace.clubs import actions, seasons
from tilerace.clubs.club import INVITE_KIND, Club, OpenTournament, Season
from tilerace.clubs.lists import ClubLists
from tilerace.clubs.seasons import Results
from tilerace.domain import ids
from tilerace.domain.clubs import ClubList, Member, TournamentReport
from tilerace.domain.refusal import Refusal
from tilerace.invites import Invites
from tilerace.players.guests import Guests
from tilerace.protocol import club_requests as requests
from tilerace.store.interface import DAY_S, Store
from tilerace.store.records import Records
from tilerace.tournaments.control.closing import closed_among

_KEPT_S = 2 * 365 * DAY_S
_RENEWAL_S = 30 * DAY_S
_PARTS_KEPT_S = _KEPT_S + _RENEWAL_S
"""A club's code, results and guests' lists are renewed only monthly, so they last longer."""


class Clubs:
    def __init__(self, store: Store, wall_clock: Callable[[], float] = time.time) -> None:
        self._store = store
        self._wall_clock = wall_clock
        self._clubs = Records(store, "{club:ID}:club", Club, _KEPT_S)
        self._invites = Invites(store)
        self._turns = WeakValueDictionary[str, asyncio.Lock]()
        self.lists = ClubLists(store, self._clubs, _PARTS_KEPT_S)

    def now(self) -> int:
        return int(self._wall_clock())

    async def find(self, club_id: str) -> Club | None:
        club = await self._clubs.get(club_id) if ids.is_id(club_id) else Club()
        return club if club.secret else None

    async def require(self, club_id: str) -> Club:
        if (club := await self.find(club_id)) is None:
            raise _no_such_club()
        return club

    def scan(self, holding: str = "") -> AsyncIterator[tuple[str, Club]]:
        return self._clubs.scan(holding)

    async def results_record(self, club_id: str, season: Season) -> bytes:
        """Not decoded, since a large one is for the job process. Empty if there are no results."""
        return await self._store.get(self._results(club_id).key(str(season.number))) or b""

    async def create(self, club_id: str, host: str, settings: requests.ClubSettings) -> Club:
        """Changes nothing if the club exists."""
        new = Club(secret=secrets.token_hex(16), hosts=(host,), seasons=(Season(1),))
        new = actions.with_settings(new, settings)
        await self.lists.add_own(host, club_id)
        new = replace(new, invite=await self._new_invite(club_id), renewed_at=self.now())
        club = await self._clubs.change(club_id, lambda old: old if old.secret else new)
        await self.lists.update_listed(club_id, club, self.now())
        return club

    async def change(self, club_id: str, change: Callable[[Club], Club]) -> Club:
        before = Club()

        def checked(old: Club) -> Club:
            nonlocal before
            if not (before := old).secret:
                raise _no_such_club()
            return change(old)

        if not ids.is_id(club_id):
            raise _no_such_club()
        # When a whole class opens its links, taking turns saves each from trying many times.
        async with self._turns.setdefault(club_id, asyncio.Lock()):
            club = await self._clubs.change(club_id, checked)
        kept = {season.number for season in club.seasons}
        await self._delete_results(club_id, (it for it in before.seasons if it.number not in kept))
        if self.now() >= club.renewed_at + _RENEWAL_S:
            await self._renew(club_id, club)
        return club

    async def enter(self, club_id: str, player_id: str, change: Callable[[Club], Club]) -> Club:
        """Makes a change that gives a guest a role. Their list comes first, so it lacks nothing."""
        change(await self.require(club_id))
        await self.lists.add_own(player_id, club_id)
        return await self.change(club_id, change)

    async def manage(self, host: str, request: requests.ManageClub) -> None:
        act = partial(actions.act, host=host, request=request, at=self.now())
        if isinstance(request.action, requests.ReplaceCode):
            await self._replace_code(request.club, act)
            return
        club = await self.change(request.club, act)
        if isinstance(request.action, requests.DeleteClub):
            await self.delete(request.club)
        elif isinstance(request.action, requests.EditClub):
            await self.lists.update_listed(request.club, club, self.now())

    async def delete(self, club_id: str) -> bool:
        """False if there is none. Its tournaments that have not started then delete themselves."""
        if (club := await self.find(club_id)) is None:
            return False
        await self._delete_results(club_id, club.seasons)
        await self._invites.withdraw(club.invite)
        await self._clubs.delete(club_id)
        await self.lists.update_listed(club_id, Club(), self.now())
        return True

    async def list_for(self, club_id: str, tournament_id: str) -> ClubList | None:
        """None if the club is gone."""
        if (club := await self.find(club_id)) is None:
            return None
        members = await self.members_not_banned(club)
        return ClubList(list(club.hosts), members, tournament_id in club.cancelled)

    async def members_not_banned(self, club: Club) -> list[Member]:
        """A ban is not copied to the club, so lifting it brings a member's points back."""
        guests = await Guests(self._store).find([it.guest for it in club.members if it.guest])
        banned = {it.player.id for it in guests if it and it.banned}
        return [it for it in club.members if it.guest not in banned]

    async def report(self, club_id: str, report: TournamentReport) -> None:
        with suppress(Refusal):  # The club is gone.
            before = await self.require(club_id)
            closed = await closed_among(self._store, [*before.tournaments, report.id])
            if report.phase == "deleted":
                await self.forget_tournament(club_id, report.id)
            club = await self.change(club_id, lambda old: seasons.with_report(old, report, closed))
            if report.id not in closed and (season := club.season_of(report.id)):
                change = partial(seasons.with_result, report=report)
                await self._results(club_id).change(str(season.number), change)
                await self.lists.update_listed(club_id, club, self.now())

    async def forget_tournament(self, club_id: str, tournament_id: str) -> None:
        """Takes a deleted tournament out of its season."""
        if (club := await self.find(club_id)) and (season := club.season_of(tournament_id)):
            change = partial(seasons.without_result, tournament_id=tournament_id)
            await self._results(club_id).change(str(season.number), change)
            await self.change(club_id, lambda old: seasons.without_tournament(old, tournament_id))

    async def coming(self, club: Club) -> dict[str, OpenTournament]:
        """Its tournaments that are running, or are still to start."""
        unfinished = {
            key: it
            for key, it in club.tournaments.items()
            if it.phase == "running" or (it.phase == "signup" and key not in club.cancelled)
        }
        closed = await closed_among(self._store, list(unfinished))
        return {key: it for key, it in unfinished.items() if key not in closed}

    def _results(self, club_id: str) -> Records[Results]:
        return Records(self._store, f"{{club:{club_id}}}:season:ID", Results, _PARTS_KEPT_S)

    async def _delete_results(self, club_id: str, of: Iterable[Season]) -> None:
        for season in of:
            await self._results(club_id).delete(str(season.number))

    async def _replace_code(self, club_id: str, act: Callable[[Club], Club]) -> None:
        """`act` refuses anyone but a host, and changes nothing if the request is a repeat."""
        before = await self.require(club_id)
        if act(before) != before:
            invite = await self._new_invite(club_id)
            await self.change(club_id, lambda old: replace(act(old), invite=invite))
            await self._invites.withdraw(before.invite)

    async def _new_invite(self, club_id: str) -> str:
        return await self._invites.issue(f"{INVITE_KIND}:{club_id}", _PARTS_KEPT_S)

    async def _renew(self, club_id: str, club: Club) -> None:
        await self._invites.redirect(club.invite, f"{INVITE_KIND}:{club_id}", _PARTS_KEPT_S)
        for season in club.seasons:
            await self._results(club_id).renew(str(season.number))
        await self.lists.renew_own(club)
        at = self.now()
        await self._clubs.change(
            club_id, lambda old: replace(old, renewed_at=at) if old.secret else old
        )


def _no_such_club() -> Refusal:
    return Refusal("no_such_club", "there is no such club: it is gone, or the link is wrong")
