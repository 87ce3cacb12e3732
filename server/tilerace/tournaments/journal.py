"""The one way that a tournament changes: apply a fact, and log it."""

from collections.abc import Callable

from tilerace.protocol.messages import Refusal
from tilerace.runtime.outbox import Outbox
from tilerace.tournaments import facts
from tilerace.tournaments.fold import apply
from tilerace.tournaments.state import EventState
from tilerace_engine.errors import BadInput

_DRIFT_MS = 1000


class Journal:
    def __init__(self, state: EventState, outbox: Outbox, unix_ms: Callable[[], int]) -> None:
        self.state = state
        self.outbox = outbox
        self._unix_ms = unix_ms
        self._offset_ms = 0

    def unix_s(self, moment: int) -> int:
        """A moment on the node's clock as a Unix time."""
        return (moment + self._offset_ms) // 1000

    def set_watch(self, now: int) -> None:
        """The node's clock loses time in an outage. Small drift is left, so deadlines stay put."""
        if abs((offset_ms := self._unix_ms() - now) - self._offset_ms) > _DRIFT_MS:
            self._offset_ms = offset_ms

    def record(self, fact: facts.Fact) -> None:
        try:
            apply(self.state, fact)
        except BadInput as error:
            raise Refusal("not_now", str(error)) from None
        self.outbox.record(facts.encode(fact))
