"""`deal`, `cascade` and `link`: the rules applied to one board."""

import re
from typing import Annotated

import typer

from tilerace.cli import rule_options as options
from tilerace.cli.drawing import (
    board_text,
    cascade_step,
    counted,
    move_text,
    path_marks,
    plain_row,
    powers_json,
)
from tilerace.cli.input_files import read_text
from tilerace.cli.terminal import AsJson, console, note, print_json
from tilerace_engine.boardtext import TypedBoard, Zero, read_board, read_refills
from tilerace_engine.diff import Cell, Move
from tilerace_engine.errors import BadInput, IllegalMove
from tilerace_engine.link.grid import LinkGrid
from tilerace_engine.match3.cascade import Cascade, CascadeStep, random_board, typed_grid
from tilerace_engine.match3.cascade import cascade as resolve

_FourNumbers = tuple[int, int, int, int]
_Zero = Annotated[
    Zero | None,
    typer.Option(help="What 0 means. By default it is empty, unless the board also has '.'."),
]
_FILE_HELP = "A board as text, or - for standard input."


def deal(
    game: options.Game,
    preset: options.Preset = None,
    seed: options.Seed = None,
    gravity: options.Gravity = None,
    around: options.Around = False,
    shape: options.Map = None,
    as_json: AsJson = False,
) -> None:
    """Print the board that a seed deals.

    The commands link and cascade read this form. Its powers go to standard error.
    """
    rules = options.chosen_rules(game, preset, gravity, around, shape)
    used = options.chosen_seed(seed)
    layout = rules.board(used).layout()
    board = layout.rows
    if as_json:
        moves = rules.solution(used)
        solution = {} if moves is None else {"solution": [_flat(move) for move in moves]}
        powers = {"powers": powers_json(layout)} if rules.powers else {}
        print_json({"board": board, "seed": used, **solution, **powers})
        return
    for row in board:
        console().print(plain_row(row))
    if layout.powers:
        # Apart from the board, which other commands read.
        placed = (f"{it} at {r + 1} {c + 1}" for (r, c), it in layout.powers_by_cell().items())
        note(f"powers: {', '.join(placed)}")
    if seed is None:
        note(f"seed: {used}")


def cascade(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help=_FILE_HELP)] = None,
    seed: options.Seed = None,
    refill: Annotated[
        str | None, typer.Option(metavar="A,B,...", help="Each column's new tiles, lowest first.")
    ] = None,
    no_refill: Annotated[bool, typer.Option("--no-refill", help="Leave the gaps.")] = False,
    swap: Annotated[
        _FourNumbers | None, typer.Option(metavar="R C R C", help="Swap two tiles first.")
    ] = None,
    with_powers: Annotated[
        bool, typer.Option("--powers", help="Play with powers. @ on the board is a prism.")
    ] = False,
    power: Annotated[
        list[str] | None,
        typer.Option(
            metavar="R C KIND", help="Put row, column or bomb on a tile. Repeat it for more."
        ),
    ] = None,
    zero: _Zero = None,
    as_json: AsJson = False,
) -> None:
    """Resolve a match-3 board step by step. Without FILE, a random full one.

    The board's own gaps close in the first step. Random refills use the board's colours, and at
    least five. --refill spells tiles as the board does: with numbers from 10 up, put spaces between
    a column's tiles, as in "10 2,11,3". --power counts from 1, and implies --powers.
    """
    if no_refill and refill is not None:
        raise BadInput("--refill and --no-refill contradict each other")
    used = options.chosen_seed(seed)
    prisms = with_powers or bool(power)
    typed = TypedBoard(random_board(used), False) if file is None else _read(file, zero, prisms)
    rows = typed.rows
    refills = None if refill is None else read_refills(refill, typed)
    move = swap and _move(swap, rows)
    powers = _placed_powers(power or [], rows) if prisms else None
    try:
        source = None if no_refill else used
        result = resolve(rows, swap=move, refills=refills, seed=source, powers=powers)
    except IllegalMove as illegal:
        swaps = [_flat(legal) for legal in typed_grid(rows, powers).moves()]
        unchanged = {"steps": [], "points": 0, "board": rows, "swaps": swaps}
        raise _report_illegal(illegal, as_json, unchanged) from None
    if as_json:
        steps = [_step_json(step, powers is not None) for step in result.steps]
        swaps = [_flat(legal) for legal in result.swaps]
        print_json({"steps": steps, "points": result.points, "board": result.board, "swaps": swaps})
    else:
        _print_cascade(result)
        if seed is None and (file is None or (result.steps and refill is None and not no_refill)):
            note(f"seed: {used}")


def link(
    file: Annotated[str, typer.Argument(metavar="FILE", help=_FILE_HELP)],
    around: options.Around = False,
    pair: Annotated[
        _FourNumbers | None, typer.Option(metavar="R C R C", help="The two tiles to join.")
    ] = None,
    zero: _Zero = None,
    as_json: AsJson = False,
) -> None:
    """Draw the path of one pair, or list every legal pair."""
    rows = _read(file, zero).rows
    grid = LinkGrid(rows, around)
    try:
        paths = [
            grid.path(*move) for move in ([_move(pair, rows)] if pair else sorted(grid.moves()))
        ]
    except IllegalMove as illegal:
        raise _report_illegal(illegal, as_json, {"pairs": []}) from None
    if as_json:
        print_json({"pairs": [{"from": path[0], "to": path[-1], "path": path} for path in paths]})
        return
    console().print(board_text(rows, path_marks(rows, paths[0]) if pair else None), end="\n\n")
    for path in paths:
        corners = " -> ".join(f"({row + 1}, {column + 1})" for row, column in path)
        move = move_text((path[0], path[-1]))
        console().print(f"{move:<13}{counted(len(path) - 1, 'segment'):<12}{corners}")
    if pair is None:
        console().print(counted(len(paths), "legal pair"))


def _read(file: str, zero: Zero | None, prisms: bool = False) -> TypedBoard:
    board = read_board(read_text(file, options.MAX_BOARD_BYTES), zero, prisms=prisms)
    if board.zero_taken_as_empty:
        note("note: 0 is read as an empty cell; use --zero pattern if it is a tile")
    return board


def _cell(row: int, column: int, rows: list[str]) -> Cell:
    if not (1 <= row <= len(rows) and 1 <= column <= len(rows[0])):
        raise BadInput(
            f"row {row}, column {column} is off the board: rows go from 1 to {len(rows)}, "
            f"and columns from 1 to {len(rows[0])}"
        )
    return row - 1, column - 1


def _move(numbers: _FourNumbers, rows: list[str]) -> Move:
    return _cell(*numbers[:2], rows), _cell(*numbers[2:], rows)


def _placed_powers(given: list[str], rows: list[str]) -> dict[Cell, str]:
    powers: dict[Cell, str] = {}
    for text in given:
        if not (words := re.fullmatch(r"(-?\d{1,9}) (-?\d{1,9}) (\S+)", text)):
            raise BadInput(
                f"--power takes a row, a column and a kind, as in 2 3 bomb, not {text!r}"
            )
        row, column, kind = int(words[1]), int(words[2]), words[3].lower()
        if powers.setdefault(_cell(row, column, rows), kind) != kind:
            raise BadInput(f"row {row}, column {column} is given two powers")
    return powers


def _flat(move: Move) -> list[int]:
    return [*move[0], *move[1]]


def _report_illegal(
    illegal: IllegalMove, as_json: bool, unchanged: dict[str, object]
) -> typer.Exit:
    if as_json:
        print_json({**unchanged, "reason": illegal.reason, "message": str(illegal)})
    else:
        console().print(f"No: {illegal}.")
    return typer.Exit(1)


def _step_json(step: CascadeStep, with_powers: bool) -> dict[str, object]:
    runs = [group.cells for group in step.groups if not group.power]
    fields: dict[str, object] = {"groups": runs, "points": step.points, "board": step.board}
    if with_powers:
        fields["fired"] = [
            {"cell": group.at, "kind": group.power, "cleared": group.cells}
            for group in step.groups
            if group.power
        ]
        fields["powers"] = [{"cell": cell, "kind": kind} for cell, kind in step.powers.items()]
    return fields


def _power_text(cell: Cell, power: str) -> str:
    return f"{power.replace('_', ' ')} at ({cell[0] + 1}, {cell[1] + 1})"


def _print_cascade(result: Cascade) -> None:
    screen = console()
    for number, step in enumerate(result.steps, 1):
        scores = " + ".join(str(group.points) for group in step.groups)
        sum_of = f" ({scores})" if len(step.groups) > 1 else ""
        screen.print(f"Step {number}: {step.points} points{sum_of}", style="bold")
        screen.print(cascade_step(step.before, step.groups, step.board))
        for group in step.groups:
            if group.power and group.at:
                cleared = counted(len(group.cells), "tile")
                screen.print(f"Fired: {_power_text(group.at, group.power)}, clearing {cleared}")
        if step.powers:
            screen.print(f"Powers: {', '.join(_power_text(*it) for it in step.powers.items())}")
        screen.print()
    if not result.steps:
        screen.print(board_text(result.board), end="\n\n")
        screen.print("The board has no run.")
    screen.print(f"Total: {result.points} points", style="bold")
    listed = ", ".join(move_text(move) for move in result.swaps[:8])
    more = ", ..." if len(result.swaps) > 8 else ""
    screen.print(
        f"{counted(len(result.swaps), 'legal swap')}{': ' if listed else ''}{listed}{more}"
    )
