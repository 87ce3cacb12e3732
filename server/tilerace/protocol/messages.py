"""What the server may send."""

from typing import Literal, Self

from tilerace.domain.refusal import ErrorCode, Refusal
from tilerace.protocol.base_message import BaseMessage
from tilerace.protocol.fields import Ref
from tilerace.protocol.tournament_messages import TournamentMessage
from tilerace.protocol.views import (
    Catalogue,
    Emote,
    GameView,
    HeldSeat,
    Notice,
    Placed,
    Player,
    Presence,
    Rating,
    RoomView,
    Seat,
)
from tilerace_engine.diff import Layout, Step
from tilerace_engine.errors import Reason
from tilerace_engine.race.battle import Exchange
from tilerace_engine.race.flaws import Flaw


class Welcome(BaseMessage, tag="welcome"):
    player: Player
    token: str | None
    """Sent once, to a socket that does not have it yet."""
    invite_origin: str | None
    catalogue: Catalogue
    client_build: str
    ratings: dict[str, Rating]
    hosting_needs_key: bool
    revocations: int = 0
    """How often this guest has revoked their keys."""
    was_revoked: bool = False
    """This is a new guest, because the token in `hello` was a key that has been revoked."""
    public_name: str | None = None
    """What is shown in public in place of the guest's name, if the name filter catches that."""
    notice: Notice | None = None


class NoticeChanged(BaseMessage, tag="notice"):
    notice: Notice | None


class GuestKey(BaseMessage, tag="guest_key"):
    key: str


class StreamKey(BaseMessage, tag="stream_key"):
    key: str


class Uploaded(BaseMessage, tag="uploaded"):
    size: int


class ReplayOpened(BaseMessage, tag="replay_opened"):
    id: str


class ReplayRefused(BaseMessage, tag="replay_refused"):
    flaw: Flaw


class Seeking(BaseMessage, tag="seeking"):
    game: str
    waiting: int


class Matched(BaseMessage, tag="matched"):
    room: str


class SeatList(BaseMessage, tag="seats"):
    seats: list[HeldSeat]
    events: list[str]
    """The tournaments that the guest hosts or has entered, until they close. The oldest first."""


class Emoted(BaseMessage, tag="emoted"):
    seat: int
    emote: Emote


class Error(BaseMessage, tag="error", omit_defaults=True):
    code: ErrorCode
    message: str
    ref: Ref | None = None
    """That of the request which this answers. Left out if there is none."""

    @classmethod
    def of(cls, refusal: Refusal, ref: Ref | None) -> Self:
        return cls(refusal.code, str(refusal), ref)


class Pong(BaseMessage, tag="pong"):
    nonce: int


class Probe(BaseMessage, tag="probe"):
    nonce: int


class Paused(BaseMessage, tag="paused", omit_defaults=True):
    reason: Literal["replicas"] | None = None


class Hint(BaseMessage, tag="hint"):
    tiles: tuple[int, int]


class Numbered(BaseMessage):
    epoch: int
    seq: int


class Snapshot(Numbered, tag="snapshot", omit_defaults=True):
    room: RoomView
    game: GameView | None
    presence: Presence
    invite: str | None
    via: str | None = None
    """For a player on another node than the room's: `/ws?via=` and this key leads to the room's."""


class Pulse(Numbered, tag="pulse"):
    presence: Presence


class RoomChanged(Numbered, tag="room"):
    room: RoomView


class Started(Numbered, tag="started"):
    room: RoomView
    game: GameView


class Moved(Numbered, tag="moved", omit_defaults=True):
    seat: int
    n: int
    ms: int
    score: int
    racing: bool
    steps: list[Step]
    exchange: Exchange | None = None
    """In a battle, for any move but one that reaches the goal."""


class Refused(Numbered, tag="refused"):
    seat: int
    n: int
    ms: int
    reason: Reason


class Hinted(Numbered, tag="hinted"):
    seat: int
    hints: int


class Resigned(Numbered, tag="resigned"):
    seat: int


class Clock(Numbered, tag="clock"):
    ms: int


class SeatChanged(Numbered, tag="seat"):
    """In a large room, where `room` and `started` have an empty `seats` to mean no change."""

    seat: int
    holder: Seat | None
    """Replaces that seat, or is added as the last. Null removes it, and later seats move up."""


class OwnPlace(Numbered, tag="place"):
    """To a player in a large room, a few times a second."""

    ms: int
    place: int
    players: int
    racing: int
    """How many of the players are still racing."""
    near: list[Placed]
    """The player, with up to two ahead and two behind. The best first."""


class WholeField(Numbered, tag="field"):
    """To the spectators of a large room, a few times a second."""

    ms: int
    order: list[int]
    """Every seat, the best first."""
    scores: list[int]
    moves: list[int]
    finished: list[tuple[int, int]]
    """As (seat, ms), the best first: those who have reached the goal or made their last move."""
    resigned: list[int]
    leaders: list[int]
    """The seats whose `moved` follow. Any other seat's board is out of date."""
    boards: list[tuple[int, Layout]]
    """As (seat, board), for the leaders who were not leaders before."""


LargeRoomUpdate = SeatChanged | OwnPlace | WholeField


class ClubFound(BaseMessage, tag="club_found"):
    club: str
    invite: str


class ClubDone(BaseMessage, tag="club_done"):
    ref: Ref | None


RoomUpdate = RoomChanged | Started | Moved | Refused | Hinted | Resigned | Clock
_Answer = Welcome | Error | Pong | GuestKey | StreamKey | Uploaded | ReplayOpened | ReplayRefused
_OfClub = ClubFound | ClubDone
_OfRoom = Probe | Paused | Hint | Emoted | Snapshot | Pulse | RoomUpdate | LargeRoomUpdate
Message = (
    _Answer | Seeking | Matched | SeatList | _OfRoom | TournamentMessage | _OfClub | NoticeChanged
)
