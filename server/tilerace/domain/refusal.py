"""How a request is turned down."""

from typing import Literal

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
    "already_playing",
    "no_such_event",
    "not_invited",
    "already_entered",
    "event_full",
    "entry_closed",
    "cannot_start",
    "no_such_club",
    "club_full",
    "club_hidden",
    "not_now",
    "rate_limited",
    "server_full",
    "banned",
    "unavailable",
    "upgrading",
]


class Refusal(Exception):
    """A request that is turned down. It travels as an `error` message."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code: ErrorCode = code

    def __reduce__(self) -> tuple[type["Refusal"], tuple[ErrorCode, str]]:
        return Refusal, (self.code, str(self))
