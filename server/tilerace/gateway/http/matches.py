"""The routes of live and finished matches."""

from dataclasses import dataclass
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilerace.analysis.service import Analyses
from tilerace.gateway.http import replies
from tilerace.gateway.http.public_lists import public_json
from tilerace.gateway.http.requests import bearer_token, reader_of
from tilerace.gateway.limits.quotas import Quota
from tilerace.players.tokens import Tokens
from tilerace.protocol.replies.api import LiveMatch, LiveMatches
from tilerace.replays.record import MatchRecord
from tilerace.replays.service import Replays
from tilerace.runtime.routing.cluster_list import ClusterList
from tilerace_engine.race.replay import Replay

_MOST_PICKED = 8


@dataclass(frozen=True)
class MatchRoutes:
    replays: Replays
    analyses: Analyses
    tokens: Tokens
    live_matches: ClusterList[LiveMatch]
    jobs: Quota

    def routes(self) -> list[Route]:
        return [
            Route("/api/live", self._live),
            Route("/api/replays/{id}", self._replay),
            Route("/api/replays/{id}/playback", self._playback),
            Route("/api/replays/{id}/analysis", self._analysis),
        ]

    async def _live(self, request: Request) -> Response:
        return public_json(request, LiveMatches(await self.live_matches.read()))

    async def _replay(self, request: Request) -> Response:
        return replies.json((await self._find(request)).replay)

    async def _playback(self, request: Request) -> Response:
        record = await self._find(request)
        self.jobs.spend(request.state.address)
        gzipped = await self.replays.gzipped_playback(
            request.path_params["id"],
            record.replay,
            picked_seats(request, record.replay),
            record.event,
        )
        return replies.compressed(request, replies.JSON, gzipped)

    async def _analysis(self, request: Request) -> Response:
        record = await self._find(request)
        self.jobs.spend(request.state.address)
        gzipped = await self.analyses.gzipped(
            request.path_params["id"], record.replay, picked_seats(request, record.replay)
        )
        return replies.compressed(request, replies.JSON, gzipped)

    async def _find(self, request: Request) -> MatchRecord:
        replay_id = request.path_params["id"]
        if bearer_token(request) is not None:
            record = await self.replays.find(replay_id, await reader_of(request, self.tokens))
        else:
            # Programs written for release 1 fetch their own replays with no token.
            record = await self.replays.find_when_public(replay_id)
        if record is None:
            await self.replays.require_not_secret(replay_id)
            raise replies.not_found("no finished match has this id")
        return record


def picked_seats(request: Request, replay: Replay) -> frozenset[int] | None:
    """A smaller room's replay is always given whole."""
    if (text := request.query_params.get("seats")) is None or not replay.settings.is_large:
        return None
    words, last = set(text.split(",")), len(replay.players) - 1
    if len(words) > _MOST_PICKED or not words <= set(map(str, range(last + 1))):
        rule = f"seats must be up to {_MOST_PICKED} numbers from 0 to {last}, with commas between"
        raise HTTPException(HTTPStatus.BAD_REQUEST, rule)
    return frozenset(map(int, words))
