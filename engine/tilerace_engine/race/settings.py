"""What the players of a match agree to, and the hash that binds a seed to it."""

from hashlib import sha256

from msgspec import json, to_builtins

from tilerace_engine.errors import BadInput
from tilerace_engine.extensible import Extensible, always_encoded
from tilerace_engine.game import Choices, require_choices
from tilerace_engine.games import AnyRules

CHOICES: Choices = {"seats": range(1, 9), "first_to": range(1, 10), "hints": range(100)}
_SEATS_FOR_TEAMS = (4, 6, 8)


class Settings(Extensible, frozen=True):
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
        if getattr(self.rules, "battle", False) and self.seats == 1:
            raise BadInput("a battle needs at least 2 seats")
        if self.teams and self.seats not in _SEATS_FOR_TEAMS:
            raise BadInput(f"two equal teams need 4, 6 or 8 seats, not {self.seats}")


def commitment(seed: str, settings: Settings, rules_version: int) -> str:
    """Published before a game. Nobody can find the seed from it, or another seed to match it."""
    terms = json.encode(to_builtins(settings), order="sorted").decode()
    return sha256(f"commitment:{rules_version}:{terms}:{seed}".encode()).hexdigest()
