"""What a guest has on this server: their tournaments, and all of their data as one file."""

from dataclasses import dataclass

import msgspec
from msgspec.structs import asdict

from tilerace.clubs.service import Clubs
from tilerace.domain.refusal import Refusal
from tilerace.fairplay.service import FairPlay
from tilerace.history.lists import MatchList
from tilerace.history.service import History
from tilerace.operations.admin_log import AdminLog
from tilerace.players.ratings import Ratings
from tilerace.players.tokens import Login
from tilerace.process.job_pool import JobPool
from tilerace.protocol.replies.account import OwnTournament, WaysIn
from tilerace.protocol.replies.history import HistoryRow
from tilerace.rooms.control.seats import Seats
from tilerace.solo.daily_tries import first_tries
from tilerace.solo.progress import Progress
from tilerace.store.interface import Store
from tilerace.tournaments.control.own_tournaments import OwnTournaments
from tilerace.tournaments.control.service import Tournaments
from tilerace_engine.games import PRESETS


@dataclass(frozen=True)
class OwnData:
    store: Store
    ratings: Ratings
    history: History
    fair_play: FairPlay
    tournaments: Tournaments
    clubs: Clubs
    pool: JobPool

    async def has_any(self, login: Login) -> bool:
        """Whether the guest has more to lose than a name."""
        player_id = login.player_id
        matches = await self.history.page(player_id, player_id, None)
        return bool(
            (matches and matches.total)
            or await OwnTournaments(self.store).with_closed(player_id)
            or await self.clubs.lists.own(player_id)
        )

    async def tournaments_of(self, player_id: str) -> list[OwnTournament]:
        """The newest first."""
        found = []
        for tournament_id in reversed(await OwnTournaments(self.store).with_closed(player_id)):
            try:
                found.append(await self._role(tournament_id, player_id))
            except Refusal as refusal:
                if refusal.code != "no_such_event":
                    raise
        return [it for it in found if it.is_host or it.entrant is not None]

    async def file(self, login: Login, ways_in: WaysIn) -> bytes:
        """It has no token, key or invite, and no result that is still withheld."""
        player_id, guest = login.player_id, login.guest
        profile = await self.ratings.profile(player_id)
        clubs = await self.clubs.lists.own(player_id)
        everything = {
            "guest": {**asdict(guest.player), "banned": guest.banned},
            "passkeys": [{"label": it.label, "used_at": it.used_at} for it in ways_in.passkeys],
            "devices": [
                {"label": it.label, "source": it.source, "used_at": it.used_at}
                for it in ways_in.devices
            ],
            "ratings": profile.games if profile else {},
            "skills": guest.skills,
            "matches": await self._matches(player_id),
            "rivals": {
                rival: asdict(tally)
                for rival, tally in (
                    await MatchList(self.store, player_id, "all").tallies()
                ).items()
            },
            "recent_rooms": [it.room for it in await Seats(self.store).held_by(player_id)],
            "daily": {game: await self._daily(player_id, game) for game in PRESETS},
            "solo": await Progress(self.store).of(player_id),
            "tournaments": await self.tournaments_of(player_id),
            "clubs": [
                {
                    "id": club_id,
                    "name": club.name,
                    "is_host": player_id in club.hosts,
                    "member": member.name if (member := club.member_of(player_id)) else None,
                }
                for club_id, club in clubs.items()
            ],
            "fair_play": await self.fair_play.standing(player_id),
            "moderation": await AdminLog(self.store).about(player_id),
            "reports_sent": {
                case.room: reason
                async for case in self.fair_play.cases.scan(player_id)
                if (reason := case.reports.get(case.players.index(player_id)))
            },
        }
        return msgspec.json.format(msgspec.json.encode(everything))

    async def _role(self, tournament_id: str, player_id: str) -> OwnTournament:
        role = await self.tournaments.role_of(tournament_id, player_id, self.pool)
        return OwnTournament(tournament_id, role.title, role.is_host, role.entrant)

    async def _matches(self, player_id: str) -> list[HistoryRow]:
        matches, before = list[HistoryRow](), None
        while (page := await self.history.page(player_id, player_id, before)) is not None:
            matches += page.matches
            if (before := page.before) is None:
                break
        return matches

    async def _daily(self, player_id: str, game: str) -> dict[str, object]:
        tries = await first_tries(self.store, game).get(player_id)
        days = {
            day: {**asdict(it), "run": it.run and asdict(it.run)} for day, it in tries.days.items()
        }
        return {"best_streak": tries.best_streak, "days": days}
