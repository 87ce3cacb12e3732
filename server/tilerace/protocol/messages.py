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
    """Says which guest you are, and what this server offers."""

    player: Player
    token: str | None
    """None unless you need a new one. Keep it secret."""
    invite_origin: str | None
    """An invite link is this, or else the server's address, then `/join/` and the invite."""
    catalogue: Catalogue
    client_build: str
    """Changes when the web client does."""
    ratings: dict[str, Rating]
    """For each game that you have played rated."""
    hosting_needs_key: bool
    revocations: int = 0
    """How often this guest has revoked their keys."""
    was_revoked: bool = False
    """This is a new guest, because the token in `hello` has been revoked or removed."""
    public_name: str | None = None
    """What is shown in public in place of the guest's name, if the name filter catches that."""
    notice: Notice | None = None


class NoticeChanged(BaseMessage, tag="notice"):
    """The operator's notice to everyone has changed. Only a client of level 2 is told."""

    notice: Notice | None


class GuestKey(BaseMessage, tag="guest_key"):
    """A token for another device. It works until `revoke_keys`, or until it is removed."""

    key: str


class StreamKey(BaseMessage, tag="stream_key"):
    """The key for `/api/streams/KEY`."""

    key: str


class Uploaded(BaseMessage, tag="uploaded"):
    """Says how many bytes of the file have arrived so far."""

    size: int


class ReplayOpened(BaseMessage, tag="replay_opened"):
    """The uploaded replay is valid. Its `id` serves wherever a replay's room id does."""

    id: str


class ReplayRefused(BaseMessage, tag="replay_refused"):
    """Gives the first thing that is wrong with the uploaded replay."""

    flaw: Flaw


class Seeking(BaseMessage, tag="seeking"):
    """You are in the queue. It comes twice a second."""

    game: str
    waiting: int


class Matched(BaseMessage, tag="matched"):
    """You are out of the queue, and have a seat. `join` the room with this id."""

    room: str


class SeatList(BaseMessage, tag="seats"):
    """Answers `list_seats`."""

    seats: list[HeldSeat]
    """Your lobbies and unfinished matches, the oldest first. `join` one to go back to it. Only your
    last six rooms are known, and a room only once you have joined it.
    """
    events: list[str]
    """The last twelve tournaments that you host or have entered, until they close. Oldest first."""


class Emoted(BaseMessage, tag="emoted"):
    """A seat has sent an emote. Spectators with a delay do not get it."""

    seat: int
    emote: Emote


class Error(BaseMessage, tag="error", omit_defaults=True):
    """A request was turned down, or you were put out of a room."""

    code: ErrorCode
    message: str
    ref: Ref | None = None
    """That of the request which this answers. Left out if there is none."""

    @classmethod
    def of(cls, refusal: Refusal, ref: Ref | None) -> Self:
        return cls(refusal.code, str(refusal), ref)


class Pong(BaseMessage, tag="pong"):
    """Answers `ping`."""

    nonce: int


class Probe(BaseMessage, tag="probe"):
    """Measures your distance from the server. Answer it at once with `echo`."""

    nonce: int


class Paused(BaseMessage, tag="paused", omit_defaults=True):
    """The room is out of reach. Cover the board until the next `snapshot`."""

    reason: Literal["replicas"] | None = None
    """`replicas` if the store has too few of them."""


class Hint(BaseMessage, tag="hint"):
    """A legal move, as two tile ids. Only the player who asked gets it."""

    tiles: tuple[int, int]


class Numbered(BaseMessage):
    epoch: int
    seq: int


class Snapshot(Numbered, tag="snapshot", omit_defaults=True):
    """Replaces all that you hold about the room."""

    room: RoomView
    game: GameView | None
    """None before the first game, and in a closed room."""
    presence: Presence
    invite: str | None
    """None for spectators. In a large room, a host with no seat gets it too. So does someone who
    came with it after the start: they watch, and have a seat in the next race.
    """
    via: str | None = None
    """For a player on another node than the room's: `/ws?via=` and this key leads to the room's."""


class Pulse(Numbered, tag="pulse"):
    """Repeats the latest number every 2 s outside a running game, and when `presence` changes."""

    presence: Presence


class RoomChanged(Numbered, tag="room"):
    """The room has changed."""

    room: RoomView


class Started(Numbered, tag="started"):
    """A game begins, and here are its boards.

    In a large room, `game.racers` has one racer: copy it to every seat. For a spectator it has no
    board if boards are hidden.
    """

    room: RoomView
    game: GameView


class Moved(Numbered, tag="moved", omit_defaults=True):
    """A move was accepted, and is stored."""

    seat: int
    n: int
    ms: int
    score: int
    """The seat's new total."""
    racing: bool
    """False once the seat has reached the goal, is knocked out, or is a ghost with no move left."""
    steps: list[Step]
    """Empty if the seat's board is hidden from you."""
    exchange: Exchange | None = None
    """In a battle, for any move but one that reaches the goal."""


class Refused(Numbered, tag="refused"):
    """A move was illegal. It has used its number. A later game may add reasons."""

    seat: int
    n: int
    ms: int
    reason: Reason


class Hinted(Numbered, tag="hinted"):
    """A seat has used a hint, and has this many left."""

    seat: int
    hints: int


class Resigned(Numbered, tag="resigned"):
    """A seat has given up this game."""

    seat: int


class Clock(Numbered, tag="clock"):
    """Gives the match clock, in each second without a move."""

    ms: int


class SeatChanged(Numbered, tag="seat"):
    """A seat of a large room has changed.

    There, only `snapshot` always lists the seats. In `room` and `started`, an empty `seats` means
    no change.
    """

    seat: int
    holder: Seat | None
    """Replaces that seat, or is added as the last. Null removes it, and later seats move up."""


class OwnPlace(Numbered, tag="place"):
    """Tells a player in a large room their place, about three times a second."""

    ms: int
    place: int
    players: int
    racing: int
    """How many of the players are still racing."""
    near: list[Placed]
    """The player, with up to two ahead and two behind. The best first."""


class WholeField(Numbered, tag="field"):
    """Tells a large room's spectators how everyone stands, about three times a second."""

    ms: int
    order: list[int]
    """Every seat, the best first."""
    scores: list[int]
    """By seat, as `moves` is."""
    moves: list[int]
    finished: list[tuple[int, int]]
    """As (seat, ms), the best first: those who have reached the goal or made their last move."""
    resigned: list[int]
    leaders: list[int]
    """Up to four seats, whose `moved` follow. Any other seat's board is out of date."""
    boards: list[tuple[int, Layout]]
    """As (seat, board), for the leaders who were not leaders before."""


LargeRoomUpdate = SeatChanged | OwnPlace | WholeField


class ClubFound(BaseMessage, tag="club_found"):
    """Answers `create_club`, or a `join` with a club's code."""

    club: str
    invite: str


class ClubDone(BaseMessage, tag="club_done"):
    """The change to the club is stored."""

    ref: Ref | None


RoomUpdate = RoomChanged | Started | Moved | Refused | Hinted | Resigned | Clock
_Answer = Welcome | Error | Pong | GuestKey | StreamKey | Uploaded | ReplayOpened | ReplayRefused
_OfClub = ClubFound | ClubDone
_OfRoom = Probe | Paused | Hint | Emoted | Snapshot | Pulse | RoomUpdate | LargeRoomUpdate
Message = (
    _Answer | Seeking | Matched | SeatList | _OfRoom | TournamentMessage | _OfClub | NoticeChanged
)
