"""What passes between a log's owner and the nodes that hold its sockets."""

from typing import Protocol

from msgspec import Struct

from tilerace.domain.players import Player
from tilerace.protocol.requests import Request

SPECTATORS = "crowd"
"""A group whose name starts with this may be large, so its frames are batched and sent last."""


class Subscriber(Struct, frozen=True, array_like=True):
    """One socket that follows one log."""

    node: str
    number: int
    player: Player
    returning: bool = False
    """It was subscribed without its player's asking. They may be on another socket now."""
    level: int = 1
    """The feature level that its client can follow."""
    serial: tuple[int, int] | None = None
    """From its `hello`: its client's number, and its own among that client's sockets."""

    @property
    def key(self) -> tuple[str, int]:
        """Stays the same when the player changes their name."""
        return self.node, self.number

    def yields_to(self, holder: "Subscriber | None") -> bool:
        """Whether `holder` keeps the seat. Only the player's own request moves it."""
        if holder is None or holder.key == self.key:
            return False
        if self.serial and holder.serial and self.serial[0] == holder.serial[0]:
            # In an outage, a socket that its client has given up may be the last to arrive.
            return self.serial < holder.serial
        return self.returning


class _Tagged(Struct, array_like=True):
    """Nodes of different releases exchange these, so the tags and the field order must stay."""


class Broadcast(_Tagged, tag="Broadcast"):
    groups: tuple[str, ...]
    frame: bytes


class _ForOne(_Tagged):
    node: str
    number: int


class Send(_ForOne, tag="Tell"):
    frame: bytes


class Accept(_ForOne, tag="Admit"):
    """The frame is a snapshot, and the group's broadcasts follow on from it."""

    frame: bytes
    group: str


class Drop(_ForOne, tag="Dismiss"):
    frame: bytes | None


class Resubscribe(_ForOne, tag="Unknown"):
    """The owner has no record of this subscriber, which should subscribe again."""


Output = Broadcast | Send | Accept | Drop | Resubscribe


class _Envelope(_Tagged):
    log: str
    sender: str


class Subscribe(_Envelope, tag="Enter"):
    subscriber: Subscriber
    request: Request


class Unsubscribe(_Envelope, tag="Exit"):
    number: int


class Command(_Envelope, tag="Command"):
    number: int
    request: Request


class SyncSubscribers(_Envelope, tag="RollCall"):
    """All of the sender's subscribers. It makes up for a lost `Subscribe` or `Unsubscribe`."""

    numbers: list[int]


class Open(_Envelope, tag="Open"):
    """Asks a node to start a log, so that it runs where its subscribers are."""

    entry: bytes


class Delivery(_Envelope, tag="Delivery"):
    outputs: list[Output]


class NotOwner(_Envelope, tag="NotOwner"):
    pass


ToOwner = Subscribe | Unsubscribe | Command | SyncSubscribers
ToChannel = Delivery | NotOwner
Envelope = ToOwner | ToChannel | Open


class Transport(Protocol):
    """Carries envelopes to any node, this one included. An envelope may be lost."""

    node: str

    def post(self, node: str, envelope: Envelope) -> None: ...
