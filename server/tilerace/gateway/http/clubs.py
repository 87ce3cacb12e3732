"""The routes of clubs."""

from dataclasses import dataclass
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilerace.clubs.club import Club, Season
from tilerace.clubs.pages import ClubPages, season_csv
from tilerace.gateway.http import replies
from tilerace.gateway.http.api import reader_of
from tilerace.gateway.limits.quotas import Quota
from tilerace.players.tokens import Tokens


@dataclass(frozen=True)
class ClubRoutes:
    pages: ClubPages
    tokens: Tokens
    wrong_invites: Quota

    def routes(self) -> list[Route]:
        return [
            Route("/api/clubs", self._overview),
            Route("/api/clubs/{id}", self._page),
            Route("/api/clubs/{id}/season.csv", self._sheet),
        ]

    async def _overview(self, request: Request) -> Response:
        return replies.json(await self.pages.overview(await reader_of(request, self.tokens)))

    async def _page(self, request: Request) -> Response:
        return replies.json(await self.pages.page(*await self._readable(request)))

    async def _sheet(self, request: Request) -> Response:
        table = await self.pages.table(*await self._readable(request))
        name = f"{request.path_params['id']}-season-{table.number}.csv"
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(season_csv(table), headers=headers, media_type="text/csv")

    async def _readable(self, request: Request) -> tuple[str, Club, str | None, Season]:
        """The club's id, the club, its reader, and the season that they ask for."""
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
                return club_id, club, reader, season
        raise replies.not_found("this club has no such season")
