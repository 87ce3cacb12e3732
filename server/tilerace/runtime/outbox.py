"""What a machine has decided. Its output waits here until its facts are in the store."""

from collections.abc import Awaitable, Callable
from typing import Any, Generic, NamedTuple, TypeVar

from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Message
from tilerace.runtime.envelopes import Admit, Broadcast, Dismiss, Output, Tell, Visitor
from tilerace.store.interface import Summary

_Answer = TypeVar("_Answer")


class Errand(NamedTuple, Generic[_Answer]):
    """Work outside the log. It is tried until it succeeds, so it must be safe to repeat."""

    run: Callable[[], Awaitable[_Answer]]
    done: Callable[[_Answer, int], None]
    """A decision, given the answer and the time."""


AnyErrand = Errand[Any]


class Outbox:
    def __init__(self, epoch: int, length: int) -> None:
        self.epoch = epoch
        self.length = length
        """Of the log, with the entries that are not yet written. It numbers the events."""
        self.entries: list[bytes] = []
        self.outputs: list[Output] = []
        self.urgent: list[Output] = []
        self.errands: list[AnyErrand] = []
        self.summary: Summary | None = None
        self.closed = False

    def record(self, entry: bytes) -> None:
        self.entries.append(entry)
        self.length += 1

    def announce(self, audiences: tuple[str, ...], message: Message) -> None:
        self.outputs.append(Broadcast(audiences, frame(message)))

    def tell(self, visitor: Visitor, message: Message) -> None:
        self.outputs.append(Tell(visitor.node, visitor.number, frame(message)))

    def tell_now(self, visitor: Visitor, message: Message) -> None:
        """Skip the wait. Only for a message that says nothing about the state."""
        self.urgent.append(Tell(visitor.node, visitor.number, frame(message)))

    def admit(self, visitor: Visitor, audience: str, snapshot: bytes) -> None:
        """The snapshot comes framed, so that one can serve a crowd."""
        self.outputs.append(Admit(visitor.node, visitor.number, snapshot, audience))

    def dismiss(self, visitor: Visitor, message: Message | None = None) -> None:
        last_frame = None if message is None else frame(message)
        self.outputs.append(Dismiss(visitor.node, visitor.number, last_frame))

    def close(self, summary: Summary) -> None:
        self.summary = summary
        self.closed = True
