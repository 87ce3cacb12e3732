"""Exports on a disk: each is written whole or not at all, and a folder keeps a week of them."""

import errno
import glob
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from tilerace.operations.backup.export import Totals, export_lines
from tilerace.store.interface import Store

KEPT = 7
SPARE_BYTES = 64 << 20
"""A backup leaves this much free, since the store may be on the same disk."""

_NAME = re.compile(r"tilerace-(\d{4}-\d\d-\d\d)T\d{6}Z\.jsonl")
_DRAFT = "tilerace-backup"


@contextmanager
def replacing(path: Path, draft_name: str) -> Iterator[IO[bytes]]:
    """A hidden draft that only its owner can read. It becomes `path` once it is on the disk."""
    prefix = f".{draft_name}.partial-"
    # An export that was killed leaves its draft, which holds seeds and takes room.
    for left in path.parent.glob(f"{glob.escape(prefix)}*"):
        left.unlink(missing_ok=True)
    with NamedTemporaryFile(prefix=prefix, dir=path.parent, delete=False) as draft:
        try:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
            draft.close()
            Path(draft.name).replace(path)
        finally:
            # On a full disk, closing fails as the last write did.
            with suppress(OSError):
                draft.close()
            Path(draft.name).unlink(missing_ok=True)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Makes a rename last through a power cut. Windows and some network disks cannot."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def backup_path(folder: Path, at: float) -> Path:
    return folder / time.strftime("tilerace-%Y-%m-%dT%H%M%SZ.jsonl", time.gmtime(at))


async def write_backup(store: Store, path: Path) -> int:
    """Gives its size. Older backups are deleted only once it is whole."""
    size = checked = 0
    with replacing(path, _DRAFT) as draft:
        _require_room(path.parent)
        async for line in export_lines(store, Totals()):
            size += draft.write(line + b"\n")
            if size - checked >= 1 << 20:
                checked = size
                # One sync of the whole file would hold up the store's own on that disk.
                os.fsync(draft.fileno())
                _require_room(path.parent)
    for name in surplus([it.name for it in path.parent.iterdir() if it.is_file()], path.name):
        path.with_name(name).unlink(missing_ok=True)
    return size


def _require_room(folder: Path) -> None:
    if shutil.disk_usage(folder).free < SPARE_BYTES:
        raise OSError(errno.ENOSPC, f"its disk has under {SPARE_BYTES >> 20} MB free")


def surplus(names: list[str], newest: str) -> list[str]:
    """The backups to delete. A day's later ones go first, so restarts do not use up the week."""
    first_of_day: dict[str, str] = {}
    later = []
    for name in sorted(names):
        if (found := _NAME.fullmatch(name)) and first_of_day.setdefault(found[1], name) != name:
            later.append(name)
    older = [name for name in (*later, *first_of_day.values()) if name != newest]
    return older[: -(KEPT - 1)]
