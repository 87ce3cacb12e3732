"""What the players of a match agree to, and the hash that binds a seed to it."""

from hashlib import sha256

from msgspec import Struct, json, to_builtins

from tilerace_engine.game import RULES_VERSION, Choices, require_choices
from tilerace_engine.games import AnyRules

CHOICES: Choices = {"seats": range(1, 9), "first_to": range(1, 10), "hints": range(100)}


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    rules: AnyRules
    seats: int = 2
    first_to: int = 1
    hints: int = 0
    """For each player in each game."""
    paced: bool = True

    def __post_init__(self) -> None:
        require_choices(self, CHOICES)


def commitment(seed: str, settings: Settings) -> str:
    """Published before a game. Nobody can find the seed from it, or another seed to match it."""
    terms = json.encode(to_builtins(settings), order="sorted").decode()
    return sha256(f"commitment:{RULES_VERSION}:{terms}:{seed}".encode()).hexdigest()
