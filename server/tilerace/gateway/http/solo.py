"""The routes for playing alone. Each answers for the guest whose token it is given."""

from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilerace.gateway.http import replies
from tilerace.gateway.http.public_lists import public_json
from tilerace.gateway.http.requests import reader_of
from tilerace.players.tokens import Tokens
from tilerace.protocol.replies.solo import RecordingOffer
from tilerace.replays.service import Replays
from tilerace.solo.progress import Progress
from tilerace.solo.recordings import Recordings
from tilerace_engine.games import PRESETS


@dataclass(frozen=True)
class SoloRoutes:
    progress: Progress
    recordings: Recordings
    replays: Replays
    tokens: Tokens

    def routes(self) -> list[Route]:
        return [Route("/api/solo", self._progress), Route("/api/recordings/{game}", self._offer)]

    async def _progress(self, request: Request) -> Response:
        return replies.json(
            await self.progress.view(await reader_of(request, self.tokens), self.replays)
        )

    async def _offer(self, request: Request) -> Response:
        if (game := request.path_params["game"]) not in PRESETS:
            raise replies.not_found(f"there are recordings of {' and '.join(PRESETS)}")
        reader = await reader_of(request, self.tokens)
        found = await self.recordings.offer(game, reader, self.replays) if reader else None
        return public_json(request, RecordingOffer(found))
