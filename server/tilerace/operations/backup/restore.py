"""Fills an empty store from an export that has been checked."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec
from msgspec.structs import astuple, replace

from tilerace.operations.backup.export import (
    LONGEST_TTL_S,
    BodyLine,
    LogLine,
    RecordLine,
    ScoreLine,
    Totals,
    format_of,
    read_body,
)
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
)
from tilerace_engine.errors import BadInput

_ITEMS_A_WRITE = 1000
_BYTES_A_WRITE = 1 << 20
_UNFINISHED = "unfinished-import"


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
            raise BadInput(f"{store.name} is not empty, and import never overwrites: use another")
        await store.put(_UNFINISHED, mark, LONGEST_TTL_S)


async def end_import(store: Store) -> None:
    await store.delete(_UNFINISHED)


async def restore_format(store: Store, lines: Iterable[str]) -> None:
    needed = format_of(lines)
    if needed > store.format and not await store.raise_format(needed):
        raise BadInput(f"the export has format {needed}: stop the older nodes on {store.name}")


async def restore_records(store: Store, lines: Iterable[str]) -> None:
    for batch in _batches(_without_withheld(read_body(lines))):
        await store.put_many(*(Record(*astuple(it)) for it in batch if isinstance(it, RecordLine)))
        await store.put_scores(*(Score(*astuple(it)) for it in batch if isinstance(it, ScoreLine)))


def _without_withheld(lines: Iterable[BodyLine]) -> Iterator[BodyLine]:
    """Only its room can publish a withheld result, and a record would keep that room closed.

    So the record is left out, and the room writes it again. With no room it is made public.
    """
    live = set()
    for line in lines:
        if isinstance(line, LogLine):
            live.add(final_record_key(line.log))
        elif isinstance(line, RecordLine) and (record := _withheld_in(line)) is not None:
            if line.key not in live:
                yield replace(line, value=msgspec.msgpack.encode(replace(record, withheld=False)))
            continue
        yield line


def _withheld_in(line: RecordLine) -> MatchRecord | None:
    """A record that cannot be read is restored as it is."""
    if line.key.startswith(KEY_PREFIX):
        with suppress(msgspec.DecodeError):
            record = read_match_record(line.value)
            return record if record is not None and record.withheld else None
    return None


async def restore_logs(store: Store, lines: Iterable[str]) -> None:
    """After the records, so that the store refuses the log of a match that has a result."""
    async with temporary_node(store) as node:
        for line in read_body(lines):
            if isinstance(line, LogLine):
                await _restore_log(store, node, line)


async def _restore_log(store: Store, node: str, line: LogLine) -> None:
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


def _batches(body: Iterable[BodyLine]) -> Iterator[list[RecordLine | ScoreLine]]:
    """Each write waits for the disk, and a large one might not be answered in time."""
    batch: list[RecordLine | ScoreLine] = []
    size = 0
    for line in body:
        if isinstance(line, RecordLine | ScoreLine):
            batch.append(line)
            size += len(line.value) if isinstance(line, RecordLine) else 0
            if len(batch) >= _ITEMS_A_WRITE or size >= _BYTES_A_WRITE:
                yield batch
                batch, size = [], 0
    yield batch
