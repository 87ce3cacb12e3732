"""Requests about who a socket is."""

import secrets
from dataclasses import dataclass

from tilerace.accounts.passkeys import Passkeys
from tilerace.domain.levels import LEVEL
from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.gateway.limits.quotas import Quotas
from tilerace.gateway.ws.context import SessionContext
from tilerace.players.guests import Guest, Guests
from tilerace.players.name_filter import NameFilter
from tilerace.players.streams import Streams
from tilerace.players.tokens import Login, Tokens
from tilerace.process.tasks import Tasks
from tilerace.protocol import requests
from tilerace.protocol.catalogue import CATALOGUES
from tilerace.protocol.convert import player_view, rating_view
from tilerace.protocol.messages import GuestKey, StreamKey, Welcome
from tilerace.protocol.views import Notice


@dataclass
class ServerInfo:
    """What `welcome` says about this server."""

    invite_origin: str | None
    client_build: str
    hosting_needs_key: bool
    notice: Notice | None = None


@dataclass(frozen=True)
class IdentityHandlers:
    guests: Guests
    tokens: Tokens
    streams: Streams
    quotas: Quotas
    tasks: Tasks
    info: ServerInfo
    name_filter: NameFilter
    passkeys: Passkeys

    async def hello(self, context: SessionContext, hello: requests.Hello) -> None:
        if context.known_as is not None:
            raise Refusal("out_of_place", "hello comes only once")
        context.level, context.serial = min(hello.feature_level, LEVEL), hello.serial
        if hello.anonymous:
            context.is_anonymous = True
            self._welcome(context, Guest(Player(secrets.token_hex(8), "Anonymous", False)))
        elif hello.token is not None and (login := await self.tokens.log_in(hello.token)):
            context.token = hello.token
            self._welcome(context, login.guest)
        else:
            self.quotas.guests.spend(context.address)
            was_revoked = hello.token is not None and await self.tokens.is_revoked(hello.token)
            guest = await self.guests.create(hello.name, hello.bot)
            self._welcome(context, guest, await self.tokens.issue(guest, as_key=False), was_revoked)

    async def manage_guest(self, context: SessionContext, request: requests.GuestRequest) -> None:
        player_id = context.player.id
        login = await self.tokens.find(context.token)
        if isinstance(request, requests.Become):
            await self._become(context, login, request.key)
            return
        if login is None:
            # A socket stays open for a moment after its token has ended, and must not make a key.
            if await self.tokens.is_revoked(context.token):
                raise Refusal("bad_key", "this device's link has been revoked")
            raise Refusal("out_of_place", "there is no such guest")
        match request:
            case requests.Rename():
                self._welcome(context, await self.guests.rename(player_id, request.name))
                self.tasks.start(self.guests.announce_rename(player_id))
            case requests.ShareGuest():
                await self.passkeys.require_confirmed(login)
                self.quotas.guests.spend(context.address)
                await self.tokens.note_use(login)
                context.send(GuestKey(await self.tokens.issue(login.guest, as_key=True)))
            case requests.RevokeKeys():
                self.quotas.guests.spend(context.address)
                try:
                    self._welcome(context, *await self.tokens.revoke_keys(login))
                finally:
                    # Disconnect the other devices even if this socket or the store has failed.
                    self.tasks.start(self.guests.announce_until_stored(player_id))
            case requests.ShareStream():
                context.send(StreamKey(await self.streams.key_of(player_id, renew=request.renew)))

    async def _become(self, context: SessionContext, own: Login | None, key: str) -> None:
        if (login := await self.tokens.log_in(key)) is None:
            raise Refusal("bad_key", "that link is wrong, or has been revoked")
        if own is not None and own.player_id == login.player_id and not own.is_key:
            # A revocation would not end this token, so the key must not take its place.
            self._welcome(context, login.guest)
        else:
            context.unsubscribe_all()
            self._welcome(context, login.guest, key)

    def _welcome(
        self,
        context: SessionContext,
        guest: Guest,
        token: str | None = None,
        was_revoked: bool = False,
    ) -> None:
        context.known_as = player = guest.player
        context.token = token or context.token
        public_name = self.name_filter.public_name(player.id, player.name)
        context.send(
            Welcome(
                player_view(player),
                token,
                self.info.invite_origin,
                CATALOGUES[context.level],
                self.info.client_build,
                {game: rating_view(skill.rating) for game, skill in guest.skills.items()},
                self.info.hosting_needs_key,
                guest.revocations,
                was_revoked,
                None if public_name == player.name else public_name,
                self.info.notice if context.level > 1 else None,
            )
        )
