"""The record of a finished match: all that anyone needs to play it again."""

import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from tilerace_engine.diff import Cell
from tilerace_engine.race.flaws import Flaw, FlawCode, UnreadableReplay
from tilerace_engine.race.settings import Settings

REPLAY_FORMAT = 1
_NO_REPLAY = "this is not a tilerace replay"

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
    level: Annotated[int, Meta(ge=1, le=5)] | None = None
    """Of a bot that the server played."""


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
        raise UnreadableReplay(Flaw("empty", f"{_NO_REPLAY}: it is empty"))
    try:
        version = msgspec.json.decode(text, type=_Header).format
        if version > REPLAY_FORMAT:
            advice = f"the replay has format {version}: upgrade tilerace to read it"
            raise UnreadableReplay(Flaw("too_new", advice))
        return msgspec.json.decode(text, type=Replay)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise UnreadableReplay(_flaw_behind(str(error), text)) from None


def _flaw_behind(complaint: str, text: str) -> Flaw:
    """msgspec gives its cause only in words, and counts bytes where an editor shows lines."""
    message = f"{_NO_REPLAY}: {complaint}"
    if malformed := re.fullmatch(r"(JSON is malformed: .*) \(byte (\d+)\)", complaint):
        before = text.encode()[: int(malformed[2])].decode(errors="ignore")
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        message = f"{_NO_REPLAY}: {malformed[1]} (line {line}, column {column})"
        code: FlawCode = "broken_json" if before.strip() else "not_json"
        return Flaw(code, message, line=line, column=column)
    if complaint == "Input data was truncated":
        return Flaw("cut_short", message)
    within = re.findall(r" - at `\$\.([^`]+)`$", complaint)
    missing = re.findall(r"^Object missing required field `(\w+)`", complaint)
    path = ".".join(within + missing)
    if path in ("", "format"):
        return Flaw("not_replay", message)
    return Flaw("bad_field", message, field=path)
