"""The routes of a guest's history."""

import re
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilerace.domain.refusal import Refusal
from tilerace.gateway.http import replies
from tilerace.gateway.http.public_lists import public_json
from tilerace.gateway.http.requests import reader_of
from tilerace.history.service import History
from tilerace.players.tokens import Tokens


@dataclass(frozen=True)
class HistoryRoutes:
    history: History
    tokens: Tokens

    def routes(self) -> list[Route]:
        return [
            Route("/api/players/{id}/matches", self._matches),
            Route("/api/players/{id}/rivals", self._rivals),
        ]

    async def _matches(self, request: Request) -> Response:
        typed = request.query_params.get("before")
        if typed is not None and not re.fullmatch(r"[0-9]{1,15}", typed):
            raise Refusal("bad_message", "before must be a whole number, as the last page gave it")
        before = None if typed is None else int(typed)
        reader = await reader_of(request, self.tokens)
        return _reply(request, await self.history.page(request.path_params["id"], reader, before))

    async def _rivals(self, request: Request) -> Response:
        reader = await reader_of(request, self.tokens)
        return _reply(request, await self.history.rivalries(request.path_params["id"], reader))


def _reply(request: Request, found: object) -> Response:
    if found is None:
        raise replies.not_found("no guest has this id")
    return public_json(request, found)
