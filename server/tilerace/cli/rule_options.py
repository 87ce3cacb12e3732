"""The options with which commands choose a game and its rules."""

import os
import secrets
from typing import Annotated

import msgspec
import typer

from tilerace.cli.input_files import read_text
from tilerace.cli.terminal import printable
from tilerace_engine.errors import BadInput
from tilerace_engine.game import Choices
from tilerace_engine.games import CHOICES, PRESETS, AnyRules, preset
from tilerace_engine.link.maps import read_map

MAX_BOARD_BYTES = 64 * 1024


def _names(setting: str) -> str:
    offered: list[Choices] = [choices for choices in CHOICES.values() if setting in choices]
    return ", ".join(str(name) for choices in offered for name in choices[setting])


_PRESETS = "; ".join(f"{game}: {', '.join(presets)}" for game, presets in PRESETS.items())

Game = Annotated[str, typer.Argument(metavar="|".join(PRESETS), show_default=False)]
GameOption = Annotated[
    str | None, typer.Option(metavar="|".join(PRESETS), help="By default the preset's, or link.")
]
Preset = Annotated[str | None, typer.Option(metavar="NAME", help=f"For {_PRESETS}.")]
Seed = Annotated[str | None, typer.Option(metavar="TEXT", help="The same seed, the same tiles.")]
Gravity = Annotated[str | None, typer.Option(metavar="G", help=f"Link: {_names('gravity')}.")]
Around = Annotated[bool, typer.Option("--around", help="Link: paths may go outside the board.")]
Map = Annotated[
    str | None,
    typer.Option("--map", metavar="NAME|FILE", help=f"Link: a drawing, or {_names('map')}."),
]


def game_with(preset_name: str | None) -> str:
    """The game that is meant when only a preset, or nothing, is named."""
    owners = (game for game, presets in PRESETS.items() if preset_name in presets)
    return next(owners, next(iter(PRESETS)))


def chosen_rules(
    game: str, name: str | None, gravity: str | None, around: bool, shape: str | None
) -> AnyRules:
    rules = preset(game, name)
    asked = {"gravity": gravity, "around": around, "map": shape}
    changes = {setting: value for setting, value in asked.items() if value not in (None, False)}
    for setting in changes:
        if not hasattr(rules, setting):
            raise BadInput(f"{game} has no --{setting}")
    if shape is not None and _is_file(shape):
        changes["map"] = "\n".join(read_map(read_text(shape, MAX_BOARD_BYTES)))
    return msgspec.structs.replace(rules, **changes)


def _is_file(shape: str) -> bool:
    """A map's name wins over a file of that name, and any other word is a misspelt name."""
    if shape in CHOICES["link"]["map"]:
        return False
    return not shape.isalpha() or os.access(shape, os.F_OK)


def chosen_seed(typed: str | None) -> str:
    return secrets.token_hex(4) if typed is None else printable(typed, "a seed")
