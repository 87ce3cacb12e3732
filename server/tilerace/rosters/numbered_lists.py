"""Numbered and bulleted lists, as in a group chat."""

import re
from itertools import pairwise

from tilerace.rosters.cells import is_title
from tilerace.rosters.chinese import HAN
from tilerace.rosters.roster import Row

_NUMBER = re.compile(
    r"[(（\[#]?(\d{1,4})(?:\ufe0f?\u20e3|\s?[.．](?!\d+(?:[.,;\t]|$)(?<!\d{3}))|\s?[、。)）\]:：]|\s[-–]\s)\s*"
)
_BARE_NUMBER = re.compile(f"#?(\\d{{1,4}})(?:[ \u3000]+|-(?=\\D)|(?=[{HAN}]))")
_BULLET = re.compile(r"[-*+–]\s+|[•·●○▪◦①-⑳㉑-㉟]\s*|[一二三四五六七八九十]{1,3}[、.]\s*")
_INLINE = re.compile(r"(?:^|(?<=[\s,;，；、:：]))[(（]?(\d{1,4})[.．、)）]\s*")
_SEPARATORS = " \t,;，；、"


def list_items(lines: list[Row]) -> list[Row] | None:
    """Each item without its number, or None if these lines are not such a list."""
    inline = [item for line in lines for item in _split_inline(line)]
    marks = [
        _NUMBER.match(text) or _BARE_NUMBER.match(text) or _BULLET.match(text)
        for _, [text] in inline
    ]
    found = [(row.line, mark) for row, mark in zip(inline, marks, strict=True) if mark]
    if not found or not _is_a_list(marks, titled=is_title(lines[0].cells[0])):
        return None
    bodies = [(line, mark.string[mark.end() :]) for line, mark in found]
    if any("\t" in body or body.startswith((",", ";")) for _, body in bodies):
        return None
    return [Row(line, [body.strip(_SEPARATORS)]) for line, body in bodies]


def _is_a_list(marks: list[re.Match[str] | None], titled: bool) -> bool:
    """Not for a "50 Cent" or a "1. FC Köln" among other names."""
    found = [mark for mark in marks if mark]
    preamble = marks.index(found[0])
    if 2 * len(found) <= len(marks) - preamble or preamble > 10 + len(found):
        return False
    if len(found) == 1:
        return found[0].re is not _BARE_NUMBER and (titled or len(marks) == 1)
    numbers = [int(mark[1]) for mark in found if mark.re is not _BULLET]
    if not any(mark.re is _BARE_NUMBER for mark in found):
        return True
    steps = [after - before == 1 for before, after in pairwise(numbers)]
    return 2 * sum(steps) > len(steps)


def _split_inline(row: Row) -> list[Row]:
    """A line such as "1. Ann 2. Bo" as two."""
    [text] = row.cells
    starts: list[int] = []
    expected = None
    for mark in _INLINE.finditer(text):
        if expected in (None, int(mark[1])):
            starts.append(mark.start())
            expected = int(mark[1]) + 1
    if len(starts) < 2:
        return [row]
    return [Row(row.line, [text[start:end]]) for start, end in pairwise([*starts, len(text)])]
