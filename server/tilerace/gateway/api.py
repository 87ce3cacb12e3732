"""The routes under /api/."""

from http import HTTPStatus

from websockets.http11 import Request, Response

from tilerace.gateway import replies
from tilerace.gateway.services import Services
from tilerace.protocol.reports import ListedEvents, LiveMatches
from tilerace_engine.games import PRESETS

_NO_REPLAY = "no finished match has this id"


async def answer(services: Services, request: Request, path: list[str], address: str) -> Response:
    match path:
        case ["replays", replay_id]:
            archive = await services.replays.find(replay_id)
            return replies.json_or(_NO_REPLAY, archive and archive.replay)
        case ["replays", replay_id, "playback"]:
            if (archive := await services.replays.find(replay_id)) is None:
                return replies.text(HTTPStatus.NOT_FOUND, _NO_REPLAY)
            services.quotas.jobs.spend(address)
            gzipped = await services.replays.gzipped_playback(replay_id, archive.replay)
            return replies.compressed(request, HTTPStatus.OK, replies.JSON, gzipped)
        case ["live"]:
            return replies.json(LiveMatches(await services.live_matches.read()))
        case ["events"]:
            return replies.json(ListedEvents(await services.events.listed.read()))
        case ["events", event_id] | ["events", event_id, "standings.csv" | "matches.csv"]:
            services.quotas.jobs.spend(address)
            return await _results(services, event_id, path[-1])
        case ["leaderboards", game] if game in PRESETS:
            return replies.json(await services.ratings.leaderboard(game))
        case ["players", player_id]:
            return replies.json_or(
                "no guest has this id", await services.ratings.profile(player_id)
            )
        case ["streams", key]:
            return replies.json_or("no stream has this key", await services.streams.follow(key))
    return replies.text(HTTPStatus.NOT_FOUND, "not found")


async def _results(services: Services, event_id: str, file: str) -> Response:
    reading = await services.events.reading(event_id)
    sheets = {"standings.csv": reading.standings_csv, "matches.csv": reading.matches_csv}
    body = await services.worker.share((reading.state, file), sheets.get(file, reading.json))
    if file not in sheets:
        return replies.reply(HTTPStatus.OK, replies.JSON, body)
    response = replies.reply(HTTPStatus.OK, "text/csv; charset=utf-8", body)
    response.headers["Content-Disposition"] = f'attachment; filename="{event_id}-{file}"'
    return response
