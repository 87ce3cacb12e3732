"""`deal`, `cascade` and `link`: the rules applied to one board."""

from typing import Annotated

import typer

from tilerace.cli import rule_options as options
from tilerace.cli.drawing import board_text, cascade_step, counted, move_text, path_marks, plain_row
from tilerace.cli.terminal import AsJson, console, note, print_json, read_text
from tilerace_engine.boardtext import TypedBoard, Zero, read_board, read_refills
from tilerace_engine.diff import Move
from tilerace_engine.errors import BadInput, IllegalMove
from tilerace_engine.link.grid import LinkGrid
from tilerace_engine.match3.cascade import Cascade, random_board
from tilerace_engine.match3.cascade import cascade as resolve
from tilerace_engine.match3.grid import Match3Grid
from tilerace_engine.match3.refills import no_refills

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
    """Print the board that a seed deals."""
    rules = options.chosen_rules(game, preset, gravity, around, shape)
    used = options.chosen_seed(seed)
    board = rules.deal(used)
    if as_json:
        moves = rules.solution(used)
        solution = {} if moves is None else {"solution": [_flat(move) for move in moves]}
        print_json({"board": board, "seed": used, **solution})
        return
    for row in board:
        console().print(plain_row(row))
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
    zero: _Zero = None,
    as_json: AsJson = False,
) -> None:
    """Resolve a match-3 board step by step. Without FILE, a random full one."""
    if no_refill and refill is not None:
        raise BadInput("--refill and --no-refill contradict each other")
    used = options.chosen_seed(seed)
    typed = TypedBoard(random_board(used), False) if file is None else _read(file, zero)
    rows = typed.rows
    refills = None if refill is None else read_refills(refill, typed)
    move = swap and _move(swap, rows)
    try:
        result = resolve(rows, swap=move, refills=refills, seed=None if no_refill else used)
    except IllegalMove as illegal:
        swaps = [_flat(legal) for legal in Match3Grid(rows, no_refills).moves()]
        unchanged = {"steps": [], "points": 0, "board": rows, "swaps": swaps}
        raise _report_illegal(illegal, as_json, unchanged) from None
    if as_json:
        steps = [
            {"groups": [group.cells for group in groups], "points": points, "board": board}
            for _, groups, points, board, _ in result.steps
        ]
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


def _read(file: str, zero: Zero | None) -> TypedBoard:
    board = read_board(read_text(file, options.MAX_BOARD_BYTES), zero)
    if board.zero_taken_as_empty:
        note("note: 0 is read as an empty cell; use --zero pattern if it is a tile")
    return board


def _move(numbers: _FourNumbers, rows: list[str]) -> Move:
    for row, column in (numbers[:2], numbers[2:]):
        if not (1 <= row <= len(rows) and 1 <= column <= len(rows[0])):
            raise BadInput(
                f"row {row}, column {column} is off the board: rows go from 1 to {len(rows)}, "
                f"and columns from 1 to {len(rows[0])}"
            )
    return (numbers[0] - 1, numbers[1] - 1), (numbers[2] - 1, numbers[3] - 1)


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


def _print_cascade(result: Cascade) -> None:
    screen = console()
    for number, step in enumerate(result.steps, 1):
        scores = " + ".join(str(group.points) for group in step.groups)
        sum_of = f" ({scores})" if len(step.groups) > 1 else ""
        screen.print(f"Step {number}: {step.points} points{sum_of}", style="bold")
        screen.print(cascade_step(step.before, step.groups, step.board), end="\n\n")
    if not result.steps:
        screen.print(board_text(result.board), end="\n\n")
        screen.print("The board has no run.")
    screen.print(f"Total: {result.points} points", style="bold")
    listed = ", ".join(move_text(move) for move in result.swaps[:8])
    more = ", ..." if len(result.swaps) > 8 else ""
    screen.print(
        f"{counted(len(result.swaps), 'legal swap')}{': ' if listed else ''}{listed}{more}"
    )
