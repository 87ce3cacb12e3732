"""What a piece of text looks like, and the name that is in it."""

import re
import unicodedata
from functools import lru_cache

from tilerace.domain.names import MAX_NAME_LENGTH, clean_name
from tilerace.domain.spreadsheet_text import from_cell
from tilerace.rosters.chinese import HAN, SURNAMES

_LONGEST_CELL = 200
_NOT_A_NAME = re.compile(
    r"\S@\S+\.\w|://|\d{5}|\d[-/:.]\d|^[A-Za-z]{1,3}-?\d{3,}$|^\d+\w?$|[班级級组組]$"
    r"|^([男女是否MF]|(?i:male|female|yes|no|true|false))$"
)
_TITLE = re.compile(
    r"^(#\s|//)|[:：]$|接[龙龍]|名[单單册冊]|[报報]名|比[赛賽]|大[赛賽]|.{3}[杯盃][赛賽]"
    r"|\b(list|roster|entrants|participants|sign.?ups?|tournament|championship|export(ed)?)\b"
    r"|\b(cup|open|league|class|term) (of )?20\d\d\b",
    re.I,
)
_TOTAL = re.compile(r"((grand )?total|[合总總共小][计計]|共(?=\s*\d))[\s:：\d人名位]*", re.I)
_SECTION = re.compile(
    r"(group|pool|class|grade|year|form) (\d{1,2}[a-z]?|[a-z])"
    r"|第?[\d一二三四五六七八九十a-z]+[组組班]|.*[:：]",
    re.I,
)
_CONTACT = re.compile(r"(<[^<>\s]+@[^<>\s]+>|(?<!\S)[^\s@]+@\S+\.\w+|(?<!\d)1\d{10})$")
_PADDED = re.compile(f"([{HAN}])\\s+([{HAN}])")
_CHINESE_NAME = re.compile(f"[{HAN}]{{2,4}}")
_GARBLED = re.compile(r"\ufffd|\?\?|锟斤拷|[ÃÂ][\xa0-\xbf]|â€|^#(REF!|N/A|NAME\?|VALUE!)$")


def is_namelike(cell: str) -> bool:
    cell = cell[:_LONGEST_CELL]
    return any(map(str.isalpha, cell)) and len(cell) <= 40 and not _NOT_A_NAME.search(cell)


def is_chinese_name(cell: str) -> bool:
    return bool(_CHINESE_NAME.fullmatch(cell)) and cell[0] in SURNAMES and is_namelike(cell)


def is_title(text: str) -> bool:
    return bool(_TITLE.search(text))


def is_section(text: str) -> bool:
    return bool(_SECTION.fullmatch(text))


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell))


def is_garbled(name: str) -> bool:
    return bool(_GARBLED.search(name))


def name_in(cell: str) -> str:
    """The name, without invisible characters or contact details after it. It may be empty."""
    text = " ".join("".join(filter(_is_kept, from_cell(cell[:_LONGEST_CELL]))).split())
    text = unicodedata.normalize("NFC", _without_contact(text))
    if padded := _PADDED.fullmatch(text):
        # Class lists pad names of two characters to the width of three.
        return padded[1] + padded[2]
    shows = any(unicodedata.category(sign)[0] in "LNPS" for sign in text[:MAX_NAME_LENGTH])
    return text if shows and text.strip("-=_—") else ""


def _without_contact(text: str) -> str:
    rest = _CONTACT.sub("", text)
    return rest.strip('" ,，:：+-') if rest != text and any(map(str.isalpha, rest)) else text


@lru_cache(maxsize=8192)
def _is_kept(sign: str) -> bool:
    return clean_name(f"[{sign}]") != "[]"
