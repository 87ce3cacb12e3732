"""Registers the commands, and turns every expected failure into one line and an exit code."""

import gc
import io
import sys
from collections.abc import Iterable
from itertools import islice
from pkgutil import resolve_name

import typer

from tilerace.cli.terminal import note
from tilerace.domain.refusal import Refusal
from tilerace.store.interface import StoreError
from tilerace_engine.errors import BadInput

_COMMANDS = {
    "serve": ("serve.command:serve", "--lan"),
    "bot": ("bot:bot", "http://127.0.0.1:8000 --game link --preset quick --level 4"),
    "deal": ("boards:deal", "link --preset qq --seed hello --gravity down"),
    "cascade": ("boards:cascade", "board.txt --refill ,,5332,2,2413,3344,43221,53"),
    "link": ("boards:link", "board.txt --pair 1 1 4 2"),
    "play": ("play:play", "link --preset quick"),
    "verify": ("verify:verify", "http://127.0.0.1:8000/api/replays/ROOM"),
    "analyse": ("analyse:analyse", "http://127.0.0.1:8000/replay/ROOM"),
    "roster": ("roster:roster", "class.csv --column 2 --encoding gb18030"),
    "plan": ("plan:plan", "swiss --entrants 24 --rounds 5 --preset quick"),
    "bench": ("bench:bench", "http://127.0.0.1:8000 --game match3 --rooms 200 --seconds 30"),
    "admin": ("admin.command:app", "rooms --redis redis://127.0.0.1:6379"),
    "export": ("backup:export_store", "backup.jsonl --data DIR"),
    "import": ("backup:import_store", "backup.jsonl --redis redis://127.0.0.1:6379"),
}
"""Where each command is, and the arguments of its example."""


def _app_with(names: Iterable[str]) -> typer.Typer:
    app = typer.Typer(
        callback=lambda: None,
        help="Puzzle races on identical boards.",
        epilog="Example: tilerace serve --lan",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in names:
        place, example = _COMMANDS[name]
        command, epilog = (
            resolve_name(f"tilerace.cli.{place}"),
            f"\b\nExample: tilerace {name} {example}",
        )
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, epilog=epilog)
        else:
            app.command(name, epilog=epilog)(command)
    return app


def _with_powers_joined(arguments: list[str]) -> list[str]:
    """Typer has no option that repeats and takes several words, so `--power` gets them as one."""
    words, joined = iter(arguments), []
    for word in words:
        joined.append(word)
        if word == "--power":
            joined.append(" ".join(islice(words, 3)))
    return joined


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that is not UTF-8 must not turn a name into a crash.
            stream.reconfigure(errors="backslashreplace")
    arguments = _with_powers_joined(sys.argv[1:])
    if arguments in ([], ["admin"]):
        arguments.append("--help")
    # Modules are never garbage, and looking through them would take a quarter of a command's start.
    gc.disable()
    # Importing the server would double the time that a command such as `link` takes.
    app = _app_with(arguments[:1] if arguments[0] in _COMMANDS else _COMMANDS)
    gc.freeze()
    gc.enable()
    try:
        sys.exit(app(arguments, prog_name="tilerace", standalone_mode=False))
    except typer.TyperException as error:
        message = error.format_message()
    except (BadInput, ConnectionError, Refusal, StoreError) as error:
        message = str(error)
    note(f"tilerace: {' '.join(message.split())}")
    sys.exit(2)
