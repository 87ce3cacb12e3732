"""Opens a club's tournaments: one that a host asks for, and the weekly one.

Every node looks at one index of reminders, each with a time and a club. A weekly tournament's id
follows from its day, and the store creates a log only once. So any number of nodes may act on a
reminder, which is removed only when the next one is in place.
"""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tilerace.clubs import schedule
from tilerace.clubs.club import MOST_OPEN, Club, Weekly
from tilerace.clubs.service import Clubs
from tilerace.domain.refusal import Refusal
from tilerace.players.guests import Guests
from tilerace.protocol.club_requests import ManageClub
from tilerace.store.interface import Score, Store, StoreError
from tilerace.tournaments.control.service import Tournaments
from tilerace.tournaments.state import facts
from tilerace.tournaments.state.actions import Terms

logger = logging.getLogger(__name__)

_REMINDERS = "clubs:due"
_REMINDERS_A_POLL = 50
_RETRY_S = 60
_MOST_UNPLAYED = 16
"""Longer than a school's summer holidays."""


class ClubHosting:
    def __init__(
        self, store: Store, clubs: Clubs, tournaments: Tournaments, guests: Guests
    ) -> None:
        self._store = store
        self._clubs = clubs
        self._tournaments = tournaments
        self._guests = guests

    async def checked_terms(self, club_id: str, host: str, terms: Terms) -> Terms:
        """For a tournament that this guest wants to open in the club."""
        club = await self._clubs.require(club_id)
        club.require_host(host)
        if len(await self._clubs.coming(club)) >= MOST_OPEN:
            raise Refusal("club_full", f"a club may have at most {MOST_OPEN} tournaments to come")
        return _in_club(terms, club)

    async def repeat_weekly(self, host: str, request: ManageClub) -> None:
        (await self._clubs.require(request.club)).require_host(host)
        # This reminder finishes the work if the node dies before the last line.
        await self._remind(request.club, self._clubs.now() + _RETRY_S)
        await self._clubs.manage(host, request)
        await self._attend(request.club)

    async def keep_opening(self) -> None:
        while True:
            await asyncio.sleep(self._tournaments.config.weekly_poll_s)
            with suppress(StoreError):  # The committer meets the same outage, and reports it.
                await self.open_due()

    async def open_due(self) -> None:
        for reminder in await self._store.top(_REMINDERS, _REMINDERS_A_POLL):
            at, _, club_id = reminder.partition(":")
            if int(at) > self._clubs.now():
                return
            await self._attend(club_id)
            await self._store.put_scores(Score(_REMINDERS, reminder, None))

    async def _attend(self, club_id: str) -> None:
        """Opens what is due, and leaves the next reminder."""
        next_at: int | None = self._clubs.now() + _RETRY_S
        try:
            next_at = await self._open_next(club_id)
        except Refusal as refusal:
            logger.warning("a weekly tournament must wait", extra={"cause": str(refusal)})
        except StoreError:
            raise
        except Exception:
            logger.exception("a weekly tournament could not be opened", extra={"club": club_id})
        if next_at is not None:
            await self._remind(club_id, next_at)

    async def _open_next(self, club_id: str) -> int | None:
        """Returns when the one after it is due, if any is."""
        while (club := await self._clubs.find(club_id)) and (weekly := club.weekly):
            if weekly.stopped:
                break
            day, opens_at = schedule.next_to_open(weekly, self._clubs.now())
            if opens_at > self._clubs.now():
                return opens_at
            after = await self._open(club_id, club, weekly, day)
            await self._clubs.change(club_id, partial(_advanced, before=weekly, after=after))
        return None

    async def _open(self, club_id: str, club: Club, weekly: Weekly, day: int) -> Weekly:
        """Returns the schedule as it is afterwards."""
        key = self._tournaments.config.hosting_key
        if key is not None and weekly.key_proof != schedule.key_proof(club, key):
            return replace(weekly, stopped="hosting_key")
        if not any(it and not it.banned for it in await self._guests.find(club.hosts)):
            return replace(weekly, stopped="no_host")
        if weekly.unplayed >= _MOST_UNPLAYED:
            return replace(weekly, stopped="unplayed")
        if day in weekly.skipped:
            return replace(weekly, next_day=day + schedule.WEEK)
        terms = replace(_in_club(weekly.terms, club), starts_at=schedule.starts_at(weekly, day))
        tournament_id = schedule.tournament_id(club, weekly, day)
        await self._tournaments.create(tournament_id, facts.CLUB, terms, club=club_id)
        return replace(weekly, next_day=day + schedule.WEEK, unplayed=weekly.unplayed + 1)

    async def _remind(self, club_id: str, at: int) -> None:
        await self._store.put_scores(Score(_REMINDERS, f"{at}:{club_id}", -at))


def _in_club(terms: Terms, club: Club) -> Terms:
    return replace(terms, generated_names=terms.generated_names or club.generated_names)


def _advanced(club: Club, before: Weekly, after: Weekly) -> Club:
    """If a host or another node has changed the schedule meanwhile, it is looked at again."""
    return replace(club, weekly=after) if club.weekly == before else club
