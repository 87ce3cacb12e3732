"""What the server may send."""

from typing import Literal

from tilerace.protocol.event_messages import EventMessage
from tilerace.protocol.typed import Typed
from tilerace.protocol.views import Catalogue, Emote, GameView, Player, Presence, Rating, RoomView
from tilerace_engine.diff import Step
from tilerace_engine.errors import Reason
from tilerace_engine.race.flaws import Flaw

ErrorCode = Literal[
    "bad_message",
    "bad_name",
    "bad_settings",
    "bad_key",
    "too_large",
    "out_of_place",
    "out_of_order",
    "no_such_room",
    "not_host",
    "not_seated",
    "room_full",
    "no_hints",
    "seat_taken_over",
    "removed",
    "no_show",
    "no_such_event",
    "not_invited",
    "already_entered",
    "event_full",
    "entry_closed",
    "cannot_start",
    "not_now",
    "rate_limited",
    "server_full",
    "banned",
    "unavailable",
]


class Welcome(Typed, tag="welcome"):
    player: Player
    token: str | None
    """Sent once, to a socket that does not have it yet."""
    invite_origin: str | None
    catalogue: Catalogue
    client_build: str
    ratings: dict[str, Rating]
    hosting_needs_key: bool


class GuestKey(Typed, tag="guest_key"):
    key: str


class StreamKey(Typed, tag="stream_key"):
    key: str


class Uploaded(Typed, tag="uploaded"):
    size: int


class ReplayOpened(Typed, tag="replay_opened"):
    id: str


class ReplayRefused(Typed, tag="replay_refused"):
    flaw: Flaw


class Seeking(Typed, tag="seeking"):
    game: str
    waiting: int


class Matched(Typed, tag="matched"):
    room: str


class Emoted(Typed, tag="emoted"):
    seat: int
    emote: Emote


class Error(Typed, tag="error"):
    code: ErrorCode
    message: str


class Pong(Typed, tag="pong"):
    nonce: int


class Probe(Typed, tag="probe"):
    nonce: int


class Paused(Typed, tag="paused"):
    pass


class Hint(Typed, tag="hint"):
    tiles: tuple[int, int]


class Numbered(Typed):
    epoch: int
    seq: int


class Snapshot(Numbered, tag="snapshot"):
    room: RoomView
    game: GameView | None
    presence: Presence
    invite: str | None


class Pulse(Numbered, tag="pulse"):
    presence: Presence


class RoomChanged(Numbered, tag="room"):
    room: RoomView


class Started(Numbered, tag="started"):
    room: RoomView
    game: GameView


class Moved(Numbered, tag="moved"):
    seat: int
    n: int
    ms: int
    score: int
    racing: bool
    steps: list[Step]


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


RoomEvent = RoomChanged | Started | Moved | Refused | Hinted | Resigned | Clock
_Answer = Welcome | Error | Pong | GuestKey | StreamKey | Uploaded | ReplayOpened | ReplayRefused
_OfRoom = Probe | Paused | Hint | Emoted | Snapshot | Pulse | RoomEvent
Message = _Answer | Seeking | Matched | _OfRoom | EventMessage


class Refusal(Exception):
    """A request that is turned down. It travels as an `error` message."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code: ErrorCode = code

    def __reduce__(self) -> tuple[type["Refusal"], tuple[ErrorCode, str]]:
        return Refusal, (self.code, str(self))

    def as_message(self) -> Error:
        return Error(self.code, str(self))
