"""The commands: their options and variables, and what they print with --json."""

import asyncio
import io
import json
import re
import runpy
from contextlib import redirect_stdout, suppress
from unittest.mock import patch

from tests.release1.stores import RECORDED, at_recorded_date, restore_sqlite
from tests.release1.surface import json_fields
from tests.support.processes import tilerace
from tilerace.client import Client
from tilerace_engine import Link, Settings


def describe_options(*command):
    subject, text = " ".join(("tilerace", *command)), printed(*command, "--help")
    options, _, commands = text.partition("\nOptions:")[2].partition("\nCommands:")
    for entry in re.split(r"\n  (?=-)", options.partition("\n\n")[0])[1:]:
        [*names], entry = re.findall(r"--?[\w-]+", entry.split("  ")[0]), " ".join(entry.split())
        for name in names:
            yield subject, name
        if "required]" in entry:
            yield subject, f"needs {names[0]}"
        for variable in re.findall(r"env var: (\w+)", entry):
            yield subject, f"{names[0]} is {variable}"
    for name in re.findall(r"^  ([a-z][\w-]+)  ", commands, re.MULTILINE):
        yield from describe_options(*command, name)


def deals():
    """By command: the board that a seed deals, for each preset and for link's other options."""
    presets = (
        "link classic",
        "link qq",
        "link quick",
        "match3 blitz",
        "match3 sprint",
        "match3 moves",
    )
    options = [name.replace(" ", " --preset ") for name in presets]
    options += ["link --preset quick --gravity vertical-in --around", "link --map heart"]
    commands = [f"deal {it} --seed {seed}" for it in options for seed in ("a", "连连看")]
    return {it: json.loads(printed(*it.split(), "--json"))["board"] for it in commands}


def describe_board_output():
    replay = (RECORDED / "replays" / "link-series.json").read_text("utf-8")
    for command, stdin in (
        ("deal link --preset quick --seed a", ""),
        ("cascade - --refill 5,6,7", "234\n111"),
        ("cascade - --swap 1 1 1 2", "123\n231"),
        ("link -", "11\n22"),
        ("link - --pair 1 1 2 2", "12\n21"),
        ("link - --zero pattern", "1\n22"),
        ("play link --preset quick --seed a", "hint\nquit\n"),
        ("verify -", replay),
        ("verify -", replay.replace('"seed":"', '"seed":"x')),
        ("roster -", "name,team\nAda,red\nAda,blue\n"),
        ("plan single --entrants 3", ""),
    ):
        yield from _output(command, tilerace(*command.split(), "--json", stdin=stdin))


def describe_store_output(folder, ids):
    restore_sqlite(folder / "data")
    guest = ids["guest"]
    for command, *arguments in (
        ("export", folder / "export"),
        ("admin rooms",),
        ("admin events",),
        ("admin guests",),
        ("admin close", ids["rooms"]["lobby"]["id"]),
        ("admin delete-event", ids["tournaments"]["finished"]["id"]),
        ("admin rename", guest, "Adele"),
        ("admin ban", guest),
        ("admin erase", guest),
    ):
        words = *command.split(), *arguments, "--json", "--data", folder / "data"
        yield from _output(command, tilerace(*words, **at_recorded_date()))
    done = tilerace("import", folder / "export", "--json", "--data", folder / "imported")
    yield from _output("import", done)


async def describe_client_output(server):
    async with Client(server.url) as host:
        await host.create(Settings(Link(rows=1, columns=2, patterns=1)))
        await host.ready()
        bot = "bot", host.invite_link, "--level", 5
        bench = "bench", server.url, "--rooms", 1, "--seconds", 1
        runs = [asyncio.to_thread(tilerace, *words, "--json") for words in (bot, bench)]
        played, measured = await asyncio.gather(*runs)
    return [
        *json_fields("serve", server.announced),
        *_output("bot", played),
        *_output("bench", measured),
    ]


def printed(*arguments):
    """Runs a command in this process, which saves a second of imports each time."""
    output = io.StringIO()
    with patch("sys.argv", ["tilerace", *arguments]), redirect_stdout(output), suppress(SystemExit):
        runpy.run_module("tilerace")
    return output.getvalue()


def _output(command, done):
    yield command, f"exits with {done.returncode}"
    for line in done.stdout.splitlines():
        yield from json_fields(command, json.loads(line))
