"""What all commands share: reading a file as people save it, and printing."""

import codecs
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer
from rich.console import Console

from tilerace_engine.errors import BadInput

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one value a line.")]

_KILLED_BY_SIGPIPE = 141

_WIDE_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@contextmanager
def writing() -> Iterator[None]:
    """Output that cannot be written must not exit with 1, which scripts read as a "no"."""
    try:
        yield
    except OSError as error:
        # Python flushes once more at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise SystemExit(_KILLED_BY_SIGPIPE) from None
        raise BadInput(f"cannot write the output: {error.strerror}") from None


class _Console(Console):
    def print(self, *objects: Any, **options: Any) -> None:  # noqa: ANN401
        with writing():
            super().print(*objects, **options)

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def console() -> Console:
    """Colour on a terminal, plain in a pipe. Text is never read as markup, or wrapped."""
    return _Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def print_line(line: str) -> None:
    with writing():
        print(line, flush=True)


def print_json(value: object) -> None:
    print_line(json.dumps(msgspec.to_builtins(value)))


def note(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def read_text(file: str, limit: int) -> str:
    """A file's text, or standard input's for `-`."""
    return decode_text(read_bytes(file, limit), _name_of(file), limit)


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


def decode_text(data: bytes, name: str, limit: int) -> str:
    if len(data) > limit:
        raise BadInput(f"{name} is larger than the limit of {limit // 1024:,} KB")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput(f"{name} is a workbook or an archive: save it as text or CSV")
    encoding = next((name for mark, name in _WIDE_ENCODINGS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        # Old Windows tools end a text file with Ctrl-Z.
        return data.decode(encoding).removesuffix("\x1a")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{name}, line {line}: this is not UTF-8 or UTF-16 text") from None


def printable(typed: str, what: str) -> str:
    """An argument that the system could not decode cannot be stored, sent or hashed."""
    if not typed.isprintable():
        raise BadInput(f"{what} must be printable text")
    return typed
