"""What a replay from a stranger must pass before it is kept, shown or raced."""

import json

from tilerace.players.names import clean_name
from tilerace.protocol.messages import Refusal
from tilerace.protocol.views import Player, Seat
from tilerace.rooms.archive import Archive
from tilerace_engine.race.flaws import Flaw, UnreadableReplay
from tilerace_engine.race.replay import Replay, read_replay
from tilerace_engine.race.verify import verify

_MAX_SHOWN_MOVES = 20_000
_LONGEST_NAME = 32
"""A tournament adds a number to a namesake."""
_LONGEST_SEED = 1000
"""A ghost's room hashes it for every few tiles, on the event loop. A host's is far shorter."""


def checked(data: bytes) -> Archive | Flaw:
    try:
        replay = read_replay(_decoded(data))
        if flaw := too_long(replay) or _overlong_seed(replay) or verify(replay):
            return flaw
    except UnreadableReplay as error:
        return error.flaw
    for seat, entrant in enumerate(replay.players):
        try:
            entrant.name = clean_name(entrant.name, _LONGEST_NAME)
        except Refusal as refusal:
            return Flaw("bad_field", str(refusal), field=f"players[{seat}].name")
    seats = [Seat(Player("", it.name, it.bot), ghost=it.ghost) for it in replay.players]
    return Archive(replay, seats, rematch=None)


def too_long(replay: Replay) -> Flaw | None:
    if sum(len(game.moves) for game in replay.games) <= _MAX_SHOWN_MOVES:
        return None
    return Flaw("too_long", f"a replay can be shown with up to {_MAX_SHOWN_MOVES:,} moves")


def _overlong_seed(replay: Replay) -> Flaw | None:
    for number, game in enumerate(replay.games):
        if len(game.seed) > _LONGEST_SEED:
            message = f"a seed may have at most {_LONGEST_SEED:,} characters"
            return Flaw("bad_field", message, field=f"games[{number}].seed")
    return None


def _decoded(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "ignore")
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    if not before.lstrip("\ufeff \t\r\n").startswith("{"):
        raise UnreadableReplay(Flaw("not_json", "this is not a tilerace replay: it is not text"))
    message = f"line {line} is not UTF-8 text: save the file as UTF-8"
    raise UnreadableReplay(Flaw("broken_json", message, line=line, column=column))
