"""Requests about clubs."""

from dataclasses import dataclass
from functools import partial

from tilerace.clubs import people
from tilerace.clubs.hosting import ClubHosting
from tilerace.clubs.service import Clubs
from tilerace.domain.ids import derived_id
from tilerace.domain.refusal import Refusal
from tilerace.gateway.limits.quotas import Quotas
from tilerace.gateway.ws.context import SessionContext
from tilerace.gateway.ws.tournaments import require_hosting_key
from tilerace.protocol import club_requests as requests
from tilerace.protocol.messages import ClubDone, ClubFound
from tilerace.protocol.tournament_messages import KeyHolder
from tilerace.tournaments.control.service import Tournaments


@dataclass(frozen=True)
class ClubHandlers:
    clubs: Clubs
    hosting: ClubHosting
    tournaments: Tournaments
    quotas: Quotas

    async def create(self, context: SessionContext, request: requests.CreateClub) -> None:
        host = context.player.id
        require_hosting_key(context, request.hosting_key, self.tournaments, self.quotas)
        club_id = derived_id(f"club:{host}:{request.ref}".encode())
        if (club := await self.clubs.find(club_id)) is None:
            self.quotas.tournaments.spend(context.address)
            club = await self.clubs.create(club_id, host, request.settings)
        club.require_host(host)
        context.send(ClubFound(club_id, club.invite))

    async def join(self, context: SessionContext, request: requests.JoinClub) -> None:
        player = context.player
        self.quotas.sign_ups.spend(context.address)
        club = await self.clubs.require(request.club)
        is_invited = club.listed or club.has_role_for(player.id) or club.is_invite(request.invite)
        self.quotas.wrong_invites.guess(context.address, is_right=is_invited)
        if not is_invited:
            raise Refusal("not_invited", "this club takes members by its link or code")
        join = partial(people.join, player=player, name=request.name)
        await self.clubs.enter(request.club, player.id, join)
        context.send(ClubDone(request.ref))

    async def use_key(self, context: SessionContext, request: requests.UseClubKey) -> None:
        player_id = context.player.id
        self.quotas.sign_ups.spend(context.address)
        if request.peek:
            member = (await self.clubs.require(request.club)).holder_of(request.key)
            context.send(KeyHolder(member.name if member else None))
            return
        use = partial(people.use_key, player_id=player_id, key=request.key)
        await self.clubs.enter(request.club, player_id, use)
        context.send(ClubDone(request.ref))

    async def leave(self, context: SessionContext, request: requests.LeaveClub) -> None:
        leave = partial(people.leave, player_id=context.player.id)
        self.quotas.sign_ups.spend(context.address)
        await self.clubs.change(request.club, leave)
        context.send(ClubDone(request.ref))

    async def manage(self, context: SessionContext, request: requests.ManageClub) -> None:
        host = context.player.id
        self.quotas.jobs.spend(context.address)
        if isinstance(action := request.action, requests.RepeatWeekly):
            require_hosting_key(context, action.hosting_key, self.tournaments, self.quotas)
            self.quotas.tournaments.spend(context.address)
            await self.hosting.repeat_weekly(host, request)
        else:
            await self.clubs.manage(host, request)
        context.send(ClubDone(request.ref))
