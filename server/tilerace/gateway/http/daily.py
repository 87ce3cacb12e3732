"""The routes under /api/daily."""

from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilerace.gateway.http.public_lists import public_json
from tilerace.gateway.http.requests import reader_of
from tilerace.players.tokens import Tokens
from tilerace.protocol.replies.daily import DailyBoards
from tilerace.solo.daily import Daily
from tilerace_engine.games import PRESETS

_LEADERS = 50


@dataclass(frozen=True)
class DailyRoutes:
    daily: Daily
    tokens: Tokens

    def routes(self) -> list[Route]:
        return [
            Route("/api/daily", self._all_games),
            Route("/api/daily/{game}", self._board),
            Route("/api/daily/{game}/{date}", self._board),
        ]

    async def _all_games(self, request: Request) -> Response:
        reader = await reader_of(request, self.tokens)
        boards = [await self.daily.view(game, None, reader, leaders=1) for game in PRESETS]
        return public_json(request, DailyBoards(boards))

    async def _board(self, request: Request) -> Response:
        game, date = request.path_params["game"], request.path_params.get("date")
        reader = await reader_of(request, self.tokens)
        return public_json(request, await self.daily.view(game, date, reader, _LEADERS))
