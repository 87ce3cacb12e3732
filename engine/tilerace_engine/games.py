"""The list of games."""

from collections.abc import Mapping

from tilerace_engine.errors import BadInput
from tilerace_engine.game import Choices
from tilerace_engine.link import rules as link
from tilerace_engine.match3 import rules as match3

AnyRules = link.Link | match3.Match3

PRESETS: Mapping[str, Mapping[str, AnyRules]] = {"link": link.PRESETS, "match3": match3.PRESETS}
"""Each game's presets, the default first."""

CHOICES: Mapping[str, Choices] = {"link": link.CHOICES, "match3": match3.CHOICES}


def preset(game: str, name: str | None = None) -> AnyRules:
    """The rules of a preset, or the game's default ones."""
    name = preset_name(game, name)
    return PRESETS[game][name]


def preset_name(game: str, name: str | None) -> str:
    if game not in PRESETS:
        raise BadInput(f"there is no game {game!r}: choose from {', '.join(PRESETS)}")
    presets = PRESETS[game]
    if name is not None and name not in presets:
        raise BadInput(f"{game} has no preset {name!r}: choose from {', '.join(presets)}")
    return name or next(iter(presets))


def quick_preset(game: str) -> str:
    """Quick matches play a game's shortest preset."""
    return min(PRESETS[game], key=lambda name: PRESETS[game][name].seconds)
