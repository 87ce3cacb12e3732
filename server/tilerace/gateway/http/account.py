"""The routes of a guest's account. All but signing in need the guest's token."""

from dataclasses import dataclass
from http import HTTPStatus

from msgspec import Raw, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilerace.accounts.credentials import Credentials
from tilerace.accounts.deletions import Deletions
from tilerace.accounts.own_data import OwnData
from tilerace.accounts.passkey_checks import Answer
from tilerace.accounts.passkeys import Passkeys
from tilerace.gateway.http import replies
from tilerace.gateway.http.requests import bearer_token, body_of, device_label, login_of, own_origin
from tilerace.gateway.limits.quotas import Quotas
from tilerace.players.tokens import Tokens
from tilerace.protocol.replies.account import Challenge, OwnAccount, OwnTournaments, SessionToken


class _Answer(Struct):
    challenge: str
    credential: Raw


@dataclass(frozen=True)
class AccountRoutes:
    tokens: Tokens
    credentials: Credentials
    passkeys: Passkeys
    own_data: OwnData
    deletions: Deletions
    quotas: Quotas
    public_url: str | None

    def routes(self) -> list[Route]:
        return [
            Route("/api/account", self._account),
            Route("/api/account", self._delete, methods=["DELETE"]),
            Route("/api/account/confirm/challenge", self._begin_confirming, methods=["POST"]),
            Route("/api/account/confirm", self._confirm, methods=["POST"]),
            Route("/api/account/data", self._data),
            Route("/api/account/events", self._tournaments),
            Route("/api/account/devices/{id}", self._remove_device, methods=["DELETE"]),
            Route("/api/account/passkeys/challenge", self._begin_saving, methods=["POST"]),
            Route("/api/account/passkeys", self._save, methods=["POST"]),
            Route("/api/account/passkeys/{id}", self._remove_passkey, methods=["DELETE"]),
            Route("/api/account/sign-in/challenge", self._begin_signing_in, methods=["POST"]),
            Route("/api/account/sign-in", self._sign_in, methods=["POST"]),
        ]

    async def _account(self, request: Request) -> Response:
        login = await login_of(request, self.tokens)
        # The page may ask before its first request for the cookie has listed it.
        await self.tokens.note_use(login, device_label(request))
        found, has_any = await self.credentials.ways_in(login), await self.own_data.has_any(login)
        return replies.private(replies.json(OwnAccount(found.passkeys, found.devices, has_any)))

    async def _tournaments(self, request: Request) -> Response:
        login = await login_of(request, self.tokens)
        self.quotas.jobs.spend(request.state.address)
        found = await self.own_data.tournaments_of(login.player_id)
        return replies.private(replies.json(OwnTournaments(found)))

    async def _data(self, request: Request) -> Response:
        login = await login_of(request, self.tokens)
        self.quotas.account_scans.spend(request.state.address)
        file = await self.own_data.file(login, await self.credentials.ways_in(login))
        return replies.private(Response(file, media_type=replies.JSON))

    async def _delete(self, request: Request) -> Response:
        login = await login_of(request, self.tokens)
        await self.passkeys.require_confirmed(login)
        self.quotas.account_scans.spend(request.state.address)
        await self.credentials.require_owner(login)
        await self.deletions.request(login)
        return Response(status_code=HTTPStatus.ACCEPTED)

    async def _remove_device(self, request: Request) -> Response:
        login = await login_of(request, self.tokens)
        await self.credentials.remove_device(login, request.path_params["id"])
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _remove_passkey(self, request: Request) -> Response:
        login = await login_of(request, self.tokens)
        passkey, found = request.path_params["id"], await self.credentials.ways_in(login)
        if not any(it.id == passkey and it.is_idle for it in found.passkeys):
            await self.passkeys.require_confirmed(login)
        await self.credentials.remove_passkey(login, passkey)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _begin_saving(self, request: Request) -> Response:
        origin, login = own_origin(request, self.public_url), await login_of(request, self.tokens)
        self.quotas.jobs.spend(request.state.address)
        return replies.json(Challenge(await self.passkeys.challenge_to_save(login, origin)))

    async def _save(self, request: Request) -> Response:
        answer, login = await self._answer(request), await login_of(request, self.tokens)
        await self.passkeys.save(login, answer, device_label(request))
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _begin_confirming(self, request: Request) -> Response:
        origin, login = own_origin(request, self.public_url), await login_of(request, self.tokens)
        self.quotas.jobs.spend(request.state.address)
        return replies.json(Challenge(await self.passkeys.challenge_to_confirm(login, origin)))

    async def _confirm(self, request: Request) -> Response:
        answer, login = await self._answer(request), await login_of(request, self.tokens)
        await self.passkeys.confirm(login, answer)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _begin_signing_in(self, request: Request) -> Response:
        origin = own_origin(request, self.public_url)
        self.quotas.jobs.spend(request.state.address)
        return replies.json(Challenge(await self.passkeys.challenge_to_sign_in(origin)))

    async def _sign_in(self, request: Request) -> Response:
        guest, passkey = await self.passkeys.verify(await self._answer(request))
        # What came through a link stays as revocable as the link.
        as_key = passkey.generation is not None
        token = bearer_token(request) or ""
        own = await self.tokens.find(token)
        if own is None or own.player_id != guest.player.id or (own.is_key and not as_key):
            label = device_label(request)
            token = await self.tokens.issue(guest, as_key=as_key, source="passkey", label=label)
        return replies.private(replies.json(SessionToken(token)))

    async def _answer(self, request: Request) -> Answer:
        origin = own_origin(request, self.public_url)
        sent = await body_of(request, _Answer, "send {challenge, credential}")
        return Answer(bytes(sent.credential).decode(errors="replace"), sent.challenge, origin)
