"""A whole store as JSON lines: a header, its logs, records and scores, and a checking line."""

import zlib
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tilerace.runtime.seizure import passing_node
from tilerace.store.interface import FORMAT, Append, Score, Store, StoreError, require_known_format
from tilerace_engine.errors import BadInput

_ENTRIES_A_WRITE = 1000


class _Line(Struct, tag_field="type"):
    pass


class Header(_Line, tag="tilerace-export"):
    format: int


class _Log(_Line, tag="log"):
    log: str
    entries: Annotated[list[bytes], Meta(min_length=1)]


class _Record(_Line, tag="record"):
    key: str
    value: bytes
    ttl_s: Annotated[int, Meta(ge=1, le=2**32)]
    """What was left of it. So an old backup comes back whole."""


class _Score(_Line, tag="score"):
    ranking: str
    member: str
    value: float | None


class Totals(_Line, tag="end"):
    logs: int = 0
    records: int = 0
    checksum: int = 0

    def add(self, line: _Log | _Record | _Score) -> bytes:
        """Count a line, and give its text."""
        text = msgspec.json.encode(line)
        self.logs += isinstance(line, _Log)
        self.records += isinstance(line, _Record)
        self.checksum = zlib.crc32(text, self.checksum)
        return text


_Body = _Log | _Record | _Score | Totals
_BODY = msgspec.json.Decoder(_Body)


async def export_lines(store: Store, totals: Totals) -> AsyncIterator[bytes]:
    """Logs come first: a match that ends meanwhile is then found among the records."""
    yield msgspec.json.encode(Header(FORMAT))
    for log in await store.owners():
        if entries := await store.read(log):
            yield totals.add(_Log(log, entries))
    async for record in store.records():
        yield totals.add(_Record(*record))
    async for score in store.scores():
        yield totals.add(_Score(*score))
    yield msgspec.json.encode(totals)


def check(lines: Iterable[str]) -> Totals:
    """Read a whole export, so that a damaged one is refused before anything is written."""
    counted, ending = Totals(), None
    for line in _body(lines):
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


async def is_empty(store: Store) -> bool:
    async for _ in store.records():
        return False
    return not await store.owners()


async def restore_records(store: Store, lines: Iterable[str]) -> None:
    for line in _body(lines):
        if isinstance(line, _Record):
            await store.put(line.key, line.value, line.ttl_s)
        elif isinstance(line, _Score):
            await store.swap(Score(line.ranking, line.member, line.value))


async def restore_logs(store: Store, lines: Iterable[str]) -> None:
    """After the records, so that the store refuses the log of a match that has a result."""
    async with passing_node(store) as node:
        for line in _body(lines):
            if isinstance(line, _Log) and (
                claim := await store.create(line.log, node, line.entries[0])
            ):
                for start in range(1, len(line.entries), _ENTRIES_A_WRITE):
                    entries = line.entries[start : start + _ENTRIES_A_WRITE]
                    [taken] = await store.commit([Append(line.log, claim.epoch, start, entries)])
                    if not taken:
                        raise StoreError("a node took a room in mid-import: stop the nodes first")


def read_header(line: str) -> Header | None:
    try:
        header = msgspec.json.decode(line, type=Header)
    except (msgspec.MsgspecError, RecursionError):
        return None
    return header if "tilerace-export" in line else None


def _body(lines: Iterable[str]) -> Iterator[_Body]:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip("\x1a \t\r\n"))
    if (header := read_header(next(numbered, (0, ""))[1])) is None:
        raise BadInput("this is not a tilerace export")
    require_known_format(header.format, "the export")
    for number, line in numbered:
        try:
            yield _BODY.decode(line)
        except (msgspec.MsgspecError, RecursionError) as error:
            raise BadInput(f"line {number} of the export is damaged: {error}") from None
