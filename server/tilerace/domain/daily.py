"""What marks a room as a try at a daily board. The field names are stored format."""

from msgspec import Struct


class DailyTry(Struct, frozen=True):
    date: str
    """The board's day in UTC, as YYYY-MM-DD."""
    counts: bool
    """Whether it is the player's first try. Any other is practice."""
    secret_until: int
    """The Unix time at which the day ends, or 0 if it was over when the room opened."""
