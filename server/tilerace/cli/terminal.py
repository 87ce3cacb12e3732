"""What all commands share: reading a file as people save it, and printing."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer
from rich.console import Console

from tilerace.encoding import NotText, Undecodable, unicode_text
from tilerace_engine.errors import BadInput

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one value a line.")]

_KILLED_BY_SIGPIPE = 141
_CONTROLS = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""Those that a terminal obeys, except tab and line feed, and those that reverse text."""


def _escaped(text: str) -> str:
    """Output quotes files and servers, which must not be able to control the terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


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
        shown = [_escaped(it) if isinstance(it, str) else it for it in objects]
        with writing():
            super().print(*shown, **options)

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def console() -> Console:
    """Colour on a terminal, plain in a pipe. Text is never read as markup, or wrapped."""
    return _Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def print_line(line: str) -> None:
    with writing():
        print(_escaped(line), flush=True)


def print_json(value: object) -> None:
    print_line(json.dumps(msgspec.to_builtins(value)))


def note(line: str) -> None:
    print(_escaped(line), file=sys.stderr, flush=True)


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


def printable(typed: str, what: str) -> str:
    """An argument that the system could not decode cannot be stored, sent or hashed."""
    if not typed.isprintable():
        raise BadInput(f"{what} must be printable text")
    return typed
