"""The routes of leaderboards, profiles, histories and streams."""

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
from tilerace.players.ratings import RANKINGS, Ratings
from tilerace.players.streams import Streams
from tilerace.players.tokens import Tokens
from tilerace.protocol.convert import player_view
from tilerace.protocol.replies.api import Stream
from tilerace.rooms.control.result import public_but_unrated
from tilerace.rooms.control.seats import Seats, room_to_stream


@dataclass(frozen=True)
class PlayerRoutes:
    ratings: Ratings
    history: History
    streams: Streams
    seats: Seats
    tokens: Tokens

    def routes(self) -> list[Route]:
        return [
            Route("/api/leaderboards/{game}", self._leaderboard),
            Route("/api/players/{id}", self._profile),
            Route("/api/players/{id}/matches", self._matches),
            Route("/api/players/{id}/rivals", self._rivals),
            Route("/api/streams/{key}", self._stream),
        ]

    async def _leaderboard(self, request: Request) -> Response:
        if (game := request.path_params["game"]) not in RANKINGS:
            raise replies.not_found()
        return public_json(request, await self.ratings.leaderboard(game))

    async def _profile(self, request: Request) -> Response:
        player_id = request.path_params["id"]
        # To anyone else, this would tell that the match is over.
        is_own = await reader_of(request, self.tokens) == player_id
        results = await self.seats.rated_results(player_id)
        # Whoever has heard a result may be here before its room has written the ratings.
        for match in filter(None, map(public_but_unrated, results)):
            await self.ratings.apply(match)
        if (profile := await self.ratings.profile(player_id)) is not None:
            profile.withheld = is_own and any(it.withheld for it in results)
        return _about_guest(request, profile)

    async def _matches(self, request: Request) -> Response:
        typed = request.query_params.get("before")
        if typed is not None and not re.fullmatch(r"[0-9]{1,15}", typed):
            raise Refusal("bad_message", "before must be a whole number, as the last page gave it")
        before = None if typed is None else int(typed)
        reader = await reader_of(request, self.tokens)
        return _about_guest(
            request, await self.history.page(request.path_params["id"], reader, before)
        )

    async def _rivals(self, request: Request) -> Response:
        reader = await reader_of(request, self.tokens)
        return _about_guest(
            request, await self.history.rivalries(request.path_params["id"], reader)
        )

    async def _stream(self, request: Request) -> Response:
        if (player := await self.streams.streamer(request.path_params["key"])) is None:
            raise replies.not_found("no stream has this key")
        room = room_to_stream(await self.seats.held_by(player.id))
        return replies.json(Stream(player_view(player), room))


def _about_guest(request: Request, found: object) -> Response:
    if found is None:
        raise replies.not_found("no guest has this id")
    return public_json(request, found)
