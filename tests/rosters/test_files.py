"""Encodings, workbooks, and the files that are refused."""

import json
import pickle
import subprocess
import sys
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.processes import complaint, tilerace
from tests.support.workbook import workbook, zipped
from tilerace.domain.names import clean_name
from tilerace.protocol.roster import EncodingInDoubt, OtherSheets
from tilerace.rosters import MAX_BYTES, BadRoster, read_roster

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize(
    ("names", "encodings"),
    [
        ("郑伟 叶茂 白鹭", ["gbk"]),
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
            # UTF-16 with no mark shows only in its ASCII characters, so without any it is named.
            is_hidden = encoding in ("utf-16-le", "utf-16-be") and separator == "、"
            roster = read_roster(data, encoding=encoding if is_hidden else None)
            assert roster.names == names.split(), (encoding, separator)


@pytest.mark.parametrize(
    ("codec", "mark", "name"),
    [
        ("ascii", "", "utf-8"),
        ("utf-8", "\ufeff", "utf-8"),
        ("utf-16-le", "\ufeff", "utf-16le"),
        ("utf-16-be", "\ufeff", "utf-16be"),
        ("utf-16-be", "", "utf-16be"),
    ],
)
def test_a_certain_encoding_has_its_public_name_and_no_alternatives(codec, mark, name):
    data = f"{mark}Ann\r\nBo\r\n".encode(codec)
    for asked in None, name, codec.removesuffix("-be").replace("ascii", "utf8"):
        roster = read_roster(data, encoding=asked)
        assert (roster.encoding, roster.encodings, roster.warnings) == (name, [], [])


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
def test_a_ctrl_z_and_terminal_colours_are_dropped(encoding):
    data = "\x1b[32m小熊猫\x1b[0m\r\n白鹭\r\n\x1a".encode(encoding)
    assert read_roster(data).names == ["小熊猫", "白鹭"]


def test_the_whole_list_decides_its_encoding():
    rows = "Name,Note\n" + f"Ann,{'no ' * 100}\n" * 1000 + "Hélène,\n"
    assert read_roster(rows.encode("cp1252")).names[-1] == "Hélène"


def test_a_server_that_reads_no_file_does_not_import_chardet():
    script = "import sys, tilerace.cli.main, tilerace.cli.serve.command; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "tilerace.encoding" in modules
    assert "chardet" not in modules


def test_a_stray_nul_does_not_make_a_list_utf16():
    assert read_roster(b"No,Name\n1,Red Fox\0\n2,Yak\n").names == ["Red Fox", "Yak"]


def test_gbk_that_is_valid_utf8_too_is_offered():
    data = "郑伟\n叶茂".encode("gbk")
    roster = read_roster(data)
    assert roster.encoding == "utf-8"
    assert "gb18030" in roster.encodings
    chosen = read_roster(data, encoding="GBK")
    assert (chosen.names, chosen.encoding) == (["郑伟", "叶茂"], "gb18030")
    assert "utf-8" in chosen.encodings


def test_a_short_list_in_a_legacy_encoding_is_in_doubt_until_one_is_chosen():
    data = "Zoë\nJosé".encode("cp1252")
    assert read_roster(data).warnings == [EncodingInDoubt()]
    assert read_roster(data, encoding="latin-1").warnings == []
    assert read_roster("Zoë\nJosé".encode()).warnings == []


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Иван\nОльга\nПётр", "cp1251"),
        ("さくら\n山田太郎", "shift_jis"),
        ("Zoë\nJosé", "mac_roman"),
        ("Işıl Doğan\nÇağrı Şahin", "cp1254"),
        ("김민준\n이서연\n박지호", "cp949"),
        ("Иван Петров\nОльга Смирнова", "koi8-r"),
        ("Иван\nОльга\nПётр", "mac_cyrillic"),
        ("さくら\n山田太郎", "euc_jp"),
    ],
)
def test_a_short_list_in_another_script_is_read(text, encoding):
    assert read_roster(text.encode(encoding)).names == text.splitlines()


def test_an_encoding_that_is_not_read_does_not_pass_in_silence():
    assert EncodingInDoubt() in read_roster("Иван\nОльга\nПётр".encode("iso8859-5")).warnings


def test_a_workbook_is_read_from_the_sheet_with_a_header():
    entries = {"B3": "No", "C3": "姓名", "B4": 1, "C4": "白鷺", "B5": 2, "C5": 2048}
    roster = read_roster(workbook(Notes={"A1": "Bring a phone"}, Empty={}, Entries=entries))
    assert (roster.names, roster.encoding) == (["白鷺", "2048"], None)
    assert roster.warnings == [OtherSheets(1, ["Notes"])]
    assert read_roster(workbook(Row={"A1": "Ann", "B1": "Bo"})).names == ["Ann", "Bo"]
    assert read_roster(workbook(Chat={"A1": "1. Ann", "A2": "2. Bo"})).names == ["Ann", "Bo"]


def test_a_number_that_is_too_large_for_its_format_does_not_stop_a_workbook():
    with ZipFile(BytesIO(workbook(S={"A1": "Ann", "A2": "Bo", "B2": 13800138000}))) as plain:
        parts = {it: plain.read(it).replace(b'"B2"', b'"B2" s="1"') for it in plain.namelist()}
    duration = '<xf numFmtId="0"/><xf numFmtId="46"/>'
    parts["xl/styles.xml"] = f"<styleSheet><cellXfs>{duration}</cellXfs></styleSheet>"
    assert read_roster(zipped(parts)).names == ["Ann", "Bo"]


def test_a_workbook_of_too_many_rows_is_refused_before_it_is_parsed(monkeypatch):
    rows = {f"A{number}": "Ann" for number in range(1, 50_002)}
    assert read_roster(workbook(Entries={"A1": "Bo"}, Archive=rows)).names == ["Bo"]
    monkeypatch.delattr("xml.parsers.expat.ParserCreate")
    with pytest.raises(BadRoster, match="more than 5,000"):
        read_roster(workbook(Archive=rows))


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
