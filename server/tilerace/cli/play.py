"""`play`: a solo game in the terminal, with no clock."""

import io
import re
import sys
import unicodedata
from contextlib import suppress

from rich.console import Console

from tilerace.cli import rule_options as options
from tilerace.cli.drawing import board_text, cascade_step, counted, move_text
from tilerace.cli.terminal import AsJson, console, print_json
from tilerace_engine.diff import Move, Step, View, points
from tilerace_engine.errors import BadInput, IllegalMove
from tilerace_engine.game import Board, Goal

_HOW = "Type a move as row column row column, such as 1 1 4 2. Or type hint, or quit."
_FOUR_NUMBERS = re.compile(r"[\s,;()\[\]]*" + r"[\s,;()\[\]]+".join([r"(-?\d{1,6})"] * 4) + r"\W*")


def play(
    game: options.Game,
    preset: options.Preset = None,
    seed: options.Seed = None,
    gravity: options.Gravity = None,
    around: options.Around = False,
    shape: options.Map = None,
    as_json: AsJson = False,
) -> None:
    """Play a solo game, with moves typed as 1 1 4 2."""
    if shape == "-":
        raise BadInput("play reads moves from standard input, so --map needs a name or a file")
    _prepare_input()
    rules = options.chosen_rules(game, preset, gravity, around, shape)
    used = options.chosen_seed(seed)
    board = rules.board(used)
    solo = _Solo(board, rules.goal(board.rows()), None if as_json else console())
    try:
        solo.report(f"Seed {used}. {_HOW}", with_board=True)
        while not solo.finished() and solo.answer(input("" if as_json else "> ")):
            pass
    except (EOFError, KeyboardInterrupt):
        solo.say("")
    solo.say(f"{solo.ending()} Final score: {solo.score} in {counted(solo.moves, 'move')}.")


def _prepare_input() -> None:
    if sys.stdin is None:
        raise BadInput("cannot read moves from standard input: it is closed")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        # The import gives input() its arrow keys. Windows has them without it.
        with suppress(ImportError):
            import readline  # noqa: F401


class _Solo:
    def __init__(self, board: Board, goal: Goal, screen: Console | None) -> None:
        self.score = self.moves = 0
        self._board = board
        self._goal = goal
        self._screen = screen

    def finished(self) -> bool:
        reached = self._goal.score is not None and self.score >= self._goal.score
        return reached or self.moves == self._goal.moves

    def ending(self) -> str:
        if self.finished():
            return "You won: the goal is reached."
        return "The game ended." if self._goal == Goal() else "The game ended before the goal."

    def answer(self, typed: str) -> bool:
        """False when the player wants to stop."""
        typed = unicodedata.normalize("NFKC", typed).strip("\ufeff \t\r").lower()
        if typed in ("q", "quit", "exit"):
            return False
        if typed in ("h", "hint"):
            self.report(f"Try {move_text(next(self._board.moves()))}.")
        elif typed in ("?", "help"):
            self.report(_HOW, with_board=True)
        elif typed or self._screen is None:  # A script waits for an answer to every line.
            try:
                self._play(_read_move(typed))
            except (BadInput, IllegalMove) as mistake:
                self.report(f"No: {mistake}.")
        return True

    def say(self, text: object) -> None:
        if self._screen is not None:
            self._screen.print(text)

    def report(self, message: str, with_board: bool = False) -> None:
        if self._screen is None:
            print_json({"board": self._board.rows(), "score": self.score, "message": message})
            return
        if with_board:
            self._screen.print(board_text(self._board.rows()))
        self._screen.print(message)

    def _play(self, move: Move) -> None:
        view = View(self._board.layout())
        steps = self._board.play(*move)
        self.score += points(steps)
        self.moves += 1
        for step in steps:
            self._describe_step(view, step)
        of_goal = f" of {self._goal.score}" if self._goal.score else ""
        left = (
            f", {counted(self._goal.moves - self.moves, 'move')} left" if self._goal.moves else ""
        )
        self.report(f"+{points(steps)}. Score: {self.score}{of_goal}{left}", with_board=True)

    def _describe_step(self, view: View, step: Step) -> None:
        before = view.rows()
        view.apply(step)
        if step.kind == "cascade":
            self.say(cascade_step(before, step.groups, view.rows()))
            self.say(f"{points([step])} points\n")
        elif step.kind == "shuffle":
            self.say("No move was left, so the tiles are reshuffled.")


def _read_move(typed: str) -> Move:
    numbers = _FOUR_NUMBERS.fullmatch(typed)
    if numbers is None:
        raise BadInput("a move is four numbers: row column row column, such as 1 1 4 2")
    row_a, column_a, row_b, column_b = (int(number) - 1 for number in numbers.groups())
    return (row_a, column_a), (row_b, column_b)
