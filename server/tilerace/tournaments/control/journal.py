"""The one way that a tournament changes: apply a fact, log it, and report what it changed."""

from collections.abc import Callable

from tilerace.domain.levels import client_level_of
from tilerace.domain.refusal import Refusal
from tilerace.runtime.log.outbox import Outbox
from tilerace.tournaments.state import actions, facts
from tilerace.tournaments.state.apply import apply
from tilerace.tournaments.state.matches import Matches
from tilerace.tournaments.state.tournament import Changes, TournamentState
from tilerace_engine.errors import BadInput
from tilerace_engine.race.settings import Settings

_DRIFT_MS = 1000


class Journal:
    def __init__(
        self,
        state: TournamentState,
        outbox: Outbox,
        unix_ms: Callable[[], int],
        on_change: Callable[[Changes], None],
    ) -> None:
        self.state = state
        self.outbox = outbox
        self.on_change = on_change
        """Also for changes to a row that no fact causes, such as a new deadline."""
        self._unix_ms = unix_ms
        self._offset_ms = 0
        self._set_client_level()

    def unix_s(self, now: int) -> int:
        """Converts a time on the node's clock to a Unix time."""
        return (now + self._offset_ms) // 1000

    def sync_clock(self, now: int) -> None:
        """The node's clock loses time in an outage. Small drift is left, so deadlines stay put."""
        if abs((offset_ms := self._unix_ms() - now) - self._offset_ms) > _DRIFT_MS:
            self._offset_ms = offset_ms

    def record(self, fact: facts.Fact, drawn: Matches | None = None) -> None:
        try:
            changes = apply(self.state, fact, drawn)
        except BadInput as error:
            raise Refusal("not_now", str(error)) from None
        self.outbox.record(facts.encode(fact))
        if isinstance(fact, facts.Acted) and isinstance(fact.action, actions.Edit):
            self._set_client_level()
        self.on_change(changes)

    def _set_client_level(self) -> None:
        """An entrant who is dropped keeps their place, and may return with a newer client."""
        terms = self.state.terms
        settings = Settings(terms.rules, terms.format.room_seats)
        self.outbox.set_client_level(client_level_of(settings))
