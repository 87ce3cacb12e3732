"""The cookie that keeps a browser's token when its script storage is lost.

No socket and no other route reads it. This one route gives the token to the server's own pages, so
a request that another site causes can do nothing as the guest.
"""

from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilerace.accounts.credentials import Credentials
from tilerace.gateway.http import replies
from tilerace.gateway.http.requests import bearer_token, device_label, own_origin
from tilerace.players.tokens import Tokens
from tilerace.protocol.replies.account import SessionToken
from tilerace.store.interface import DAY_S

_LIFETIME_S = 400 * DAY_S
"""The longest that browsers allow."""
_TOKEN_END = 12
"""How much of its token a page names when it leaves."""


@dataclass(frozen=True)
class CookieRoutes:
    tokens: Tokens
    credentials: Credentials
    public_url: str | None

    def routes(self) -> list[Route]:
        return [Route("/api/session", self._session, methods=["POST"])]

    async def _session(self, request: Request) -> Response:
        """Keeps the bearer's token, or else the cookie's own, if it works."""
        origin = own_origin(request, self.public_url)
        is_secure = origin.startswith("https:")
        # All ports of a host share their cookies. The prefix keeps other subdomains' out.
        port = urlsplit(origin).port or ""
        name, left_name = f"{'__Host-' * is_secure}tilerace{port}", f"tilerace-left{port}"
        kept = request.cookies.get(name, "")
        # A page cannot delete the cookie, and may be offline when its player says "Not me". So it
        # sets this one, which comes with the next request, however much later that is.
        if (left := request.cookies.get(left_name)) is not None:
            if left == kept[-_TOKEN_END:] and (leaving := await self.tokens.find(kept)):
                await self.credentials.leave(leaving)
            kept = ""
        token = bearer_token(request) or kept
        if (login := await self.tokens.find(token)) is not None:
            await self.tokens.note_use(login, device_label(request))
        response = replies.private(replies.json(SessionToken(token if login else None)))
        if login or left is not None:
            value, lifetime_s = (token, _LIFETIME_S) if login else ("", 0)
            response.set_cookie(
                name, value, lifetime_s, secure=is_secure, httponly=True, samesite="strict"
            )
        if left is not None:
            response.delete_cookie(left_name)
        return response
