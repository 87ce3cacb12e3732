"""Requests that take a socket into a room or a queue, and those that it sends on there."""

from tilerace.gateway.caller import Caller
from tilerace.protocol import requests
from tilerace.protocol.event_messages import EventFound
from tilerace.protocol.messages import Refusal
from tilerace.rooms.archive import NO_SUCH_ROOM
from tilerace.rooms.ghosts import ghost_room
from tilerace.rooms.ids import is_room_id, log_of
from tilerace.runtime.envelopes import CROWD
from tilerace.runtime.hub import Visit
from tilerace.tournaments.archive import LOG_KIND as EVENT


async def handle(caller: Caller, request: requests.EntryRequest) -> None:
    services, player = caller.services, caller.player
    if not isinstance(request, requests.Join):
        services.quotas.rooms.spend(caller.address)
    match request:
        case requests.Join():
            await _join(caller, request)
        case requests.Create():
            await _enter_room(caller, await services.rooms.create(player, request))
        case requests.Seek():
            services.rooms.require_space()
            queue = await services.queues.open(player, request)
            caller.visit = await caller.enter(queue, request, caller.visit)
        case requests.RaceGhost():
            if (archive := await services.replays.find(request.replay)) is None:
                raise Refusal("no_such_room", "no finished match has this id")
            opened = ghost_room(player, archive, request)
            await _enter_room(caller, await services.rooms.create_for_ghost(opened))


def pass_to_room(caller: Caller, request: requests.RoomRequest) -> None:
    caller.pass_on(caller.visit, request)


def add_bot(caller: Caller, request: requests.AddBot) -> None:
    if _is_inside(caller):
        caller.services.quotas.bots.spend(caller.address)
    pass_to_room(caller, request)


def echo(caller: Caller, request: requests.Echo) -> None:
    """A probe may have crossed the player's leaving."""
    if _is_inside(caller):
        pass_to_room(caller, request)


def leave(caller: Caller, request: requests.Leave) -> None:
    if _is_inside(caller):
        try:
            pass_to_room(caller, request)
        finally:
            caller.services.runtime.switchboard.exit(caller.visit)


def _is_inside(caller: Caller) -> bool:
    return caller.visit is not None and not caller.visit.over


async def _join(caller: Caller, join: requests.Join) -> None:
    room, invite = join.room, None
    if join.invite is not None:
        invite = join.invite.strip().upper()
        target = await caller.services.invites.target_of(invite)
        caller.services.quotas.wrong_invites.guess(caller.address, is_right=target is not None)
        if target is not None and not room:
            if target.kind == EVENT:
                caller.send(EventFound(target.id, invite))
                return
            room = target.id
    if room is None or not is_room_id(room):
        raise Refusal(NO_SUCH_ROOM.code, NO_SUCH_ROOM.message)
    await _enter_room(caller, room, invite, join.watch)


async def _enter_room(
    caller: Caller, room: str, invite: str | None = None, watch: bool = False
) -> None:
    seated_before = _if_seated(caller.visit)
    join = requests.Join(room, invite, watch)
    caller.visit = await caller.enter(log_of(room), join, caller.visit)
    if _if_seated(caller.visit) not in (None, seated_before):
        # Not awaited: the player's next requests need not wait for this.
        caller.services.tasks.start(caller.services.streams.note_seat(caller.player.id, room))


def _if_seated(visit: Visit | None) -> Visit | None:
    return visit if visit is not None and visit.audience not in (None, CROWD) else None
