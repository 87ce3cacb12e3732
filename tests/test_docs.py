"""The docs say what the code does."""

import doctest
import json
import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest

import tilerace.client
import tilerace_engine.tournament
from tilerace.client import Client, Tournament
from tilerace.domain.refusal import ErrorCode
from tilerace.protocol.actions import Action
from tilerace.protocol.club_requests import ClubAction
from tilerace.protocol.messages import Message
from tilerace.protocol.requests import Request

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PROTOCOL_PAGES = ["protocol.md", "event-protocol.md", "club-protocol.md"]
DEFINITIONS = json.loads((DOCS / "protocol.schema.json").read_bytes())["$defs"]


def section(page, heading):
    """Its text up to the next heading of any level."""
    return (DOCS / page).read_text("utf-8").partition(f"\n## {heading}\n")[2].partition("\n#")[0]


def names_in(text):
    return re.findall(r"`(\w+\??)", text)


def first_table(page, heading):
    """For each row, the names in backticks in its first two columns."""
    table = re.search(r"^\|---.*?\n(.*?)(\n\n|\Z)", section(page, heading), re.M | re.S)[1]
    return [[names_in(cell) for cell in row.split("|")[1:3]] for row in table.splitlines()]


def documented(page, heading):
    return {name for names, _ in first_table(page, heading) for name in names}


def test_the_engines_examples_run():
    failed, tried = doctest.testfile(str(DOCS / "engine.md"), module_relative=False)
    assert (failed, tried > 15) == (0, True)


def test_the_tournament_packages_example_runs():
    assert tuple(doctest.testmod(tilerace_engine.tournament)) == (0, 5)


def test_the_engines_public_names_are_the_documented_ones():
    assert documented("engine.md", "Public names") == set(tilerace_engine.__all__)


def members(instance):
    return {name for name in dir(instance) if not name.startswith("_")}


def test_the_clients_public_names_are_the_documented_ones():
    assert documented("bots.md", "Public names") == set(tilerace.client.__all__)
    assert documented("bots.md", "Client") == members(Client("localhost"))
    called_by_the_client = {"receive", "keep_in_sync"}
    public = members(Tournament(None, "", "", None)) - called_by_the_client
    assert documented("bots.md", "Tournament") == public


def by_tag(union):
    return {kind.__struct_config__.tag: kind for kind in get_args(union)}


@pytest.mark.parametrize(
    ("union", "heading", "pages"),
    [
        (Request, "Requests", PROTOCOL_PAGES),
        (Message, "Messages", PROTOCOL_PAGES),
        (Action, "Actions", ["event-protocol.md"]),
        (ClubAction, "Actions", ["club-protocol.md"]),
    ],
)
def test_every_type_is_listed_on_a_page_and_described_for_the_schema(union, heading, pages):
    text = "\n".join(section(page, heading) for page in pages)
    with_fields = re.findall(r"^\|([^|\n]*)\|[^|\n]*\|[^|\n]*\|$", text, re.M)
    by_name_alone = re.findall(r"^\|[^|\n]*\|([^|\n]*)\|$", text, re.M)
    assert set(names_in("".join(with_fields + by_name_alone))) == set(by_tag(union))
    assert [tag for tag, kind in by_tag(union).items() if not kind.__doc__] == []


@pytest.mark.parametrize(("heading", "union"), [("Requests", Request), ("Messages", Message)])
def test_the_documented_fields_are_the_typed_ones(heading, union):
    for [tag], fields in first_table("protocol.md", heading):
        assert fields == [
            field.name + "?" * (not field.required)
            for field in msgspec.structs.fields(by_tag(union)[tag])
            # Every request has an optional `ref`, which is documented once.
            if (union, field.name) != (Request, "ref")
        ]


def test_every_error_code_is_documented():
    codes = {code for page in PROTOCOL_PAGES for code in documented(page, "Errors")}
    assert codes == set(get_args(ErrorCode))


def test_the_schema_explains_every_flaw():
    code = DEFINITIONS["Flaw"]["properties"]["code"]
    assert set(code["enum"]) - set(names_in(code["description"])) == set()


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
