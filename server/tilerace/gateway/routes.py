"""The GET routes, and who may open a socket."""

import logging
import re
from collections.abc import Collection
from http import HTTPStatus

from websockets.http11 import Request, Response

from tilerace.gateway import api
from tilerace.gateway.pages import Page, Pages
from tilerace.gateway.replies import compressed, header, reply, text
from tilerace.gateway.services import Services
from tilerace.protocol.messages import Refusal
from tilerace.store.interface import StoreError

logger = logging.getLogger(__name__)

_CLIENT_PATHS = re.compile(
    r"/|/(join|room|seek|player|stream|ghost|event)/.+"
    r"|/(leaderboard|me|watch|replay|host|events)(/.*)?"
)
_STATUS_OF = {
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "no_such_event": HTTPStatus.NOT_FOUND,
    "too_large": HTTPStatus.UNPROCESSABLE_ENTITY,
}
_HOST = re.compile(r"[\w.\-:\[\]]+", re.ASCII)


class Routes:
    def __init__(self, services: Services, pages: Pages, origins: Collection[str]) -> None:
        self._services = services
        self._runtime = services.runtime
        self._origins = origins
        self._pages = pages.by_path

    def admits_socket(self, request: Request) -> bool:
        """A program sends no origin. A page must come from this host or a configured one."""
        host = header(request, "Host").lower()
        allowed = (f"http://{host}", f"https://{host}", *self._origins)
        origins = request.headers.get_all("Origin")
        return (
            request.method == "GET"
            and _path(request) == "/ws"
            and all(origin.lower() in allowed for origin in origins)
        )

    async def respond(self, request: Request, address: str) -> bytes:
        try:
            response = await self._route(request, address)
        except Refusal as refusal:
            status = _STATUS_OF.get(refusal.code, HTTPStatus.SERVICE_UNAVAILABLE)
            response = text(status, str(refusal))
        except StoreError:
            response = text(HTTPStatus.SERVICE_UNAVAILABLE, "the store is out of reach")
        except Exception:
            # Without the path, which may hold a key.
            logger.exception("a route failed")
            response = text(HTTPStatus.INTERNAL_SERVER_ERROR, "the server failed")
        response.headers.update(
            {
                "Content-Security-Policy": _security_policy(header(request, "Host")),
                "X-Content-Type-Options": "nosniff",
                "Referrer-Policy": "no-referrer",
                "Cache-Control": "no-cache",
                "Connection": "close",
            }
        )
        if request.method == "HEAD" or response.status_code == HTTPStatus.NOT_MODIFIED:
            response.body = b""
        return response.serialize()

    async def _route(self, request: Request, address: str) -> Response:
        path = _path(request)
        if request.method not in ("GET", "HEAD"):
            response = text(HTTPStatus.METHOD_NOT_ALLOWED, "only GET and HEAD are served")
            response.headers["Allow"] = "GET, HEAD"
            return response
        if path == "/ws":
            return text(HTTPStatus.FORBIDDEN, "a page from this origin may not open a socket")
        if path == "/healthz":
            if not self._runtime.healthy:
                raise StoreError
            return text(HTTPStatus.OK, "ok")
        if path == "/metrics":
            return reply(HTTPStatus.OK, *self._runtime.metrics.page())
        if path.startswith("/api/") and path.isprintable():
            return await api.answer(self._services, request, path.split("/")[2:], address)
        if not self._pages:
            return text(
                HTTPStatus.NOT_FOUND, "the web client is not built: use `python3 run.py serve`"
            )
        page = self._pages.get("/index.html" if _CLIENT_PATHS.fullmatch(path) else path)
        return _page(request, page) if page else text(HTTPStatus.NOT_FOUND, "not found")


def too_many_connections(reason: str) -> bytes:
    return text(HTTPStatus.TOO_MANY_REQUESTS, reason).serialize()


def _path(request: Request) -> str:
    return request.path.partition("?")[0]


def _security_policy(host: str) -> str:
    # Older Safari does not count a websocket to the page's own host as 'self'.
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) else ""
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        f"connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )


def _page(request: Request, page: Page) -> Response:
    fresh = page.etag in header(request, "If-None-Match")
    status = HTTPStatus.NOT_MODIFIED if fresh else HTTPStatus.OK
    response = compressed(request, status, page.content_type, page.gzipped)
    response.headers["ETag"] = page.etag
    return response
