"""The sheets of an .xlsx file, once it is known to be within the size limits."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tilerace.protocol.roster import RefusalCode
from tilerace.rosters.roster import MAX_LINES, BadRoster, Row

_MAX_UNPACKED_BYTES = 16 * 1024 * 1024
_MAX_PARTS = 500
_MAX_CELLS = 1_000_000
"""In all sheets, each from A1 to its last value: the reader keeps even the blank ones in memory."""
_MAX_CLAIMED_CELLS = 50_000_000
"""Formatting whole columns makes an ordinary sheet claim a million rows."""
_REFERENCE = re.compile(r"\$?([A-Z]{1,7})\$?([0-9]{1,10})", re.I)
_VALUE_END = re.compile(rb"[^>]</(\w+:)?[vt]>")
_OTHER_PACKAGES: dict[str, RefusalCode] = {
    "word/": "document",
    "ppt/": "document",
    "xl/workbook.bin": "other_workbook",
    "Index/": "other_workbook",
}


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets that have something in them, each up to one row past the limit."""
    try:
        with ZipFile(BytesIO(data)) as package:
            _check(package)
            try:
                sheets = _sheets(BytesIO(data))
            except OverflowError:
                # A cell's format made a duration of a large number, such as a phone number.
                sheets = _sheets(_without_styles(package))
    except BadRoster:
        raise
    except (
        BadZipFile,
        CalamineError,
        EOFError,
        OSError,
        OverflowError,
        RuntimeError,
        ValueError,
        LookupError,
        expat.ExpatError,
        zlib.error,
    ):
        raise BadRoster("broken_workbook") from None
    return {name: rows for name, rows in sheets.items() if rows}


def _sheets(file: BytesIO) -> dict[str, list[Row]]:
    book = CalamineWorkbook.from_filelike(file)
    return {
        sheet.name: list(islice(_rows(book, sheet.name), MAX_LINES + 1))
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    }


def _without_styles(package: ZipFile) -> BytesIO:
    with ZipFile(file := BytesIO(), "w") as copy:
        for name in set(package.namelist()) - {"xl/styles.xml"}:
            copy.writestr(name, package.read(name))
    file.seek(0)
    return file


def _check(package: ZipFile) -> None:
    parts = package.infolist()
    names = package.namelist()
    if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > _MAX_UNPACKED_BYTES:
        raise BadRoster("huge_workbook")
    if "xl/workbook.xml" not in names:
        if "mimetype" in names:
            sheet = b"spreadsheet" in package.open("mimetype").read(100)
            raise BadRoster("other_workbook" if sheet else "document")
        kinds = (
            code
            for start, code in _OTHER_PACKAGES.items()
            for name in names
            if name.startswith(start)
        )
        raise BadRoster(next(kinds, "archive"))
    documents = []
    for part in parts:
        # A part that understates its size fails its checksum here.
        with package.open(part) as stream:
            content = stream.read(part.file_size + 1)
        if b"sheetData" in content or (content and part.filename.lower().endswith(".xml")):
            documents.append(content)
    if min(filter(None, map(_filled_rows, documents)), default=0) > MAX_LINES:
        raise BadRoster("too_many")
    cells = 0
    for content in documents:
        cells += _SheetSize(_MAX_CELLS - cells).cells_in(content)


def _filled_rows(xml: bytes) -> int:
    """Counted without parsing, which takes seconds for a sheet that is far too long."""
    return sum(map(bool, map(_VALUE_END.search, xml.split(b"row>")[:-1])))


class _SheetSize:
    """Counts the cells that a sheet spans, without allocating them."""

    def __init__(self, allowed: int) -> None:
        self._allowed = allowed
        self._row = self._column = self._rows = self._columns = 0

    def cells_in(self, xml: bytes) -> int:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.EntityDeclHandler = self._entity
        parser.Parse(xml, True)
        return self._rows * self._columns

    def _entity(self, *_: object) -> None:
        raise BadRoster("broken_workbook")

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        claimed = 0
        match tag.rpartition(":")[2]:
            case "c":
                self._row, self._column = _place(attributes.get("r")) or (
                    self._row,
                    self._column + 1,
                )
            case "v" | "is":
                self._rows = max(self._rows, self._row)
                self._columns = max(self._columns, self._column)
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "dimension":
                rows, columns = _place(attributes.get("ref", "").rpartition(":")[2]) or (0, 0)
                claimed = rows * columns
            case "sst":
                claimed = int(attributes.get("uniqueCount", 0))
        if claimed > _MAX_CLAIMED_CELLS or self._rows * self._columns > self._allowed:
            raise BadRoster("huge_workbook")


def _place(reference: str | None) -> tuple[int, int] | None:
    if not reference:
        return None
    found = _REFERENCE.fullmatch(reference)
    if not found:
        raise BadRoster("broken_workbook")
    column = 0
    for letter in found[1].upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(found[2]), column


def _rows(book: CalamineWorkbook, sheet: str) -> Iterator[Row]:
    for line, values in enumerate(
        book.get_sheet_by_name(sheet).to_python(skip_empty_area=False), 1
    ):
        if any(cells := [_shown(value) for value in values]):
            yield Row(line, cells)


def _shown(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
