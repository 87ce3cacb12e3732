"""Encodings, workbooks, and the files that are refused."""

import json
import pickle
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.processes import complaint, tilerace
from tests.support.workbook import workbook, zipped
from tilerace.players.names import clean_name
from tilerace.protocol.roster import EncodingInDoubt, OtherSheets
from tilerace.rosters import MAX_BYTES, BadRoster, read_roster

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize(
    ("names", "encodings"),
    [
        ("郑伟 叶茂", ["gbk"]),
        ("小熊猫 欧阳娜娜 Bo", ["gb18030"]),
        ("陳怡君 林志豪 許功蓋", ["big5", "gbk"]),
        ("王明 李安", ["big5", "gbk"]),
        ("Zoë José Müller", ["cp1252"]),
        ("Hélène O’Neil", ["cp1252"]),
        ("Ann Bo", ["ascii"]),
        ("Иван Ольга", []),
        ("Łukasz Nguyễn Şule", []),
        ("김민준 さくら محمد 😀", []),
    ],
)
def test_the_encoding_is_found(names, encodings):
    for encoding in encodings + UNICODE:
        for separator in ("\r\n", "," if "ascii" in encodings or "cp1252" in encodings else "、"):
            data = names.replace(" ", separator).encode(encoding)
            assert read_roster(data).names == names.split(), (encoding, separator)


def test_a_stray_nul_does_not_make_a_list_utf16():
    assert read_roster(b"No,Name\n1,Red Fox\0\n2,Yak\n").names == ["Red Fox", "Yak"]


def test_gbk_that_is_valid_utf8_too_is_in_doubt_until_an_encoding_is_chosen():
    data = "郑伟\n叶茂".encode("gbk")
    roster = read_roster(data)
    assert (roster.encoding, roster.warnings) == ("gb18030", [EncodingInDoubt()])
    assert "utf-8" in roster.encodings
    assert read_roster(data, encoding="GBK").warnings == []
    assert read_roster(data, encoding="utf-8").names == data.decode().split()
    assert read_roster("Zoë\nJosé".encode()).warnings == []


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Иван\nОльга\nПётр", "cp1251"),
        ("さくら\n山田太郎", "shift_jis"),
        ("Zoë\nJosé", "mac_roman"),
    ],
)
def test_an_encoding_that_is_not_read_does_not_pass_in_silence(text, encoding):
    with suppress(BadRoster):
        assert EncodingInDoubt() in read_roster(text.encode(encoding)).warnings


def test_a_workbook_is_read_from_the_sheet_with_a_header():
    entries = {"B3": "No", "C3": "姓名", "B4": 1, "C4": "白鷺", "B5": 2, "C5": 2048}
    roster = read_roster(workbook(Notes={"A1": "Bring a phone"}, Empty={}, Entries=entries))
    assert (roster.names, roster.encoding) == (["白鷺", "2048"], None)
    assert roster.warnings == [OtherSheets(1, ["Notes"])]
    assert read_roster(workbook(Row={"A1": "Ann", "B1": "Bo"})).names == ["Ann", "Bo"]
    assert read_roster(workbook(Chat={"A1": "1. Ann", "A2": "2. Bo"})).names == ["Ann", "Bo"]


REFUSED = [
    ("no_names", b""),
    ("no_names", b" \n,,\n"),
    ("no_names", b"Name\n"),
    ("no_names", b"No,Name\n1,\n2,\n"),
    ("no_names", b"No,Name,Club\n"),
    ("no_names", b"No,Name,Club\n1,,North\n2,,South"),
    ("no_names", workbook(Empty={})),
    ("too_large", b"a" * (MAX_BYTES + 1)),
    ("too_many", b"Ann\n" * 5001),
    ("too_many", b"a\n" * 500_000),
    ("too_many", b"Ann," * 5001),
    ("undecodable", "小熊猫\n白鹭\n快乐\n".encode() + b"Zo\xeb\n"),
    ("undecodable", "Ann\nBo".encode("utf-32")),
    ("huge_workbook", workbook(Far={"A1": "Ann", "XFD1048576": "Bo"})),
    ("huge_workbook", workbook("A1:XFD1048576", Claim={"A1": "Ann"})),
    ("huge_workbook", zipped({"xl/workbook.xml": bytes(17 * 2**20)})),
    ("broken_workbook", workbook(Cut={"A1": "Ann"})[:-30]),
    ("old_workbook", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
    ("other_workbook", zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"})),
    ("document", zipped({"word/document.xml": ""})),
    ("document", b"{\\rtf1 Ann}"),
    ("archive", zipped({"names.txt": "Ann"})),
    ("pdf", b"%PDF-1.7"),
    ("image", b"\x89PNG\r\n"),
    ("markup", b'["Ann", "Bo"]'),
    ("markup", b"<html><table>"),
    ("binary", bytes(range(8)) + bytes(64) + b"\1"),
]


@pytest.mark.parametrize(("code", "data"), REFUSED, ids=[code for code, _ in REFUSED])
def test_a_refusal_names_its_cause_and_survives_pickling(code, data):
    with pytest.raises(BadRoster) as refused:
        read_roster(data)
    copy = pickle.loads(pickle.dumps(refused.value))
    assert (copy.code, str(copy)) == (code, str(refused.value))


def test_a_list_at_the_limit_is_read():
    assert len(read_roster(b"Name\n" + b"Ann\n" * 5000).names) == 5000


PIECES = [
    *',;\t|"\n\n 、，：.12#\u200b\u0301\u3164\x1b',
    "Name",
    "姓名",
    "Ann",
    "张三",
    "list",
    "sep=",
]


@given(st.binary(max_size=40) | st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode))
def test_anything_gives_names_that_are_allowed_or_a_refusal(data):
    with suppress(BadRoster):
        roster = read_roster(data)
        assert roster.names == [clean_name(name) for name in roster.names]
        assert read_roster(data, roster.column, roster.encoding).names == roster.names


def test_the_command_shows_names_columns_and_warnings():
    data = "姓名,班级\n白鹭,一班\n小熊猫,一班\n".encode("gbk")
    shown = json.loads(tilerace("roster", "-", "--json", "--column", 2, stdin=data).stdout)
    assert (shown["entrants"], shown["column"]) == ([{"name": "一班"}] * 2, 2)
    assert [warning["message"] for warning in shown["warnings"]] == [
        "Entered more than once: 一班."
    ]
    assert "* Column 1, 姓名: 白鹭 | 小熊猫" in tilerace("roster", "-", stdin=data).stdout
    assert "line 1" in complaint(tilerace("roster", "-", "--encoding", "utf-8", stdin=data))
