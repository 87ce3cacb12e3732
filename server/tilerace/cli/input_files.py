"""Reads the files that commands are given, as people save them."""

import sys
from pathlib import Path

from tilerace.encoding import NotText, Undecodable, unicode_text
from tilerace_engine.errors import BadInput


def read_text(file: str, limit: int) -> str:
    """A file's text, or standard input's for `-`."""
    return file_text(read_bytes(file, limit), _name_of(file), limit)


def read_bytes(file: str, limit: int) -> bytes:
    """Up to one byte past the limit, by which the caller knows that there is too much."""
    if not file:
        raise BadInput("the name of the file is empty")
    if file == "-" and sys.stdin is None:
        raise BadInput("cannot read standard input: it is closed")
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:
        raise BadInput(f"cannot read {_name_of(file)}: {error.strerror}") from None


def _name_of(file: str) -> str:
    return "standard input" if file == "-" else file


def file_text(data: bytes, name: str, limit: int) -> str:
    """Raises `BadInput` with a message that names the file."""
    if len(data) > limit:
        raise BadInput(f"{name} is larger than the limit of {limit // 1024:,} KB")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput(f"{name} is a workbook or an archive: save it as text or CSV")
    try:
        return unicode_text(data)
    except NotText:
        raise BadInput(f"{name} is not text") from None
    except Undecodable as error:
        raise BadInput(f"{name}, line {error.line}: this is not UTF-8 or UTF-16 text") from None
