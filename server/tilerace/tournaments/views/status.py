"""Sends each connected guest their `you` message: their role, standing and next match."""

from collections.abc import Callable, Iterable
from itertools import islice

from msgspec.structs import replace

from tilerace.protocol.tournament_messages import You
from tilerace.protocol.tournament_views import MatchRow, StatusChange
from tilerace.runtime.log.outbox import Outbox
from tilerace.tournaments.state import keys
from tilerace.tournaments.state.entrants import Entrant
from tilerace.tournaments.state.tournament import TournamentState
from tilerace.tournaments.views.pages import PageBuilder
from tilerace.tournaments.views.presence import PresenceTracker
from tilerace.tournaments.views.rows import entrant_row
from tilerace_engine.tournament import LoserOf, WinnerOf

_GUESTS_A_TURN = 24
_REPEAT_S = 10
"""A message between nodes may be lost, and a player must not miss their match for that."""


class StatusNotifier:
    """Its `at` arguments are Unix times in seconds."""

    def __init__(
        self,
        state: TournamentState,
        pages: PageBuilder,
        presence: PresenceTracker,
        outbox: Outbox,
        public_title: Callable[[str], str],
    ) -> None:
        self._state = state
        self._pages = pages
        self._presence = presence
        self._outbox = outbox
        self._public_title = public_title
        self._sent: dict[str, You] = {}
        self._urgent: dict[str, None] = {}
        self._routine: dict[str, None] = {}
        self._round_ends_at: int | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._urgent or self._routine)

    def forget_if_gone(self, player_id: str) -> None:
        if player_id not in self._presence.subscribers:
            self._sent.pop(player_id, None)

    def queue_urgent(self, entrants: Iterable[Entrant | None]) -> None:
        self._urgent.update((it.guest.id, None) for it in entrants if it and it.guest)

    def begin_publish(self) -> None:
        index = self._pages.index
        deadlines = [index.row(match).deadline for match in index.matches("live")]
        self._round_ends_at = max(filter(None, deadlines), default=None)
        self._routine.update(dict.fromkeys(self._presence.subscribers))

    def wake(self, at: int) -> None:
        for queue in self._urgent, self._routine:
            for player_id in list(islice(queue, _GUESTS_A_TURN)):
                del queue[player_id]
                self.send(player_id, at)

    def send(self, player_id: str, at: int, *, always: bool = False) -> None:
        if player_id not in self._presence.subscribers:
            return
        you, sent = self._you(player_id, at), self._sent.get(player_id)
        is_repeat_due = (
            you.entrant is not None and sent is not None and you.now >= sent.now + _REPEAT_S
        )
        if always or sent is None or is_repeat_due or replace(you, now=sent.now) != sent:
            self._sent[player_id] = you
            for subscriber in self._presence.subscribers[player_id].values():
                self._outbox.send(subscriber, you)

    def _you(self, player_id: str, at: int) -> You:
        state, pages = self._state, self._pages
        is_host, entrant = player_id in state.hosts, state.entrants.by_guest.get(player_id)
        match = pages.next_match_of(entrant) if entrant else None
        return You(
            id=state.id,
            now=at,
            host=is_host,
            invite=state.invite if is_host or state.terms.public else None,
            host_key=keys.host_key(state) if is_host else None,
            entrant=entrant_row(entrant, self._presence) if entrant else None,
            standing=pages.standing_of(entrant) if entrant else None,
            match=match,
            last=pages.last_match_of(entrant) if entrant else None,
            expected_by=self._expected_by(match) if entrant else None,
            status_change=self._status_change(player_id),
            listed_as=self._listed_as() if is_host else None,
        )

    def _listed_as(self) -> str | None:
        terms = self._state.terms
        listed = self._public_title(terms.name) if terms.public else terms.name
        return None if listed == terms.name else listed

    def _status_change(self, player_id: str) -> StatusChange | None:
        if (change := self._state.entrants.status_changes.get(player_id)) is None:
            return None
        reason, entrant = change
        standing = self._pages.standing_of(entrant)
        return StatusChange(reason, standing.rank if standing else None)

    def _expected_by(self, match: MatchRow | None) -> int | None:
        """When the matches that this player waits for should be over."""
        if match is not None and match.state != "pending":
            return None
        feeds = match.feeds if match else ()
        feeders = [
            self._pages.index.row(it.fixture) for it in feeds if isinstance(it, WinnerOf | LoserOf)
        ]
        deadlines = [feeder.deadline for feeder in feeders if feeder.state == "live"]
        return max(filter(None, deadlines), default=self._round_ends_at)
