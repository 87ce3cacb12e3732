"""A whole store as JSON lines: a header, its logs, records and scores, and a checking line."""

import zlib
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tilerace.operations.backup.state import KEY as STATE_KEY
from tilerace.store.interface import (
    PASSING_PREFIXES,
    Store,
    StoreError,
    require_known_format,
)
from tilerace_engine.errors import BadInput

LONGEST_TTL_S = 2**32

_Lifetime = Annotated[int, Meta(ge=1, le=LONGEST_TTL_S)]


class _Line(Struct, tag_field="type"):
    pass


class Header(_Line, tag="tilerace-export"):
    format: int


class LogLine(_Line, tag="log"):
    log: str
    entries: Annotated[list[bytes], Meta(min_length=1)]


class RecordLine(_Line, tag="record"):
    key: str
    value: bytes
    ttl_s: _Lifetime
    """The lifetime left at the export. It starts again at the import, so no old backup expires."""


class ScoreLine(_Line, tag="score", omit_defaults=True):
    ranking: str
    member: str
    value: float | None
    ttl_s: _Lifetime | None = None


class Totals(_Line, tag="end"):
    logs: int = 0
    records: int = 0
    checksum: int = 0

    def add(self, line: LogLine | RecordLine | ScoreLine) -> bytes:
        """Count a line, and give its text."""
        text = msgspec.json.encode(line)
        self.logs += isinstance(line, LogLine)
        self.records += isinstance(line, RecordLine)
        self.checksum = zlib.crc32(text, self.checksum)
        return text


BodyLine = LogLine | RecordLine | ScoreLine | Totals
_BODY = msgspec.json.Decoder(BodyLine)


async def export_lines(store: Store, totals: Totals) -> AsyncIterator[bytes]:
    """Logs come first: a match that ends meanwhile is then found among the records."""
    header = Header(await store.read_format())
    yield msgspec.json.encode(header)
    for log in await store.owners():
        if entries := await store.read(log):
            yield totals.add(LogLine(log, entries))
    async for record in store.records():
        if not record.key.startswith(PASSING_PREFIXES) and record.key != STATE_KEY:
            yield totals.add(RecordLine(*record))
    async for score in store.scores():
        yield totals.add(ScoreLine(*score))
    if await store.read_format() != header.format:
        raise StoreError("the store's format was raised during the export: export it again")
    yield msgspec.json.encode(totals)


def check(lines: Iterable[str]) -> Totals:
    """Read a whole export, so that a damaged one is refused before anything is written."""
    counted, ending = Totals(), None
    for line in read_body(lines):
        if ending is not None:
            raise BadInput("the export goes on after its last line")
        if isinstance(line, Totals):
            ending = line
        else:
            counted.add(line)
    if ending is None:
        raise BadInput("the export has no last line: it was cut short")
    if ending != counted:
        raise BadInput("the export does not match its checksum: lines were changed or lost")
    return counted


def read_header(line: str) -> Header | None:
    try:
        header = msgspec.json.decode(line.removeprefix("\ufeff"), type=Header)
    except (msgspec.MsgspecError, RecursionError):
        return None
    return header if "tilerace-export" in line else None


def format_of(lines: Iterable[str]) -> int:
    return _header(_numbered(lines)).format


def _numbered(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip("\x1a \t\r\n"))


def _header(numbered: Iterator[tuple[int, str]]) -> Header:
    if (header := read_header(next(numbered, (0, ""))[1])) is None:
        raise BadInput("this is not a tilerace export")
    require_known_format(header.format, "the export")
    return header


def read_body(lines: Iterable[str]) -> Iterator[BodyLine]:
    _header(numbered := _numbered(lines))
    for number, line in numbered:
        try:
            yield _BODY.decode(line)
        except (msgspec.MsgspecError, RecursionError) as error:
            raise BadInput(f"line {number} of the export is damaged: {error}") from None
