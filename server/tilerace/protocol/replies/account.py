"""What the routes of a guest's account answer. Only the web client uses them."""

from typing import Literal

from msgspec import Struct


class SessionToken(Struct):
    token: str | None
    """What the browser's cookie now holds."""


class Challenge(Struct):
    challenge: str


class PasskeyRow(Struct):
    id: str
    """The credential's id, in base64url."""
    label: str
    """The browser and system that saved it."""
    used_at: int
    may_remove: bool
    is_idle: bool
    """It has long been unused and may be lost, so removing it needs no confirmation."""


class DeviceRow(Struct):
    id: str
    label: str
    used_at: int
    """To within an hour."""
    may_remove: bool
    source: Literal["first", "link", "passkey"]
    is_current: bool


class WaysIn(Struct):
    passkeys: list[PasskeyRow]
    devices: list[DeviceRow]


class OwnAccount(WaysIn):
    has_belongings: bool
    """The guest has a match, a tournament or a club."""


class OwnTournament(Struct):
    id: str
    name: str
    is_host: bool
    entrant: str | None
    """The name under which the guest is entered."""


class OwnTournaments(Struct):
    events: list[OwnTournament]
    """The newest first."""
