"""The ways to take names from a table, and the likeliest of them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tilerace.protocol.roster import ColumnKind
from tilerace.rosters.cells import is_chinese_name, is_namelike
from tilerace.rosters.chinese import HAN
from tilerace.rosters.header import split_header
from tilerace.rosters.headings import NAMING, Meaning, is_half_a_name, meaning
from tilerace.rosters.roster import MAX_COLUMNS, SAMPLE_ROWS, BadRoster, Row
from tilerace.rosters.splitting import Grid
from tilerace.rosters.titles import Titles, find_titles

_FAMILY_FIRST = re.compile(f"[{HAN}々〆\u3041-\u30ff\uff66-\uff9f가-힣\U000e0100-\U000e01ef]+")
"""Chinese, Japanese and Korean names, which are also written with no space."""
_ABOUT_AS_MANY = 0.7


class Choice(NamedTuple):
    heading: str | None
    kind: ColumnKind
    take: Callable[[Row], list[str]]
    """The cells of a row that are names."""


class Table(NamedTuple):
    rows: list[Row]
    skipped: list[Row]
    choices: list[Choice]
    best: int
    in_doubt: bool
    title_in_doubt: bool = False


_ALL = Choice(None, "all", lambda row: row.filled)


def tabulate(grid: Grid) -> Table:
    if grid.loose:
        return Table(grid.rows, grid.skipped, [_ALL], 0, False)
    header, rows, skipped = split_header(grid.rows)
    used = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    choices = {index: _single(index, header) for index in sorted(used)[:MAX_COLUMNS]}
    offered, sample = list(choices.values()), rows[:SAMPLE_ROWS]
    if not rows or _is_left_blank(header, choices, sample):
        raise BadRoster("no_names")
    titles = Titles([])
    if header.cells:
        best, in_doubt = _by_heading(choices, sample) or _by_content(offered, sample)
    elif len(choices) == 1:
        titles = find_titles(rows, grid.rules)
        lines = {row.line for row in titles.rows}
        rows, skipped = [row for row in rows if row.line not in lines], skipped + titles.rows
        best, in_doubt = offered[0], any(meaning(row.filled[0]) == "other" for row in rows[:2])
    else:
        joined = [_joined(min(choices), max(choices), grid.joint or " ")] * (len(choices) == 2)
        best, in_doubt = _without_header(offered, joined, sample, grid.joint)
        offered += [*joined, _ALL]
    offered += [best] * (best not in offered)
    skipped = grid.skipped + skipped
    return Table(rows, skipped, offered, offered.index(best), in_doubt, titles.first_in_doubt)


def _is_left_blank(header: Row, choices: dict[int, Choice], rows: list[Row]) -> bool:
    """Whether there is a column for names, and neither it nor another has any."""
    return (
        any(meaning(cell) in NAMING for cell in header.cells[:MAX_COLUMNS])
        and not _meanings(choices, rows)
        and not any(_different_names(choice, rows) for choice in choices.values())
    )


def _meanings(choices: dict[int, Choice], rows: list[Row]) -> dict[Meaning, list[int]]:
    """The columns that may hold names, the fullest first: a form leaves some of its own blank."""
    found: dict[Meaning, list[int]] = {}
    filled = {
        i: sum(v not in ("", "anonymous") for v in _values(c, rows)) for i, c in choices.items()
    }
    for index in sorted(choices, key=lambda index: -filled[index]):
        role = meaning(choices[index].heading or "")
        if role in NAMING and filled[index] and 3 * filled[index] >= max(filled.values()):
            found.setdefault(role, []).append(index)
    return found


def _by_heading(choices: dict[int, Choice], rows: list[Row]) -> tuple[Choice, bool] | None:
    found = _meanings(choices, rows)
    if halves := _by_halves(choices, found, rows):
        return halves
    if not found:
        return None
    counts = {index: _different_names(choice, rows) for index, choice in choices.items()}
    most = max(counts[index] for indexes in found.values() for index in indexes)
    # A column that repeats itself names the entrants' divisions or teams, whatever its heading.
    varied = [
        (role, index)
        for role in NAMING
        for index in found.get(role, ())
        if role == "name" or counts[index] >= _ABOUT_AS_MANY * most
    ]
    role, index = varied[0]
    if role == "some_name" and counts[index] < _ABOUT_AS_MANY * max(counts.values()):
        return _by_content(list(choices.values()), rows)[0], True
    # "House name" may name anything, and "Player" only people.
    people = [index for other, index in varied if (role, other) == ("some_name", "person")]
    best = choices[people[0] if people else index]
    # A printed class list may run on in a second block beside the first.
    blocks = [index for index in choices if choices[index].heading == best.heading]
    if len(blocks) > 1:
        return Choice(best.heading, "all", lambda row: [row.cell(index) for index in blocks]), True
    return best, bool(people) or sum(other == role for other, _ in varied) > 1


def _by_halves(
    choices: dict[int, Choice], found: dict[Meaning, list[int]], rows: list[Row]
) -> tuple[Choice, bool] | None:
    """A given and a family name in two columns, of which one's heading may not say so."""
    first = {role: indexes[0] for role, indexes in found.items()}
    given, family, name = first.get("given"), first.get("family"), first.get("name")
    half, in_doubt = family if given is None else given, False
    if half is None or (name is not None and None not in (given, family)):
        return None
    if given is None or family is None:
        # Beside "Vorname" or "Surname", a column called "Name" may be only the other half.
        other = _other_half(choices, half, given is None, rows) if name is None else name
        if other is None or all(row.cell(half) in row.cell(other) for row in rows):
            return None
        given, family = (other, half) if given is None else (half, other)
        in_doubt = name is None and not is_half_a_name(choices[other].heading or "")
    heading = " + ".join(choices[index].heading or "" for index in sorted((given, family)))
    return _full_name(given, family, heading), in_doubt


def _other_half(
    choices: dict[int, Choice], half: int, is_family: bool, rows: list[Row]
) -> int | None:
    """A column beside it with about as many different names, and a heading that says no more."""
    least = max(1, _ABOUT_AS_MANY * _different_names(choices[half], rows))
    for index in (half - 1, half + 1) if is_family else (half + 1, half - 1):
        if (
            index in choices
            and meaning(choices[index].heading or "") in ("some_name", None)
            and _different_names(choices[index], rows) >= least
        ):
            return index
    return None


def _by_content(choices: list[Choice], rows: list[Row]) -> tuple[Choice, bool]:
    """The first column that has about as many different names as any."""
    counts = [_different_names(choice, rows) for choice in choices]
    likely = [
        choice
        for choice, count in zip(choices, counts, strict=True)
        if count >= _ABOUT_AS_MANY * max(counts)
    ]
    return likely[0], len(likely) > 1 or not max(counts)


def _different_names(choice: Choice, rows: list[Row]) -> int:
    if meaning(choice.heading or "") == "other":
        return 0
    return len(set(filter(is_namelike, _values(choice, rows))))


def _without_header(
    choices: list[Choice], joined: list[Choice], rows: list[Row], joint: str | None
) -> tuple[Choice, bool]:
    cells = [cell for row in rows for cell in row.filled]
    if len(rows) == 1 or 5 * sum(map(is_chinese_name, cells)) >= 4 * len(cells):
        return _ALL, joint == " " and "".join(cells).isascii()
    best, in_doubt = _by_content(choices, rows)
    if not all(map(is_namelike, cells)):
        return best, in_doubt
    widths = {len(row.filled) for row in rows}
    if len(widths) > 1 and max(widths) > 2 and len(set(cells)) > 0.9 * len(cells):
        return _ALL, True
    if joined and joint and len(set(_values(choices[1], rows))) >= _ABOUT_AS_MANY * len(rows):
        return joined[0], True
    return best, in_doubt or len(set(_values(best, rows))) < len(rows)


def _single(index: int, header: Row) -> Choice:
    return Choice(header.cell(index) or None, "single", lambda row: [row.cell(index)])


def _joined(first: int, second: int, joint: str) -> Choice:
    def take(row: Row) -> list[str]:
        return [joint.join(filter(None, (row.cell(first), row.cell(second))))]

    return Choice(None, "joined", take)


def _full_name(given: int, family: int, heading: str) -> Choice:
    def take(row: Row) -> list[str]:
        whole = row.cell(family) + row.cell(given)
        return [whole] if _FAMILY_FIRST.fullmatch(whole) else _joined(given, family, " ").take(row)

    return Choice(heading, "joined", take)


def _values(choice: Choice, rows: list[Row]) -> list[str]:
    return [value for row in rows for value in choice.take(row)]
