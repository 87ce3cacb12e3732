"""`roster`: how a list of entrants is read."""

from typing import Annotated

import msgspec
import typer

from tilerace.cli.terminal import AsJson, console, print_json, read_bytes
from tilerace.players.names import MAX_NAME_LENGTH
from tilerace.protocol import roster as kinds
from tilerace.rosters import MAX_BYTES, Roster, read_roster

_MADE_UP_COLUMNS = {"single": "no heading", "joined": "both together", "all": "every cell"}


def roster(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Text, CSV or .xlsx.")],
    column: Annotated[
        int | None, typer.Option(metavar="N", help="The column with the names, from 1.")
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="utf-8, utf-16, gb18030, big5 or windows-1252."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show how a list of entrants is read."""
    found = read_roster(
        read_bytes(file, MAX_BYTES), None if column is None else column - 1, encoding
    )
    if as_json:
        fields = msgspec.to_builtins(found)
        for sent, warning in zip(fields["warnings"], found.warnings, strict=True):
            sent["message"] = _sentence(warning, found)
        entrants = [{"name": name} for name in fields.pop("names")]
        print_json({"entrants": entrants, **fields, "column": found.column + 1})
        return
    lines = [f"{seed:>4}  {name}" for seed, name in enumerate(found.names, 1)]
    lines.append(f"\nEntrants: {len(found.names):,}. Read as {found.encoding or 'a workbook'}.")
    if len(found.columns) > 1 or found.columns[0].heading:
        lines += [
            f"{'*' if index == found.column else ' '} Column {index + 1}, "
            f"{offered.heading or _MADE_UP_COLUMNS[offered.kind]}: {' | '.join(offered.samples)}"
            for index, offered in enumerate(found.columns)
        ]
    lines += [f"Warning: {_sentence(warning, found)}" for warning in found.warnings]
    console().print("\n".join(lines))


def _sentence(warning: kinds.AnyWarning, found: Roster) -> str:
    match warning:
        case kinds.Duplicates(count, names):
            return f"Entered more than once: {_some(names, count)}."
        case kinds.Shortened(count, names):
            return f"Cut to {MAX_NAME_LENGTH} characters: {_some(names, count)}."
        case kinds.Garbled(count, names):
            return f"Damaged by an earlier save in the wrong encoding: {_some(names, count)}."
        case kinds.Skipped(count, texts, lines):
            places = [f"line {line} ({text})" for line, text in zip(lines, texts, strict=True)]
            return f"No name was taken from {_some(places, count)}."
        case kinds.OtherSheets(count, sheets):
            return f"Only one sheet was read. Left out: {_some(sheets, count)}."
        case kinds.ColumnInDoubt():
            return f"Column {found.column + 1} is a guess: --column chooses another."
        case kinds.EncodingInDoubt():
            others = f"try --encoding {' or '.join(found.encodings)}, or " * bool(found.encodings)
            return f"{found.encoding} is a guess. If names look wrong, {others}save it as UTF-8."


def _some(examples: list[str], count: int) -> str:
    return "; ".join(examples) + f" and {count - len(examples):,} more" * (count > len(examples))
