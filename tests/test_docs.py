"""The docs say what the code does."""

import doctest
import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest

import tilerace_engine.tournament
from tilerace.domain.refusal import ErrorCode
from tilerace.protocol.actions import Action
from tilerace.protocol.club_requests import ClubAction
from tilerace.protocol.messages import Message
from tilerace.protocol.requests import Request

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


def test_the_tournament_packages_example_runs():
    assert tuple(doctest.testmod(tilerace_engine.tournament)) == (0, 5)


def test_the_engines_public_names_are_the_documented_ones():
    names = [name for names, _ in first_table("engine.md", "Public names") for name in names]
    assert sorted(names) == sorted(tilerace_engine.__all__)


def protocol_rows(heading):
    pages = {"Actions": ["event-protocol.md"], "Club actions": ["club-protocol.md"]}.get(
        heading, ["event-protocol.md", "club-protocol.md", "protocol.md"]
    )
    return [row for page in pages for row in first_table(page, heading)]


@pytest.mark.parametrize(
    ("heading", "union"),
    [
        ("Requests", Request),
        ("Messages", Message),
        ("Actions", Action),
        ("Club actions", ClubAction),
    ],
)
def test_the_documented_messages_are_the_typed_ones(heading, union):
    typed = {
        kind.__struct_config__.tag: [
            field.name + "?" * (not field.required)
            for field in msgspec.structs.fields(kind)
            # Every request has an optional `ref`, which is documented once.
            if field.required or (union, field.name) != (Request, "ref")
        ]
        for kind in get_args(union)
    }
    assert {kind: fields for [kind], fields in protocol_rows(heading)} == typed


def test_every_error_code_is_documented():
    assert {code for [code], _ in protocol_rows("Errors")} == set(get_args(ErrorCode))


def test_every_link_leads_somewhere():
    for page in (*ROOT.glob("README*.md"), *DOCS.glob("*.md")):
        for path, anchor in re.findall(r"\]\(([^)#:]*)#?([\w-]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                heading = f"#+ {anchor.replace('-', '[ -]')}$"
                assert re.search(heading, target.read_text("utf-8"), re.I | re.M), (
                    page.name,
                    anchor,
                )
