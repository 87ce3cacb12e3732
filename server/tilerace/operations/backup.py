"""A whole store as JSON lines: a header, its logs, records and scores, and a checking line."""

import zlib
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import astuple, replace

from tilerace.operations import backup_state
from tilerace.replays.record import KEY_PREFIX, MatchRecord, read_match_record
from tilerace.runtime.log.force_close import temporary_node
from tilerace.store.interface import (
    PASSING_PREFIXES,
    Append,
    Claim,
    Record,
    Score,
    Store,
    StoreError,
    final_record_key,
    require_known_format,
)
from tilerace_engine.errors import BadInput

_ITEMS_A_WRITE = 1000
_BYTES_A_WRITE = 1 << 20
_LONGEST_TTL_S = 2**32
_UNFINISHED = "unfinished-import"

_Lifetime = Annotated[int, Meta(ge=1, le=_LONGEST_TTL_S)]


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
    ttl_s: _Lifetime
    """The lifetime left at the export. It starts again at the import, so no old backup expires."""


class _Score(_Line, tag="score", omit_defaults=True):
    ranking: str
    member: str
    value: float | None
    ttl_s: _Lifetime | None = None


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
    header = Header(await store.read_format())
    yield msgspec.json.encode(header)
    for log in await store.owners():
        if entries := await store.read(log):
            yield totals.add(_Log(log, entries))
    async for record in store.records():
        if not record.key.startswith(PASSING_PREFIXES) and record.key != backup_state.KEY:
            yield totals.add(_Record(*record))
    async for score in store.scores():
        yield totals.add(_Score(*score))
    if await store.read_format() != header.format:
        raise StoreError("the store's format was raised during the export: export it again")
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


async def require_whole(store: Store) -> None:
    if await store.get(_UNFINISHED) is not None:
        raise BadInput(
            f"an import into {store.name} was cut short: run it again with the same file"
        )


async def begin_import(store: Store, totals: Totals) -> None:
    """Marks the store until `end_import`. Each step between them is safe to repeat."""
    mark = msgspec.json.encode(totals)
    if await store.get(_UNFINISHED) != mark:
        await require_whole(store)
        if not await _is_empty(store):
            raise BadInput(f"{store.name} is not empty, and import never overwrites")
        await store.put(_UNFINISHED, mark, _LONGEST_TTL_S)


async def end_import(store: Store) -> None:
    await store.delete(_UNFINISHED)


async def restore_format(store: Store, lines: Iterable[str]) -> None:
    needed = _header(_numbered(lines)).format
    if needed > store.format and not await store.raise_format(needed):
        raise BadInput(f"the export has format {needed}: stop the older nodes on {store.name}")


async def restore_records(store: Store, lines: Iterable[str]) -> None:
    for batch in _batches(_without_withheld(_body(lines))):
        await store.put_many(*(Record(*astuple(it)) for it in batch if isinstance(it, _Record)))
        await store.put_scores(*(Score(*astuple(it)) for it in batch if isinstance(it, _Score)))


def _without_withheld(lines: Iterable[_Body]) -> Iterator[_Body]:
    """Only its room can publish a withheld result, and a record would keep that room closed.

    So the record is left out, and the room writes it again. With no room it is made public.
    """
    live = set()
    for line in lines:
        if isinstance(line, _Log):
            live.add(final_record_key(line.log))
        elif isinstance(line, _Record) and (record := _withheld_in(line)) is not None:
            if line.key not in live:
                yield replace(line, value=msgspec.msgpack.encode(replace(record, withheld=False)))
            continue
        yield line


def _withheld_in(line: _Record) -> MatchRecord | None:
    """A record that cannot be read is restored as it is."""
    if line.key.startswith(KEY_PREFIX):
        with suppress(msgspec.DecodeError):
            record = read_match_record(line.value)
            return record if record is not None and record.withheld else None
    return None


async def restore_logs(store: Store, lines: Iterable[str]) -> None:
    """After the records, so that the store refuses the log of a match that has a result."""
    async with temporary_node(store) as node:
        for line in _body(lines):
            if isinstance(line, _Log):
                await _restore_log(store, node, line)


async def _restore_log(store: Store, node: str, line: _Log) -> None:
    log = line.log
    claim = await store.create(log, node, line.entries[0]) or await store.claim(log, node, "any")
    if isinstance(claim, Claim):
        for start in range(len(claim.entries), len(line.entries), _ITEMS_A_WRITE):
            entries = line.entries[start : start + _ITEMS_A_WRITE]
            if await store.commit([Append(log, claim.epoch, start, entries)]) != [True]:
                raise StoreError("a node took a room in mid-import: stop the nodes first")


async def _is_empty(store: Store) -> bool:
    async for record in store.records():
        if not record.key.startswith(PASSING_PREFIXES):
            return False
    return not await store.owners()


def _batches(body: Iterable[_Body]) -> Iterator[list[_Record | _Score]]:
    """Each write waits for the disk, and a large one might not be answered in time."""
    batch: list[_Record | _Score] = []
    size = 0
    for line in body:
        if isinstance(line, _Record | _Score):
            batch.append(line)
            size += len(line.value) if isinstance(line, _Record) else 0
            if len(batch) >= _ITEMS_A_WRITE or size >= _BYTES_A_WRITE:
                yield batch
                batch, size = [], 0
    yield batch


def read_header(line: str) -> Header | None:
    try:
        header = msgspec.json.decode(line.removeprefix("\ufeff"), type=Header)
    except (msgspec.MsgspecError, RecursionError):
        return None
    return header if "tilerace-export" in line else None


def _numbered(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip("\x1a \t\r\n"))


def _header(numbered: Iterator[tuple[int, str]]) -> Header:
    if (header := read_header(next(numbered, (0, ""))[1])) is None:
        raise BadInput("this is not a tilerace export")
    require_known_format(header.format, "the export")
    return header


def _body(lines: Iterable[str]) -> Iterator[_Body]:
    _header(numbered := _numbered(lines))
    for number, line in numbered:
        try:
            yield _BODY.decode(line)
        except (msgspec.MsgspecError, RecursionError) as error:
            raise BadInput(f"line {number} of the export is damaged: {error}") from None
