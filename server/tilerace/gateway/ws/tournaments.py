"""Requests about tournaments."""

from dataclasses import dataclass
from functools import partial

from tilerace.clubs.hosting import ClubHosting
from tilerace.domain.refusal import Refusal
from tilerace.gateway.limits.quotas import Quotas
from tilerace.gateway.ws.context import SessionContext
from tilerace.gateway.ws.dedupe import Deduplicator
from tilerace.gateway.ws.uploads import charge_as_upload
from tilerace.process.job_pool import JobPool
from tilerace.protocol import actions
from tilerace.protocol import tournament_requests as requests
from tilerace.protocol.tournament_messages import PlannedRounds, TournamentFound, TournamentPlan
from tilerace.tournaments.control.commands import stored_terms
from tilerace.tournaments.control.service import Tournaments
from tilerace.tournaments.state.host_list import Listed
from tilerace.tournaments.state.log import log_of
from tilerace_engine.errors import BadInput
from tilerace_engine.tournament import estimate, suggest
from tilerace_engine.tournament.planning import pairs_by_round


@dataclass(frozen=True)
class TournamentHandlers:
    tournaments: Tournaments
    club_hosting: ClubHosting
    deduplicator: Deduplicator
    pool: JobPool
    quotas: Quotas

    async def plan_rounds(self, context: SessionContext, request: requests.PlanRounds) -> None:
        context.require_hello()
        self.quotas.jobs.spend(context.address)
        job = partial(pairs_by_round, request.format, request.entrants)
        try:
            context.send(PlannedRounds(await self.pool.run(job)))
        except BadInput as error:
            raise Refusal("bad_settings", str(error)) from None

    async def create(self, context: SessionContext, request: requests.CreateTournament) -> None:
        context.require_hello()
        require_hosting_key(context, request.hosting_key, self.tournaments, self.quotas)
        create = partial(self._create, context, request)
        created = await self.deduplicator.create_once(context, request, create)
        context.send(TournamentFound(created, await self.tournaments.invite_of(created)))

    async def _create(
        self, context: SessionContext, request: requests.CreateTournament, tournament_id: str
    ) -> None:
        terms = stored_terms(request.terms)
        if request.club is not None:
            terms = await self.club_hosting.checked_terms(request.club, context.player.id, terms)
        listed: list[Listed] = []
        if request.list_from is not None:
            self.quotas.jobs.spend(context.address)
            if not await self._is_host(context, request.list_from):
                raise Refusal("not_host", "only a host of this event may do that")
            earlier = await self.tournaments.export(request.list_from)
            listed = await self.pool.run(partial(earlier.host_list, context.player))
            self.quotas.bots.spend(context.address, sum(it.level is not None for it in listed))
        await self.tournaments.create(tournament_id, context.player, terms, listed, request.club)

    async def follow(self, context: SessionContext, request: requests.FollowTournament) -> None:
        context.require_hello()
        if (closed := await self.tournaments.closed(request.event)) is None:
            context.tournament_subscription = await context.subscribe(
                log_of(request.event), request, context.tournament_subscription
            )
            return
        context.unsubscribe(context.tournament_subscription)
        self.quotas.jobs.spend(context.address)
        job = partial(closed.page, request.view, request.page)
        page = await self.pool.share((closed.cache_key, request.view, request.page), job)
        # Many come at once, so only those whom the log names cost a job of their own.
        is_host = context.player.id in page.hosts and await self._is_host(context, request.event)
        context.socket.write(page.for_hosts if is_host else page.for_others)

    async def _is_host(self, context: SessionContext, tournament_id: str) -> bool:
        return (await self.tournaments.role_of(tournament_id, context.player.id, self.pool)).is_host

    def forward(self, context: SessionContext, request: requests.TournamentCommand) -> None:
        match request:
            case requests.Manage(action=actions.Add(names=names)):
                charge_as_upload(context, self.quotas, sum(map(len, names)))
            case requests.Manage(action=actions.AddBots(count=count)):
                self.quotas.bots.spend(context.address, count)
            case requests.SignUp():
                self.quotas.sign_ups.spend(context.address)
            case requests.PreviewCorrection() | requests.PreviewAction() | requests.ListLinks():
                self.quotas.jobs.spend(context.address)
        context.forward(context.tournament_subscription, request)


def require_hosting_key(
    context: SessionContext, key: str | None, tournaments: Tournaments, quotas: Quotas
) -> None:
    may_host = tournaments.may_host(key)
    quotas.wrong_invites.guess(context.address, is_right=may_host)
    if not may_host:
        raise Refusal("bad_key", "this server's operator asks for a key to host an event")


def leave_tournament(context: SessionContext, _: requests.LeaveTournament) -> None:
    context.unsubscribe(context.tournament_subscription)


def plan_tournament(context: SessionContext, request: requests.PlanTournament) -> None:
    terms, entrants = request.terms, request.entrants
    suggestion = suggest(entrants, request.minutes, terms.rules, terms.first_to)
    try:
        figures = estimate(terms.format, entrants, terms.rules, terms.first_to, terms.last_first_to)
    except BadInput:
        figures = None
    context.send(TournamentPlan(figures, suggestion))
