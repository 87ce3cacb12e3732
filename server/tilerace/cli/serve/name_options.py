"""The options of `serve` that change the name filter."""

import re
from typing import Annotated

import typer

from tilerace.cli.input_files import read_text
from tilerace.cli.terminal import note
from tilerace.players.name_filter import NameFilter, is_word
from tilerace_engine.errors import BadInput

_LARGEST_FILE = 64 * 1024
_SEPARATORS = re.compile("[,;\t，；、]")

UsesNameFilter = Annotated[
    bool,
    typer.Option(
        "--name-filter/--no-name-filter",
        envvar="TILERACE_NAME_FILTER",
        help="Replace rude names in public.",
    ),
]
BlockedWords = Annotated[
    str | None,
    typer.Option(metavar="FILE", envvar="TILERACE_BLOCKED_WORDS", help="Filter these words too."),
]
AllowedWords = Annotated[
    str | None,
    typer.Option(metavar="FILE", envvar="TILERACE_ALLOWED_WORDS", help="Never filter these words."),
]


def chosen_name_filter(is_on: bool, blocked: str | None, allowed: str | None) -> NameFilter:
    if not is_on and (blocked is not None or allowed is not None):
        raise BadInput("--blocked-words and --allowed-words do nothing with --no-name-filter")
    words = []
    for option, file in ("--blocked-words", blocked), ("--allowed-words", allowed):
        try:
            words.append([] if file is None else read_words(file))
        except BadInput as error:
            raise BadInput(f"{error}; give {option} a text file with a word on each line") from None
    return NameFilter(*words, is_on=is_on)


def read_words(file: str) -> list[str]:
    """Words or phrases, on lines of their own or in a spreadsheet's cells. `#` starts a comment."""
    words = []
    for number, line in enumerate(read_text(file, _LARGEST_FILE).splitlines(), 1):
        cells = (cell.strip().strip('"').strip() for cell in _SEPARATORS.split(line.split("#")[0]))
        for entry in filter(None, cells):
            if is_word(entry):
                words.append(entry)
            else:
                note(f"{file}, line {number}: {entry!r} is skipped, as only letters are compared")
    return words
