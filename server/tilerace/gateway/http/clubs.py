"""The routes of clubs."""

from dataclasses import dataclass
from functools import partial
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilerace.clubs.pages import ClubPages, Reading
from tilerace.gateway.http import replies
from tilerace.gateway.http.requests import reader_of
from tilerace.gateway.limits.quotas import Quota
from tilerace.players.tokens import Tokens


@dataclass(frozen=True)
class ClubRoutes:
    pages: ClubPages
    tokens: Tokens
    wrong_invites: Quota
    jobs: Quota

    def routes(self) -> list[Route]:
        return [
            Route("/api/clubs", self._overview),
            Route("/api/clubs/{id}", self._page),
            Route("/api/clubs/{id}/season.csv", self._sheet),
        ]

    async def _overview(self, request: Request) -> Response:
        return replies.json(await self.pages.overview(await reader_of(request, self.tokens)))

    async def _page(self, request: Request) -> Response:
        return replies.json(await self.pages.page(await self._readable(request)))

    async def _sheet(self, request: Request) -> Response:
        reading = await self._readable(request)
        name = f"{reading.club_id}-season-{reading.season.number}.csv"
        return replies.download(await self.pages.season_csv(reading), "text/csv", name)

    async def _readable(self, request: Request) -> Reading:
        club_id, query = request.path_params["id"], request.query_params
        club = await self.pages.clubs.require(club_id)
        reader = await reader_of(request, self.tokens)
        if not self.pages.is_public(club) and not club.has_role_for(reader):
            is_invited = club.is_invite(query.get("invite"))
            if "invite" in query:
                self.wrong_invites.guess(request.state.address, is_right=is_invited)
            if not is_invited:
                raise HTTPException(HTTPStatus.FORBIDDEN, "this club is private: give its invite")
        wanted = query.get("season", str(club.seasons[-1].number))
        for season in club.seasons:
            if str(season.number) == wanted:
                pay = partial(self.jobs.spend, request.state.address)
                return Reading(club_id, club, reader, season, pay)
        raise replies.not_found("this club has no such season")
