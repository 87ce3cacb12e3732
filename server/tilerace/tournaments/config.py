"""How long a tournament waits for things, and how much a node takes on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TournamentConfig:
    rest_ms: int = 8000
    """Between a player's result and their next match."""
    short_wait_s: int = 15
    """In an arena, and for someone who has missed their last match too."""
    arena_pairing_ms: int = 2000
    poll_ms: int = 250
    weekly_poll_s: float = 5
    """How often a node looks for clubs whose weekly tournament is to be opened."""
    signup_s: int = 7 * 86_400
    """How long a tournament with no start time waits for anything to happen."""
    correctable_s: int = 86_400
    """How long a finished tournament stays open for corrections."""
    club_correctable_s: int = 8 * 86_400
    """A club's stays open until after the next week's, where a mistake may come to light."""
    events: int = 1000
    """The most tournaments that a node creates. `events` is the public name of this limit."""
    hosting_key: str | None = None
