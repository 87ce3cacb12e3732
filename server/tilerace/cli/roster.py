"""`roster`: how a list of entrants is read."""

from typing import Annotated

import msgspec
import typer

from tilerace.cli.input_files import read_bytes
from tilerace.cli.terminal import AsJson, console, print_json
from tilerace.domain.names import MAX_NAME_LENGTH
from tilerace.encoding import LEGACY
from tilerace.protocol import roster as kinds
from tilerace.rosters import MAX_BYTES, Roster, read_roster

_DERIVED_COLUMNS = {"single": "no heading", "joined": "both together", "all": "every cell"}


def roster(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Text, CSV or .xlsx.")],
    column: Annotated[
        int | None, typer.Option(metavar="N", help="The column with the names, from 1.")
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"utf-8, utf-16, {', '.join(LEGACY)}."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show how a list of entrants is read.

    The column is chosen by its heading, or else by its contents. One that repeats itself, such as a
    division's name, is passed over. Given and family names in two columns are joined: in Chinese,
    Japanese and Korean with the family name first and no space. Without a header, "Lee, Ann" on
    every line is one name, and further columns are offered: two joined, and every cell as a name.

    A title above the names is left out if it is underlined, or is set apart and unlike them. An
    e-mail address or Chinese mobile number after a name is dropped. Long names that would be cut
    alike keep the part in which they differ.

    chardet guesses the encoding, and Windows-1252 wins a close call. Give --encoding for Western
    names in a Mac or DOS encoding, a very short GBK list that is also valid UTF-8, and UTF-16 with
    no byte-order mark and hardly any ASCII.
    """
    found = read_roster(
        read_bytes(file, MAX_BYTES), None if column is None else column - 1, encoding
    )
    if as_json:
        fields = msgspec.to_builtins(found)
        for sent, warning in zip(fields["warnings"], found.warnings, strict=True):
            sent["message"] = _warning_text(warning, found)
        entrants = [{"name": name} for name in fields.pop("names")]
        print_json({"entrants": entrants, **fields, "column": found.column + 1})
        return
    lines = [f"{seed:>4}  {name}" for seed, name in enumerate(found.names, 1)]
    lines.append(f"\nEntrants: {len(found.names):,}. Read as {found.encoding or 'a workbook'}.")
    if len(found.columns) > 1 or found.columns[0].heading:
        lines += [
            f"{'*' if index == found.column else ' '} Column {index + 1}, "
            f"{offered.heading or _DERIVED_COLUMNS[offered.kind]}: {' | '.join(offered.samples)}"
            for index, offered in enumerate(found.columns)
        ]
    lines += [f"Warning: {_warning_text(warning, found)}" for warning in found.warnings]
    console().print("\n".join(lines))


def _warning_text(warning: kinds.AnyWarning, found: Roster) -> str:
    match warning:
        case kinds.Duplicates(count, names):
            return f"Entered more than once: {_examples(names, count)}."
        case kinds.Shortened(count, names):
            return f"Cut to {MAX_NAME_LENGTH} characters: {_examples(names, count)}."
        case kinds.Garbled(count, names):
            return f"Damaged by an earlier save in the wrong encoding: {_examples(names, count)}."
        case kinds.Skipped(count, texts, lines):
            places = [f"line {line} ({text})" for line, text in zip(lines, texts, strict=True)]
            return f"No name was taken from {_examples(places, count)}."
        case kinds.OtherSheets(count, sheets):
            return f"Only one sheet was read. Left out: {_examples(sheets, count)}."
        case kinds.ColumnInDoubt():
            return f"Column {found.column + 1} is a guess: --column chooses another."
        case kinds.TitleInDoubt():
            return f"{found.names[0]} may be a title. If it is, delete its line."
        case kinds.EncodingInDoubt():
            likeliest = found.encodings[:3]
            others = f"try --encoding {' or '.join(likeliest)}, or " * bool(likeliest)
            return f"{found.encoding} is a guess. If names look wrong, {others}save it as UTF-8."


def _examples(examples: list[str], count: int) -> str:
    return "; ".join(examples) + f" and {count - len(examples):,} more" * (count > len(examples))
