"""What each reader is shown of clubs."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import NamedTuple, TypeVar, cast

import msgspec
from msgspec.structs import asdict, replace

from tilerace.clubs import schedule
from tilerace.clubs.club import Club, Season, Weekly
from tilerace.clubs.season_table import season_csv, tabulate
from tilerace.clubs.service import Clubs
from tilerace.domain.clubs import Member
from tilerace.players.guests import Guests
from tilerace.players.name_filter import NameFilter
from tilerace.process.job_pool import JobPool
from tilerace.protocol.club_requests import ClubSettings
from tilerace.protocol.replies import club as replies
from tilerace.protocol.tournament_views import Terms

_Result = TypeVar("_Result")

_LARGE_RECORD_BYTES = 8192
_LARGE_JSON_BYTES = 65_536


class Reading(NamedTuple):
    """A request for a club that its reader may see."""

    club_id: str
    club: Club
    reader: str | None
    season: Season
    pay_for_job: Callable[[], None]


@dataclass(frozen=True)
class ClubPages:
    clubs: Clubs
    guests: Guests
    name_filter: NameFilter
    pool: JobPool

    def is_public(self, club: Club) -> bool:
        return club.listed and self.name_filter.allows(club.name)

    async def overview(self, reader: str | None) -> replies.ClubOverview:
        own = await self.clubs.lists.own(reader) if reader else {}
        listed = await self.clubs.lists.listed()
        return replies.ClubOverview(
            [_summary(key, it, reader) for key, it in listed.items() if self.is_public(it)],
            [_summary(key, it, reader) for key, it in own.items()],
        )

    async def page(self, reading: Reading) -> replies.ClubPage:
        club_id, club, reader, *_ = reading
        is_host, own = reader in club.hosts, club.member_of(reader)
        names, title = self._names(club, reader), self._titles(club, reader)
        not_banned = await self.clubs.members_not_banned(club)
        members = [
            replies.MemberRow(
                it.number,
                names[it.number],
                it.guest is not None,
                club.member_key(it) if is_host or it is own else None,
            )
            # A host must be able to remove a banned member, or to replace their link.
            for it in (club.members if is_host else not_banned)
        ]
        hosts = [it.player for it in await self.guests.find(club.hosts) if it and not it.banned]
        return replies.ClubPage(
            id=club_id,
            settings=ClubSettings(club.name, club.listed, club.open, club.generated_names),
            public=self.is_public(club),
            invite=club.invite if is_host or club.open else None,
            now=self.clubs.now(),
            host_key=club.host_key() if is_host else None,
            member=own.number if own else None,
            hosts=[self.name_filter.public_name(it.id, it.name) for it in hosts],
            members=members,
            coming=await self._coming(club, title),
            weekly=_weekly(club.weekly, self.clubs.now(), is_host) if club.weekly else None,
            seasons=[replies.SeasonName(it.number, title(it.name)) for it in club.seasons],
            season=await self._table(reading, not_banned),
        )

    async def season_csv(self, reading: Reading) -> bytes:
        members = await self.clubs.members_not_banned(reading.club)
        table = msgspec.json.encode(await self._table(reading, members))
        job = partial(season_csv, table, weekly.zone if (weekly := reading.club.weekly) else "UTC")
        return await self._run(reading, job, len(table) > _LARGE_JSON_BYTES)

    async def _table(self, reading: Reading, members: list[Member]) -> replies.SeasonTable:
        club_id, club, reader, season, _ = reading
        record = await self.clubs.results_record(club_id, season)
        names = self._names(club, reader)
        job = partial(tabulate, season, record, {it.number: names[it.number] for it in members})
        events, encoded = await self._run(reading, job, len(record) > _LARGE_RECORD_BYTES)
        title = self._titles(club, reader)
        events = [replace(it, name=title(it.name)) for it in events]
        lines = cast(list[replies.SeasonLine], msgspec.Raw(encoded))
        name, points = title(season.name), list(season.points)
        return replies.SeasonTable(season.number, name, points, season.best, events, lines)

    async def _run(self, reading: Reading, job: Callable[[], _Result], is_large: bool) -> _Result:
        """The largest table would hold up the event loop for 50 ms, and a class's takes one."""
        if not is_large:
            return job()
        reading.pay_for_job()
        return await self.pool.run(job)

    async def _coming(
        self, club: Club, title: Callable[[str], str]
    ) -> list[replies.ComingTournament]:
        coming = [
            replies.ComingTournament(key, title(it.name), it.at, it.phase == "running")
            for key, it in (await self.clubs.coming(club)).items()
        ]
        return sorted(coming, key=lambda it: (not it.running, it.at or 0))

    def _names(self, club: Club, reader: str | None) -> dict[int, str]:
        """A host sees them as they are, so as to put them right."""
        if not club.listed or reader in club.hosts:
            return {it.number: it.name for it in club.members}
        shown = self.name_filter.public_name
        return {it.number: shown(f"{club.secret}:{it.number}", it.name) for it in club.members}

    def _titles(self, club: Club, reader: str | None) -> Callable[[str], str]:
        return self.name_filter.public_title if club.listed and reader not in club.hosts else str


def _summary(club_id: str, club: Club, reader: str | None) -> replies.ClubSummary:
    return replies.ClubSummary(club_id, club.name, len(club.members), reader in club.hosts)


def _weekly(weekly: Weekly, at: int, is_host: bool) -> replies.WeeklyView:
    weeks = [
        replies.Week(
            date.fromordinal(day).isoformat(),
            schedule.starts_at(weekly, day),
            day in weekly.skipped,
        )
        for day in schedule.coming_days(weekly, at)
    ]
    terms = Terms(**asdict(weekly.terms)) if is_host else None
    when = weekly.weekday, weekly.minute, weekly.zone
    return replies.WeeklyView(*when, weeks, weekly.stopped, terms)
