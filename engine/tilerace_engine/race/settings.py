"""What the players of a match agree to, and the hash that binds a seed to it."""

from hashlib import sha256

from msgspec import json, to_builtins

from tilerace_engine.errors import BadInput
from tilerace_engine.extensible import Extensible, always_encoded
from tilerace_engine.game import Choices, require_choices
from tilerace_engine.games import AnyRules

SMALL_ROOM_SEATS = 8
MAX_LARGE_RACE_MOVES = 100_000
"""A room stops a large race at this many tries, so that its log and replay can still be read."""
CHOICES: Choices = {"seats": range(1, 201), "first_to": range(1, 10), "hints": range(100)}
_SEATS_FOR_TEAMS = (4, 6, 8)


class Settings(Extensible, frozen=True):
    """A game's rules and a race's: by default 2 seats, one win, no hints, and the pace limit."""

    rules: AnyRules
    seats: int = always_encoded(2)
    first_to: int = always_encoded(1)
    hints: int = always_encoded(0)
    """For each player in each game."""
    paced: bool = always_encoded(True)
    teams: bool = False
    """Whether the seats are two teams of equal size."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require_choices(self, CHOICES)
        # A client keeps the rules of a later release as the plain dict that it was sent.
        is_battle = getattr(self.rules, "battle", False)
        if is_battle and self.seats == 1:
            raise BadInput("a battle needs at least 2 seats")
        if is_battle and self.is_large:
            reason = "with more, nobody could follow who attacks whom"
            raise BadInput(f"a battle has at most {SMALL_ROOM_SEATS} seats: {reason}")
        if self.first_to > 1 and self.is_large:
            reason = "with more, it could be very long before anyone wins twice"
            raise BadInput(f"first_to above 1 allows at most {SMALL_ROOM_SEATS} seats: {reason}")
        if self.teams and self.seats not in _SEATS_FOR_TEAMS:
            raise BadInput(f"two equal teams need 4, 6 or 8 seats, not {self.seats}")

    @property
    def is_large(self) -> bool:
        """Then `seats` is only the most who may play, and their one game places them all."""
        return self.seats > SMALL_ROOM_SEATS


def commitment(seed: str, settings: Settings, rules_version: int) -> str:
    """Published before a game. Nobody can find the seed from it, or another seed to match it."""
    terms = json.encode(to_builtins(settings), order="sorted").decode()
    return sha256(f"commitment:{rules_version}:{terms}:{seed}".encode()).hexdigest()
