import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilerace_engine import BadInput
from tilerace_engine.boardtext import read_board, read_refills


@pytest.mark.parametrize(
    "text",
    [
        "12A\n.B3",
        "12a\n.b3\n",
        "\ufeff12A\r\n.B3\r\n",
        "12A\r.B3",
        "\n\n   12A  \n\n\t.B3\n\n",
        "1 2 A\n. B 3",
        " 1   2  A\n .   B  3",
        "1,2,A\n.,B,3",
        "1, 2, A,\n., B, 3,",
        "1,2,A,\n.,B,3",
        "1;2;A\n;B;3",
        "1\t2\tA\n\tB\t3",
        "\t1\t2\tA\n\t.\tB\t3",
        "\t1 2 A\n\t. B 3",
        ',,,\n,"1","2","A"\n,"","B","3"\n,,,',
        "[[1, 2, 10],\n [0, 11, 3]]",
        "1 2 10\n0 11 3",
        "12A .B3",
        "[[1,2,10],[0,11,3]]",
        "[[1 2 10] [0 11 3]]",
        '["12A", ".B3"]',
        "01 02 10\n00 11 03",
        "1.0,2.0,10.0\n,11.0,3.0",
        "1.00e+00 2.00e+00 1.00e+01\n0.00e+00 1.10e+01 3.00e+00",
        "```text\n12A\n.B3\n```",
        "sep=;\n1;2;A\n;B;3",
        "     1  2  3\n  1  1  2  A\n  2  .  B  3",
        "1、2、A\n。、B、3",
        "１，２，Ａ\n．，Ｂ，３",
        "1\u00a02\u00a0A\n.\u00a0B\u00a03",
    ],
)
def test_a_board_reads_the_same_however_it_is_typed(text):
    assert read_board(text).rows == ["12A", ".B3"]


@pytest.mark.parametrize("mark", "-_–—−－·")
def test_a_dash_is_an_empty_cell_as_a_dot_is(mark):
    for text in "1 0 -\n- 1 0", "10-\n-10", "1,0,-\n-,1,0":
        assert read_board(text.replace("-", mark)).rows == ["10.", ".10"]


def test_dashes_between_all_tiles_are_not_taken_for_cells():
    with pytest.raises(BadInput, match="between all"):
        read_board("1-2-3\n3-2-1")


def test_one_line_of_decimals_is_one_row():
    assert read_board("1.0, 2.0, 1.0").rows == ["121"]


def test_a_spreadsheets_blank_row_is_a_row_of_empty_cells():
    assert read_board("1,2\n,\n2,1").rows == ["12", "..", "21"]


@pytest.mark.parametrize(
    ("text", "zero", "rows", "noted"),
    [
        ("10\n01", None, ["1.", ".1"], True),
        ("10\n0.", None, ["10", "0."], False),
        ("10\n01", "pattern", ["10", "01"], False),
        ("10\n0.", "empty", ["1.", ".."], False),
    ],
)
def test_zero_is_a_pattern_only_beside_dots(text, zero, rows, noted):
    assert read_board(text, zero)[:2] == (rows, noted)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n\n", "the board is empty"),
        ("123\n\n12\n123", "line 3 has 2 cells, but line 1 has 3"),
        ("My board\n123\n123", "line 1 has 2 cells, but line 2 has 3"),
        ("12\n1", "line 2 has 1 cell, but"),
        ("[[1,2],[1,2,3]]", "line 1 has a row of 3 cells, and another of 2"),
        ("1 2.5\n1 2", "line 1, cell 2: '2.5'"),
        ("123\n1*3", "line 2, cell 2: '\\*' is not a tile"),
        ("1 2 36\n1 2 3", "line 1, cell 3: '36'"),
        ("A 10\n1 2", "line 1, cell 2: '10'"),
        ("1,,2\n1,2", "line 1 has a blank cell"),
        ("1" * 31, "1 x 31, and the limit is 30 x 30"),
        ("1\n" * 31, "31 x 1"),
    ],
)
def test_what_cannot_be_read_gets_its_line_and_cause(text, message):
    with pytest.raises(BadInput, match=message):
        read_board(text)


@given(st.text() | st.text('12a0. ,;\t\r\n[]"\ufeff'))
def test_any_text_is_a_rectangle_or_bad_input(text):
    try:
        rows = read_board(text).rows
    except BadInput:
        return
    assert len({len(row) for row in rows}) == 1
    assert read_board("\n".join(rows), "pattern").rows == rows


@pytest.mark.parametrize(
    ("text", "board", "columns"),
    [
        (",12, a b", "111", ["", "12", "AB"]),
        ("1，2；3,", "111", ["1", "2", "3"]),
        ("10 2,11,1", "10 10 10", ["A2", "B", "1"]),
        ("0", "0.", ["0"]),
    ],
)
def test_refills_are_spelled_like_their_board(text, board, columns):
    assert read_refills(text, read_board(board)) == columns


@pytest.mark.parametrize(
    ("text", "board", "message"),
    [
        ("1,ß", "111", "column 2 hold 'ß'"),
        ("0", "101", "column 1 hold '0'"),
        ("1011", "10 10 10", "put spaces between"),
    ],
)
def test_a_refill_that_is_no_tile_of_the_board_is_named(text, board, message):
    with pytest.raises(BadInput, match=message):
        read_refills(text, read_board(board))
