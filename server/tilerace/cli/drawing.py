"""Boards as terminal text, with rows and columns numbered from 1."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from rich.text import Text

from tilerace_engine.diff import EMPTY, KINDS, Cell, Group, Layout, Move

_COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan", "dark_orange", "medium_purple1")
_BOARD_GAP = "    "
_SIGNS = {
    "row": "-",
    "column": "|",
    "bomb": "!",
    "compass": "?",
    "frost": "~",
    "shield": "+",
    "ice": "#",
    "shown pair": ">",
}
"""They stand before a tile. A prism needs none, since it has a kind of its own."""


def move_text(move: Move) -> str:
    """A move as a person would type it."""
    return " ".join(str(number + 1) for cell in move for number in cell)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def one_line(name: str) -> str:
    """A name from a file must not add lines of its own. The console escapes other controls."""
    return " ".join(name.split())


def board_text(
    rows: Sequence[str],
    marks: Mapping[Cell, str] | None = None,
    signs: Mapping[Cell, str] | None = None,
) -> Text:
    """A numbered board. Marks stand in for cells, and may lie on the ring outside it.

    With `signs`, each cell has space for two of them before its tile.
    """
    marks, width = marks or {}, 3 if signs is None else 4
    corners = [(0, 0), (len(rows) - 1, len(rows[0]) - 1), *marks]
    row_span, column_span = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
    columns = "".join(f"{c + 1 if 0 <= c < len(rows[0]) else '':>{width}}" for c in column_span)
    lines = [Text(f"   {columns}".rstrip(), style="dim")]
    for r in row_span:
        line = Text.assemble((f"{r + 1 if 0 <= r < len(rows) else '':>3}", "dim"))
        for c in column_span:
            if (r, c) in marks:
                line.append(marks[r, c], style="bold")
            elif 0 <= r < len(rows) and 0 <= c < len(rows[0]):
                line.append((signs or {}).get((r, c), "").rjust(width - 1), style="bold")
                line.append(_tile(rows[r][c]))
            else:
                line.append(" " * width)
        line.rstrip()
        lines.append(line)
    return Text("\n").join(lines)


def powers_json(layout: Layout) -> list[dict[str, object]]:
    return [{"cell": cell, "kind": power} for cell, power in layout.powers_by_cell().items()]


def layout_text(layout: Layout) -> Text:
    """A numbered board with its powers and ice, and below it a key to the signs that it has."""
    found = [
        *((cell, "ice") for cell in layout.cells_of(layout.iced)),
        *((cell, "shown pair") for cell in layout.cells_of(layout.shown)),
        *layout.powers_by_cell().items(),
    ]
    signs: dict[Cell, str] = {}
    key = {}
    for cell, name in found:
        signs[cell] = signs.get(cell, "") + _SIGNS.get(name, "")
        key[name] = f"{_SIGNS.get(name) or layout.rows[cell[0]][cell[1]]} {name}"
    text = board_text(layout.rows, signs=signs)
    return text.append("\n" + "   ".join(key[it] for it in sorted(key)), "dim") if key else text


def path_marks(rows: Sequence[str], path: Sequence[Cell]) -> dict[Cell, str]:
    """Each cell is three characters wide, and its tile stands in the last of them."""
    marks: dict[Cell, str] = {}
    entered_from_left: set[Cell] = set()
    for start, end in pairwise(path):
        (top, left), (bottom, right) = sorted((start, end))
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                marks[row, column] = "-" if top == bottom else "|"
                if column > left:
                    entered_from_left.add((row, column))
    marks |= dict.fromkeys(path[1:-1], "+")
    marks |= {(row, column): rows[row][column] for row, column in (path[0], path[-1])}
    return {
        cell: mark.rjust(3, "-" if cell in entered_from_left else " ")
        for cell, mark in marks.items()
    }


def cascade_step(before: Sequence[str], groups: Sequence[Group], after: Sequence[str]) -> Text:
    """Three small boards side by side: before, with the cleared cells as `*`, and after."""
    cleared = {cell for group in groups for cell in group.cells}
    starred = [
        "".join("*" if (row, column) in cleared else kind for column, kind in enumerate(line))
        for row, line in enumerate(before)
    ]
    width = max(len(before[0]), len("cleared"))
    titles = _BOARD_GAP.join(title.ljust(width) for title in ("before", "cleared", "after"))
    lines = [Text(titles.rstrip(), style="dim")]
    for boards in zip(before, starred, after, strict=True):
        line = Text(_BOARD_GAP).join(plain_row(row.ljust(width)) for row in boards)
        line.rstrip()
        lines.append(line)
    return Text("\n").join(lines)


def plain_row(row: str) -> Text:
    return Text().join(_tile(kind) for kind in row)


def _tile(kind: str) -> Text:
    if kind not in KINDS:
        return Text(kind, style="dim" if kind == EMPTY else "bold")
    index = KINDS.index(kind)
    return Text(kind, style=f"{'bold ' * (index // 8 % 2)}{_COLOURS[index % len(_COLOURS)]}")
