"""Turns the bytes of a file into text. chardet chooses the encoding."""

import codecs
from collections.abc import Iterable
from typing import NamedTuple

UNICODE = ("utf-8", "utf-16le", "utf-16be", "utf-32")
RARE = {
    "macintosh": "mac-roman",
    "mac-cyrillic": "mac-cyrillic",
    "ibm850": "cp850",
    "ibm866": "cp866",
    "koi8-r": "koi8-r",
    "euc-jp": "euc_jis_2004",
    "iso-8859-2": "iso8859-2",
    "windows-1258": "cp1258",
}
LEGACY = {
    "gb18030": "gb18030",
    # Windows saves these three with more characters than their standards have.
    "big5": "cp950",
    "shift_jis": "cp932",
    "euc-kr": "cp949",
    **{f"windows-{page}": f"cp{page}" for page in (1252, 1250, 1251, *range(1253, 1258), 874)},
    **RARE,
}
"""The Python codec of each."""

_CHARDET_NAMES = {
    "utf-8": ("ascii", "utf-8", "utf-8-sig"),
    "utf-16le": ("utf-16", "utf-16-le"),
    "utf-16be": ("utf-16", "utf-16-be"),
    "big5": ("big5hkscs",),
}
"""Where they are not the codec's."""
_CONTROLS_AS_SPACES = bytes.maketrans(b"\x1a\x1b", b"  ")
"""Text may hold a Ctrl-Z or a terminal's colours, for which chardet would call it binary."""


class Detected(NamedTuple):
    encoding: str
    confidence: float


class NotText(ValueError):
    pass


class Undecodable(ValueError):
    def __init__(self, before: str) -> None:
        """`before` is the text up to the first byte that does not decode."""
        super().__init__(before)
        self.before = before
        lines = f"{before}.".splitlines()
        self.line, self.column = len(lines), len(lines[-1])


def detect(data: bytes, among: Iterable[str] = UNICODE) -> list[Detected]:
    """The likeliest first. Raises `NotText`.

    If nothing fits, gives UTF-8, so that decoding says where that fails.
    """
    # Imported here, so that a process which reads no file does not pay for its memory.
    import chardet

    ours = {it: name for name in among for it in _CHARDET_NAMES.get(name, [_codec(name)])}
    if data.startswith(codecs.BOM_UTF16_LE):
        # chardet's name for marked UTF-16 leaves out the byte order, which ours include.
        ours["utf-16"] = "utf-16le"
    ranking = chardet.detect_all(
        data.translate(_CONTROLS_AS_SPACES),
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=ours,
        no_match_encoding="utf-8",
        prefer_superset=False,
        compat_names=False,
    )
    found = [Detected(ours[name], it["confidence"]) for it in ranking if (name := it["encoding"])]
    if not found:
        raise NotText
    return found


def _codec(encoding: str) -> str:
    return LEGACY.get(encoding, encoding)


def decode(data: bytes, encoding: str) -> str:
    """Raises `Undecodable`. Drops a byte-order mark, and the Ctrl-Z that old Windows tools add."""
    codec = _codec(encoding)
    try:
        return data.decode(codec).removeprefix("\ufeff").removesuffix("\x1a")
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(codec, "ignore")
        raise Undecodable(before.removeprefix("\ufeff")) from None


def unicode_text(data: bytes) -> str:
    """Raises `NotText` or `Undecodable`."""
    return decode(data, detect(data)[0].encoding)
