"""Names in the exported sheets stay text in a spreadsheet."""

import csv
from random import Random

import pytest

from tests.tournaments.simulation import Simulation
from tilerace.protocol import actions
from tilerace.rosters import read_roster
from tilerace.tournaments.views.export import ResultsExport
from tilerace_engine.tournament import Single

CONVERTED = ["007", "1-2", "3/4", "1E5", "1.50", "12:30", "50%", "Mar 5", "SEPT2", "5月1日", "true"]
CONVERTED += ["(5)", "$5", "1 pm", "#N/A", "１２", "123456789012", "=1+1"]
KEPT = ["2048", "50 Cent", "May", "R2D2", "Player 1", "'Ann'", "e", 'Lee, "Bo"']


async def sheets_with(names):
    cup = Simulation(Single(), 0, Random(0), seeding="listed")
    cup.manage(actions.Add(names))
    cup.manage(actions.Start())
    await cup.step()
    export = ResultsExport("cup", cup.log)
    return export.standings_csv(), export.matches_csv()


def cells(sheet, delimiter=","):
    lines = sheet.decode("utf-8-sig").splitlines()
    return {cell for row in csv.reader(lines, delimiter=delimiter) for cell in row}


async def test_a_name_that_excel_would_convert_is_marked_as_text():
    for sheet in await sheets_with(CONVERTED + KEPT):
        assert cells(sheet) >= {*(f"'{name}" for name in CONVERTED), *KEPT}


@pytest.mark.parametrize("name", ["a;=1+1", "a; @b;-c", 'a;"=1+1";b'])
async def test_a_semicolon_in_a_name_starts_no_formula(name):
    for sheet in await sheets_with([name, "b;c"]):
        assert b'"b;c"' in sheet
        assert not [it for it in cells(sheet, ";") if it.lstrip().startswith(tuple("=@-"))]


async def test_the_standings_read_back_as_a_list_of_the_same_names():
    names = [*CONVERTED, *KEPT, "a;=1+1"]
    standings, _ = await sheets_with(names)
    assert sorted(read_roster(standings).names) == sorted(names)
