"""What passes between a log's owner and the nodes that hold its sockets."""

from msgspec import Struct

from tilerace.protocol.requests import Request
from tilerace.protocol.views import Player

CROWD = "crowd"
"""An audience whose name starts with this may be large. Its frames are batched, and go last."""


class Visitor(Struct, frozen=True, array_like=True):
    """One socket's stay at one log."""

    node: str
    number: int
    player: Player
    returning: bool = False
    """The socket's node enters it again unasked. Its player may have moved on to another."""

    @property
    def key(self) -> tuple[str, int]:
        """Stays the same when the player changes their name."""
        return self.node, self.number

    def yields_to(self, holder: "Visitor | None") -> bool:
        """Only the player can move their place from one socket to another."""
        return self.returning and holder is not None and holder.key != self.key


class _Tagged(Struct, array_like=True, tag=True):
    pass


class Broadcast(_Tagged):
    audiences: tuple[str, ...]
    frame: bytes


class _ForOne(_Tagged):
    node: str
    number: int


class Tell(_ForOne):
    frame: bytes


class Admit(_ForOne):
    """The frame is a snapshot, and the audience's broadcasts follow on from it."""

    frame: bytes
    audience: str


class Dismiss(_ForOne):
    frame: bytes | None


class Unknown(_ForOne):
    """The owner has no record of this visitor, who should enter again."""


Output = Broadcast | Tell | Admit | Dismiss | Unknown


class _Envelope(_Tagged):
    log: str
    sender: str


class Enter(_Envelope):
    visitor: Visitor
    request: Request


class Exit(_Envelope):
    number: int


class Command(_Envelope):
    number: int
    request: Request


class RollCall(_Envelope):
    """All of the sender's visitors. It mends a lost `Enter` or `Exit`."""

    numbers: list[int]


class Open(_Envelope):
    """Asks a node to start a log, so that it runs where its visitors are."""

    entry: bytes


class Delivery(_Envelope):
    outputs: list[Output]


class NotOwner(_Envelope):
    pass


ToOwner = Enter | Exit | Command | RollCall
ToHub = Delivery | NotOwner
Envelope = ToOwner | ToHub | Open
