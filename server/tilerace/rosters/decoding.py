"""Chooses an encoding by how the text reads in it, since decoding without error proves little."""

import codecs
import re
from typing import NamedTuple

from tilerace.rosters.plausibility import looks_wrong, surprise
from tilerace.rosters.roster import BadRoster

_CODECS = {
    "utf-8": "utf-8",
    "gb18030": "gb18030",
    "big5": "cp950",
    "windows-1252": "cp1252",
    "utf-16le": "utf-16-le",
    "utf-16be": "utf-16-be",
}
_HANDICAPS = {
    "utf-8": 0,
    "gb18030": 8,
    "big5": 9,
    "windows-1252": 8,
    "utf-16le": 24,
    "utf-16be": 28,
}
_WIDE = ["utf-16le", "utf-16be"]
_ALIASES = {"gbk": "gb18030", "gb2312": "gb18030", "big5": "cp950", "iso8859-1": "cp1252"}
_MARKS = {"\ufeff".encode(_CODECS[name]): name for name in ("utf-8", "gb18030", *_WIDE)}
_SAMPLE_BYTES = 8192
_CLEAR_LEAD = 8
_DEBRIS = re.compile(r"[\ufeff\0\x1a]|\x1b\[[0-9;]*m")
"""Byte-order marks, padding, the Ctrl-Z of old Windows tools, and a terminal's colours."""
_CONTROLS = re.compile(r"[\0-\x08\x0e-\x19]")


class Decoded(NamedTuple):
    text: str
    encoding: str
    others: list[str]
    in_doubt: bool


def decode(data: bytes, asked: str | None) -> Decoded:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        raise BadRoster("undecodable")
    costs = _costs(data)
    best = _named(asked, list(costs)) if asked else next(iter(costs))
    text = _text(data, best)
    others = [name for name in costs if _reads_otherwise(data, name, text)]
    rivals = [
        name
        for name in others
        if name == "utf-8" or costs[name] < min(costs.values()) + _CLEAR_LEAD
    ]
    unsure = bool(rivals) or (best not in ("utf-8", *_WIDE) and looks_wrong(_sample(data, best)))
    return Decoded(text, best, others, unsure and not asked)


def _costs(data: bytes) -> dict[str, int]:
    """The encodings worth trying, the likeliest first."""
    for mark, name in _MARKS.items():
        if data.startswith(mark):
            return {name: 0}
    names = list(_CODECS)
    if data.isascii() and not _CONTROLS.search(data.decode()):
        names = ["utf-8"]
    costs = {name: _HANDICAPS[name] + surprise(_sample(data, name)) for name in names}
    ranked = sorted(costs, key=costs.__getitem__)
    if ranked[0] in _WIDE and b"\0" in data:
        return {ranked[0]: 0}
    # Nearly any bytes decode as UTF-16, so that is no reason to offer it.
    return {name: costs[name] for name in ranked if name == ranked[0] or name not in _WIDE}


def _sample(data: bytes, encoding: str) -> str:
    """From just before the first byte that the encodings disagree on."""
    first = re.search(rb"[^\t\n\r -~]", data)
    start = max(0, first.start() - 16) // 2 * 2 if first else 0
    decoder = codecs.getincrementaldecoder(_CODECS[encoding])("replace")
    return decoder.decode(data[start : start + _SAMPLE_BYTES], len(data) <= start + _SAMPLE_BYTES)


def _named(asked: str, likeliest: list[str]) -> str:
    try:
        codec = codecs.lookup(asked).name.removesuffix("-sig")
    except (LookupError, ValueError):
        raise BadRoster("no_such_encoding") from None
    if codec == "utf-16":
        return next(name for name in likeliest + _WIDE if name in _WIDE)
    for name, known in _CODECS.items():
        if known == _ALIASES.get(codec, codec):
            return name
    raise BadRoster("no_such_encoding")


def _text(data: bytes, encoding: str) -> str:
    lenient = data.decode(_CODECS[encoding], "replace").rstrip("\0")
    unprintable = sum(
        not (sign.isprintable() or sign.isspace()) for sign in lenient[:_SAMPLE_BYTES]
    )
    if unprintable > 8 + min(len(lenient), _SAMPLE_BYTES) // 4:
        raise BadRoster("binary")
    try:
        return _DEBRIS.sub("", data.decode(_CODECS[encoding]))
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(_CODECS[encoding])
        raise BadRoster("undecodable", len(f"{before}.".splitlines())) from None


def _reads_otherwise(data: bytes, encoding: str, text: str) -> bool:
    try:
        return _text(data, encoding) != text
    except BadRoster:
        return False
