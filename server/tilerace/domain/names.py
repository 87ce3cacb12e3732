"""Names that show as what they are, in any script."""

import re
import unicodedata

from tilerace.domain.refusal import Refusal

MAX_NAME_LENGTH = 24
ERASED_NAME = "Erased guest"

_JOINERS = "\u200c\u200d"
"""Persian spelling and joined emoji need these, and they cannot turn text around."""
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_INVISIBLE = re.compile(
    f"[{_JOINERS}\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8"
    "\U000e0000-\U000e0fff]"
)
"""Unicode's default ignorable characters that a clean name may hold, such as joiners."""
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "\u2019": "'"}
)
"""Unicode does not split these into a letter and a mark."""


def clean_name(typed: str, longest: int = MAX_NAME_LENGTH, what: str = "a name") -> str:
    """`what` is the subject of a refusal's sentence."""
    name = _clean_line(typed)
    if all(unicodedata.category(character)[0] in "MZ" for character in _INVISIBLE.sub("", name)):
        raise Refusal("bad_name", f"{what} needs at least one visible character")
    return _within(name, longest, what)


def clean_lines(typed: str, longest: int, what: str) -> str:
    """A text that may be empty. It keeps its line breaks, with at most one blank line in a row."""
    lines = "\n".join(map(_clean_line, typed.splitlines())).strip()
    return _within(re.sub(r"\n{3,}", "\n\n", lines), longest, what)


def _clean_line(typed: str) -> str:
    spaced = " ".join(typed.split())
    visible = "".join(
        character
        for character in spaced
        if character in _JOINERS
        or (
            unicodedata.category(character) not in ("Cc", "Cf", "Cs")
            and character not in _BLANK_LETTERS
        )
    )
    return unicodedata.normalize("NFC", " ".join(visible.split())).strip(_JOINERS + " ")


def _within(text: str, longest: int, what: str) -> str:
    if len(text) > longest:
        raise Refusal("bad_name", f"{what} may have at most {longest} characters")
    return text


def comparison_key(name: str) -> str:
    """Equal for clean names that differ only in case, width or invisible characters."""
    return " ".join(visible_form(name).casefold().split())


def visible_form(name: str) -> str:
    """Without invisible characters, and with plain letters for wide or decorated ones."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", name))


def search_key(name: str) -> str:
    """Also equal for names that differ only in their accents."""
    parts = unicodedata.normalize("NFKD", comparison_key(name))
    return "".join(it for it in parts if not unicodedata.combining(it)).translate(_PLAIN_LETTERS)
