"""`export` and `import`: back a store up, or move it between the two kinds."""

import asyncio
import io
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Annotated

import typer

from tilerace.cli.drawing import counted
from tilerace.cli.store_options import DataFolder, RedisUrl, opened_store
from tilerace.cli.terminal import AsJson, note, print_json, writing
from tilerace.encoding import NotText, detect
from tilerace.operations import backup
from tilerace.operations.backup.files import replacing
from tilerace.store.interface import StoreError
from tilerace_engine.errors import BadInput

_HEADER_BYTES = 32
"""Only these choose the encoding, so that later damage is reported with its line number."""

_File = Annotated[str, typer.Argument(metavar="FILE", help="A path, or - for a pipe.")]


def export_store(
    file: _File, redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False
) -> None:
    """Back up a store, also while it is in use. The file holds the seeds of games in play."""
    totals = backup.Totals()

    async def write(output: IO[bytes]) -> str:
        async with opened_store(redis, data, beside_node=True) as store:
            async for line in backup.export_lines(store, totals):
                output.write(line + b"\n")
            return store.name

    with _replacing(file) as output:
        source = asyncio.run(write(output))
        if file != "-" and Path(file).exists() and not totals.logs + totals.records:
            raise BadInput(f"the store is empty, so {file} is kept as it is")
    _report(f"Exported from {source}", totals, as_json and file != "-")


def import_store(
    file: _File, redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False
) -> None:
    """Fill an empty store from an export."""

    async def restore(text: IO[str]) -> str:
        async with opened_store(redis, data, for_import=True) as store:
            await backup.begin_import(store, totals)
            try:
                for step in (backup.restore_format, backup.restore_records, backup.restore_logs):
                    text.seek(0)
                    await step(store, text)
                await backup.end_import(store)
            except StoreError as error:
                raise StoreError(f"{error}; run the import again to finish it") from None
            return store.name

    with _seekable_text(file) as text:
        totals = backup.check(text)
        target = asyncio.run(restore(text))
    _report(f"Imported into {target}", totals, as_json)


def _report(action: str, totals: backup.Totals, as_json: bool) -> None:
    if as_json:
        print_json({"logs": totals.logs, "records": totals.records})
    else:
        records = counted(totals.records, "record")
        note(f"{action}: {records}, and {totals.logs:,} live (rooms, queues and tournaments).")


@contextmanager
def _replacing(file: str) -> Iterator[IO[bytes]]:
    """Only an earlier export is replaced, and only by a whole one."""
    if file == "-":
        with writing():
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        return
    path = Path(file).resolve()
    try:
        if path.exists():
            if not path.is_file():
                raise BadInput(f"{file} is not a plain file: name one, or use - for a pipe")
            with path.open(encoding="utf-8", errors="replace") as old:
                if (first := old.readline(200)) and backup.read_header(first) is None:
                    raise BadInput(f"{file} exists and is not an export: choose another name")
        with replacing(path, path.name) as draft:
            yield draft
    except OSError as error:
        raise BadInput(f"cannot write {file}: {error.strerror}") from None


@contextmanager
def _seekable_text(file: str) -> Iterator[IO[str]]:
    try:
        with TemporaryFile() as copy:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                shutil.copyfileobj(source, copy)
            copy.seek(0)
            # PowerShell's `>` saves as UTF-16.
            encoding = detect(copy.read(_HEADER_BYTES))[0].encoding
            copy.seek(0)
            yield io.TextIOWrapper(copy, encoding, errors="replace")
    except NotText:
        raise BadInput("this is not a tilerace export: it is not text") from None
    except OSError as error:
        raise BadInput(f"cannot read {file}: {error.strerror}") from None
