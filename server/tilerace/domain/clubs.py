"""What a club and its tournaments tell each other."""

from typing import Literal, NamedTuple

from msgspec import Struct


class Member(Struct, frozen=True, array_like=True):
    number: int
    name: str
    guest: str | None = None
    """Whoever last used their link."""
    joined_alone: bool = False
    """They came by the club's code, and not from a host's list."""
    chose_name: bool = False
    renames: int = 0
    reissues: int = 0


class ClubList(NamedTuple):
    """Who has a role in a club's tournament."""

    hosts: list[str]
    members: list[Member]
    is_called_off: bool = False
    """The club has skipped or moved this week's tournament, which may have started already."""


class Place(Struct, frozen=True, array_like=True):
    rank: int
    tied: int
    """How many of the entrants who came have this rank."""


class TournamentReport(NamedTuple):
    id: str
    version: int
    """The length of its log, so that a former owner's late report undoes nothing."""
    name: str
    at: int | None
    """When it started, or is set to start."""
    phase: Literal["signup", "running", "finished", "deleted"]
    places: dict[int, Place]
    """By member, while it is finished."""
