"""The record of a finished match: all that anyone needs to play it again."""

import re
from collections.abc import Container
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from tilerace_engine.diff import Cell
from tilerace_engine.race.flaws import Flaw, FlawCode, UnreadableReplay
from tilerace_engine.race.settings import Settings
from tilerace_engine.race.versions import RULES_VERSIONS

REPLAY_FORMAT = 1
_NO_REPLAY = "this is not a tilerace replay"

Outcome = Literal["won", "drawn", "void", "ended"]
"""Only solo play is `ended`: it stopped before the goal was reached."""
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


class Attack(Struct, gc=False):
    move: _Count
    """The number of the move that sent it, among all of the game's moves."""
    to: _Count
    ice: _Count
    """What joined the victim's meter: 0 if a shield stopped it."""


class Landing(Struct, gc=False):
    move: _Count
    """A position in the game's `moves`."""
    ice: _Count


class Knockout(Struct):
    seat: _Count
    ms: _Count


class BattleRecord(Struct):
    attacks: list[Attack]
    landings: list[Landing]
    knockouts: list[Knockout]
    ice: list[int]
    """Each seat's at the end, on its board and waiting."""


class GameRecord(Struct, omit_defaults=True):
    rules_version: int
    seed: str
    commitment: str
    board: list[str]
    credits: list[_Count]
    moves: list[PlayedMove]
    """Only those that were accepted."""
    resignations: list[Resignation]
    scores: list[int]
    places: list[int]
    outcome: Outcome
    teams: tuple[int, ...] = ()
    """Each seat's team, 0 or 1."""
    battle: BattleRecord | None = None
    """In a battle. It follows from the moves."""
    stopped_at: _Count | None = None
    """When a large race was ended, with time left and some still racing."""

    def by_seat(self) -> list["GameRecord"]:
        """Copies with one seat's moves each, so that a look at every seat reads each move once."""
        moves: list[list[PlayedMove]] = [[] for _ in self.credits]
        for move in self.moves:
            moves[move.seat].append(move)
        return [replace(self, moves=theirs) for theirs in moves]

    def actions(
        self, seats: Container[int] | None = None
    ) -> list[tuple[int, PlayedMove | Resignation]]:
        """Moves and resignations in order, each with the number of moves that came before it.

        Only in a large race may `seats` pick some: there no move depends on another seat's.
        """
        actions: list[tuple[int, PlayedMove | Resignation]] = [
            (resignation.after_moves, resignation) for resignation in self.resignations
        ]
        actions += enumerate(self.moves)
        picked = (entry for entry in actions if seats is None or entry[1].seat in seats)
        return sorted(picked, key=lambda entry: entry[0])

    def count_moves(self, seats: Container[int] | None = None) -> int:
        return len(self.moves) if seats is None else sum(it.seat in seats for it in self.moves)


class Entrant(Struct, omit_defaults=True):
    name: str
    bot: bool
    ghost: bool = False
    """The server played this seat back from another replay."""
    level: Annotated[int, Meta(ge=1, le=5)] | None = None
    """Of a bot that the server played."""


class Replay(Struct):
    """A finished match, as `/api/replays/ROOM` and a replay file hold it."""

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
    """A bug or the operator ended the match, so it is void whatever its games say."""

    def ghosts(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.ghost]


class _Header(Struct):
    format: Annotated[int, Meta(ge=1)]


class _GameVersion(Struct):
    rules_version: int


class _GameVersions(Struct):
    games: list[_GameVersion]


def require_known_version(rules_version: int) -> None:
    if rules_version not in RULES_VERSIONS:
        unknown = f"a game has rules version {rules_version}, which is unknown here"
        raise UnreadableReplay(Flaw("too_new", unknown))


def read_replay(text: str) -> Replay:
    if not text.strip():
        raise UnreadableReplay(Flaw("empty", f"{_NO_REPLAY}: it is empty"))
    try:
        version = msgspec.json.decode(text, type=_Header).format
        if version > REPLAY_FORMAT:
            advice = f"the replay has format {version}: upgrade tilerace to read it"
            raise UnreadableReplay(Flaw("too_new", advice))
        _check_rules_versions(text)
        return msgspec.json.decode(text, type=Replay)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise UnreadableReplay(_flaw_behind(str(error), text)) from None


def _check_rules_versions(text: str) -> None:
    """Later rules may bring settings and outcomes, which would otherwise be reported as damage."""
    # Decoding the whole replay names a malformed field better.
    with suppress(msgspec.ValidationError):
        for game in msgspec.json.decode(text, type=_GameVersions).games:
            require_known_version(game.rules_version)


def _flaw_behind(error_text: str, text: str) -> Flaw:
    """msgspec gives its cause only in words, and counts bytes where an editor shows lines."""
    message = f"{_NO_REPLAY}: {error_text}"
    if malformed := re.fullmatch(r"(JSON is malformed: .*) \(byte (\d+)\)", error_text):
        before = text.encode()[: int(malformed[2])].decode(errors="ignore")
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        message = f"{_NO_REPLAY}: {malformed[1]} (line {line}, column {column})"
        code: FlawCode = "broken_json" if before.strip() else "not_json"
        return Flaw(code, message, line=line, column=column)
    if error_text == "Input data was truncated":
        return Flaw("cut_short", message)
    within = re.findall(r" - at `\$\.([^`]+)`$", error_text)
    missing = re.findall(r"^Object missing required field `(\w+)`", error_text)
    path = ".".join(within + missing)
    if path in ("", "format"):
        return Flaw("not_replay", message)
    return Flaw("bad_field", message, field=path)
