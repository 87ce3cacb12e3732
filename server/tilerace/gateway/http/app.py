"""The Starlette app: the node's own routes, and the reply to each kind of error."""

from collections.abc import Awaitable, Callable, Iterable
from http import HTTPStatus

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilerace.domain.refusal import Refusal
from tilerace.gateway.http import middleware
from tilerace.gateway.http.replies import not_found, text
from tilerace.gateway.limits.proxies import Proxies
from tilerace.gateway.limits.quotas import Quotas
from tilerace.gateway.limits.rare_warning import RareWarning
from tilerace.store.interface import StoreError, TooFewReplicas

_PROXY_HEADERS = ("X-Forwarded-For", "X-Real-IP", "Forwarded")
_STATUS_OF = {
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "bad_message": HTTPStatus.BAD_REQUEST,
    "bad_key": HTTPStatus.NOT_FOUND,
    "banned": HTTPStatus.FORBIDDEN,
    "bad_name": HTTPStatus.BAD_REQUEST,
    "not_now": HTTPStatus.FORBIDDEN,
    "no_such_room": HTTPStatus.NOT_FOUND,
    "no_such_event": HTTPStatus.NOT_FOUND,
    "no_such_club": HTTPStatus.NOT_FOUND,
    "not_seated": HTTPStatus.FORBIDDEN,
    "out_of_place": HTTPStatus.CONFLICT,
    "too_large": HTTPStatus.UNPROCESSABLE_ENTITY,
}


def create_app(
    routes: Iterable[Route],
    check_health: Callable[[], None],
    metrics_page: Callable[[], Awaitable[bytes]],
    proxies: Proxies,
    quotas: Quotas,
    *,
    has_tls: bool,
) -> Starlette:
    exposed = RareWarning("a proxy passes /metrics on: refuse it there, unless that is meant")

    # Starlette would run an endpoint or a handler that is not async in a thread.
    async def health(_: Request) -> Response:
        check_health()
        return text(HTTPStatus.OK, "ok")

    async def metrics(request: Request) -> Response:
        # A node that serves HTTPS itself has no proxy to refuse this for it.
        if has_tls and not proxies.is_local_or_trusted(
            request.client.host if request.client else ""
        ):
            raise not_found()
        if any(name in request.headers for name in _PROXY_HEADERS):
            exposed.log()
        return Response(await metrics_page(), media_type=CONTENT_TYPE_LATEST)

    return Starlette(
        routes=[
            Route("/healthz", health),
            Route("/metrics", metrics),
            Route("/ws", _upgrade_required),
            *routes,
        ],
        middleware=[
            Middleware(middleware.with_client_address, proxies, quotas),
            Middleware(middleware.with_raw_path),
            Middleware(middleware.with_whole_body),
        ],
        exception_handlers=dict.fromkeys((HTTPException, Refusal, StoreError, Exception), _failed),
    )


async def _upgrade_required(_: Request) -> Response:
    """uvicorn gives a request that asks for a websocket to `gateway.ws`, and never to this app."""
    return text(HTTPStatus.UPGRADE_REQUIRED, "this is a websocket", {"Upgrade": "websocket"})


async def _failed(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return text(error.status_code, error.detail, error.headers)
        case Refusal():
            return text(_STATUS_OF.get(error.code, HTTPStatus.SERVICE_UNAVAILABLE), str(error))
        case TooFewReplicas():
            return text(HTTPStatus.SERVICE_UNAVAILABLE, "the store has too few replicas")
        case StoreError():
            return text(HTTPStatus.SERVICE_UNAVAILABLE, "the store is out of reach")
    # uvicorn logs the bug without the path, which may hold a key, and closes the connection.
    return text(HTTPStatus.INTERNAL_SERVER_ERROR, "the server failed", {"Connection": "close"})
