"""How a list of entrants was read: its names and the doubts about them, or why it was refused."""

from typing import Literal

from msgspec import Struct

ColumnKind = Literal["single", "joined", "all"]
"""Besides the list's own columns, two may be joined into one name, or all cells be names."""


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
    """Names that were cut to 24 characters."""


class Garbled(_Listing, frozen=True, tag="garbled"):
    """Names that were damaged before they came here, such as `???`."""


class Skipped(_Listing, frozen=True, tag="skipped"):
    """Lines with text but no name, such as a title, a subheading or a total. Not a header."""

    lines: list[int]
    """Where the examples are, from 1."""


class OtherSheets(_Listing, frozen=True, tag="other_sheets"):
    """Sheets of a workbook that were not read."""


class EncodingInDoubt(_Warning, frozen=True, tag="encoding_in_doubt"):
    """Another encoding is nearly as likely and gives other names, or none is likely."""


class ColumnInDoubt(_Warning, frozen=True, tag="column_in_doubt"):
    """Another column could hold the names."""


class TitleInDoubt(_Warning, frozen=True, tag="title_in_doubt"):
    """The first name is set apart from the others, or much longer, and may be the list's title."""


AnyWarning = (
    Duplicates
    | Shortened
    | Garbled
    | Skipped
    | OtherSheets
    | EncodingInDoubt
    | ColumnInDoubt
    | TitleInDoubt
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
