"""The docs say what the code does."""

import asyncio
import doctest
import re
import sys
from pathlib import Path
from typing import get_args

import msgspec
import pytest
import typer

import tilerace_engine
from tests.support.processes import tilerace
from tilerace import client
from tilerace.cli import admin, main
from tilerace.protocol.actions import Action
from tilerace.protocol.messages import ErrorCode, Message
from tilerace.protocol.requests import Request
from tilerace_engine import Link, Settings

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


def first_table(page, heading):
    """For each row, the names in backticks in its first two columns."""
    section = (DOCS / page).read_text("utf-8").partition(f"\n## {heading}\n")[2]
    rows = re.search(r"^\|---.*?\n(.*?)(\n\n|\Z)", section, re.MULTILINE | re.DOTALL)[
        1
    ].splitlines()
    return [[re.findall(r"`(\w+\??)", cell) for cell in row.split("|")[1:3]] for row in rows]


def test_the_engines_examples_run():
    failed, tried = doctest.testfile(str(DOCS / "engine.md"), module_relative=False)
    assert (failed, tried > 15) == (0, True)


def test_the_engines_public_names_are_the_documented_ones():
    names = [name for names, _ in first_table("engine.md", "Public names") for name in names]
    assert sorted(names) == sorted(tilerace_engine.__all__)


def protocol_rows(heading):
    pages = ["event-protocol.md"] + ["protocol.md"] * (heading != "Actions")
    return [row for page in pages for row in first_table(page, heading)]


@pytest.mark.parametrize(
    ("heading", "union"), [("Requests", Request), ("Messages", Message), ("Actions", Action)]
)
def test_the_documented_messages_are_the_typed_ones(heading, union):
    typed = {
        kind.__struct_config__.tag: [
            field.name + "?" * (not field.required) for field in msgspec.structs.fields(kind)
        ]
        for kind in get_args(union)
    }
    assert {kind: fields for [kind], fields in protocol_rows(heading)} == typed


def test_every_error_code_is_documented():
    assert {code for [code], _ in protocol_rows("Errors")} == set(get_args(ErrorCode))


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *DOCS.glob("*.md")):
        for path, anchor in re.findall(r"\]\(([^)#:]*)#?([\w-]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                heading = f"#+ {anchor.replace('-', '[ -]')}$"
                assert re.search(heading, target.read_text("utf-8"), re.I | re.M), (
                    page.name,
                    anchor,
                )


async def test_the_example_bot_finishes_a_match(url, connect):
    [example] = re.findall(r"```python\n(.*?)```", (DOCS / "protocol.md").read_text("utf-8"), re.S)
    host = await connect(url)
    await host.create(Settings(Link(rows=4, columns=4), first_to=2))
    await host.ready()
    done = await asyncio.to_thread(
        tilerace, host.invite_link, command=[sys.executable, "-c", example]
    )
    assert (done.stdout, done.stderr) == ("Place 1\n", "")


def test_the_public_python_names_and_commands_are_the_listed_ones():
    page = (DOCS / "public.md").read_text("utf-8")

    def listed(name):
        return sorted(re.findall(r"`([\w-]+)`", re.search(rf"^\| `{name}` \|(.*)", page, re.M)[1]))

    assert listed("tilerace_engine") == sorted(tilerace_engine.__all__)
    assert listed("tilerace.client") == sorted(client.__all__)
    assert listed("tilerace") == sorted(main._COMMANDS)
    assert listed("admin") == sorted(typer.main.get_command(admin.app).commands)


def test_every_field_that_a_message_can_hold_is_named_in_the_docs():
    pages = "protocol.md", "event-protocol.md", "rules.md", "formats.md", "commands.md"
    quoted = re.findall(r"`([^`\n]+)`", "".join((DOCS / page).read_text("utf-8") for page in pages))
    _, schemas = msgspec.json.schema_components([Message, Request])
    fields = {name for schema in schemas.values() for name in schema.get("properties", ())}
    undocumented = sorted(fields - set(re.findall(r"\w+", " ".join(quoted))))
    assert not undocumented, " ".join(undocumented)
