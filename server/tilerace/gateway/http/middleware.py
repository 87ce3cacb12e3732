"""What is done for every HTTP request, whatever its route."""

import re
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilerace.gateway.http.replies import text
from tilerace.gateway.limits.proxies import Proxies
from tilerace.gateway.limits.quotas import Quotas

FIXED_HEADERS = [
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "no-referrer"),
    ("Cache-Control", "no-cache"),
]
"""uvicorn adds these to every reply."""

_HOST = re.compile(r"[\w.\-:\[\]]+", re.ASCII)
_EMBED = re.compile(rb"/event/[a-z2-7]{16}/embed")
"""The only path that other sites may frame. The web client has no guest there."""


def with_security_policy(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = _security_policy(host_of(Headers(scope=scope)), scope["raw_path"])
                MutableHeaders(scope=message)["Content-Security-Policy"] = policy
            await send(message)

        await app(scope, receive, send_with_policy)

    return serve


def with_client_address(app: ASGIApp, proxies: Proxies, quotas: Quotas) -> ASGIApp:
    """Sets `request.state.address`. A proxied request counts as a connection from that address."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        peer = request.client.host if request.client else ""
        address = proxies.client(peer, request.headers.getlist("X-Forwarded-For"))
        request.state.address = address
        if not proxies.include(peer):
            await app(scope, receive, send)
        elif (reason := quotas.connect(address)) is not None:
            await text(HTTPStatus.TOO_MANY_REQUESTS, reason)(scope, receive, send)
        else:
            try:
                await app(scope, receive, send)
            finally:
                quotas.disconnect(address)

    return serve


def with_raw_path(app: ASGIApp) -> ASGIApp:
    """Routes match the path as it was sent, or `/%6detrics` would pass a proxy's filter."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        await app({**scope, "path": scope["raw_path"].decode("ascii")}, receive, send)

    return serve


def with_whole_body(app: ASGIApp) -> ASGIApp:
    """Reads the body first: closing with input unread would reset the socket and lose the reply."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            unread = [{"type": "http.request", "body": await Request(scope, receive).body()}]
        except ClientDisconnect:
            return

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await app(scope, receive_again, send)

    return serve


def host_of(headers: Headers) -> str | None:
    """The `Host` header, if it has only the characters of a host and a port."""
    host = headers.get("Host", "")
    return host if _HOST.fullmatch(host) else None


def _security_policy(host: str | None, path: bytes) -> str:
    # Older Safari does not count a websocket to the page's own host as 'self'.
    sockets = f" ws://{host} wss://{host}" if host else ""
    framing = "" if _EMBED.fullmatch(path) else "; frame-ancestors 'none'"
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        f"manifest-src 'self'; connect-src 'self'{sockets}; base-uri 'none'; "
        f"form-action 'none'{framing}"
    )
