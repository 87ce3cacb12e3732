"""Lists as people type, paste and export them."""

import json
import os
from pathlib import Path

import msgspec
import pytest

from tilerace.rosters import read_roster

LATIN = ["Ann Lee", "Bo Chen", "Zoë Ng"]
HAN = ["张三", "李小龙", "王五"]

LISTS = [
    ("Ann Lee\n\n  Bo   Chen \t\n\u200bZoe\u0308\u00a0Ng", LATIN, ""),
    ("Name\nAnn Lee\nBo Chen\nZoë Ng", LATIN, ""),
    ("First name\nAnn Lee\nBo Chen\nZoë Ng", LATIN, ""),
    ("Friday puzzles\n\nNAME:\n-----\nAnn Lee\nBo Chen\nZoë Ng\nTotal: 3", LATIN, "skipped"),
    ("Who is in:\nAnn Lee\nBo Chen\nZoë Ng", LATIN, "skipped"),
    ("Ann Lee,\nBo Chen,\nZoë Ng", LATIN, ""),
    ('"Ann Lee"\n"Bo Chen"\n"Zoë Ng"', LATIN, ""),
    ("Ann Lee, Bo Chen, Zoë Ng", LATIN, ""),
    ("Players: Ann Lee, Bo Chen and Zoë Ng", LATIN, ""),
    ("Spring cup 2027\nAnn Lee; Bo Chen; Zoë Ng;", LATIN, "skipped"),
    ("Ann Lee\tBo Chen\tZoë Ng", LATIN, ""),
    ('Ann Lee <a@x.org>; "Bo Chen" <b@x.org>; Zoë Ng <z@x.org>', LATIN, ""),
    ("Ann Lee a@x.org\nBo Chen b@x.org\nZoë Ng", LATIN, ""),
    ("1. Ann Lee\n2) Bo Chen\n3.Zoë Ng\n4.", LATIN, ""),
    ("1 Ann Lee\n2 Bo Chen\n3 Zoë Ng", LATIN, ""),
    ("1.\tAnn Lee\n2.\tBo Chen\n3.\tZoë Ng", LATIN, ""),
    ("1. Ann Lee, 2. Bo Chen, 3. Zoë Ng", LATIN, ""),
    ("1️⃣ Ann Lee\n2️⃣ Bo Chen\n3️⃣ Zoë Ng\nsee you there", LATIN, "skipped"),
    ("- Ann Lee\n- Bo Chen\n• Zoë Ng", LATIN, ""),
    ("1,Ann Lee\n2,Bo Chen\n3,Zoë Ng", LATIN, ""),
    ("1.\tAnn Lee\t7B\n2.\tBo Chen\t7B\n3.\tZoë Ng\t7C", LATIN, ""),
    ("S2027001 Ann Lee\nS2027002 Bo Chen\nS2027003 Zoë Ng", LATIN, ""),
    ("a@x.org,Ann Lee\nb@x.org,Bo Chen\nz@x.org,Zoë Ng", LATIN, ""),
    ("Ann Lee,Student\nBo Chen,Student\nZoë Ng,Student", LATIN, ""),
    ("Ann Lee, North\nBo Chen, North\nZoë Ng, South", LATIN, ""),
    ("No  Name     Club\n1   Ann Lee  North\n2   Bo Chen  North\n3   Zoë Ng   South", LATIN, ""),
    ("| # | Name |\n|---|---|\n| 1 | Ann Lee |\n| 2 | Bo Chen |\n| 3 | Zoë Ng |", LATIN, ""),
    ("sep=;\nClub;Player\nN;Ann Lee\nS;Bo Chen\nW;Zoë Ng", LATIN, ""),
    ("Surname,First Name,ID\nLee,Ann,1\nChen,Bo,2\nNg,Zoë,3", LATIN, ""),
    ("Name;Vorname\nLee;Ann\nChen;Bo\nNg;Zoë", LATIN, ""),
    ("Nom;Prénom;Classe\nLee;Ann;5e\nChen;Bo;5e\nNg;Zoë;4e", LATIN, ""),
    ("first_name,full_name\nAnn,Ann Lee\nBo,Bo Chen\nZoë,Zoë Ng", LATIN, ""),
    ("Parent name,Child's name\nP,Ann Lee\nQ,Bo Chen\nR,Zoë Ng", LATIN, ""),
    ("Lp.;Zawodnik\n1;Ann Lee\n2;Bo Chen\n3;Zoë Ng", LATIN, ""),
    ("Teacher:,Ms Day\nRoom,12\n\nNo,Name\n1,Ann Lee\n2,Bo Chen\n3,Zoë Ng\n4,", LATIN, "skipped"),
    ("No,Name\n1,Ann Lee\nNo,Name\n2,Bo Chen\n3,Zoë Ng", LATIN, "skipped"),
    ('Name , Note\n"Ann Lee" , "two\nlines"\nBo Chen , ok\nZoë Ng', LATIN, ""),
    ('Name,Note\nAnn Lee,"never closed\nBo Chen,ok\nZoë Ng,ok', LATIN, ""),
    (
        "ID,Email,Name,What should we call you? (your name)\n"
        "1,anonymous,,Ann Lee\n2,anonymous,,Bo Chen\n3,anonymous,,Zoë Ng",
        LATIN,
        "",
    ),
    ("Lee, Ann\nChen, Bo\nNg, Zoë", ["Lee, Ann", "Chen, Bo", "Ng, Zoë"], "column_in_doubt"),
    ("Name\nLee, Ann\nChen, Bo\nNg, Zoë", ["Lee, Ann", "Chen, Bo", "Ng, Zoë"], ""),
    ("Lee, Ann; Chen, Bo", ["Lee, Ann", "Chen, Bo"], ""),
    ("Red Fox\nOtter, Sea\nYak", ["Red Fox", "Otter, Sea", "Yak"], ""),
    ("Ann, Bo, Cy\nDi, Ed", ["Ann", "Bo", "Cy", "Di", "Ed"], "column_in_doubt"),
    ("Player 1\nPlayer 2", ["Player 1", "Player 2"], ""),
    ("No Name\nAnn\nPlayer\nName", ["No Name", "Ann", "Player", "Name"], ""),
    ("Yak\n50 Cent\n1. FC Köln\nAnn\nBo", ["Yak", "50 Cent", "1. FC Köln", "Ann", "Bo"], ""),
    ("007\n2048\n3.14\n=1+1\n😀", ["007", "2048", "3.14", "=1+1", "😀"], ""),
    ("1. 007\n2. 2048\n3.Name", ["007", "2048", "Name"], ""),
    ('No,Name\n1,"=""007"""\n2,Name', ["007", "Name"], ""),
    ("Ann Lee", ["Ann Lee"], ""),
    ("Ann Bo Cy Di", ["Ann", "Bo", "Cy", "Di"], "column_in_doubt"),
    ("Ann,Bo,Cy,Player,Name", ["Ann", "Bo", "Cy", "Player", "Name"], ""),
    ("Group A\nAnn Lee\nBo Chen\n\nReserves:\nZoë Ng", LATIN, "skipped"),
    ("Class 7A\nClass 7B", ["Class 7A", "Class 7B"], ""),
    ("001 Ann Lee\n005 Bo Chen\n017 Zoë Ng", LATIN, ""),
    ("```csv\nNo,Name\n1,\x1b[32mAnn Lee\x1b[0m\n2,Bo Chen\n3,Zoë Ng\n```", LATIN, ""),
    ("No,Email\n1,a@x.org\n2,b@x.org", ["1", "2"], "column_in_doubt"),
    ("#接龙\n周六见\n1. 张三", ["张三"], "skipped"),
    ("一、张三\n二、李小龙\n三、王五", HAN, ""),
    ("张三、李小龙、王五。", HAN, ""),
    ("姓名\n张三、李小龙\n王五", HAN, ""),
    ("参赛名单：张三，李小龙、王五", HAN, ""),
    ("周六比赛\n张三、李小龙\n王五", HAN, "skipped"),
    ("张三 李小龙\u3000王五", HAN, ""),
    ("张三 李小龙\n王五", HAN, ""),
    ("张 三  李小龙  王 五", HAN, ""),
    ("张\u3000三\n李小龙\n王  五", HAN, ""),
    ("张三 Red Fox 王五", ["张三", "Red Fox", "王五"], ""),
    ("三年二班名单\n张三\n李小龙\n王五\n共3人", HAN, "skipped"),
    ("#接龙\n时间：周六 14:00\n例 小明\n\n1. 张三 13800138000\n2. 李小龙\n3. 王五", HAN, "skipped"),
    ("1、张三\n２．李小龙\n（3）王五", HAN, ""),
    ("1张三\n2李小龙\n3王五", HAN, ""),
    ("①张三\n②李小龙\n③王五", HAN, ""),
    ("20270101 张三\n20270102 李小龙\n20270103 王五", HAN, ""),
    ("张三 男\n李小龙 男\n王五 女", HAN, ""),
    ("张三 一班\n李小龙 二班\n王五 三班", HAN, ""),
    ("序号 姓名 性别\n1 张三 男\n2 李小龙 男\n3 王五 女", HAN, ""),
    ("学号\t姓\u3000名\n01\t张三\n02\t李小龙\n03\t王五", HAN, ""),
    ("班级，姓名\n一班，张三\n一班，李小龙\n二班，王五", HAN, ""),
    ("姓,名\n张,三\n李,小龙\n王,五", HAN, ""),
    ("提交时间,家长姓名,1、您的姓名（必填）\n9:00,甲,张三\n9:01,乙,李小龙\n9:02,丙,王五", HAN, ""),
    (
        "序号,姓名,序号,姓名\n1,张三,3,王五\n2,李小龙,,",
        ["张三", "王五", "李小龙"],
        "column_in_doubt",
    ),
    ("山田 太郎\n鈴木 花子", ["山田 太郎", "鈴木 花子"], "column_in_doubt"),
    ("Ann\nBo\nANN", ["Ann", "Bo", "ANN"], "duplicates"),
    ("Bo\n???\nZoÃ«", ["Bo", "???", "ZoÃ«"], "garbled"),
]


def codes(roster):
    return " ".join(warning["code"] for warning in msgspec.to_builtins(roster.warnings))


@pytest.mark.parametrize(("text", "names", "warnings"), LISTS, ids=range(len(LISTS)))
def test_a_list_gives_its_names_however_its_lines_end(text, names, warnings):
    for saved in (text, f"\r\n{text}\n\n".replace("\n", "\r\n"), text.replace("\n", " \r")):
        roster = read_roster(saved.encode(), encoding="utf-8")
        assert (roster.names, codes(roster)) == (names, warnings), saved


def test_the_reference_lists_agree():
    if not (folder := os.environ.get("TILERACE_CASES")):
        pytest.skip("TILERACE_CASES is not set")
    lists = Path(folder, "rosters")
    expected = json.loads((lists / "expected.json").read_bytes())
    assert {file: read_roster((lists / file).read_bytes()).names for file in expected} == expected


def test_every_column_is_offered_and_can_be_chosen():
    data = b"Ann,Lee\nBo,Chen"
    roster = read_roster(data)
    assert [column.kind for column in roster.columns] == ["single", "single", "joined", "all"]
    assert (roster.column, codes(roster)) == (0, "column_in_doubt")
    assert [read_roster(data, column).names for column in range(4)] == [
        ["Ann", "Bo"],
        ["Lee", "Chen"],
        ["Ann Lee", "Bo Chen"],
        ["Ann", "Lee", "Bo", "Chen"],
    ]
    assert read_roster(data, 0).warnings == []


def test_warnings_say_which_names_and_lines():
    long = "Maximiliana Wolfeschlegel"
    roster = read_roster(f"Cup\nNo,Name\n1,{long}stein\n2,\n3,{long}stein".encode())
    assert roster.names == [long[:24]] * 2
    assert msgspec.to_builtins(roster.warnings) == [
        {"code": "duplicates", "count": 1, "examples": [long[:24]]},
        {"code": "shortened", "count": 2, "examples": [f"{long}stein"] * 2},
        {"code": "skipped", "count": 2, "examples": ["Cup", "2"], "lines": [1, 4]},
    ]
