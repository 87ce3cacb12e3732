"""Cuts text into rows of cells, by whatever separates them."""

import csv
import re
from collections.abc import Callable, Iterator
from io import StringIO
from typing import NamedTuple

from tilerace.rosters.cells import is_chinese_name, is_namelike, is_title
from tilerace.rosters.chinese import HAN
from tilerace.rosters.headings import NAMING, headings_in, meaning
from tilerace.rosters.numbered_lists import list_items
from tilerace.rosters.roster import (
    HEADER_WITHIN,
    MAX_COLUMNS,
    MAX_LINES,
    SAMPLE_ROWS,
    BadRoster,
    Row,
)

_SEPARATORS = "\t;,|，；"
_SAMPLE_WIDTH = 2000
_MOST_WORDS_IN_A_NAME = 3
_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t ]*\n', re.I)
_STROKES = "-=_—─━═＝"
_RULE = re.compile(rf"\s*```\w*\s*|\s*[~*#]{{4,}}\s*|[{_STROKES}+|:,;\s\"]*")
_DRAWN = re.compile(rf"\s*[{_STROKES}~*#]{{3,}}\s*$")
_GAP = re.compile(r"[ \u3000\xa0]{2,}")
_CHINESE_GAP = re.compile(f"(?<=[{HAN}])\\s+|(?<=\\S)\\s+(?=[{HAN}])")
_PADDED_NAME = re.compile(f"(?<!\\S)([{HAN}])[ \u3000]{{1,4}}([{HAN}])(?!\\S)")
_NAME_BREAK = re.compile(r"\s*[、，；]\s*")


class Grid(NamedTuple):
    rows: list[Row]
    skipped: list[Row]
    joint: str | None = None
    """What stood between the cells, if that also stands within names, as in "Lee, Ann"."""
    loose: bool = False
    """Whether the cells are known to be all names, rather than columns."""
    rules: frozenset[int] = frozenset()
    """The lines that are drawn, such as "-----"."""


def split(text: str) -> Grid:
    text = "\n".join(text.splitlines()) + "\n"
    declared = _DECLARED.match(text)
    if declared:
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    lines = [
        Row(number, [line.strip()])
        for number, line in enumerate(text.split("\n"), 1)
        if line and not _RULE.fullmatch(line)
    ]
    if len(lines) > MAX_LINES:
        raise BadRoster("too_many")
    sample = [line[:_SAMPLE_WIDTH] for _, [line] in lines[:SAMPLE_ROWS]]
    separator, headed = (declared[1], True) if declared else _separator(sample)
    if not headed and not _has_spaced_header(sample) and (listed := from_list(lines)):
        return listed
    if separator is None:
        return _without_separator(text, lines, sample)
    rows = list(_rows(text, separator))
    if not headed and len(body := [row for row in rows if not _is_caption(row)]) == 1:
        return _one_line(body[0], [row for row in rows if _is_caption(row)])
    if not headed and rows and _is_lone_heading(rows[0]):
        # One heading means one column, whatever is in its lines.
        return _one_line(rows[1], []) if len(rows) == 2 else _whole_lines(text)
    spaced = separator == "," and all(", " in line or is_title(line) for line in sample)
    return Grid(rows, [], ", " if spaced else None)


def from_list(lines: list[Row]) -> Grid | None:
    items = list_items(lines)
    if items is None:
        return None
    used = {item.line for item in items}
    skipped = [line for line in lines if line.line not in used]
    return Grid([item for item in items if item.cells[0]], skipped, loose=True)


def _separator(sample: list[str]) -> tuple[str | None, bool]:
    """The one that makes a header of a line, or else that most lines have; and which it was."""
    text = "\n".join(sample)
    best, best_score = None, (0, 0.0)
    for separator in filter(text.__contains__, _SEPARATORS):
        rows = [row for row in _rows(text, separator) if len(row.cells) > 1 or not _is_caption(row)]
        wide = [row.cells for row in rows if len(row.cells) > 1]
        headings = max(
            (headings_in(cells[:MAX_COLUMNS]) for cells in wide[:HEADER_WITHIN]), default=0
        )
        share = len(wide) / max(1, len(rows))
        if (share > 0.5 or headings > 1) and (headings, share) > best_score:
            best, best_score = separator, (headings, share)
    return best, best_score[0] > 1


def _rows(text: str, separator: str) -> Iterator[Row]:
    text = re.sub(f'" +(?={re.escape(separator)}|$)', '"', text, flags=re.M)
    try:
        rows = _csv(text, separator)
    except csv.Error:
        # One stray quotation mark must not join the lines after it into one cell.
        rows = [Row(n, _cells(line, separator)) for n, line in enumerate(text.split("\n"), 1)]
    for line, cells in rows:
        if not _RULE.fullmatch("".join(cells)):
            yield Row(line, [cell.strip() for cell in cells])


def _csv(text: str, separator: str) -> list[Row]:
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    return [Row(reader.line_num, cells) for cells in reader if cells]


def _cells(line: str, separator: str) -> list[str]:
    try:
        return _csv(line, separator)[0].cells if '"' in line else line.split(separator)
    except csv.Error:
        return line.split(separator)


def _is_caption(row: Row) -> bool:
    first, *others = row.cells
    return not any(others) and is_title(first) and "、" not in first


def _one_line(row: Row, skipped: list[Row]) -> Grid:
    cells = [name for cell in row.cells for name in _NAME_BREAK.split(cell) if name]
    cells[:1] = [re.sub(r"^[^:：]*(：|: )", "", cell) for cell in cells[:1]]
    cells[-1:] = [
        name for last in cells[-1:] for name in re.split(r"(?:^| )and ", last.rstrip("。"))
    ]
    return Grid([Row(row.line, cells)], skipped, loose=True)


def _has_spaced_header(sample: list[str]) -> bool:
    """Not "First name" or "Team Rocket", each of which is one cell."""
    return any(
        headings_in(words := _words(line)) > max(1, len(words) // 2)
        and bool(
            _GAP.search(line)
            or not line.isascii()
            or (len(words) > 2 and meaning(line) not in NAMING)
        )
        for line in sample[:10]
    )


def _without_separator(text: str, lines: list[Row], sample: list[str]) -> Grid:
    body = [line for line in sample if not _is_caption(Row(0, [line]))]
    captions = [row for row in lines if _is_caption(row)]
    if any("、" in line for line in body):
        rows = [_one_line(row, []).rows[0] for row in lines if not _is_caption(row)]
        return Grid(rows[_is_lone_heading(rows[0]) :], captions, loose=True)
    if _has_spaced_header(sample) or _most(body, _is_numbered_or_spread):
        return Grid([Row(number, _words(line)) for number, [line] in lines], [], " ")
    words = [word for line in body for word in _chinese_words(line)]
    if _most(body, _is_chinese_row) or (
        len(words) > len(body) and all(map(is_chinese_name, words))
    ):
        rows = [Row(number, _chinese_words(line)) for number, [line] in lines]
        return Grid(rows, [], " ")
    if len(lines) == 1 and len(words := lines[0].cells[0].split()) > _MOST_WORDS_IN_A_NAME:
        return Grid([Row(lines[0].line, words)], [], " ")
    return _whole_lines(text)


def _whole_lines(text: str) -> Grid:
    rows = [Row(line, [" ".join(cells).strip()]) for line, cells in _rows(text, "\t")]
    rules = (number for number, line in enumerate(text.split("\n"), 1) if _DRAWN.match(line))
    return Grid(rows, [], rules=frozenset(rules))


def _is_lone_heading(row: Row) -> bool:
    return len(row.cells) == 1 and meaning(row.cells[0]) == "name"


def _most(lines: list[str], test: Callable[[str], bool]) -> bool:
    return 2 * sum(map(test, lines)) > len(lines)


def _is_numbered_or_spread(line: str) -> bool:
    """A student number before the name, or columns lined up with spaces."""
    return bool(re.match(r"([A-Za-z]{0,3}\d{4,}|0\d+)\s", line)) or (
        len(cells := _GAP.split(_PADDED_NAME.sub(r"\1\2", line))) > 2
        or (len(cells) == 2 and not all(map(is_namelike, cells)))
    )


def _is_chinese_row(line: str) -> bool:
    words = _chinese_words(line)
    return sum(not word.isascii() for word in words) > 1 or (
        len(words) > 1 and is_chinese_name(words[0]) and not is_namelike(words[1])
    )


def _chinese_words(line: str) -> list[str]:
    return _CHINESE_GAP.split(
        _PADDED_NAME.sub(r"\1\2", re.sub(r"^[^:：]{1,30}[:：]\s*(?=.)", "", line))
    )


def _words(line: str) -> list[str]:
    line = _PADDED_NAME.sub(r"\1\2", line)
    if re.search(f"[{HAN}]", line):
        return line.split()
    if _GAP.search(line):
        return _GAP.split(line)
    return line.split(maxsplit=1) if re.match(r"\S*\d", line) else line.split()
