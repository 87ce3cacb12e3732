"""The text of a list, and the other encodings that its host may choose."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from tilerace.encoding import LEGACY, RARE, UNICODE, Detected, NotText, Undecodable, decode, detect
from tilerace.rosters.roster import BadRoster

_CHOICES = ("utf-8", *LEGACY)
"""Nearly any bytes decode as UTF-16, so that is no reason to offer it."""
_BY_CODEC = {
    **{codecs.lookup(codec).name: name for name, codec in LEGACY.items()},
    "utf-8": "utf-8",
    "utf-8-sig": "utf-8",
    "utf-16": "utf-16le",
    "utf-16-le": "utf-16le",
    "utf-16-be": "utf-16be",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "big5",
    "euc_jp": "euc-jp",
    "euc_kr": "euc-kr",
    "shift_jis": "shift_jis",
    "iso8859-1": "windows-1252",
}
_CLOSE = 0.7
"""chardet's confidence is low for any list of names, so it is the lead over a rival that tells."""
_CLOSE_IF_RARE = 0.98
_WEAK = 0.01
_NO_EVIDENCE = 0.001
_USUAL = "windows-1252"
_INVISIBLE = re.compile(r"[\ufeff\0\x1a]|\x1b\[[0-9;]*m")
"""Byte-order marks and Ctrl-Z of joined files, padding, and a terminal's colours."""


class RosterText(NamedTuple):
    text: str
    encoding: str
    other_encodings: list[str]
    in_doubt: bool


def roster_text(data: bytes, asked: str | None) -> RosterText:
    try:
        ranking = detect(data, (*UNICODE, *LEGACY))
    except NotText:
        if not asked:
            raise BadRoster("binary") from None
        ranking = [Detected("utf-8", 0)]
    close = _close_to_best(ranking)
    detected = _USUAL if _USUAL in close else next(iter(close), "utf-8")
    encoding = _named(asked, detected) if asked else detected
    if encoding == "utf-32":
        raise BadRoster("undecodable")
    try:
        text = decode(data, encoding)
    except Undecodable as error:
        raise BadRoster("undecodable", error.line) from None
    others = []
    is_certain = detected not in _CHOICES or data.startswith(codecs.BOM_UTF8)
    likeliest_first = dict.fromkeys([*(it.encoding for it in ranking), *_CHOICES])
    for other in [detected] if is_certain else filter(_CHOICES.__contains__, likeliest_first):
        with suppress(Undecodable):
            if decode(data, other) != text:
                others.append(other)
    is_weak = ranking[0].confidence < _WEAK and not data.isascii()
    in_doubt = not asked and (is_weak or any(other in close for other in others))
    return RosterText(_INVISIBLE.sub("", text), encoding, others, in_doubt)


def _close_to_best(ranking: list[Detected]) -> list[str]:
    """Some encoding decodes any bytes, so that alone is no reason to choose it."""
    best = ranking[0].confidence
    if best < _NO_EVIDENCE:
        return [it.encoding for it in ranking if it.encoding == _USUAL]
    return [
        it.encoding
        for it in ranking
        if it.confidence >= best * (_CLOSE_IF_RARE if it.encoding in RARE else _CLOSE)
    ]


def _named(asked: str, detected: str) -> str:
    try:
        codec = codecs.lookup(LEGACY.get(asked.lower(), asked)).name
        return detected if (codec, detected) == ("utf-16", "utf-16be") else _BY_CODEC[codec]
    except (LookupError, ValueError):
        raise BadRoster("no_such_encoding") from None
