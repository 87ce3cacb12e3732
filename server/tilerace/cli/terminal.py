"""Prints what commands say, safely for a terminal or a pipe."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import msgspec
import typer
from rich.console import Console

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


def printable(typed: str, what: str) -> str:
    """An argument that the system could not decode cannot be stored, sent or hashed."""
    if not typed.isprintable():
        raise BadInput(f"{what} must be printable text")
    return typed
