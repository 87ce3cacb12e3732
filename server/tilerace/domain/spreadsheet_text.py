"""Keeps a name in a CSV file from becoming a formula, a number or a date, and reads it back."""

import re
from collections.abc import Iterable, Sequence

_FORMULA = "[=+\\-@＝＋－＠]"
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    "|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?"
)
_CONVERTED = (
    rf"{_FORMULA}|(true|false|#[a-z/0]+[!?]|#n/a)$"
    # A whole number of up to 11 digits is shown as it was written.
    rf"|(?!(0|[1-9][0-9]{{0,10}})$)(?=.*\d)(\d ?[ap]m\b|[\W\d年月日]|(?<=\d)e|{_MONTH})+$"
)
# Where the list separator is a semicolon, Excel splits there even inside these quotation marks.
_AFTER_SEMICOLON = f'(?=[ "]*{_FORMULA})'
_TO_MARK = re.compile(f"^(?={_CONVERTED})|(?<=;){_AFTER_SEMICOLON}", re.I)
_MARK = re.compile(f"^'(?={_CONVERTED})|(?<=;)'{_AFTER_SEMICOLON}", re.I)
_TEXT_FORMULA = re.compile(r'^="(.*)"$')


def to_cell(text: str) -> str:
    """After an apostrophe, text stays text. The csv module would not quote a semicolon."""
    text = _TO_MARK.sub("'", text)
    return '"' + text.replace('"', '""') + '"' if re.search(r'[,;"\t\r\n]', text) else text


def from_cell(cell: str) -> str:
    """Other programs keep text by a formula, such as `="007"`."""
    return _MARK.sub("", _TEXT_FORMULA.sub(r"\1", cell))


def spreadsheet(lines: Iterable[Sequence[object]]) -> bytes:
    """Excel reads a CSV as UTF-8 only if it starts with a byte order mark."""
    return "".join(",".join(map(_cell, line)) + "\r\n" for line in lines).encode("utf-8-sig")


def _cell(value: object) -> str:
    if isinstance(value, str):
        return to_cell(value)
    return "" if value is None else f"{value:.10g}"
