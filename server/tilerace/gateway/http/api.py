"""The routes under /api/."""

from dataclasses import dataclass
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilerace.analysis.service import Analyses
from tilerace.gateway.http import replies
from tilerace.gateway.http.public_lists import public_json
from tilerace.gateway.limits.quotas import Quota
from tilerace.players.ratings import RANKINGS, Ratings
from tilerace.players.streams import Streams
from tilerace.players.tokens import Login, Tokens
from tilerace.process.worker import Worker
from tilerace.protocol.api_replies import ListedTournaments, LiveMatch, LiveMatches, Stream
from tilerace.protocol.convert import player_view
from tilerace.replays.record import MatchRecord
from tilerace.replays.service import Replays
from tilerace.rooms.control.result import public_but_unrated
from tilerace.rooms.control.seats import Seats, room_to_stream
from tilerace.runtime.routing.cluster_list import ClusterList
from tilerace.tournaments.control.service import Tournaments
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
            request.path_params["id"], record, picked_seats(request, record.replay)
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
        if (token := bearer_token(request)) is not None:
            reader = await self.tokens.player_id_of(token)
            record = await self.replays.find(replay_id, reader)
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
        raise HTTPException(400, rule)
    return frozenset(map(int, words))


@dataclass(frozen=True)
class PlayerRoutes:
    ratings: Ratings
    streams: Streams
    seats: Seats
    tokens: Tokens

    def routes(self) -> list[Route]:
        return [
            Route("/api/leaderboards/{game}", self._leaderboard),
            Route("/api/players/{id}", self._profile),
            Route("/api/streams/{key}", self._stream),
        ]

    async def _leaderboard(self, request: Request) -> Response:
        if (game := request.path_params["game"]) not in RANKINGS:
            raise replies.not_found()
        return public_json(request, await self.ratings.leaderboard(game))

    async def _profile(self, request: Request) -> Response:
        player_id, token = request.path_params["id"], bearer_token(request)
        # To anyone else, this would tell that the match is over.
        is_own = token is not None and await self.tokens.player_id_of(token) == player_id
        results = await self.seats.rated_results(player_id)
        # Whoever has heard a result may be here before its room has written the ratings.
        for match in filter(None, map(public_but_unrated, results)):
            await self.ratings.apply(match)
        if (profile := await self.ratings.profile(player_id)) is None:
            raise replies.not_found("no guest has this id")
        profile.withheld = is_own and any(it.withheld for it in results)
        return public_json(request, profile)

    async def _stream(self, request: Request) -> Response:
        if (player := await self.streams.streamer(request.path_params["key"])) is None:
            raise replies.not_found("no stream has this key")
        room = room_to_stream(await self.seats.held_by(player.id))
        return replies.json(Stream(player_view(player), room))


@dataclass(frozen=True)
class TournamentRoutes:
    tournaments: Tournaments
    worker: Worker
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
        disposition = f'attachment; filename="{request.path_params["id"]}-{sheet}.csv"'
        return Response(body, headers={"Content-Disposition": disposition}, media_type="text/csv")

    async def _export(self, request: Request, part: str) -> bytes:
        self.jobs.spend(request.state.address)
        export = await self.tournaments.export(request.path_params["id"])
        jobs = {
            "json": export.json,
            "standings": export.standings_csv,
            "matches": export.matches_csv,
        }
        return await self.worker.share((export.cache_key, part), jobs[part])


def bearer_token(request: Request) -> str | None:
    header = request.headers.get("Authorization", "")
    return header.removeprefix("Bearer").strip() if header.startswith("Bearer") else None


async def reader_of(request: Request, tokens: Tokens) -> str | None:
    """The id of the guest whose token the request has, if any."""
    token = bearer_token(request)
    return await tokens.player_id_of(token) if token else None


async def login_of(request: Request, tokens: Tokens) -> Login:
    """For a route that needs a guest's token."""
    if (login := await tokens.find(bearer_token(request) or "")) is None:
        challenge = {"WWW-Authenticate": "Bearer"}
        raise HTTPException(HTTPStatus.UNAUTHORIZED, "send a guest's token", challenge)
    return login
