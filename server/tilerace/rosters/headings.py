"""What people write above a column of names, and above the other columns."""

import re
import unicodedata
from typing import Literal

Meaning = Literal[
    "name", "asks_name", "nickname", "person", "some_name", "given", "family", "team", "other"
]
"""A heading "Your name?" is `asks_name`, and "Division name" is `some_name`."""

NAMING: tuple[Meaning, ...] = (
    "name",
    "asks_name",
    "some_name",
    "nickname",
    "person",
    "given",
    "family",
    "team",
)
"""The meanings of a column that may hold the names, the best first."""

_WORDS: dict[Meaning, str] = {
    "name": "name names fullname yourname realname playername studentname entrantname "
    "participantname lastfirst lastnamefirstname firstandlastname firstnamelastname nom nomcomplet "
    "nombre nombrecompleto nome naam namn navn 姓名 学生姓名 學生姓名 选手姓名 選手姓名 中文姓名 "
    "真实姓名 真實姓名 氏名 名前 이름 성명 adsoyad adısoyadı isim фио "
    "imięinazwisko jménoapříjmení nimi név",
    "nickname": "nickname nick displayname screenname username gamertag handle alias pseudo "
    "preferredname 昵称 暱稱 用户名 用戶名 微信昵称 游戏名 遊戲名 名称 名稱 英文名",
    "person": "player players entrant entrants participant participants student students pupil "
    "pupils competitor competitors member members attendee attendees person who joueur eleve "
    "spieler teilnehmer schuler jugador participante alumno 选手 選手 参赛者 參賽者 参赛选手 "
    "參賽選手 学生 學生 玩家 成员 成員 人员 人員 名单 名單 队员 隊員 선수 참가자 参加者 "
    "oyuncu игрок участник hráč",
    "given": "firstname first givenname givennames forename prenom vorname voornaam 名 名字 ad "
    "adı имя jméno imię förnamn fornavn etunimi メイ",
    "family": "lastname last surname familyname nomdefamille nachname familienname apellido "
    "apellidos cognome achternaam 姓 姓氏 苗字 セイ 성 soyad soyadı фамилия příjmení "
    "nazwisko sobrenome efternamn etternavn efternavn sukunimi",
    "team": "team teamname 队名 隊名 队伍 隊伍 战队 戰隊",
    "other": "no nr num number id seed rank rating elo score points class grade form group club "
    "school country city age gender sex email emailaddress mail phone mobile timestamp date time "
    "starttime note notes comment comments status role paid studentid studentno studentnumber "
    "classe klasse verein 序号 序號 编号 編號 学号 學號 座号 座號 工号 班级 班級 年级 年級 性别 "
    "性別 年龄 年齡 电话 電話 手机 手機 手机号 邮箱 郵箱 电子邮件 電子郵件 学校 學校 部门 部門 "
    "备注 備註 时间 時間 提交时间 時間戳記 成绩 成績 名次",
}
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|【[^【】]*】|^\d+[.、]")
_ABOUT_A_NAME = re.compile(r"\b(nick|user)?name\b|姓名|名字|昵称|暱稱|大名")
_ABOUT_ANOTHER = re.compile(
    r"parent|guardian|teacher|coach|contact|school|club|team|class|group|file|event|middle"
    r"|家长|家長|老师|老師|教师|教師|教练|教練|联系人|聯絡人|监护|監護"
)
_QUESTION = re.compile(r"\byour\b|\?|[您你请請]")


def _letters(text: str) -> str:
    """In one case, and without accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold())).replace(
        "ı", "i"
    )


_MEANINGS = {_letters(word): role for role, words in _WORDS.items() for word in words.split()}


def meaning(heading: str) -> Meaning | None:
    if len(heading) > 200:
        return None
    text = unicodedata.normalize("NFKD", heading).casefold().replace("_", " ")
    word = _letters(_REMARK.sub("", text))
    if word in _MEANINGS or text == "#":
        return _MEANINGS.get(word, "other")
    if not _ABOUT_A_NAME.search(text):
        return None
    if _ABOUT_ANOTHER.search(text):
        return "other"
    given, family = re.search("first|given", text), re.search("last|family|surname", text)
    if bool(given) != bool(family):
        return "given" if given else "family"
    return "asks_name" if _QUESTION.search(text) else "some_name"


def headings_in(cells: list[str]) -> int:
    """How many of a row's cells are headings. A lone "No Name" is somebody, so it counts none."""
    known = [found for cell in cells if cell and (found := meaning(cell))]
    is_somebody = sum(map(bool, cells)) == 1 or "noname" in map(_letters, cells)
    return 0 if known == ["some_name"] and is_somebody else len(known)


def is_half_a_name(heading: str) -> bool:
    """Beside one half of a name. Beside both, a "Second name" is a middle name."""
    return _letters(heading) in ("secondname", "christianname")
