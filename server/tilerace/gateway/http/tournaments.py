"""The routes of tournaments' lists and results."""

from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilerace.gateway.http import replies
from tilerace.gateway.http.public_lists import public_json
from tilerace.gateway.limits.quotas import Quota
from tilerace.process.job_pool import JobPool
from tilerace.protocol.replies.api import ListedTournaments
from tilerace.tournaments.control.service import Tournaments


@dataclass(frozen=True)
class TournamentRoutes:
    tournaments: Tournaments
    pool: JobPool
    jobs: Quota

    def routes(self) -> list[Route]:
        return [
            Route("/api/events", self._listed),
            Route("/api/events/{id}", self._results),
            Route("/api/events/{id}/{sheet}.csv", self._sheet),
        ]

    async def _listed(self, request: Request) -> Response:
        return public_json(request, ListedTournaments(await self.tournaments.listed.read()))

    async def _results(self, request: Request) -> Response:
        return Response(await self._export(request, "json"), media_type=replies.JSON)

    async def _sheet(self, request: Request) -> Response:
        if (sheet := request.path_params["sheet"]) not in ("standings", "matches"):
            raise replies.not_found()
        body = await self._export(request, sheet)
        return replies.download(body, "text/csv", f"{request.path_params['id']}-{sheet}.csv")

    async def _export(self, request: Request, part: str) -> bytes:
        self.jobs.spend(request.state.address)
        export = await self.tournaments.export(request.path_params["id"])
        jobs = {
            "json": export.json,
            "standings": export.standings_csv,
            "matches": export.matches_csv,
        }
        return await self.pool.share((export.cache_key, part), jobs[part])
