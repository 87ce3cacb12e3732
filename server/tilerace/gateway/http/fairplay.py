"""The routes of fair play. Each needs a guest's token."""

from dataclasses import dataclass
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilerace.fairplay.evidence import evidence, with_accuracies
from tilerace.fairplay.service import FairPlay
from tilerace.gateway.http import replies
from tilerace.gateway.http.requests import body_of, login_of
from tilerace.gateway.limits.quotas import Quota
from tilerace.players.tokens import Tokens
from tilerace.process.job_pool import JobPool
from tilerace.protocol.replies.fairplay import OwnReport, Report, TournamentEvidence
from tilerace.replays.service import Replays
from tilerace.tournaments.control.service import Tournaments

_BAD_REPORT = 'send {"reason": REASON}, with program, lost_on_purpose, name or other'


@dataclass(frozen=True)
class FairPlayRoutes:
    fair_play: FairPlay
    replays: Replays
    tournaments: Tournaments
    tokens: Tokens
    pool: JobPool
    jobs: Quota

    def routes(self) -> list[Route]:
        return [
            Route("/api/standing", self._standing),
            Route("/api/replays/{id}/report", self._own_report),
            Route("/api/replays/{id}/report", self._report, methods=["POST"]),
            Route("/api/events/{id}/evidence", self._evidence),
        ]

    async def _standing(self, request: Request) -> Response:
        return replies.json(await self.fair_play.standing(await self._guest(request)))

    async def _own_report(self, request: Request) -> Response:
        player_id = await self._guest(request)
        if (record := await self.replays.find(request.path_params["id"], player_id)) is None:
            return replies.json(OwnReport(may_send=False, sent=False))
        return replies.json(await self.fair_play.own_report(record, player_id))

    async def _report(self, request: Request) -> Response:
        player_id = await self._guest(request)
        reason = (await body_of(request, Report, _BAD_REPORT)).reason
        self.jobs.spend(request.state.address)
        if (record := await self.replays.find(request.path_params["id"], player_id)) is None:
            raise replies.not_found("no finished match has this id")
        await self.fair_play.report(record, player_id, reason)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _evidence(self, request: Request) -> Response:
        player_id, tournament_id = await self._guest(request), request.path_params["id"]
        self.jobs.spend(request.state.address)
        if not (await self.tournaments.role_of(tournament_id, player_id, self.pool)).is_host:
            raise HTTPException(HTTPStatus.FORBIDDEN, "only a host of this event may see that")
        cases, matches = self.fair_play.cases, []
        for room in await cases.rooms_of(tournament_id):
            # A player may report a match whose end the spectators, and so the host, have not seen.
            if (record := await self.replays.find(room)) and (case := await cases.find(room)):
                case = await with_accuracies(case, cases, self.pool)
                matches.append(evidence(case, [seat.player for seat in record.seats]))
        return replies.json(TournamentEvidence(matches))

    async def _guest(self, request: Request) -> str:
        return (await login_of(request, self.tokens)).player_id
