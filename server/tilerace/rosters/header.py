"""Where a table begins: below its captions, and its header if it has one."""

from tilerace.rosters.cells import is_namelike, is_section, is_title, is_total
from tilerace.rosters.headings import headings_in, meaning
from tilerace.rosters.roster import HEADER_WITHIN, MAX_COLUMNS, SAMPLE_ROWS, Row


def split_header(rows: list[Row]) -> tuple[Row, list[Row], list[Row]]:
    """The header, which may be empty; the rows of entrants; and the other rows."""
    at = header_index(rows)
    header = Row(0, []) if at is None else rows[at]
    start = _count_titles(rows) if at is None else at + 1
    body = rows[start:]
    sections = {row.line for row in body if len(row.filled) == 1 and is_section(row.filled[0])}
    # Where most rows are like "Class 7B", the classes are the entrants.
    others = sections if 2 * len(sections) < len(body) else set()
    others |= {row.line for row in body[-3:] if is_total(row.filled[0])}
    others |= {row.line for row in body if row.cells == header.cells and len(row.filled) > 1}
    return (
        header,
        [row for row in body if row.line not in others],
        rows[: start if at is None else at] + [row for row in body if row.line in others],
    )


def header_index(rows: list[Row]) -> int | None:
    counts = [headings_in(row.cells[:MAX_COLUMNS]) for row in rows[:HEADER_WITHIN]]
    for at in sorted(range(len(counts)), key=lambda at: -counts[at]):
        if at == len(rows) - 1 and 2 * counts[at] <= len(rows[at].filled):
            continue
        if counts[at] > 1 or (counts[at] and _is_header_by_one_word(rows, at)):
            return at
    # In any language, a header has words above a column of numbers or addresses.
    at = _count_titles(rows)
    if len(rows) - at > 2 and len(rows[at].filled) > 1 and all(map(is_namelike, rows[at].filled)):
        for index, heading in enumerate(rows[at].cells[:MAX_COLUMNS]):
            below = [row.cell(index) for row in rows[at + 1 : SAMPLE_ROWS]]
            if heading and all(cell and not is_namelike(cell) for cell in below):
                return at
    return None


def _is_header_by_one_word(rows: list[Row], at: int) -> bool:
    """Somebody may be called Player, and a column may give everyone's role as Student."""
    cells = rows[at].cells
    index, found = next((i, found) for i, cell in enumerate(cells) if (found := meaning(cell)))
    if sum(row.cell(index) == cells[index] for row in rows[:HEADER_WITHIN]) > 1:
        return found == "name" and at <= _count_titles(rows)
    if not all(is_namelike(cell) or len(cell) > 40 or meaning(cell) for cell in cells if cell):
        return False
    if found == "other" and len(rows[at].filled) == 1:
        return False
    if len(rows[at].filled) > 1:
        return all(len(row.filled) == 1 for row in rows[:at]) or found == "name"
    set_apart = at > 0 and rows[at].line > rows[at - 1].line + 1
    return at <= _count_titles(rows) or (found == "name" and (at == 1 or (at <= 3 and set_apart)))


def _count_titles(rows: list[Row]) -> int:
    """How many rows at the top are captions."""
    wide = 2 * sum(len(row.filled) > 1 for row in rows[:SAMPLE_ROWS]) > len(rows[:SAMPLE_ROWS])
    for at, row in enumerate(rows[:-1]):
        set_apart = wide and rows[at + 1].line > row.line + 1
        if len(row.filled) > 1 or not (is_title(row.filled[0]) or set_apart):
            return at
    return max(0, len(rows) - 1)
