"""The replies that hold this server's own address: the web client's page, and calendar files."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilerace.domain.refusal import Refusal
from tilerace.gateway.http import replies
from tilerace.gateway.http.assets import StaticAssets
from tilerace.gateway.http.middleware import host_of
from tilerace.gateway.limits.quotas import Quotas
from tilerace.invites import Invites, Target
from tilerace.process.job_pool import JobPool
from tilerace.runtime.runtime import Runtime
from tilerace.sharing.calendar import calendar_file
from tilerace.sharing.previews import Preview, Previews, target_of_link
from tilerace.sharing.tags import head_tags
from tilerace.store.interface import StoreError
from tilerace.tournaments.control.service import Tournaments

_LONGEST_WAIT_S = 0.5
"""For a preview. People load the same page as chat apps do."""


@dataclass(frozen=True)
class PageRoutes:
    assets: StaticAssets
    previews: Previews
    invites: Invites
    runtime: Runtime
    quotas: Quotas
    public_url: str | None

    def routes(self) -> list[Route]:
        """This takes every path, so it comes last."""
        return [Route("/{path:path}", self._serve)]

    async def _serve(self, request: Request) -> Response:
        path = request.path_params["path"]
        if not self.assets.is_page(path):
            return self.assets.file(request, path)
        preview, link = Preview(), None
        if (target := target_of_link(path)) is not None and self.runtime.healthy:
            with suppress(TimeoutError, StoreError, Refusal):
                async with asyncio.timeout(_LONGEST_WAIT_S):
                    preview = await self._preview(target, request.state.address)
            if preview.kind != "site" and target.kind != "join":
                link = f"/{target.kind}/{target.id}"
        origin = _origin_of(request, self.public_url)
        tags = head_tags(preview, origin, link, request.headers.get("Accept-Language", ""))
        return _for_this_reader(self.assets.page(request, tags))

    async def _preview(self, target: Target, address: str) -> Preview:
        if target.kind != "join":
            return await self.previews.find(target)
        invited_to = await self.invites.target_of(target.id.upper())
        self.quotas.wrong_invite_links.guess(address, is_right=invited_to is not None)
        return await self.previews.find(invited_to) if invited_to else Preview()


@dataclass(frozen=True)
class CalendarRoutes:
    tournaments: Tournaments
    pool: JobPool
    quotas: Quotas
    public_url: str | None

    def routes(self) -> list[Route]:
        return [Route("/api/events/{id}.ics", self._calendar)]

    async def _calendar(self, request: Request) -> Response:
        self.quotas.jobs.spend(request.state.address)
        export = await self.tournaments.export(request.path_params["id"])
        origin = _origin_of(request, self.public_url)
        job = partial(calendar_file, export, origin)
        if (body := await self.pool.share((export.cache_key, "ics", origin), job)) is None:
            raise replies.not_found("this event has no set start: its host starts it by hand")
        name = f"{export.tournament_id}.ics"
        return _for_this_reader(replies.download(body, "text/calendar", name))


def _origin_of(request: Request, public_url: str | None) -> str:
    if public_url:
        return public_url
    is_secure = "https" in (request.scope["scheme"], request.headers.get("X-Forwarded-Proto"))
    host = host_of(request.headers)
    return f"{'https' if is_secure else 'http'}://{host}" if host else ""


def _for_this_reader(response: Response) -> Response:
    """It repeats the request's headers, so no cache may give it to anyone else."""
    response.headers["Cache-Control"] = "private"
    return response
