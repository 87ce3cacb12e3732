"""What a replay from a stranger must pass before it is kept, shown or raced."""

from collections.abc import Container

from tilerace.domain.names import clean_name
from tilerace.domain.players import Player, Seat
from tilerace.domain.refusal import Refusal
from tilerace.encoding import NotText, Undecodable, unicode_text
from tilerace.replays.record import MatchRecord
from tilerace_engine.race.flaws import Flaw, UnreadableReplay
from tilerace_engine.race.replay import Replay, read_replay
from tilerace_engine.race.settings import MAX_LARGE_RACE_MOVES
from tilerace_engine.race.verify import verify

_MAX_SHOWN_MOVES = 20_000
_LONGEST_NAME = 32
"""Longer than a guest's, since a tournament adds a number to a duplicate name."""
_LONGEST_SEED = 1000
"""Limited because a race against its ghost hashes the seed often, on the event loop."""


def checked(data: bytes) -> MatchRecord | Flaw:
    try:
        replay = read_replay(unicode_text(data))
        if flaw := _too_long_to_keep(replay) or _overlong_seed(replay) or verify(replay):
            return flaw
    except (NotText, Undecodable) as error:
        return _encoding_flaw(error)
    except UnreadableReplay as error:
        return error.flaw
    for seat, entrant in enumerate(replay.players):
        try:
            entrant.name = clean_name(entrant.name, _LONGEST_NAME)
        except Refusal as refusal:
            return Flaw("bad_field", str(refusal), field=f"players[{seat}].name")
    seats = [Seat(Player("", it.name, it.bot), ghost=it.ghost) for it in replay.players]
    return MatchRecord(replay, seats, rematch=None)


def too_long(replay: Replay, seats: Container[int] | None = None) -> Flaw | None:
    if sum(game.count_moves(seats) for game in replay.games) <= _MAX_SHOWN_MOVES:
        return None
    return Flaw("too_long", f"a replay can be shown with up to {_MAX_SHOWN_MOVES:,} moves")


def _too_long_to_keep(replay: Replay) -> Flaw | None:
    """A large race is shown for a few seats at a time, so it may be as long as a room allows."""
    if not replay.settings.is_large:
        return too_long(replay)
    if sum(game.count_moves() for game in replay.games) <= MAX_LARGE_RACE_MOVES:
        return None
    return Flaw("too_long", f"a large race has at most {MAX_LARGE_RACE_MOVES:,} moves")


def _overlong_seed(replay: Replay) -> Flaw | None:
    for number, game in enumerate(replay.games):
        if len(game.seed) > _LONGEST_SEED:
            message = f"a seed may have at most {_LONGEST_SEED:,} characters"
            return Flaw("bad_field", message, field=f"games[{number}].seed")
    return None


def _encoding_flaw(error: NotText | Undecodable) -> Flaw:
    if isinstance(error, NotText) or not error.before.lstrip().startswith("{"):
        return Flaw("not_json", "this is not a tilerace replay: it is not text")
    message = f"line {error.line} is not UTF-8 text: save the file as UTF-8"
    return Flaw("broken_json", message, line=error.line, column=error.column)
