"""Files that people take for a list, known by how they begin."""

import re

from tilerace.protocol.roster import RefusalCode
from tilerace.rosters.roster import BadRoster

_OFFICE_97 = b"\xd0\xcf\x11\xe0"
_SIGNATURES: dict[RefusalCode, bytes] = {
    "pdf": rb"%PDF-",
    "document": rb"\{\\rtf",
    "image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0{4}|RIFF....WEBP|\0...ftyp",
    "archive": rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|PK\x05\x06",
    "old_workbook": _OFFICE_97,
}
_MARKUP = re.compile(
    r"""\s*(<(\?xml|!doctype|html|table|meta)\b|\[\s*(\{\s*)?["']|\{\s*"[^"\n]*"\s*:)""", re.I
)


def refuse_other_files(data: bytes) -> None:
    if data.startswith(_OFFICE_97) and "WordDocument".encode("utf-16-le") in data:
        raise BadRoster("document")
    for code, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise BadRoster(code)


def refuse_markup(text: str) -> None:
    if _MARKUP.match(text):
        raise BadRoster("markup")
