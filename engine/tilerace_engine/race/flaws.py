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
    """What is wrong with a replay. The fields after `message` say where, if they can."""

    code: FlawCode
    """`empty`, `not_json`, `cut_short`: the file is not a whole JSON text.

    `broken_json`: it breaks at `line` and `column`, which count from 1.

    `not_replay`: it is JSON of another kind.

    `bad_field`: it lacks `field`, such as games[0].scores, or has a wrong value there.

    `too_new`: it has a later format or rules version.

    `too_long`: it has more than 20,000 moves, or 100,000 in a large race.

    `wrong_seed`, `wrong_board`, `wrong_credits`, `wrong_move`, `wrong_resignation`, `wrong_teams`,
    `wrong_attack`, `wrong_scores`: that part does not hold when `game` is played again.

    `wrong_players`, `wrong_result`: it has too few or too many players, or a result that does not
    follow.
    """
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
