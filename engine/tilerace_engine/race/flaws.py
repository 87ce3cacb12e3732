"""What can be wrong with a replay."""

from typing import Literal

from msgspec import Struct

from tilerace_engine.errors import BadInput

FlawCode = Literal[
    "empty",
    "not_json",
    "broken_json",
    "cut_short",
    "not_replay",
    "too_new",
    "too_long",
    "bad_field",
    "wrong_players",
    "wrong_seed",
    "wrong_credits",
    "wrong_board",
    "wrong_move",
    "wrong_resignation",
    "wrong_teams",
    "wrong_attack",
    "wrong_scores",
    "wrong_result",
]


class Flaw(Struct, frozen=True):
    code: FlawCode
    message: str
    """In English. It counts games and moves from 1, and the fields below count them from 0."""
    game: int | None = None
    move: int | None = None
    line: int | None = None
    column: int | None = None
    field: str | None = None


class UnreadableReplay(BadInput):
    """It cannot even be checked."""

    def __init__(self, flaw: Flaw) -> None:
        super().__init__(flaw.message)
        self.flaw = flaw
