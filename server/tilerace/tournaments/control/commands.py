"""Handles the requests of entrants and hosts: records the fact that each leads to, and answers."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

import msgspec
from msgspec.structs import asdict

from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.players.name_filter import NameFilter
from tilerace.protocol import actions as wire_actions
from tilerace.protocol import tournament_requests as requests
from tilerace.protocol import tournament_views
from tilerace.protocol.requests import Request
from tilerace.protocol.tournament_messages import (
    ActionPreview,
    Correction,
    KeyHolder,
    Links,
    Managed,
)
from tilerace.runtime.log.envelopes import Subscriber
from tilerace.tournaments.control.closing import starts_far_ahead
from tilerace.tournaments.control.journal import Journal
from tilerace.tournaments.state import actions, decide, facts, keys
from tilerace.tournaments.state.apply_host import change_leaver
from tilerace.tournaments.views.match_index import MatchIndex
from tilerace_engine.errors import BadInput
from tilerace_engine.tournament import Fixture

_CHANGES_A_GUEST = 200
_UNDONE_SHOWN = 100

_decode_action = msgspec.msgpack.Decoder(actions.Action).decode


def stored_terms(terms: tournament_views.Terms) -> actions.Terms:
    return actions.Terms(**asdict(terms))


def stored_action(action: wire_actions.Action) -> actions.Action:
    """The two have the same tags and fields. If they ever differ, convert that action here."""
    stored: actions.Action = _decode_action(msgspec.msgpack.encode(action))
    return stored


class CommandHandler:
    def __init__(
        self,
        journal: Journal,
        index: MatchIndex,
        name_filter: NameFilter,
        require_place_far_ahead: Callable[[int], None],
    ) -> None:
        self._journal = journal
        self._state = journal.state
        self._outbox = journal.outbox
        self._index = index
        self._name_filter = name_filter
        self._require_place_far_ahead = require_place_far_ahead
        self._changes_by_guest = Counter[str]()

    def handle_entrant(
        self, subscriber: Subscriber, request: requests.EntrantCommand, at: int
    ) -> None:
        player, state = subscriber.player, self._state
        match request:
            case requests.UseKey(peek=True):
                entrant = keys.holder_of(state, request.key)
                self._outbox.send(subscriber, KeyHolder(entrant.name if entrant else None))
            case requests.UseKey():
                self._record(player, decide.use_key(state, player, request.key, at))
            case requests.SignUp(invite=invite, name=name):
                in_public = self._name_filter.public_name
                self._record(player, decide.sign_up(state, player, invite, name, at, in_public))
            case requests.CheckIn():
                self._record(player, decide.check_in(state, player, request.present, at))
            case requests.DropOut():
                self._record(player, decide.drop_out(state, player, at))

    def handle_host(self, subscriber: Subscriber, request: requests.HostCommand, at: int) -> None:
        player, state = subscriber.player, self._state
        match request:
            case requests.Manage(ref=ref, action=action):
                if fact := decide.manage(state, player, ref, stored_action(action), at):
                    if self._postpones_far(fact.action, at):
                        self._require_place_far_ahead(at)
                    self._journal.record(fact)
                self._outbox.send(subscriber, Managed(ref))
            case requests.PreviewCorrection() | requests.PreviewAction():
                decide.require_host(state, player)
                try:
                    self._outbox.send(subscriber, self._preview(request))
                except BadInput as error:
                    raise Refusal("not_now", str(error)) from None
            case requests.ListLinks():
                decide.require_host(state, player)
                self._outbox.send(subscriber, self._links())

    def level_of(self, player: Player, request: Request, at: int) -> int:
        """The feature level of the request's fact. The gateway lacks the state to tell."""
        if not isinstance(request, requests.Manage) or player.id not in self._state.hosts:
            return 1
        if isinstance(request.action, wire_actions.Edit):
            return 2 if starts_far_ahead(request.action.terms, self._state.opened_at) else 1
        if isinstance(request.action, wire_actions.Correct):
            fact = decide.manage(
                self._state, player, request.ref, stored_action(request.action), at
            )
            return 2 if isinstance(fact, facts.CorrectedKeepingPlaces) else 1
        return 1

    def matches_ended_by(self, player: Player, request: Request) -> Iterable[str]:
        """The live matches that this request would end or start again."""
        state, entrant = self._state, None
        if isinstance(request, requests.DropOut):
            entrant = state.entrants.by_guest.get(player.id)
        elif isinstance(request, requests.Manage) and player.id in state.hosts:
            match action := request.action:
                case wire_actions.End():
                    return state.started().live
                case wire_actions.Forfeit() | wire_actions.Correct() | wire_actions.PlayAgain():
                    return [action.match]
                case (
                    wire_actions.Withdraw()
                    | wire_actions.Disqualify()
                    | wire_actions.Substitute()
                    | wire_actions.Reissue()
                ):
                    entrant = state.entrants.get(action.entrant)
        fixture = state.ready_match_of(entrant) if entrant else None
        return [fixture.id] if fixture else []

    def _postpones_far(self, action: actions.Action, at: int) -> bool:
        is_far = isinstance(action, actions.Edit) and starts_far_ahead(action.terms, at)
        return is_far and not starts_far_ahead(self._state.terms, at)

    def _record(self, player: Player, fact: facts.Fact | None) -> None:
        """Counts each guest's facts, so that one guest cannot fill the log."""
        if fact is None:
            return
        if self._changes_by_guest[player.id] >= _CHANGES_A_GUEST:
            raise Refusal("rate_limited", "you have changed your entry too often")
        self._journal.record(fact)
        self._changes_by_guest[player.id] += 1

    def _links(self) -> Links:
        """A club's member has only the club's link. By any other, the club would not know them."""
        state = self._state
        return Links(
            [
                tournament_views.PersonalLink(it.number, it.name, keys.entrant_key(state, it))
                for it in state.entrants.listed
                if it.level is None and it.member is None
            ]
        )

    def _preview(
        self, request: requests.PreviewCorrection | requests.PreviewAction
    ) -> Correction | ActionPreview:
        tournament = decide.require_started(self._state).tournament
        if isinstance(request, requests.PreviewCorrection):
            undone = tournament.would_undo(request.match, request.result, request.pair_again)
            return Correction(request.match, len(undone), self._first_rows(undone))
        action = stored_action(request.action)
        assert isinstance(action, actions.LeaverAction)
        seed = decide.require_seed(self._state, action.entrant)
        undone, reopened = tournament.dry_run(partial(change_leaver, action, seed))
        return ActionPreview(len(undone), self._first_rows(undone), len(reopened))

    def _first_rows(self, fixtures: list[Fixture]) -> list[tournament_views.MatchRow]:
        return [self._index.row(fixture.id) for fixture in fixtures[:_UNDONE_SHOWN]]
