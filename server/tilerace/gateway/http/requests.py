"""Reading a request: whose it is, where it comes from, and its body."""

from http import HTTPStatus
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request

from tilerace.accounts.device_labels import label_of
from tilerace.gateway.http import replies
from tilerace.gateway.http.middleware import host_of
from tilerace.players.tokens import Login, Tokens

_Body = TypeVar("_Body")


def bearer_token(request: Request) -> str | None:
    header = request.headers.get("Authorization", "")
    return header.removeprefix("Bearer").strip() if header.startswith("Bearer") else None


async def reader_of(request: Request, tokens: Tokens) -> str | None:
    """The id of the guest whose token the request has, if any."""
    token = bearer_token(request)
    login = await tokens.find(token) if token else None
    return login.player_id if login else None


async def login_of(request: Request, tokens: Tokens) -> Login:
    """For a route that needs a guest's token."""
    if (login := await tokens.find(bearer_token(request) or "")) is None:
        raise replies.unauthorized("send a guest's token")
    return login


async def body_of(request: Request, kind: type[_Body], advice: str = "") -> _Body:
    """`advice` says what to send, in place of the decoder's own words."""
    try:
        return msgspec.json.decode(await request.body(), type=kind)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        reason = advice or f"the body is wrong: {error}"
        raise HTTPException(HTTPStatus.BAD_REQUEST, reason) from None


def own_origin(request: Request, public_url: str | None) -> str:
    """The origin of the page that sent a request, which must be this server's.

    A browser states it, and no page can change it. So it also tells HTTPS behind any proxy.
    """
    origin, host = request.headers.get("Origin", "").lower(), host_of(request.headers)
    own = [public_url, *(f"{scheme}://{host}" for scheme in ("http", "https") if host)]
    if origin not in [it.lower() for it in own if it] or not _is_address(origin):
        raise HTTPException(HTTPStatus.FORBIDDEN, "only this server's own pages may ask that")
    return origin


def device_label(request: Request) -> str:
    return label_of(request.headers.get("User-Agent", ""))


def _is_address(origin: str) -> bool:
    try:
        return urlsplit(origin).port != 0
    except ValueError:
        return False
