"""The moves of a running game, packed: as objects they would be most of a room's memory."""

from struct import Struct

from tilerace_engine.diff import CELLS, Cell
from tilerace_engine.race.replay import PlayedMove

_MOVE = Struct("<Bi4B")


class MoveLog:
    __slots__ = ("_packed",)

    def __init__(self) -> None:
        self._packed = bytearray()

    def __len__(self) -> int:
        return len(self._packed) // _MOVE.size

    def add(self, seat: int, ms: int, a: Cell, b: Cell) -> None:
        self._packed += _MOVE.pack(seat, ms, a[0], a[1], b[0], b[1])

    def moves(self) -> list[PlayedMove]:
        return [
            PlayedMove(seat, ms, CELLS[row_a][column_a], CELLS[row_b][column_b])
            for seat, ms, row_a, column_a, row_b, column_b in _MOVE.iter_unpack(self._packed)
        ]
