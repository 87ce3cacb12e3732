"""Players and seats as facts and records hold them. The field names are stored format."""

from typing import Literal

from msgspec import Struct

from tilerace_engine.extensible import Extensible, always_encoded

StatusReason = Literal[
    "dropped_out",
    "withdrawn",
    "operator_withdrew",
    "disqualified",
    "substituted",
    "link_replaced",
    "link_used",
    "missed_match",
]
"""Why a guest is no longer paired in a tournament. It follows from facts, and is not stored."""


class Player(Struct, frozen=True):
    id: str
    name: str
    bot: bool = False


class Rating(Struct, frozen=True):
    value: int
    provisional: bool


class Seat(Struct, omit_defaults=True):
    player: Player
    level: int | None = always_encoded(None)
    """Set for a bot that the server itself plays."""
    ready: bool = always_encoded(False)
    rematch: bool | None = always_encoded(None)
    rating: Rating | None = always_encoded(None)
    ghost: bool = always_encoded(False)
    team: int | None = None
    """0 or 1. Left out if the room has no teams."""

    @property
    def is_guest(self) -> bool:
        """Played over a socket, and not by the server."""
        return self.level is None and not self.ghost


class Access(Extensible, frozen=True):
    """Who may watch a room, and who may take a seat in it."""

    public: bool = always_encoded(False)
    delay_s: int = always_encoded(0)
    """How far spectators are behind the players."""
    locked: bool = always_encoded(False)
    generated_names: bool = False
