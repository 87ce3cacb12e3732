"""Reading a request: whose it is, and where it comes from."""

from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request

from tilerace.accounts.device_labels import label_of
from tilerace.gateway.http.middleware import host_of
from tilerace.players.tokens import Login, Tokens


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
