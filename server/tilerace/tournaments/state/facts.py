"""The entries of a tournament's log. Their tags and the order of their fields are stored format."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from tilerace.domain.players import Player
from tilerace.tournaments.state.actions import Action, Terms
from tilerace_engine.tournament import AnyFormat, Pairing, Result
from tilerace_engine.tournament.fixtures import Places
from tilerace_engine.tournament.heats import Draw

OPERATOR = Player("operator", "The operator")
"""Acts as a host to withdraw a banned or erased guest, since release 1 can read that fact."""
CLUB = Player("club", "")
"""Acts as a host to copy a club's list, and is the founder of a weekly tournament."""


class _Fact(Struct, array_like=True, forbid_unknown_fields=True):
    """An unknown field fails to decode, which leaves the log to a newer node."""

    at: int
    """Unix time in seconds."""


class Opened(_Fact, tag="opened"):
    terms: Terms
    invite: str
    secret: str
    """Every key of this tournament, and the id of every room, is derived from it."""
    host: str


class OpenedInClub(Opened, tag="opened_in_club"):
    club: str


class Acted(_Fact, tag="acted"):
    """A host did something."""

    by: Player
    ref: str
    action: Action


class CorrectedKeepingPlaces(Acted, tag="corrected_keeping_places"):
    """A correction in a finished group, one of whose members has been disqualified since.

    They keep their place in it. As an `Acted`, which is all that release 1 wrote and can read, the
    same correction ranks them last, so the playoff that such a log goes on with is another one.
    """


class HostJoined(_Fact, tag="host"):
    player: Player


class SignedUp(_Fact, tag="signed_up"):
    player: Player


class Claimed(_Fact, tag="claimed"):
    """A guest used an entrant's key, and now plays as that entrant."""

    entrant: int
    player: Player


class ClubHostsChanged(_Fact, tag="club_hosts"):
    hosts: list[str]


class MemberLink(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Which entrant a club's member is, and what has been copied of them."""

    member: int
    entrant: int
    renames: int
    guest: str | None


class MembersLinked(_Fact, tag="members_linked"):
    links: list[MemberLink]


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


class HeatsDrawn(_Fact, tag="heats_drawn"):
    draw: Draw


class RoomAssigned(_Fact, tag="called"):
    match: str


class Played(_Fact, tag="played"):
    match: str
    result: Result
    idle: list[int]
    """The sides that neither moved nor won a game."""


class Raced(_Fact, tag="raced"):
    """A heat is over."""

    match: str
    places: Places


class NoShow(_Fact, tag="no_show"):
    match: str
    absent: list[int]


class Voided(_Fact, tag="voided"):
    """A fault ended the match, so it has no result."""

    match: str


class RoomsClosed(_Fact, tag="cleared"):
    """These rooms, whose matches no longer count, have been closed."""

    rooms: list[str]


class TimeUp(_Fact, tag="time_up"):
    pass


class Amended(_Fact, tag="amended"):
    """The operator's change of a name. A log only grows, so this overrides earlier entries."""

    entries: dict[int, bytes]
    """The replacements, by their positions in the list that `amended` returns."""


EntrantFact = SignedUp | Claimed | CheckedIn | DroppedOut
HeatFact = HeatsDrawn | Raced
MatchFact = Paired | RoomAssigned | Played | NoShow | Voided | RoomsClosed | TimeUp
ClubFact = ClubHostsChanged | MembersLinked
_HostFact = Acted | CorrectedKeepingPlaces | HostJoined
Fact = _HostFact | Started | EntrantFact | MatchFact | HeatFact | ClubFact

encode = msgspec.msgpack.Encoder().encode
decode_first = msgspec.msgpack.Decoder(Opened | OpenedInClub).decode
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
