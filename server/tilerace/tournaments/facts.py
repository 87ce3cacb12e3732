"""The entries of a tournament's log. Their tags and the order of their fields are stored format."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from tilerace.protocol.actions import Action
from tilerace.protocol.event_views import Terms
from tilerace.protocol.views import Player
from tilerace_engine.tournament import AnyFormat, Pairing, Result


class _Fact(Struct, array_like=True):
    at: int
    """Unix time in seconds."""


class Opened(_Fact, tag="opened"):
    terms: Terms
    invite: str
    secret: str
    """Every key of this event, and the id of every room, follows from it."""
    host: str


class Acted(_Fact, tag="acted"):
    by: Player
    ref: str
    action: Action


class HostJoined(_Fact, tag="host"):
    player: Player


class SignedUp(_Fact, tag="signed_up"):
    player: Player


class Claimed(_Fact, tag="claimed"):
    entrant: int
    player: Player


class CheckedIn(_Fact, tag="checked_in"):
    entrant: int
    present: bool


class DroppedOut(_Fact, tag="dropped_out"):
    entrant: int


class Started(_Fact, tag="started"):
    format: AnyFormat
    by_seed: list[int]


class Paired(_Fact, tag="paired"):
    """Logged, because another version of the matching library may choose other pairs."""

    pairing: Pairing


class Called(_Fact, tag="called"):
    match: str


class Played(_Fact, tag="played"):
    match: str
    result: Result
    idle: list[int]
    """The sides that neither moved nor won a game."""


class NotShown(_Fact, tag="no_show"):
    match: str
    absent: list[int]


class Voided(_Fact, tag="voided"):
    match: str


class Cleared(_Fact, tag="cleared"):
    """These rooms, whose matches no longer count, have been closed."""

    rooms: list[str]


class TimeUp(_Fact, tag="time_up"):
    pass


class Amended(_Fact, tag="amended"):
    """The operator's change of a name. A log only grows, so this stands for earlier entries."""

    entries: dict[int, bytes]
    """By their positions in `amended`."""


EntrantFact = SignedUp | Claimed | CheckedIn | DroppedOut
DrawFact = Paired | Called | Played | NotShown | Voided | Cleared | TimeUp
Fact = Acted | HostJoined | Started | EntrantFact | DrawFact

encode = msgspec.msgpack.Encoder().encode
decode_first = msgspec.msgpack.Decoder(Opened).decode
decode = msgspec.msgpack.Decoder(Fact).decode

_AMENDED_START = encode(Amended(0, {}))[:9]
"""The array's header and the tag."""


def amended(entries: Sequence[bytes]) -> list[bytes]:
    """The log as if it had been written with its amendments in place."""
    kept: list[bytes] = []
    for entry in entries:
        if entry.startswith(_AMENDED_START):
            for position, text in msgspec.msgpack.decode(entry, type=Amended).entries.items():
                kept[position] = text
        else:
            kept.append(entry)
    return kept
