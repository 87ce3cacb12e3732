"""Names that show as what they are, in any script."""

import secrets
import unicodedata
from collections.abc import Collection

from tilerace.protocol.messages import Refusal

MAX_NAME_LENGTH = 24

_JOINERS = "\u200c\u200d"
"""Persian spelling and joined emoji need these, and they cannot turn text around."""
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_ADJECTIVES = "Amber Bold Brisk Calm Clever Eager Jolly Keen Lucky Merry Nimble Sunny Swift Witty"
_ANIMALS = "Badger Crane Finch Fox Gecko Heron Koala Lynx Marten Otter Panda Robin Seal Wren Yak"


def clean_name(typed: str, longest: int = MAX_NAME_LENGTH) -> str:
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
    name = unicodedata.normalize("NFC", " ".join(visible.split())).strip(_JOINERS + " ")
    if all(
        unicodedata.category(character)[0] in "MZ" or character in _JOINERS for character in name
    ):
        raise Refusal("bad_name", "a name needs at least one visible character")
    if len(name) > longest:
        raise Refusal("bad_name", f"a name may have at most {longest} characters")
    return name


def bot_name(level: int, taken: Collection[str]) -> str:
    free = [animal for animal in _ANIMALS.split() if not any(animal in name for name in taken)]
    return f"{secrets.choice(free or _ANIMALS.split())}, level {level}"


def random_name() -> str:
    return f"{secrets.choice(_ADJECTIVES.split())} {secrets.choice(_ANIMALS.split())}"
