"""What a machine has decided. Its output waits here until its facts are in the store."""

from collections.abc import Awaitable, Callable
from typing import Any, Generic, NamedTuple, TypeVar

from tilerace.domain.levels import outdated_client
from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Error, Message
from tilerace.runtime.log.envelopes import Accept, Broadcast, Drop, Output, Send, Subscriber
from tilerace.store.interface import FinalRecord

_Answer = TypeVar("_Answer")


class Effect(NamedTuple, Generic[_Answer]):
    """Work outside the log. It is tried until it succeeds, so it must be safe to repeat."""

    run: Callable[[], Awaitable[_Answer]]
    done: Callable[[_Answer, int], None]
    """Called in the machine with the answer and the time."""


AnyEffect = Effect[Any]


class Outbox:
    def __init__(self, epoch: int, length: int) -> None:
        self.epoch = epoch
        self.length = length
        """Of the log, with the entries that are not yet written. It numbers the updates."""
        self.entries: list[bytes] = []
        self.outputs: list[Output] = []
        self.urgent: list[Output] = []
        self.effects: list[AnyEffect] = []
        self.final_record: FinalRecord | None = None
        self.closed = False
        self.subscribers: dict[str, dict[int, Subscriber]] = {}
        """By node and number. The owner keeps this."""
        self.client_level = 1
        """The owner admits no subscriber of a lower feature level."""

    def record(self, entry: bytes) -> None:
        self.entries.append(entry)
        self.length += 1

    def broadcast(self, groups: tuple[str, ...], message: Message) -> None:
        self.outputs.append(Broadcast(groups, frame(message)))

    def send(self, subscriber: Subscriber, message: Message) -> None:
        self.outputs.append(Send(subscriber.node, subscriber.number, frame(message)))

    def send_now(self, subscriber: Subscriber, message: Message) -> None:
        """Send before the commit. Only for a message that says nothing about the state."""
        self.urgent.append(Send(subscriber.node, subscriber.number, frame(message)))

    def accept(self, subscriber: Subscriber, group: str, snapshot: bytes) -> None:
        """The snapshot is already encoded, so that many subscribers can share one."""
        self.outputs.append(Accept(subscriber.node, subscriber.number, snapshot, group))

    def drop(self, subscriber: Subscriber, message: Message | None = None) -> None:
        last_frame = None if message is None else frame(message)
        self.outputs.append(Drop(subscriber.node, subscriber.number, last_frame))

    def set_client_level(self, level: int) -> list[Subscriber]:
        """Drops the subscribers of a lower level, before they hear any more, and gives them."""
        self.client_level = level
        everyone = (it for present in self.subscribers.values() for it in present.values())
        outdated = [it for it in everyone if it.level < level]
        for subscriber in outdated:
            self.drop(subscriber, Error.of(outdated_client(level), ref=None))
        return outdated

    def close(self, final_record: FinalRecord) -> None:
        self.final_record = final_record
        self.closed = True
