"""Requests that take a socket into a room or a queue, and those that it sends there."""

from dataclasses import dataclass
from functools import partial

from tilerace.clubs.club import INVITE_KIND as CLUB
from tilerace.domain.ids import is_id, log_of
from tilerace.domain.levels import client_level_of, require_client_level
from tilerace.domain.refusal import Refusal
from tilerace.gateway.limits.quotas import Quotas
from tilerace.gateway.ws.context import SessionContext
from tilerace.gateway.ws.dedupe import Deduplicator
from tilerace.invites import Invites
from tilerace.matchmaking.service import Queues
from tilerace.process.tasks import Tasks
from tilerace.protocol import requests
from tilerace.protocol.messages import ClubFound, SeatList
from tilerace.protocol.tournament_messages import TournamentFound
from tilerace.protocol.views import HeldSeat
from tilerace.replays.service import Replays
from tilerace.rooms.control.ghosts import ghost_room
from tilerace.rooms.control.seats import Seats
from tilerace.rooms.control.service import Rooms
from tilerace.rooms.views.messages import NO_SUCH_ROOM
from tilerace.runtime.log.envelopes import SPECTATORS
from tilerace.runtime.routing.channel import Subscription
from tilerace.solo.daily import Daily
from tilerace.solo.runs import SoloRuns
from tilerace.tournaments.control.own_tournaments import OwnTournaments
from tilerace.tournaments.state.log import LOG_KIND as TOURNAMENT


@dataclass(frozen=True)
class RoomHandlers:
    rooms: Rooms
    deduplicator: Deduplicator
    queues: Queues
    daily: Daily
    solo: SoloRuns
    replays: Replays
    invites: Invites
    seats: Seats
    own_tournaments: OwnTournaments
    quotas: Quotas
    tasks: Tasks

    async def create(self, context: SessionContext, request: requests.Create) -> None:
        create = partial(self.rooms.create, host=context.player, request=request)
        room = await self.deduplicator.create_once(context, request, create)
        await self._enter(context, requests.Join(room, ref=request.ref))

    async def race_ghost(self, context: SessionContext, request: requests.RaceGhost) -> None:
        async def create(room: str) -> None:
            if (record := await self.replays.find(request.replay, context.player.id)) is None:
                await self.replays.require_not_secret(request.replay)
                raise Refusal("no_such_room", "no finished match has this id")
            opened = ghost_room(context.player, record, request)
            require_client_level(context.level, client_level_of(opened.settings))
            await self.rooms.create_for_ghost(room, opened)

        room = await self.deduplicator.create_once(context, request, create)
        await self._enter(context, requests.Join(room, ref=request.ref))

    async def play_daily(self, context: SessionContext, request: requests.PlayDaily) -> None:
        create = partial(self.daily.open, player=context.player, request=request)
        room = await self.deduplicator.create_once(context, request, create)
        await self._enter(context, requests.Join(room, ref=request.ref))

    async def play_solo(self, context: SessionContext, request: requests.PlaySolo) -> None:
        """A restart closes one room as it opens another, so it is not counted as a new room."""
        create = partial(self.solo.open, player=context.player, request=request)
        seated = _if_seated(context.subscription) if _is_inside(context) else None
        last = seated.channel.log if seated else None
        is_restart = last is not None and await self.solo.is_run(last)
        quota = self.quotas.restarts if is_restart else None
        room = await self.deduplicator.create_once(context, request, create, quota)
        # Only now, so that a refused restart loses nothing. A resent one is in its room already.
        if is_restart and last != log_of(room):
            leave(context, requests.Leave())
        await self._enter(context, requests.Join(room, ref=request.ref))

    async def seek(self, context: SessionContext, request: requests.Seek) -> None:
        player = context.player
        self.quotas.rooms.spend(context.address)
        self.rooms.require_space()
        queue = await self.queues.open(player, request)
        context.subscription = await context.subscribe(queue, request, context.subscription)

    async def join(self, context: SessionContext, request: requests.Join) -> None:
        context.require_hello()
        room, invite = request.room, None
        if request.invite is not None:
            invite = request.invite.strip().upper()
            target = await self.invites.target_of(invite)
            self.quotas.wrong_invites.guess(context.address, is_right=target is not None)
            if target is not None and not room:
                if target.kind == TOURNAMENT:
                    context.send(TournamentFound(target.id, invite))
                    return
                if target.kind == CLUB:
                    context.send(ClubFound(target.id, invite))
                    return
                room = target.id
        await self._enter(context, requests.Join(room, invite, request.watch, ref=request.ref))

    async def rejoin(self, context: SessionContext, request: requests.Rejoin) -> None:
        """The owner gets a plain `join`, which a node of release 1 can read."""
        log, join = _log_of(request.room), requests.Join(request.room, ref=request.ref)
        context.subscription = await context.subscribe(
            log, join, context.subscription, returning=True
        )

    async def list_seats(self, context: SessionContext, _: requests.ListSeats) -> None:
        held = await self.seats.held_by(context.player.id)
        unfinished = [it for it in held if it.stage in ("lobby", "playing")]
        seats = [HeldSeat(it.room, it.stage == "playing", it.rated, it.event) for it in unfinished]
        context.send(SeatList(seats, await self.own_tournaments.live(context.player.id)))

    def add_bot(self, context: SessionContext, request: requests.AddBot) -> None:
        if _is_inside(context):
            self.quotas.bots.spend(context.address)
        forward(context, request)

    async def _enter(self, context: SessionContext, join: requests.Join) -> None:
        room = join.room or ""
        seated_before = _if_seated(context.subscription)
        context.subscription = await context.subscribe(_log_of(room), join, context.subscription)
        if _if_seated(context.subscription) not in (None, seated_before):
            # Not awaited: the player's next requests need not wait for this.
            self.tasks.start(self.seats.note(context.player.id, room))


def forward(context: SessionContext, request: requests.RoomRequest) -> None:
    context.forward(context.subscription, request)


def echo(context: SessionContext, request: requests.Echo) -> None:
    """The player may have left after the probe was sent, which is no error."""
    if _is_inside(context):
        forward(context, request)


def leave(context: SessionContext, request: requests.Leave) -> None:
    if _is_inside(context):
        try:
            forward(context, request)
        finally:
            context.unsubscribe(context.subscription)


def unsubscribe(context: SessionContext, _: requests.Unsubscribe) -> None:
    context.unsubscribe(context.subscription)


def _log_of(room: str) -> str:
    if not is_id(room):
        raise Refusal(NO_SUCH_ROOM.code, NO_SUCH_ROOM.message)
    return log_of(room)


def _is_inside(context: SessionContext) -> bool:
    return context.subscription is not None and not context.subscription.ended


def _if_seated(subscription: Subscription | None) -> Subscription | None:
    is_seated = subscription is not None and subscription.group not in (None, SPECTATORS)
    return subscription if is_seated else None
