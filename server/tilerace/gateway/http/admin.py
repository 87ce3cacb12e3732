"""The admin page and its routes. Without an admin key, none of them exists."""

import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from http import HTTPStatus
from typing import Any

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from tilerace.gateway.http import replies
from tilerace.gateway.http.assets import StaticAssets
from tilerace.gateway.http.matches import picked_seats
from tilerace.gateway.http.requests import bearer_token, body_of
from tilerace.gateway.limits.quotas import Quota
from tilerace.operations import backup, cheating, finding
from tilerace.operations.admin import Admin
from tilerace.operations.admin_log import AdminLog
from tilerace.operations.backup.state import BackupState, backup_state
from tilerace.operations.node_health import NodeHealth
from tilerace.operations.notices import current_notice
from tilerace.operations.store_jobs import StoreJobs
from tilerace.process.job_pool import JobPool
from tilerace.protocol.replies.admin import (
    AdminAction,
    AdminOverview,
    FailedBackup,
    Findings,
    LastBackup,
    NewNotice,
    NodeHistory,
    ScheduledBackups,
)
from tilerace.replays.service import Replays
from tilerace.rooms.config import RoomConfig
from tilerace.store.interface import Store
from tilerace_engine.errors import BadInput

_Endpoint = Callable[[Request], Awaitable[Response]]

_MOST_FOUND = 50
_FINDERS: dict[str, Callable[[Store, str], Awaitable[list[Any]]]] = {
    "rooms": finding.rooms,
    "events": finding.tournaments,
    "clubs": finding.clubs,
    "guests": finding.guests,
    "cases": finding.cases,
}


@dataclass(frozen=True)
class AdminRoutes:
    key: str | None = field(repr=False)
    wrong_keys: Quota
    assets: StaticAssets
    store: Store
    config: RoomConfig
    health: NodeHealth
    replays: Replays
    pool: JobPool
    store_jobs: StoreJobs

    def routes(self) -> list[Route]:
        endpoints: list[tuple[str, str, _Endpoint]] = [
            ("GET", "overview", self._overview),
            *(("GET", kind, partial(self._find, kind)) for kind in _FINDERS),
            ("GET", "cases/{id}", self._case),
            ("GET", "cases/{id}/replay", self._replay),
            ("GET", "cases/{id}/playback", self._playback),
            ("GET", "log", self._log),
            ("POST", "actions", self._act),
            ("PUT", "notice", self._post_notice),
            ("DELETE", "notice", self._clear_notice),
            # Not a GET, which a proxy may send again.
            ("POST", "export", self._export),
        ]
        return [
            Route("/admin", self._page),
            Route("/admin/{path:path}", self._page),
            *(
                Route(f"/api/admin/{path}", partial(self._with_key, endpoint), methods=[method])
                for method, path, endpoint in endpoints
            ),
        ]

    async def _page(self, request: Request) -> Response:
        """It is the web client, which holds nothing private and asks for the key."""
        if self.key is None:
            raise replies.not_found()
        return self.assets.page(
            request, '<title>tilerace</title><meta name="robots" content="none">'
        )

    async def _with_key(self, endpoint: _Endpoint, request: Request) -> Response:
        if self.key is None:
            raise replies.not_found()
        is_right = False
        # Any site can make the admin's browser send requests with no key, so those are not counted.
        if given := bearer_token(request):
            is_right = secrets.compare_digest(_digest(given), _digest(self.key))
            self.wrong_keys.guess(request.state.address, is_right=is_right)
        if not is_right:
            raise replies.unauthorized("send the admin key")
        return replies.private(await endpoint(request))

    async def _overview(self, _: Request) -> Response:
        nodes, notice = await self.health.of_all_nodes(), await current_notice(self.store)
        backups = _backups_view(await backup_state(self.store), nodes)
        return replies.json(AdminOverview(int(time.time()), nodes, notice, backups))

    async def _find(self, kind: str, request: Request) -> Response:
        typed = request.query_params.get("text", "")
        return replies.json(await self.store_jobs.run(partial(_first_few, kind, typed)))

    async def _case(self, request: Request) -> Response:
        return replies.json((await self._review(request)).summary)

    async def _replay(self, request: Request) -> Response:
        return replies.json((await self._review(request)).replay)

    async def _playback(self, request: Request) -> Response:
        """Of the case's own copy, since the match's record may have expired, or still be secret."""
        replay = (await self._review(request)).replay
        seats = picked_seats(request, replay)
        gzipped = await self.replays.gzipped_playback(f"case:{replay.room}", replay, seats)
        return replies.compressed(request, replies.JSON, gzipped)

    async def _review(self, request: Request) -> cheating.Review:
        review = await cheating.look_at(self.store, self.pool, request.path_params["id"])
        if review is None:
            raise replies.not_found("no case or finished match has this id")
        return review

    async def _log(self, _: Request) -> Response:
        return replies.json(await AdminLog(self.store).read())

    async def _act(self, request: Request) -> Response:
        action = await body_of(request, AdminAction)
        try:
            job = partial(_perform, action, self.config, request.state.address)
            await self.store_jobs.run(job)
        except BadInput as error:
            raise replies.not_found(str(error)) from None
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _post_notice(self, request: Request) -> Response:
        notice = await body_of(request, NewNotice)
        await self._admin(request).post_notice(notice.text, notice.minutes)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _clear_notice(self, request: Request) -> Response:
        await self._admin(request).clear_notice()
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _export(self, request: Request) -> Response:
        """A failure midway cuts the connection, so no client takes the file for whole."""
        await self._admin(request).log("export")
        chunks = self.store_jobs.stream(partial(backup.export_lines, totals=backup.Totals()))
        return StreamingResponse(chunks, media_type="application/jsonl")

    def _admin(self, request: Request) -> Admin:
        return Admin(self.store, self.config, request.state.address)


def _backups_view(state: BackupState, nodes: list[NodeHistory]) -> ScheduledBackups:
    last, failure = state.last, state.failure
    return ScheduledBackups(
        LastBackup(int(last.at), last.file, last.size) if last else None,
        FailedBackup(int(failure.at), failure.reason) if failure else None,
        writing=any(it.node == state.writer and it.state == "live" for it in nodes),
    )


def _digest(key: str) -> bytes:
    """Digests have one length, so the time to compare them tells nothing of the key's."""
    return sha256(key.encode()).digest()


async def _first_few(kind: str, typed: str, store: Store) -> Findings:
    found = await _FINDERS[kind](store, typed)
    return Findings(len(found), **{kind: found[:_MOST_FOUND]})


async def _perform(action: AdminAction, config: RoomConfig, address: str, store: Store) -> None:
    await Admin(store, config, address).perform(action)
