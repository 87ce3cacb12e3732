"""How unlike a list of names a text is, in rough bits. Wrongly decoded text costs the most."""

import unicodedata
from functools import lru_cache

from tilerace.rosters.han import FREQUENT

_ODD = 18
_COMMON_SIGNS = "\u3000\u00a0、，。：；（）·・“”‘’–—…•"
_ALPHABETS = ("cp1252", "cp1250", "cp1254", "cp1257", "cp1251", "cp1253", "cp1256", "iso8859-8")
_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA")


def surprise(text: str) -> int:
    return sum(_costs(text))


def looks_wrong(text: str) -> bool:
    """Whether much of what is not ASCII is out of place, as in an encoding that is not read."""
    costs = [cost for cost, sign in zip(_costs(text), text, strict=True) if not sign.isascii()]
    return 3 * sum(cost >= _ODD for cost in costs) > len(costs)


def _costs(text: str) -> list[int]:
    return [_cost(sign) + _clash(last, sign) for last, sign in zip(" " + text, text, strict=False)]


@lru_cache(maxsize=8192)
def _cost(sign: str) -> int:
    category = unicodedata.category(sign)
    if sign.isascii():
        return 4 if sign.isprintable() or sign.isspace() else 40
    if sign in _COMMON_SIGNS or sign in FREQUENT:
        return 8
    if category in ("Cc", "Cn", "Co") or sign == "\ufffd":
        return 40
    if _script(sign) == "CJK":
        return _han_cost(sign)
    if _script(sign) == "HANGUL":
        return 12 if len(sign.encode("euc-kr", "ignore")) == 2 else 22
    if sign >= "\u0800":
        return 14
    if any(sign.encode(alphabet, "ignore") for alphabet in _ALPHABETS):
        return 8 if category in ("Ll", "Lu", "Lo") else _ODD
    return 12 if "\u0300" <= sign <= "\u030c" or sign in "ơưșțȘȚ" else 22


def _han_cost(sign: str) -> int:
    """Both old standards put their everyday characters in a first block."""
    simplified, traditional = sign.encode("gb2312", "ignore"), sign.encode("big5", "ignore")
    if b"\xb0\xa1" <= simplified < b"\xd8" or b"\xa4\x40" <= traditional < b"\xc6\x7f":
        return 13
    return 16 if simplified else 20


def _clash(last: str, sign: str) -> int:
    """Within a word, scripts seldom mix, and accents or capitals seldom follow one another."""
    if (last + sign).isascii() or not (last.isalpha() and sign.isalpha()):
        return 0
    scripts = {_script(last), _script(sign)}
    if len(scripts) == 2:
        return 0 if scripts.issubset(_EAST_ASIAN) else 10
    accents = scripts == {"LATIN"} and not (last.isascii() or sign.isascii())
    return 6 * accents + 10 * (last.islower() and sign.isupper())


def _script(sign: str) -> str:
    return unicodedata.name(sign, "").partition(" ")[0]
