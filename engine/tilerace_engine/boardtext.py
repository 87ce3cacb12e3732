"""Boards as people type them, paste them or save them from a spreadsheet."""

import re
import unicodedata
from collections import Counter
from typing import Literal, NamedTuple

from tilerace_engine.diff import EMPTY, KINDS, MAX_SIDE, PRISM
from tilerace_engine.errors import BadInput

Zero = Literal["empty", "pattern"]

_WRAPPING = re.compile(r"""[\[\]"'\ufeff\u200b]""")
_SEPARATORS = re.compile(r"[\s,;]+")
_NEXT_LIST = re.compile(r"\]\s*(?:,\s*)?\[")
# A code fence, and the line that tells Excel the delimiter.
_FRAMING = re.compile(r"\s*(```\w*|sep=.?)\s*")
# 7 as programs print it: 07, 7.0 or 7.00e+00.
_NUMBER = re.compile(r"[0-9]{1,2}(\.[0-9]+)?([eE]\+[0-9]{1,2})?")
_PLAIN_MARKS = str.maketrans("、。·・‐–—―−ー", ",...------")
_DASHES = frozenset("-_")
_MAX_LINES = 300
"""A node reads a pasted map on its event loop, and each line costs time, blank or not."""
_NUMBERED_KINDS = {str(number): KINDS[number - 1] for number in range(10, 36)}


class Line(NamedTuple):
    number: int
    cells: list[str]


class TypedBoard(NamedTuple):
    rows: list[str]
    zero_taken_as_empty: bool
    """The reader had to guess what `0` means, and the user should be told."""
    numbered: bool = False
    """Some tiles were written as numbers from 10 up."""


def read_board(text: str, zero: Zero | None = None, *, prisms: bool = False) -> TypedBoard:
    """Read any rectangle of tiles. `0` is a pattern beside `.` or a dash, and empty otherwise."""
    lines = read_grid(text, "board")
    seen = {cell for line in lines for cell in line.cells}
    if len(lines[0].cells) > 3 and all(_has_dashes_between(line.cells) for line in lines):
        raise BadInput("dashes stand between all tiles: use spaces, or . for an empty cell")
    guessed_empty = zero is None and "0" in seen and seen.isdisjoint({EMPTY, *_DASHES})
    kinds = {kind: kind for kind in KINDS} | dict.fromkeys([EMPTY, "", *_DASHES], EMPTY)
    kinds |= {kind.lower(): kind for kind in KINDS}
    if not any(cell.isalpha() for cell in seen):
        kinds |= _NUMBERED_KINDS
    if zero == "empty" or guessed_empty:
        kinds["0"] = EMPTY
    legend = "a tile (1-9, A-Z) or an empty cell (.)"
    if prisms:
        kinds[PRISM] = PRISM
        legend = f"a tile (1-9, A-Z), a prism ({PRISM}) or an empty cell (.)"
    elif PRISM in seen:
        legend += f"; {PRISM} is a prism only in a cascade with powers"
    numbered = not seen.isdisjoint(_NUMBERED_KINDS)
    return TypedBoard(translate(lines, kinds, legend), guessed_empty, numbered)


def _has_dashes_between(cells: list[str]) -> bool:
    return _DASHES.issuperset(cells[1::2]) and _DASHES.isdisjoint([*cells[::2], cells[-1]])


def read_refills(text: str, board: TypedBoard) -> list[str]:
    """Each column's new tiles, between commas, spelled as the board's own tiles are."""
    kinds = {kind.lower(): kind for kind in KINDS} | {kind: kind for kind in KINDS}
    kinds |= _NUMBERED_KINDS
    if board.zero_taken_as_empty:
        del kinds["0"]
    columns = []
    for number, part in enumerate(re.split("[,;]", _plain(text).rstrip(",; ")), 1):
        tiles = part.split() if board.numbered else list("".join(part.split()))
        if wrong := [tile for tile in tiles if tile not in kinds]:
            advice = ": put spaces between numbered tiles" if board.numbered else ""
            raise BadInput(
                f"the refills of column {number} hold {wrong[0][:12]!r}, which is no tile{advice}"
            )
        columns.append("".join(kinds[tile] for tile in tiles))
    return columns


def translate(lines: list[Line], meanings: dict[str, str], legend: str) -> list[str]:
    for line in lines:
        for column, cell in enumerate(line.cells, 1):
            if cell not in meanings:
                raise BadInput(f"line {line.number}, cell {column}: {cell[:12]!r} is not {legend}")
    return ["".join(meanings[cell] for cell in line.cells) for line in lines]


def read_grid(text: str, noun: str, max_rows: int = MAX_SIDE) -> list[Line]:
    """Split text into a rectangle of cells. A spreadsheet's blank cell is an empty string."""
    text = _plain(text).rstrip("\r\n")
    if len(text.splitlines()) + text.count("]") > _MAX_LINES:
        raise BadInput(
            f"the {noun} has over {_MAX_LINES} lines, and the limit is {max_rows} x {MAX_SIDE}"
        )
    numbered = [
        (number, _WRAPPING.sub("", row))
        for number, line in enumerate(text.splitlines(), 1)
        if not _FRAMING.fullmatch(_WRAPPING.sub("", line))
        for row in _NEXT_LIST.split(line)
    ]
    filled = [(number, line) for number, line in numbered if _SEPARATORS.sub("", line)]
    if not filled:
        raise BadInput(f"the {noun} is empty")
    body = [(number, line) for number, line in numbered if filled[0][0] <= number <= filled[-1][0]]
    lines = _rows_on_one_line(filled) or _spreadsheet(body) or [_split(*line) for line in filled]
    lines = _without_labels(lines)
    width = _common_width(lines)
    if len(lines) > max_rows or width > MAX_SIDE:
        raise BadInput(
            f"the {noun} is {len(lines)} x {width}, and the limit is {max_rows} x {MAX_SIDE}"
        )
    return [Line(number, [_whole(cell) for cell in cells]) for number, cells in lines]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS)


def _whole(cell: str) -> str:
    is_whole = _NUMBER.fullmatch(cell) and float(cell).is_integer()
    return f"{float(cell):.0f}" if is_whole else cell


def _without_labels(lines: list[Line]) -> list[Line]:
    """Drop the row and column numbers of a board that was copied from `link` or `play`."""
    header, *rows = lines
    width = len(header.cells)
    is_labelled = header.cells == [str(column + 1) for column in range(width)] and all(
        len(cells) == width + 1 and cells[0] == str(row) for row, (_, cells) in enumerate(rows, 1)
    )
    # Two short lines are as likely a typing mistake.
    if is_labelled and len(rows) > 1:
        return [Line(number, cells[1:]) for number, cells in rows]
    return lines


def _common_width(lines: list[Line]) -> int:
    """A line that differs from most is the one to report, even if it comes first."""
    [(width, _)] = Counter(len(line.cells) for line in lines).most_common(1)
    usual = next(line for line in lines if len(line.cells) == width)
    for number, cells in lines:
        if len(cells) != width:
            count = f"{len(cells)} cell{'' if len(cells) == 1 else 's'}"
            if number == usual.number:
                raise BadInput(f"line {number} has a row of {count}, and another of {width}")
            raise BadInput(f"line {number} has {count}, but line {usual.number} has {width}")
    return width


def _spreadsheet(body: list[tuple[int, str]]) -> list[Line] | None:
    """Rows that all have the same number of one delimiter, where a blank field is a cell."""
    for delimiter in ",;\t":
        lines = [
            Line(number, [field.strip() for field in line.split(delimiter)])
            for number, line in body
            if line.strip() or line.count(delimiter) == body[0][1].count(delimiter)
        ]
        if len({len(line.cells) for line in lines}) > 1:
            continue
        # Blank columns at the edges are indentation or trailing commas, not cells.
        used = [index for line in lines for index, cell in enumerate(line.cells) if cell]
        if min(used) < max(used) and not any(" " in cell for line in lines for cell in line.cells):
            return [Line(number, cells[min(used) : max(used) + 1]) for number, cells in lines]
    return None


def _rows_on_one_line(filled: list[tuple[int, str]]) -> list[Line] | None:
    if len(filled) > 1:
        return None
    number, line = filled[0]
    words = _words(line)
    are_numbers = all(_whole(word) != word for word in words)
    if len(words) > 1 and all(len(word) > 2 for word in words) and not are_numbers:
        return [Line(number, list(word)) for word in words]
    return None


def _split(number: int, line: str) -> Line:
    if re.search(r"[^\s,;]\s*[,;]\s*[,;][\s,;]*[^\s,;]", line):
        raise BadInput(
            f"line {number} has a blank cell, and the lines differ in their number of separators"
        )
    words = _words(line)
    return Line(number, list(words[0]) if len(words) == 1 else words)


def _words(line: str) -> list[str]:
    return [word for word in _SEPARATORS.split(line) if word]
