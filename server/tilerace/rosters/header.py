"""Where a table begins: below its captions, and its header if it has one."""

from tilerace.rosters.cells import is_namelike, is_title
from tilerace.rosters.headings import headings_in, meaning
from tilerace.rosters.roster import Row

MAX_COLUMNS = 100
SAMPLE_ROWS = 200
_HEADER_WITHIN = 20


def header_index(rows: list[Row]) -> int | None:
    counts = [headings_in(row.cells[:MAX_COLUMNS]) for row in rows[:_HEADER_WITHIN]]
    for at in sorted(range(len(counts)), key=lambda at: -counts[at]):
        if counts[at] > 1 or (counts[at] and _is_header_by_one_word(rows, at)):
            return at
    # In any language, a header has words above a column of numbers or addresses.
    at = count_titles(rows)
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
    if sum(row.cell(index) == cells[index] for row in rows[:_HEADER_WITHIN]) > 1:
        return found == "name" and at <= count_titles(rows)
    if not all(is_namelike(cell) or len(cell) > 40 or meaning(cell) for cell in cells if cell):
        return False
    if found == "other" and len(rows[at].filled) == 1:
        return False
    if len(rows[at].filled) > 1:
        return all(len(row.filled) == 1 for row in rows[:at]) or found == "name"
    set_apart = at > 0 and rows[at].line > rows[at - 1].line + 1
    return at <= count_titles(rows) or (found == "name" and (at == 1 or (at <= 3 and set_apart)))


def count_titles(rows: list[Row]) -> int:
    """How many rows at the top are captions."""
    wide = 2 * sum(len(row.filled) > 1 for row in rows[:SAMPLE_ROWS]) > len(rows[:SAMPLE_ROWS])
    for at, row in enumerate(rows[:-1]):
        set_apart = wide and rows[at + 1].line > row.line + 1
        if len(row.filled) > 1 or not (is_title(row.filled[0]) or set_apart):
            return at
    return max(0, len(rows) - 1)
