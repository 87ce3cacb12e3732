"""Requests about tournaments."""

from functools import partial

from tilerace.gateway.caller import Caller
from tilerace.gateway.uploads import pay_by_size, uploaded_file
from tilerace.protocol import actions
from tilerace.protocol import event_requests as requests
from tilerace.protocol.event_messages import EventPlan, PlannedRounds, RosterRead, RosterRefused
from tilerace.protocol.messages import Refusal
from tilerace.rosters import BadRoster, read_roster
from tilerace.tournaments.archive import log_of
from tilerace_engine.errors import BadInput
from tilerace_engine.tournament import estimate, suggest
from tilerace_engine.tournament.planning import pairs_by_round

SlowRequest = (
    requests.PlanRounds | requests.ReadRoster | requests.CreateEvent | requests.FollowEvent
)
QuickRequest = requests.PlanEvent | requests.LeaveEvent | requests.EventCommand


async def handle_slowly(caller: Caller, request: SlowRequest) -> None:
    services, player = caller.services, caller.player
    if isinstance(request, requests.PlanRounds):
        services.quotas.jobs.spend(caller.address)
        rehearsal = partial(pairs_by_round, request.format, request.entrants)
        try:
            caller.send(PlannedRounds(await services.worker.run(rehearsal)))
        except BadInput as error:
            raise Refusal("bad_settings", str(error)) from None
    elif isinstance(request, requests.ReadRoster):
        job = partial(read_roster, uploaded_file(caller), request.column, request.encoding)
        try:
            caller.send(RosterRead(await services.worker.run(job)))
        except BadRoster as refusal:
            caller.send(RosterRefused(refusal.code, refusal.line, str(refusal)))
    elif isinstance(request, requests.CreateEvent):
        may_host = services.events.may_host(request.hosting_key)
        services.quotas.wrong_invites.guess(caller.address, is_right=may_host)
        if not may_host:
            raise Refusal("bad_key", "this server's operator asks for a key to host an event")
        services.quotas.events.spend(caller.address)
        caller.send(await services.events.create(player, request))
    elif (closed := await services.events.closed(request.event)) is not None:
        services.runtime.switchboard.exit(caller.event_visit)
        services.quotas.jobs.spend(caller.address)
        page = partial(closed.page, request.view, request.page)
        caller.socket.write(
            await services.worker.share((closed.state, request.view, request.page), page)
        )
    else:
        caller.event_visit = await caller.enter(log_of(request.event), request, caller.event_visit)


def handle_at_once(caller: Caller, request: QuickRequest) -> None:
    quotas = caller.services.quotas
    match request:
        case requests.PlanEvent():
            caller.send(_plan(request))
            return
        case requests.LeaveEvent():
            caller.services.runtime.switchboard.exit(caller.event_visit)
            return
        case requests.Manage(action=actions.Add(names=names)):
            pay_by_size(caller, sum(map(len, names)))
        case requests.Manage(action=actions.AddBots(count=count)):
            quotas.bots.spend(caller.address, count)
        case requests.SignUp():
            quotas.sign_ups.spend(caller.address)
        case requests.PreviewCorrection() | requests.ListLinks():
            quotas.jobs.spend(caller.address)
    caller.pass_on(caller.event_visit, request)


def _plan(request: requests.PlanEvent) -> EventPlan:
    terms, entrants = request.terms, request.entrants
    suggestion = suggest(entrants, request.minutes, terms.rules, terms.first_to)
    try:
        figures = estimate(terms.format, entrants, terms.rules, terms.first_to, terms.last_first_to)
    except BadInput:
        return EventPlan(None, suggestion)
    return EventPlan(figures, suggestion)
