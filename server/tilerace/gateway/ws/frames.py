"""Reads messages from a websocket's bytes."""

from collections.abc import Iterator

from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.server import ServerProtocol

from tilerace.protocol.codec import FINAL_BINARY

_MASKED = 0x80
_SHORT = 126
_HEAD = 6


class Frames:
    """A move nearly always arrives alone, as one short frame. Reading that here, and not in the
    library's general parser, saves a tenth of all that a move costs. The rest goes to the library.
    """

    __slots__ = ("_core", "_fragments", "_unread")

    def __init__(self, core: ServerProtocol) -> None:
        self._core = core
        self._fragments: bytearray | None = None
        self._unread = 0
        """Bytes that the library holds. While there are any, it is in the middle of a frame."""

    def single_message(self, data: bytes) -> bytes | None:
        """None unless the data is exactly one short message."""
        size = len(data) - _HEAD
        if (
            0 <= size < _SHORT
            and data[0] == FINAL_BINARY
            and data[1] == _MASKED + size
            and not self._unread
            and self._fragments is None
        ):
            return apply_mask(data[_HEAD:], data[2:_HEAD])
        return None

    def parse(self, data: bytes) -> Iterator[tuple[Frame, bytes | bytearray | None]]:
        """Each frame, with the binary message that it completes."""
        self._unread += len(data)
        self._core.receive_data(data)
        for frame in self._core.events_received():
            if isinstance(frame, Frame):
                self._unread -= _HEAD + len(frame.data) + 2 * (len(frame.data) >= _SHORT)
                yield frame, self._joined(frame)

    def _joined(self, frame: Frame) -> bytes | bytearray | None:
        if frame.opcode is Opcode.BINARY and frame.fin:
            return bytes(frame.data)
        if frame.opcode not in (Opcode.BINARY, Opcode.CONT):
            return None
        so_far = (self._fragments or bytearray()) + frame.data
        self._fragments = None if frame.fin else so_far
        return so_far if frame.fin else None
