"""The record of a finished match: all that anyone needs to play it again."""

import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from tilerace_engine.diff import Cell
from tilerace_engine.errors import BadInput
from tilerace_engine.race.settings import Settings

REPLAY_FORMAT = 1

Outcome = Literal["won", "drawn", "void"]
_Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class PlayedMove(Struct, gc=False):
    seat: _Count
    ms: _Count
    """The match clock when the server judged the move, before the seat's credit is taken off."""
    a: Cell = field(name="from")
    b: Cell = field(name="to")


class Resignation(Struct):
    seat: _Count
    ms: _Count
    after_moves: _Count
    """How many of the game's moves came before it."""


class GameRecord(Struct):
    rules_version: int
    seed: str
    commitment: str
    board: list[str]
    credits: list[_Count]
    moves: list[PlayedMove]
    resignations: list[Resignation]
    scores: list[int]
    places: list[int]
    outcome: Outcome


class Entrant(Struct, omit_defaults=True):
    name: str
    bot: bool
    ghost: bool = False
    """The server played this seat back from another replay."""


class Replay(Struct):
    format: int
    room: str
    settings: Settings
    chosen_seed: bool
    players: list[Entrant]
    games: list[GameRecord]
    wins: list[int]
    places: list[int]
    outcome: Outcome
    fault: bool = False
    """The server gave the match up, so it is void whatever its games say."""


class _Header(Struct):
    format: Annotated[int, Meta(ge=1)]


def read_replay(text: str) -> Replay:
    if not text.strip():
        raise BadInput("this is not a tilerace replay: it is empty")
    try:
        version = msgspec.json.decode(text, type=_Header).format
        if version > REPLAY_FORMAT:
            raise BadInput(f"the replay has format {version}: upgrade tilerace to read it")
        return msgspec.json.decode(text, type=Replay)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise BadInput(f"this is not a tilerace replay: {_by_line(error, text)}") from None


def _by_line(error: Exception, text: str) -> str:
    """msgspec names the byte at which JSON is malformed, but an editor shows lines."""
    byte = re.fullmatch(r"(JSON is malformed: .*) \(byte (\d+)\)", str(error))
    if byte is None:
        return str(error)
    lines = text.encode()[: int(byte[2])].decode(errors="ignore").split("\n")
    return f"{byte[1]} (line {len(lines)}, column {len(lines[-1]) + 1})"
