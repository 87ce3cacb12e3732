"""How long a room waits for things, and how much a node takes on."""

from dataclasses import dataclass

LONGEST_TOURNAMENT_DAYS = 30
"""A tournament's replays last this much longer, so that they last as long as its results."""


@dataclass(frozen=True)
class RoomConfig:
    countdown_ms: int = 3000
    solo_countdown_ms: int = 1000
    break_ms: int = 3000
    """Added to the countdown between games, to show the last result."""
    hold_ms: int = 1000
    """How long the clock waits for players to come back after an outage."""
    pulse_ms: int = 2000
    show_up_ms: int = 8000
    """How long a room whose seats the server gave out waits for its players."""
    empty_lobby_ms: int = 600_000
    """Also how long a host who is not connected keeps the role."""
    longest_lobby_ms: int = 6 * 3_600_000
    empty_result_ms: int = 60_000
    longest_result_ms: int = 600_000
    absent_ms: int = 15_000
    """How long a rematch waits for a player who is not connected. So does a large race."""
    idle_ms: int = 30_000
    """How long a large race that someone has finished waits for a player who tries no move."""
    undecided_ms: int = 20_000
    """How long two players who want a rematch wait for one who does not answer."""
    linger_ms: int = 2000
    """How long a finished room stays once no rematch is left to decide."""
    rated_delay_s: int = 10
    replay_days: int = 90
    rooms: int = 5000
    cpu: int = 80
    """The percent of its core above which a node opens no more rooms."""
    bots: int = 2000
    lobby_facts: int = 5000
    """A lobby that changes more often than this is closed, so that no log grows for ever."""

    def replay_lifetime_s(self, *, in_tournament: bool) -> int:
        return (self.replay_days + (LONGEST_TOURNAMENT_DAYS if in_tournament else 0)) * 86_400

    def countdown_before(self, games_played: int) -> int:
        return self.countdown_ms + (self.break_ms if games_played else 0)
