"""The limits of a list, its rows, and its refusal."""

from typing import NamedTuple

from tilerace.encoding import LEGACY
from tilerace.protocol.roster import RefusalCode
from tilerace_engine.errors import BadInput

MAX_BYTES = 1024 * 1024
MAX_NAMES = 5000
MAX_LINES = 10 * MAX_NAMES
MAX_COLUMNS = 100
SAMPLE_ROWS = 200
"""A list's layout is judged by this many."""
HEADER_WITHIN = 20


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


_COPY = "copy the names and paste them, or save them as text"
_EXPLANATIONS: dict[RefusalCode, str] = {
    "too_large": "the list is larger than the limit of 1 MB",
    "too_many": f"the list has more than {MAX_NAMES:,} entrants",
    "no_names": "there are no names in the list",
    "no_such_column": "the list has no such column",
    "no_such_encoding": f"the encoding must be one of utf-8, utf-16, {', '.join(LEGACY)}",
    "undecodable": "the text is damaged, or in another encoding: save it as UTF-8",
    "huge_workbook": "the workbook is far larger than a list needs: copy the names to a new one",
    "broken_workbook": "the workbook is damaged: save it again as .xlsx or CSV",
    "old_workbook": "this is an old .xls file or has a password: save it as plain .xlsx or CSV",
    "other_workbook": "this spreadsheet is not .xlsx: save it as .xlsx or CSV",
    "pdf": f"this is a PDF: {_COPY}",
    "document": f"this is a Word file or another document: {_COPY}",
    "image": "this is an image: type or paste the names as text",
    "archive": "this is an archive: unpack it, and choose the list inside",
    "markup": f"this is HTML, XML or JSON: {_COPY}",
    "binary": "this is neither text nor an .xlsx workbook",
}


class BadRoster(BadInput):
    def __init__(self, code: RefusalCode, line: int | None = None) -> None:
        # Unpickling calls the class with these.
        super().__init__(code, line)
        self.code: RefusalCode = code
        self.line = line

    def __str__(self) -> str:
        return (f"line {self.line}: " if self.line else "") + _EXPLANATIONS[self.code]
