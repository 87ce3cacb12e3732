"""What reading a list gives: its names and the doubts about them, or a refusal."""

from typing import Literal, NamedTuple

from msgspec import Struct

from tilerace_engine.errors import BadInput

MAX_BYTES = 1024 * 1024
MAX_NAMES = 5000

ColumnKind = Literal["single", "joined", "all"]
"""Besides the list's own columns, two may be joined into one name, or all cells be names."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Column(Struct, frozen=True):
    heading: str | None
    samples: list[str]
    kind: ColumnKind


class _Warning(Struct, frozen=True, tag_field="code"):
    pass


class _Listing(_Warning, frozen=True):
    count: int
    examples: list[str]
    """The first few."""


class Duplicates(_Listing, frozen=True, tag="duplicates"):
    """Names that stand more than once, in any letter case. All are kept."""


class Shortened(_Listing, frozen=True, tag="shortened"):
    """Names that were cut to the longest allowed."""


class Garbled(_Listing, frozen=True, tag="garbled"):
    """Names that were damaged before they came here, such as `???`."""


class Skipped(_Listing, frozen=True, tag="skipped"):
    """Lines with text but no name. A header is not one of them."""

    lines: list[int]
    """Where the examples are, from 1."""


class OtherSheets(_Listing, frozen=True, tag="other_sheets"):
    """Sheets of a workbook that were not read."""


class EncodingInDoubt(_Warning, frozen=True, tag="encoding_in_doubt"):
    pass


class ColumnInDoubt(_Warning, frozen=True, tag="column_in_doubt"):
    pass


AnyWarning = (
    Duplicates | Shortened | Garbled | Skipped | OtherSheets | EncodingInDoubt | ColumnInDoubt
)


class Roster(Struct, frozen=True):
    names: list[str]
    columns: list[Column]
    column: int
    """The index in `columns` of the one that gave the names."""
    encoding: str | None
    """None for a workbook."""
    encodings: list[str]
    """Others in which the file reads differently and without error, the likeliest first."""
    warnings: list[AnyWarning]


RefusalCode = Literal[
    "too_large",
    "too_many",
    "no_names",
    "no_such_column",
    "no_such_encoding",
    "undecodable",
    "huge_workbook",
    "broken_workbook",
    "old_workbook",
    "other_workbook",
    "pdf",
    "document",
    "image",
    "archive",
    "markup",
    "binary",
]

_COPY = "copy the names and paste them, or save them as text"
_EXPLANATIONS: dict[RefusalCode, str] = {
    "too_large": "the list is larger than the limit of 1 MB",
    "too_many": f"the list has more than {MAX_NAMES:,} entrants",
    "no_names": "there are no names in the list",
    "no_such_column": "the list has no such column",
    "no_such_encoding": "the encoding must be UTF-8, UTF-16, GB18030, Big5 or Windows-1252",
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
