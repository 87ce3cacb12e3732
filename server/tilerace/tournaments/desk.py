"""Takes the requests of entrants and hosts, and checks the right to each."""

from collections import Counter

from msgspec.structs import replace

from tilerace.players.names import clean_name
from tilerace.protocol import actions
from tilerace.protocol import event_requests as requests
from tilerace.protocol.event_messages import Correction, KeyHolder, Links, Managed
from tilerace.protocol.event_views import PersonalLink, Terms
from tilerace.protocol.messages import Refusal
from tilerace.protocol.views import Player
from tilerace.rooms.policy import LONGEST_EVENT_DAYS
from tilerace.runtime.envelopes import Visitor
from tilerace.store.interface import DAY_S
from tilerace.tournaments import facts, keys
from tilerace.tournaments.field import Entrant
from tilerace.tournaments.journal import Journal
from tilerace.tournaments.programme import Programme
from tilerace_engine.errors import BadInput

_LONGEST_TITLE = 80
_LONGEST_ANNOUNCEMENT = 300
_LATEST_START_DAYS = LONGEST_EVENT_DAYS - 2
_CLOCK_SLACK_S = 60
_ACTIONS = 20_000
_CHANGES_A_GUEST = 200
_UNDONE_SHOWN = 100


def clean_terms(terms: Terms, opened_at: int) -> Terms:
    if (terms.starts_at or 0) > opened_at + _LATEST_START_DAYS * DAY_S:
        raise Refusal("bad_settings", f"an event must start within {_LATEST_START_DAYS} days")
    return replace(terms, name=clean_name(terms.name, _LONGEST_TITLE))


def require_future_start(terms: Terms, at: int) -> None:
    if terms.starts_at is not None and terms.starts_at < at - _CLOCK_SLACK_S:
        raise Refusal("bad_settings", "that start time has passed")


class Desk:
    def __init__(self, journal: Journal, programme: Programme) -> None:
        self._journal = journal
        self._state = journal.state
        self._outbox = journal.outbox
        self._programme = programme
        self._changes = Counter[str]()

    def serve_entrant(self, visitor: Visitor, request: requests.EntrantCommand, at: int) -> None:
        player, state = visitor.player, self._state
        entrant = state.field.by_guest.get(player.id)
        if isinstance(request, requests.UseKey):
            self._use_key(visitor, request, at)
        elif isinstance(request, requests.SignUp):
            if entrant is None:
                self._sign_up(player, request, at)
        elif entrant is None:
            raise Refusal("not_seated", "only an entrant may do that")
        elif isinstance(request, requests.DropOut):
            if entrant.status == "playing" and state.phase != "finished":
                self._record(player, facts.DroppedOut(at, entrant.number))
        elif not state.is_check_in_open(at):
            raise Refusal("not_now", "check-in opens half an hour before the start")
        elif request.present != entrant.checked_in:
            self._record(player, facts.CheckedIn(at, entrant.number, request.present))

    def serve_host(self, visitor: Visitor, request: requests.HostCommand, at: int) -> None:
        state = self._state
        if visitor.player.id not in state.hosts:
            raise Refusal("not_host", "only a host of this event may do that")
        if isinstance(request, requests.ListLinks):
            people = [entrant for entrant in state.field.listed if entrant.level is None]
            links = [PersonalLink(it.number, it.name, state.key_of(it)) for it in people]
            self._outbox.tell(visitor, Links(links))
        elif isinstance(request, requests.PreviewCorrection):
            self._outbox.tell(visitor, self._correction(request))
        else:
            if (visitor.player.id, request.ref) not in state.refs:
                action = self._cleaned(request.action, at)
                self._journal.record(facts.Acted(at, visitor.player, request.ref, action))
            self._outbox.tell(visitor, Managed(request.ref))

    def _sign_up(self, player: Player, request: requests.SignUp, at: int) -> None:
        state = self._state
        if not state.terms.public and not keys.is_same(
            (request.invite or "").upper(), state.invite
        ):
            raise Refusal("not_invited", "this event takes entrants by its link or code")
        if not state.takes_sign_ups():
            raise Refusal("entry_closed", "this event takes no more sign-ups")
        name = player.name if request.name is None else clean_name(request.name)
        self._record(player, facts.SignedUp(at, replace(player, name=name)))

    def _use_key(self, visitor: Visitor, request: requests.UseKey, at: int) -> None:
        player, state, entrant = visitor.player, self._state, self._holder_of(request.key)
        if request.peek:
            self._outbox.tell(visitor, KeyHolder(entrant.name if entrant else None))
        elif entrant is None:
            if player.id not in state.hosts:
                self._record(player, facts.HostJoined(at, player))
        elif player.id not in state.field.by_guest:
            self._record(player, facts.Claimed(at, entrant.number, player))
        elif state.field.by_guest[player.id] is not entrant:
            raise Refusal("already_entered", "you play in this event under another name")

    def _holder_of(self, key: str) -> Entrant | None:
        """None for the hosts' key."""
        state, holder = self._state, key.partition("-")[0]
        entrant = state.field.get(int(holder)) if holder.isdecimal() else None
        known = state.key_of(entrant) if entrant and entrant.level is None else state.host_key()
        if not keys.is_same(key, known):
            raise Refusal("bad_key", "that link is wrong, or the host has replaced it")
        return entrant

    def _record(self, player: Player, fact: facts.Fact) -> None:
        if self._changes[player.id] >= _CHANGES_A_GUEST:
            raise Refusal("rate_limited", "you have changed your entry too often")
        self._journal.record(fact)
        self._changes[player.id] += 1

    def _cleaned(self, action: actions.Action, at: int) -> actions.Action:
        if len(self._state.refs) >= _ACTIONS and not isinstance(
            action, actions.End | actions.Delete
        ):
            raise Refusal("rate_limited", f"an event takes at most {_ACTIONS:,} actions")
        match action:
            case actions.Edit():
                if action.terms.starts_at != self._state.terms.starts_at:
                    require_future_start(action.terms, at)
                return actions.Edit(clean_terms(action.terms, self._state.opened_at))
            case actions.Add():
                return actions.Add([clean_name(name) for name in action.names])
            case actions.Rename() | actions.Substitute():
                return replace(action, name=clean_name(action.name))
            case actions.Announce() if action.text:
                return actions.Announce(clean_name(action.text, _LONGEST_ANNOUNCEMENT))
        return action

    def _correction(self, wish: requests.PreviewCorrection) -> Correction:
        tournament = self._state.started().tournament
        try:
            undone = tournament.would_undo(wish.match, wish.result, wish.pair_again)
        except BadInput as error:
            raise Refusal("not_now", str(error)) from None
        rows = [self._programme.calendar.row(fixture.id) for fixture in undone[:_UNDONE_SHOWN]]
        return Correction(wish.match, len(undone), rows)
