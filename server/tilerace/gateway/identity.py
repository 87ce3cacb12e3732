"""Requests about who a socket is."""

from tilerace.gateway.caller import Caller
from tilerace.players.guests import Guest
from tilerace.protocol import requests
from tilerace.protocol.catalogue import CATALOGUE
from tilerace.protocol.messages import GuestKey, Refusal, StreamKey, Welcome


async def greet(caller: Caller, hello: requests.Hello) -> None:
    if caller.known_as is not None:
        raise Refusal("out_of_place", "hello comes only once")
    services = caller.services
    if hello.token is not None and (login := await services.tokens.log_in(hello.token)):
        caller.key_generation = login.key_generation
        _welcome(caller, login.guest)
    else:
        services.quotas.guests.spend(caller.address)
        guest = await services.guests.create(hello.name, hello.bot)
        _welcome(caller, guest, await services.tokens.issue(guest, as_key=False))


async def handle(caller: Caller, request: requests.GuestRequest) -> None:
    services, player_id = caller.services, caller.player.id
    [guest] = await services.guests.find([player_id])
    if guest is None:
        raise Refusal("out_of_place", "there is no such guest")
    # A socket stays open for a moment after its key is revoked, and must not make a new one.
    if caller.key_generation not in (None, guest.revocations) and not isinstance(
        request, requests.Become
    ):
        raise Refusal("bad_key", "this device's link has been revoked")
    match request:
        case requests.Rename():
            _welcome(caller, await services.guests.rename(player_id, request.name))
        case requests.ShareGuest():
            services.quotas.guests.spend(caller.address)
            caller.send(GuestKey(await services.tokens.issue(guest, as_key=True)))
        case requests.Become():
            if (login := await services.tokens.log_in(request.key)) is None:
                raise Refusal("bad_key", "that link is wrong, or has been revoked")
            caller.leave_everything()
            caller.key_generation = login.key_generation
            _welcome(caller, login.guest, request.key)
        case requests.RevokeKeys():
            services.quotas.guests.spend(caller.address)
            try:
                await _revoke_keys(caller)
            finally:
                # The other devices must go even if this socket or the store has failed just now.
                services.tasks.start(services.guests.insist_on_announcing(player_id))
        case requests.ShareStream():
            caller.send(StreamKey(await services.streams.key_of(player_id, renew=request.renew)))


async def _revoke_keys(caller: Caller) -> None:
    tokens, token = caller.services.tokens, None
    guest = await tokens.revoke_keys(caller.player.id)
    if caller.key_generation is not None:
        caller.key_generation = guest.revocations
        token = await tokens.issue(guest, as_key=True)
    _welcome(caller, guest, token)


def _welcome(caller: Caller, guest: Guest, token: str | None = None) -> None:
    caller.known_as = guest.player
    origin, build = caller.services.invite_origin, caller.services.client_build
    ratings = {game: skill.rating for game, skill in guest.skills.items()}
    needs_key = not caller.services.events.may_host(None)
    caller.send(Welcome(guest.player, token, origin, CATALOGUE, build, ratings, needs_key))
