"""What a feature gives the runtime: a state machine with no I/O, for which time is an argument."""

from collections.abc import Callable, Sequence
from typing import Protocol

from tilerace.protocol.messages import Message
from tilerace.protocol.requests import Request
from tilerace.runtime.envelopes import Visitor
from tilerace.runtime.outbox import Outbox
from tilerace.store.interface import Summary

NEVER = 2**62


class Machine(Protocol):
    """Decides for one log. `now` is the node's clock in ms, which stands still in an outage.

    To turn a request down, raise `Refusal` before anything has been recorded.
    """

    def enter(self, visitor: Visitor, request: Request, now: int) -> None:
        """Admit or dismiss a visitor, who may be here already and want a fresh snapshot."""

    def exit(self, visitor: Visitor, now: int) -> None: ...

    def receive(self, visitor: Visitor, request: Request, now: int) -> None: ...

    def resume(self, now: int) -> None:
        """An outage is over, and the visitors are about to enter again."""

    def wake(self, now: int) -> None:
        """Do whatever is due, which may be nothing."""

    def wake_at(self) -> int: ...


Start = Callable[[Outbox, int], Machine]
"""Makes the machine of a loaded log, given its outbox and the time."""


class Kind(Protocol):
    """One sort of log. Its name comes before the colon in a log's id."""

    pause_notice: bytes | None
    """The frame that tells visitors that the log is out of reach."""

    async def load(self, log: str, entries: Sequence[bytes]) -> Start:
        """Fold a log, yielding to the event loop if it is long."""

    def unload(self, log: str) -> None:
        """This node no longer runs the log's machine."""

    def wreck(self, log: str, entries: Sequence[bytes]) -> Summary:
        """What to keep of a log whose machine raised an error."""

    def farewell(self, summary: bytes | None) -> Message:
        """What to tell a visitor when the log has closed, or never existed."""
