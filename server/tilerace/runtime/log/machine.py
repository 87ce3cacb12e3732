"""What a feature gives the runtime: a state machine with no I/O, for which time is an argument."""

from collections.abc import Callable, Sequence
from typing import Protocol

from tilerace.protocol.messages import Message
from tilerace.protocol.requests import Request
from tilerace.runtime.log.envelopes import Subscriber
from tilerace.runtime.log.outbox import Outbox
from tilerace.store.interface import FinalRecord

NEVER = 2**62


class Machine(Protocol):
    """Decides for one log. `now` is the node's clock in ms, which stands still in an outage.

    To turn a request down, raise `Refusal` before anything has been recorded.
    """

    def subscribe(self, subscriber: Subscriber, request: Request, now: int) -> None:
        """Accept or drop a subscriber. One that is already here wants a fresh snapshot."""

    def unsubscribe(self, subscriber: Subscriber, now: int) -> None: ...

    def receive(self, subscriber: Subscriber, request: Request, now: int) -> bool | None:
        """True promises a new fact, nothing urgent and no earlier `wake_at`, to save checks."""

    def resume(self, now: int) -> None:
        """An outage is over, and all subscribers are about to subscribe again."""

    def wake(self, now: int) -> None:
        """Do whatever is due, which may be nothing."""

    def wake_at(self) -> int: ...


Start = Callable[[Outbox, int], Machine]
"""Makes the machine of a loaded log, given its outbox and the time."""


class LogType(Protocol):
    """Loads one type of log: rooms, queues or tournaments. A log's id is `type:name`."""

    announces_pauses: bool
    """Whether subscribers get `paused` while the log is out of reach."""

    async def load(self, log: str, entries: Sequence[bytes]) -> Start:
        """Apply a log's facts, yielding to the event loop if there are many.

        `TooNew` or `msgspec.ValidationError` leaves the log to another node. Any other error
        means that the log is damaged, and closes it.
        """

    def unload(self, log: str) -> None:
        """This node no longer runs the log's machine."""

    def final_record(self, log: str, entries: Sequence[bytes]) -> FinalRecord:
        """What to keep of a log that is damaged, or whose machine raised an error."""

    def closed_message(self, final_record: bytes | None) -> Message:
        """What to tell a subscriber when the log has closed, or never existed."""
