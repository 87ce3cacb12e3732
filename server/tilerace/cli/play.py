"""`play`: a solo game in the terminal, or a battle against a bot, with no hurry."""

import io
import re
import sys
import unicodedata
from contextlib import suppress
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from tilerace.cli import rule_options as options
from tilerace.cli.bot_rival import (
    BOT,
    MOVE_MS,
    PLAYER,
    BotRival,
    ending_in_words,
    exchange_in_words,
    meter_line,
)
from tilerace.cli.drawing import (
    board_text,
    cascade_step,
    counted,
    layout_text,
    move_text,
    powers_json,
)
from tilerace.cli.terminal import AsJson, console, print_json
from tilerace_engine.diff import Move, Step, View, points
from tilerace_engine.errors import BadInput, IllegalMove
from tilerace_engine.game import Goal
from tilerace_engine.games import AnyRules
from tilerace_engine.race.explanation import explain
from tilerace_engine.race.race import Race
from tilerace_engine.race.settings import Settings

_HOW = "Type a move as row column row column, such as 1 1 4 2. Or type hint, or quit."
_HOW_TO_BATTLE = (
    "Strong moves send ice to the bot, and cancel the ice that waits for you. "
    f"Each move takes {MOVE_MS // 1000} s, however long you think."
)
_FOUR_NUMBERS = re.compile(r"[\s,;()\[\]]*" + r"[\s,;()\[\]]+".join([r"(-?\d{1,6})"] * 4) + r"\W*")


def play(
    game: options.Game,
    preset: options.Preset = None,
    seed: options.Seed = None,
    gravity: options.Gravity = None,
    around: options.Around = False,
    shape: options.Map = None,
    level: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=5, help="A battle's bot, from 1, weak, to 5. By default 3."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play alone, or a battle with a bot. Type moves as 1 1 4 2, or hint, help or quit.

    A solo game has no clock. In a battle, each of your legal moves takes 2 s on the game's clock,
    however long you think, and the bot plays through that time. The same --seed and moves give the
    same battle. In a meter, # is ice and + is ice that waits.
    """
    if shape == "-":
        raise BadInput("play reads moves from standard input, so --map needs a name or a file")
    _prepare_input()
    rules = options.chosen_rules(game, preset, gravity, around, shape)
    if level is not None and not rules.battle:
        raise BadInput("only a battle has a bot: add --preset battle, or leave out --level")
    used = options.chosen_seed(seed)
    played = _Game(rules, used, level or 3, None if as_json else console())
    try:
        how = f"{_HOW_TO_BATTLE} {_HOW}" if rules.battle else _HOW
        played.report(f"Seed {used}. {how}", with_board=True)
        while not played.finished() and played.answer(input("" if as_json else "> ")):
            pass
    except (EOFError, KeyboardInterrupt):
        played.say("")
    racer = played.racer
    played.say(f"{played.ending()} Final score: {racer.score} in {counted(racer.moves, 'move')}.")


def _prepare_input() -> None:
    if sys.stdin is None:
        raise BadInput("cannot read moves from standard input: it is closed")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        # The import gives input() its arrow keys. Windows has them without it.
        with suppress(ImportError):
            import readline  # noqa: F401


class _Game:
    def __init__(self, rules: AnyRules, seed: str, level: int, screen: Console | None) -> None:
        self._settings = Settings(rules, seats=1 + rules.battle, paced=False)
        self._race = Race(self._settings, seed)
        self.racer = self._race.racers[PLAYER]
        self._board, self._goal = self.racer.board, self._race.goal
        self._rival = BotRival(self._race, rules, level, seed) if rules.battle else None
        self._ms = 0
        """The clock runs only in a battle."""
        self._screen = screen

    def finished(self) -> bool:
        return self._ms >= self._race.ends_at or not self.racer.racing

    def ending(self) -> str:
        if not self.finished():
            return "The game ended." if self._goal == Goal() else "The game ended before the goal."
        if self._rival is None:
            return "You won: the goal is reached."
        return ending_in_words(explain(self._race.record(), self._settings))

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
            print_json({**self._position(), "message": message})
            return
        if with_board:
            layout, has_powers = self._board.layout(), self._settings.rules.powers
            self._screen.print(layout_text(layout) if has_powers else board_text(layout.rows))
            if (battle := self._race.battle) is not None:
                for seat, it in enumerate(self._race.racers):
                    self.say(Text(meter_line(battle.meter(seat), it.score, battle.limits.knockout)))
        self._screen.print(message)

    def _position(self) -> dict[str, object]:
        layout = self._board.layout()
        fields: dict[str, object] = {"board": layout.rows, "score": self.racer.score}
        if self._settings.rules.powers:
            fields |= {"powers": powers_json(layout), "shown": layout.cells_of(layout.shown)}
        if (battle := self._race.battle) is not None:
            places = self._race.record().places if self.finished() else None
            meters = [battle.meter(seat) for seat in (PLAYER, BOT)]
            fields |= {"ms": self._ms, "meters": meters, "places": places}
        return fields

    def _play(self, move: Move) -> None:
        view = View(self._board.layout())
        steps = self._race.play(PLAYER, *move, self._ms)
        for step in steps:
            self._describe_step(view, step)
        message = f"+{points(steps)}. Score: {self.racer.score}"
        if self._goal.score:
            message += f" of {self._goal.score}"
        if self._goal.moves:
            message += f", {counted(self._goal.moves - self.racer.moves, 'move')} left"
        if self._rival is not None:
            message += self._let_time_pass(self._rival)
        self.report(message, with_board=True)

    def _let_time_pass(self, rival: BotRival) -> str:
        own = self._race.exchange
        self._ms += MOVE_MS
        return (
            f", {max(0, self._settings.rules.seconds - self._ms // 1000)} s left."
            + (exchange_in_words(own, PLAYER) if own else "")
            + "".join(exchange_in_words(it, BOT) for it in rival.play_until(self._ms))
        )

    def _describe_step(self, view: View, step: Step) -> None:
        before = view.rows()
        view.apply(step)
        for group in step.groups:
            if group.power is not None and group.at is not None:
                row, column = group.at
                self.say(f"The {group.power.replace('_', ' ')} at {row + 1} {column + 1} fires.")
        if step.kind == "cascade":
            self.say(cascade_step(before, step.groups, view.rows()))
            self.say(f"{points([step])} points\n")
        elif step.kind == "shuffle":
            self.say("No move was left, so the tiles are reshuffled.")
        if step.iced:
            self.say(f"Ice lands on {counted(len(step.iced), 'tile')}.")


def _read_move(typed: str) -> Move:
    numbers = _FOUR_NUMBERS.fullmatch(typed)
    if numbers is None:
        raise BadInput("a move is four numbers: row column row column, such as 1 1 4 2")
    row_a, column_a, row_b, column_b = (int(number) - 1 for number in numbers.groups())
    return (row_a, column_a), (row_b, column_b)
