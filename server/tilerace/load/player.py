"""A player: sends the moves that the schedule asks for, and times their answers."""

import time
from collections import deque
from collections.abc import Callable, Sequence

from tilerace.load.client import PATIENCE_S, LoadClient, PartialMessage, decode_partial
from tilerace.load.tally import Tally

_RESEND_S = 1


class Player(LoadClient):
    def __init__(
        self, seat: int, tally: Tally, read: Callable[[bytes], PartialMessage] = decode_partial
    ) -> None:
        super().__init__(tally, read)
        self.seat = seat
        self.frames: Sequence[bytes] = ()
        """The moves that the schedule may send."""
        self._sent = 0
        self._due = deque[float]()
        """When each unanswered move was due."""
        self._resent_at = 0.0

    def begin(self, frames: Sequence[bytes]) -> None:
        self.frames, self._sent = frames, 0

    def stop(self) -> None:
        self.frames = self.frames[: self._sent]

    def move(self, due: float) -> bool:
        """False if there is no move left to make."""
        if self._sent == len(self.frames):
            return False
        self.websocket.send(self.frames[self._sent])
        self._sent += 1
        self._due.append(due)
        tally = self._tally
        if tally.opens_at <= due < tally.closes_at:
            tally.unanswered += 1
            tally.lags.add(time.monotonic() - due)
        return True

    async def wait_for_answers(self) -> None:
        for _ in range(PATIENCE_S // _RESEND_S):
            if await self._until(lambda: not self._due or "finished" in self._latest, _RESEND_S):
                return
            self._resend()
        self.fail(f"no answer to a move in {PATIENCE_S} s")

    def fail_unanswered(self) -> None:
        """An unanswered move is an error, and has taken at least as long as it has waited."""
        self.stop()
        while self._due:
            if self._record_latency():
                self._tally.errors["a move was not answered"] += 1

    def receive(self, payload: bytes) -> None:
        message = self._read(payload)
        if message.type == "moved" or message.type == "refused":
            if message.seat == self.seat:
                self._answered(message)
        elif message.code in ("out_of_order", "unavailable") and self._due:
            self._resend()
        elif message.code != "out_of_place":
            # That code is for a move or a resignation that arrived just after the result.
            self._handle(message)
            if message.type == "snapshot":
                self._resend()

    def _answered(self, message: PartialMessage) -> None:
        # More than one, if the earlier answers were lost on their way between nodes.
        answered = min(message.n + 1, self._sent) - (self._sent - len(self._due))
        if answered <= 0:
            return
        for _ in range(answered):
            self._record_latency()
        if message.reason:
            self._tally.errors[f"a move was refused: {message.reason}"] += 1
        else:
            self._tally.moves += 1
        self._changed.set()

    def _record_latency(self) -> bool:
        due, tally = self._due.popleft(), self._tally
        if is_timed := tally.opens_at <= due < tally.closes_at:
            tally.unanswered -= 1
            tally.latencies.add(time.monotonic() - due)
        return is_timed

    def _resend(self) -> None:
        """A node drops requests while its store is out of reach."""
        if self._due and time.monotonic() - self._resent_at > _RESEND_S:
            self._resent_at = time.monotonic()
            self.websocket.send(b"".join(self.frames[self._sent - len(self._due) : self._sent]))
