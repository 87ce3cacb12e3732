"""A room in which a guest races one seat of a recorded game."""

from msgspec.structs import replace

from tilerace.domain.players import Player, Seat
from tilerace.domain.refusal import Refusal
from tilerace.protocol.requests import RaceGhost
from tilerace.replays.record import MatchRecord
from tilerace.rooms.state import facts

GHOST_PREFIX = "ghost-"
"""With the recorded guest's id after it, so that the operator's renaming reaches a ghost too."""


def ghost_room(challenger: Player, record: MatchRecord, request: RaceGhost) -> facts.Opened:
    replay = record.replay
    if replay.settings.rules.battle:
        reason = "its moves fit only the ice that fell then, and you would send other ice"
        raise Refusal("bad_settings", f"a battle has no ghost: {reason}")
    if request.game >= len(replay.games) or request.seat >= len(record.seats):
        raise Refusal("bad_settings", "that replay has no such game or seat")
    game, recorded = replay.games[request.game], record.seats[request.seat].player
    credit = game.credits[request.seat]
    moves = [
        (max(0, move.ms - credit), move.a, move.b)
        for move in game.moves
        if move.seat == request.seat
    ]
    ghost = Player(GHOST_PREFIX + recorded.id.removeprefix(GHOST_PREFIX), recorded.name, bot=True)
    seats = [Seat(challenger, ready=True), Seat(ghost, ready=True, ghost=True)]
    settings = replace(replay.settings, seats=2, first_to=1, teams=False)
    return facts.Opened(settings, game.seed, None, None, seats, ghost_moves=moves)
