"""From the bytes of a list to its names."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from tilerace.domain.names import MAX_NAME_LENGTH, comparison_key
from tilerace.protocol import roster
from tilerace.protocol.roster import AnyWarning, Column, Roster
from tilerace.rosters.cells import is_garbled, name_in
from tilerace.rosters.columns import Choice, Table, tabulate
from tilerace.rosters.file_types import refuse_markup, refuse_other_files
from tilerace.rosters.header import header_index
from tilerace.rosters.long_names import shortened
from tilerace.rosters.roster import MAX_BYTES, MAX_LINES, MAX_NAMES, BadRoster, Row
from tilerace.rosters.splitting import Grid, from_list, split
from tilerace.rosters.text import roster_text

_SAMPLES = 3
_EXAMPLES = 10
_EXCERPT = 60


def read_roster(data: bytes, column: int | None = None, encoding: str | None = None) -> Roster:
    """Raises `BadRoster`. `column` and `encoding` overrule what an earlier reading chose."""
    if len(data) > MAX_BYTES:
        raise BadRoster("too_large")
    refuse_other_files(data)
    if data.startswith(b"PK\x03\x04"):
        grid, warnings = _best_sheet(data)
        return _roster(tabulate(grid), column, None, [], warnings)
    text, chosen, others, in_doubt = roster_text(data, encoding)
    refuse_markup(text)
    doubts: list[AnyWarning] = [roster.EncodingInDoubt()] if in_doubt else []
    return _roster(tabulate(split(text)), column, chosen, others, doubts)


def _best_sheet(data: bytes) -> tuple[Grid, list[AnyWarning]]:
    """The first that has a header, or else the first."""
    # Most lists are text, and a node imports this module only to name the function.
    from tilerace.rosters.workbook import read_sheets

    sheets = read_sheets(data)
    if not sheets:
        raise BadRoster("no_names")
    rows = sheets.pop(min(sheets, key=lambda name: header_index(sheets[name]) is None))
    if len(rows) > MAX_LINES:
        raise BadRoster("too_many")
    pasted = all(len(row.filled) == 1 for row in rows)
    listed = from_list([Row(row.line, row.filled) for row in rows]) if pasted else None
    unread = [roster.OtherSheets(*_listing(list(sheets)))] if sheets else []
    return listed or Grid(rows, []), [*unread]


def _roster(
    table: Table,
    column: int | None,
    encoding: str | None,
    encodings: list[str],
    warnings: list[AnyWarning],
) -> Roster:
    chosen = table.best if column is None else column
    if not 0 <= chosen < len(table.choices):
        raise BadRoster("no_such_column")
    if table.in_doubt and column is None:
        warnings.append(roster.ColumnInDoubt())
    if table.title_in_doubt:
        warnings.append(roster.TitleInDoubt())
    found, skipped = _names(table, table.choices[chosen])
    names = shortened(found)
    columns = [_column(choice, table.rows) for choice in table.choices]
    warnings += _warnings(found, names, skipped)
    return Roster(names, columns, chosen, encoding, encodings, warnings)


def _names(table: Table, choice: Choice) -> tuple[list[str], list[Row]]:
    names: list[str] = []
    skipped = list(table.skipped)
    for row in table.rows:
        found = list(islice(filter(None, map(name_in, choice.take(row))), MAX_NAMES + 1))
        names += found
        if len(names) > MAX_NAMES:
            raise BadRoster("too_many")
        if not found:
            skipped.append(row)
    if not names:
        raise BadRoster("no_names")
    return names, sorted(skipped)


def _column(choice: Choice, rows: list[Row]) -> Column:
    values = (value for row in rows for value in choice.take(row) if value)
    samples = [_excerpt(value) for value in islice(values, _SAMPLES)]
    return Column(choice.heading and _excerpt(choice.heading), samples, choice.kind)


def _warnings(found: list[str], names: list[str], skipped: list[Row]) -> Iterator[AnyWarning]:
    keys = {name: comparison_key(name) for name in names}
    counts = Counter(keys[name] for name in names)
    if twice := [name for name in names if counts.pop(keys[name], 0) > 1]:
        yield roster.Duplicates(*_listing(twice))
    if long := [name for name in found if len(name) > MAX_NAME_LENGTH]:
        yield roster.Shortened(*_listing(long))
    if garbled := list(filter(is_garbled, names)):
        yield roster.Garbled(*_listing(garbled))
    if skipped:
        texts = [" ".join(row.filled) for row in skipped]
        yield roster.Skipped(*_listing(texts), [row.line for row in skipped[:_EXAMPLES]])


def _listing(texts: list[str]) -> tuple[int, list[str]]:
    return len(texts), [_excerpt(text) for text in texts[:_EXAMPLES]]


def _excerpt(text: str) -> str:
    """Short, on one line, and with no control characters."""
    return "".join(filter(str.isprintable, " ".join(text.split())[:_EXCERPT]))
