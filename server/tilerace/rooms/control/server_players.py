"""The seats that a room's owner plays itself. A new owner starts them again from the board."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from tilerace.rooms.state.game import Game
from tilerace.rooms.state.room import RoomState
from tilerace.runtime.log.machine import NEVER
from tilerace_engine.bots.bot import Bot
from tilerace_engine.diff import Cell, View
from tilerace_engine.errors import IllegalMove
from tilerace_engine.game import Board, Rules
from tilerace_engine.race.race import Race


class ServerPlayer(Protocol):
    tiles: tuple[int, int]
    moves_at: int

    def choose_move(self, ms: int) -> None:
        """Set `tiles` and `moves_at`."""


class SeatedBot:
    def __init__(self, rules: Rules, level: int, race: Race, seat: int) -> None:
        self._bot = Bot(rules, level)
        self._race, self._seat = race, seat
        self.tiles, self.moves_at = (0, 0), NEVER

    def choose_move(self, ms: int) -> None:
        layout = self._race.racers[self._seat].board.layout()
        turn = self._bot.turn(layout, self._race.waiting_ice(self._seat))
        self.tiles = View(layout).tiles(turn.move)
        self.moves_at = ms + turn.think_ms


class Ghost:
    def __init__(self, moves: Sequence[tuple[int, Cell, Cell]], board: Board) -> None:
        self._moves = iter(moves)
        self._board = board
        self.tiles, self.moves_at = (0, 0), NEVER

    def choose_move(self, ms: int) -> None:
        self.moves_at = NEVER
        # Once the game is decided a move is refused, and the next may no longer fit the board.
        with suppress(StopIteration, IllegalMove):
            moves_at, a, b = next(self._moves)
            self.tiles, self.moves_at = View(self._board.layout()).tiles((a, b)), moves_at


def server_players(state: RoomState, game: Game) -> dict[int, ServerPlayer]:
    found: dict[int, ServerPlayer] = {}
    for index, (seat, racer) in enumerate(zip(state.seats, game.race.racers, strict=True)):
        if racer.racing and seat.ghost:
            found[index] = Ghost(state.ghost_moves[game.next_n[index] :], racer.board)
        elif racer.racing and seat.level is not None:
            found[index] = SeatedBot(state.settings.rules, seat.level, game.race, index)
    for player in found.values():
        player.choose_move(game.ms)
    return found
