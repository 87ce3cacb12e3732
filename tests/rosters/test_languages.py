"""Lists in other languages: their encodings, headings and order of names."""

import json
import os
from pathlib import Path

import pytest

from tests.rosters.test_layouts import codes
from tilerace.rosters import read_roster
from tilerace_engine.boardtext import read_board

LEGACY_LISTS = {
    "windows-1254": "Işıl Doğan,Çağrı Şahin,Barış Yıldız,Gökçe Aydın",
    "euc-kr": "김민준,이서연,박지호,최수아",
    "shift_jis": "山田さくら,鈴木太郎,髙橋ゆい,佐藤健",
    "windows-1251": "Иван Петров,Ольга Смирнова,Пётр Волков",
    "windows-1250": "Jiří Dvořák,Tomáš Černý,Růžena Němcová,Zdeněk Říha",
    "windows-1253": "Γιώργος Παππάς,Μαρία Νικολάου,Ελένη Δήμου",
    "windows-1255": "דוד כהן,שרה לוי,יוסף מזרחי",
    "windows-1256": "محمد أحمد,فاطمة علي,خالد حسن",
    "windows-1257": "Žydrūnas Šimkus,Eglė Petraitytė,Kęstutis Bučys,Rūta Jankauskaitė",
    "windows-874": "สมชาย ใจดี,มาลี ทองคำ,วิชัย แสงทอง",
    "gb18030": "郑伟,白鹭,欧阳娜娜,王小明",
    "big5": "陳怡君,林志豪,許功蓋,王小明",
    "windows-1252": "Jürgen Müller,Käthe Schröder,Björn Weiß,Günther Köhler",
}
PYTHON_NAMES = {"shift_jis": "cp932", "windows-874": "cp874"}


@pytest.mark.parametrize("encoding", LEGACY_LISTS)
def test_a_list_that_excel_saved_reads_with_no_warning(encoding):
    names = LEGACY_LISTS[encoding].split(",")
    text = "".join(f"{number};{name}\r\n" for number, name in enumerate(names, 1))
    data = text.encode(PYTHON_NAMES.get(encoding, encoding))
    roster = read_roster(data)
    assert (roster.names, roster.encoding, roster.warnings) == (names, encoding, [])
    assert read_roster(data, encoding=encoding).names == names
    for other in roster.encodings:
        assert read_roster(data, encoding=other).names != names


TWO = ["Ann Lee", "Bo Chen"]
THREE = [*TWO, "Cy Ng"]
BELOW = "Ann Lee\nBo Chen\nCy Ng"


@pytest.mark.parametrize(
    ("text", "names", "warnings"),
    [
        (f"Spielabend\n==========\n{BELOW}", THREE, "skipped"),
        (f"=====\nSoirée jeux\n=====\n\n{BELOW}", THREE, "skipped"),
        ("Juniors\n---\nAnn Lee\nBo Chen\n\nSeniors\n---\nCy Ng", THREE, "skipped"),
        (f"Noche de juegos\n\n{BELOW}", THREE, "skipped"),
        (f"Pelit 2027\nSali 4\n\n{BELOW}", THREE, "skipped"),
        ("秋のゲーム大会\n\n山田太郎\n鈴木花子\n林健", ["山田太郎", "鈴木花子", "林健"], "skipped"),
        (f"Di Wu\n\n{BELOW}", ["Di Wu", *THREE], "title_in_doubt"),
        (f"Autumn Games Night\n{BELOW}", ["Autumn Games Night", *THREE], "title_in_doubt"),
        (BELOW.replace("\n", "\n\n"), THREE, ""),
        (BELOW.replace("\n", "\n---\n"), THREE, ""),
        (f"{BELOW}\n-----", THREE, ""),
        ("First name,Second name\nAnn,Lee\nBo,Chen", TWO, ""),
        ("Christian name,Surname\nAnn,Lee\nBo,Chen", TWO, ""),
        ("First name,Whānau,Rating\nAnn,Lee,1\nBo,Chen,2", TWO, "column_in_doubt"),
        ("First name,Second name,Last name\nAnn,May,Lee\nBo,Jo,Chen", TWO, ""),
        ("Surname,Pet name\nLee,Ann\nChen,Bo", TWO, "column_in_doubt"),
        ("Nickname,Child's name\nAl,Ann Lee\nBeau,Bo Chen", TWO, ""),
        ("No Name,North\nAnn,North\nBo,South", ["No Name", "Ann", "Bo"], ""),
        ("First name,Club\nAnn,North\nBo,South", ["Ann", "Bo"], ""),
        ("First name,Team\nAnn,North\nBo,South", ["Ann", "Bo"], ""),
        ("Soyadı;Adı\nLee;Ann\nChen;Bo", TWO, ""),
        ("Фамилия;Имя\nLee;Ann\nChen;Bo", TWO, ""),
        ("Příjmení;Jméno\nLee;Ann\nChen;Bo", TWO, ""),
        ("Nome,Sobrenome\nAnn,Lee\nBo,Chen", TWO, ""),
        ("姓,名\n佐々木,あおい\n森,ケン", ["佐々木あおい", "森ケン"], ""),
        ("姓,名\n葛\U000e0100城,あい\n森,ケン", ["葛\U000e0100城あい", "森ケン"], ""),
        ("성,이름\n김,민준\n이,서연", ["김민준", "이서연"], ""),
        ("First name,Last name\n민준,김\nAnn,Lee", ["김민준", "Ann Lee"], ""),
        ("House name,Player\nOak,Ann Lee\nElm,Bo Chen", TWO, "column_in_doubt"),
        ("Division name,Player\nU9,Ann Lee\nU9,Bo Chen\nU11,Cy Ng", THREE, ""),
        ("名称,选手\n少年,张三\n少年,李四\n成人,王五", ["张三", "李四", "王五"], ""),
        ("League name,Pelaaja\nA,Ann Lee\nA,Bo Chen\nA,Cy Ng", THREE, "column_in_doubt"),
        ("Name,Town\nAnn,Ayr\nAnn,Ely\nBo,Rye", ["Ann", "Ann", "Bo"], "duplicates"),
    ],
)
def test_titles_and_name_columns_are_told_by_their_form(text, names, warnings):
    roster = read_roster(text.encode())
    assert (roster.names, codes(roster)) == (names, warnings)


@pytest.mark.parametrize(
    ("pattern", "parts"),
    [
        ("Brightwater Puzzle Society {}", ["Red", "Blue", "Black"]),
        ("The Royal Grammar School of {} Puzzle and Games Club", ["Ayr", "Ely"]),
        ("Brightwater Puzzle Society {}", ["Juniors 1", "Juniors 2", "Seniors 1", "Seniors 2"]),
        ("北京市海淀区中关村第三小学万柳校区五年级益智游戏社团{}", ["一队", "二队"]),
    ],
)
def test_long_names_keep_what_tells_them_apart(pattern, parts):
    roster = read_roster("\n".join(["Name", *map(pattern.format, parts)]).encode())
    assert codes(roster) == "shortened"
    for name, part in zip(roster.names, parts, strict=True):
        assert (name[:8], part in name, len(name) <= 24) == (pattern[:8], True, True)


def test_the_reference_lists_of_each_fault_agree():
    if not (folder := os.environ.get("TILERACE_CASES")):
        pytest.skip("TILERACE_CASES is not set")
    lists = Path(folder, "lists")
    expected = json.loads((lists / "expected.json").read_bytes())
    board = (lists / "board_with_dashes.txt").read_text()
    assert read_board(board).rows == expected.pop("board_with_dashes.txt")
    cut = read_roster((lists / "long_names.txt").read_bytes()).names
    for name, whole in zip(cut, expected.pop("long_names.txt"), strict=True):
        assert (name[:10], name[-3:]) == (whole[:10], whole[-3:])
    assert {file: read_roster((lists / file).read_bytes()).names for file in expected} == expected
