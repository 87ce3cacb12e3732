"""Cells that old releases of the workbook library get wrong."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.support.workbook import workbook, zipped
from tilerace.rosters import BadRoster
from tilerace.rosters.workbook import read_sheets


def test_a_character_that_excel_escapes_is_read():
    [row] = read_sheets(workbook(Names={"A1": "Ann_x0020_Lee_x000D_"}))["Names"]
    assert row.cells == ["Ann Lee"]


def test_a_cell_whose_shared_text_is_missing_is_refused():
    with ZipFile(BytesIO(workbook(Names={"A1": 99}))) as package:
        parts = {it: package.read(it).replace(b"><v>", b't="s"><v>') for it in package.namelist()}
    with pytest.raises(BadRoster):
        read_sheets(zipped(parts))
