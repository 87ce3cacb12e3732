"""Titles in a list of one name a line, told by their form and so in any language."""

from itertools import pairwise
from typing import NamedTuple

from tilerace.rosters.roster import Row

_FEWEST_NAMES = 3
"""Fewer do not show what the list's names are like."""
_MOST_TITLE_LINES = 2
_MUCH_LONGER = 1.5


class Titles(NamedTuple):
    rows: list[Row]
    first_in_doubt: bool = False


def find_titles(rows: list[Row], rules: frozenset[int]) -> Titles:
    """A title is underlined, or else is both set apart and unlike the names below it."""
    starts = [at for at, (a, b) in enumerate(pairwise(rows), 1) if b.line > a.line + 1]
    if len(starts) == len(rows) - 1:
        return Titles([])
    if underlined := [
        rows[at] for at in (0, *starts) if rows[at].line + 1 in rules and at < len(rows) - 1
    ]:
        return Titles(underlined if 2 * len(underlined) <= len(rows) else [])
    is_apart = len(starts) == 1 and starts[0] <= _MOST_TITLE_LINES
    count = starts[0] if is_apart else 1
    texts = [row.filled[0] for row in rows]
    top, names = texts[:count], texts[count:]
    if len(names) < _FEWEST_NAMES:
        return Titles([])
    if is_apart and all(_is_unlike(text, names) for text in top):
        return Titles(rows[:count])
    return Titles([], is_apart or _is_much_longer(top[0], names))


def _is_unlike(text: str, names: list[str]) -> bool:
    return (
        _is_much_longer(text, names)
        or len(text.split()) > max(len(name.split()) for name in names)
        or (any(map(str.isdigit, text)) and not any(map(str.isdigit, "".join(names))))
    )


def _is_much_longer(text: str, names: list[str]) -> bool:
    return len(text) > _MUCH_LONGER * max(map(len, names))
