"""Everything that the engine refuses, and why."""

Reason = str
"""Why a move is illegal, as it goes on the wire: one of those below, or a game's own."""

_EXPLANATIONS: dict[Reason, str] = {
    "off_board": "that position is off the board",
    "same_tile": "a move needs two different tiles",
    "no_tile": "there is no tile there",
    "not_adjacent": "the tiles are not side by side",
    "no_run": "that swap makes no run of three",
    "not_alike": "the tiles have different patterns",
    "no_path": "no path of at most three segments joins the tiles",
    "iced": "an iced tile cannot be moved",
    "too_fast": "the move comes faster than the pace limit",
    "too_late": "the game was over by then",
    "not_racing": "this player has finished or resigned",
}


class IllegalMove(Exception):
    """A well-formed move that the rules forbid. It has changed nothing."""

    def __init__(self, reason: Reason, explanation: str | None = None) -> None:
        super().__init__(explanation or _EXPLANATIONS.get(reason) or reason.replace("_", " "))
        self.reason = reason

    def __reduce__(self) -> tuple[type["IllegalMove"], tuple[Reason, str]]:
        return IllegalMove, (self.reason, str(self))


class BadInput(ValueError):
    """A board, map, setting or replay that cannot be read. The message says where and why."""
