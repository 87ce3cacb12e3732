"""One queue for all nodes. It logs nothing: its seekers enter again at a new owner."""

from collections.abc import Awaitable, Callable
from functools import partial

from tilerace.matchmaking.pairing import Seeker, pairs
from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Matched, Refusal, Seeking
from tilerace.protocol.requests import Leave, Request
from tilerace.protocol.views import Rating
from tilerace.rooms.ids import new_room_id
from tilerace.rooms.room import TAKEN_OVER
from tilerace.runtime.envelopes import Visitor
from tilerace.runtime.outbox import Errand, Outbox
from tilerace.store.interface import Summary

CLOSED = Summary(b"", ttl_s=1)
"""A second later, the next seeker may open the queue again."""

_AUDIENCE = "seekers"
_TICK_MS = 500
_IDLE_MS = 60_000


class Queue:
    def __init__(
        self,
        game: str,
        rating_of: Callable[[str], Awaitable[Rating | None]],
        open_room: Callable[[str, Seeker, Seeker], Awaitable[None]],
        outbox: Outbox,
        now: int,
    ) -> None:
        self._game = game
        self._rating_of = rating_of
        self._open_room = open_room
        self._outbox = outbox
        self._present: dict[str, Visitor] = {}
        """By player, so nobody can meet themselves."""
        self._free: dict[str, Seeker] = {}
        self._next_tick = now + _TICK_MS
        self._busy_at = now

    def enter(self, visitor: Visitor, request: Request, now: int) -> None:
        player_id = visitor.player.id
        if visitor.yields_to(self._present.get(player_id)):
            self._outbox.dismiss(visitor, TAKEN_OVER)
            return
        is_new = not self._is_present(visitor)
        if is_new and player_id in self._present:
            self._outbox.dismiss(self._present[player_id], TAKEN_OVER)
            self._free.pop(player_id, None)
        self._present[player_id] = visitor
        self._outbox.admit(visitor, _AUDIENCE, frame(self._status()))
        if is_new:

            def rated(rating: Rating | None, later: int) -> None:
                self._line_up([Seeker(visitor, now, rating)], later)

            self._outbox.errands.append(Errand(partial(self._rating_of, player_id), rated))

    def exit(self, visitor: Visitor, now: int) -> None:
        if self._is_present(visitor):
            del self._present[visitor.player.id]
            self._free.pop(visitor.player.id, None)
            self._busy_at = now

    def receive(self, visitor: Visitor, request: Request, now: int) -> None:
        if not isinstance(request, Leave):
            raise Refusal("out_of_place", "you are waiting for an opponent")

    def resume(self, now: int) -> None:
        pass

    def wake(self, now: int) -> None:
        if now < self._next_tick:
            return
        self._next_tick = now + _TICK_MS
        if self._present:
            self._line_up([], now)
            self._outbox.announce((_AUDIENCE,), self._status())
        elif now - self._busy_at >= _IDLE_MS:
            self._outbox.close(CLOSED)

    def wake_at(self) -> int:
        return self._next_tick

    def _line_up(self, seekers: list[Seeker], now: int) -> None:
        for seeker in seekers:
            if self._is_present(seeker.visitor):
                self._free[seeker.visitor.player.id] = seeker
        for pair in pairs(self._free.values(), now):
            for seeker in pair:
                del self._free[seeker.visitor.player.id]
            room = new_room_id()
            opening = partial(self._open_room, room, *pair)
            self._outbox.errands.append(Errand(opening, partial(self._send_off, room, pair)))

    def _send_off(self, room: str, pair: tuple[Seeker, Seeker], _: None, now: int) -> None:
        """If one has left while the room opened, the other waits on, and the room closes."""
        if all(self._is_present(seeker.visitor) for seeker in pair):
            for seeker in pair:
                self.exit(seeker.visitor, now)
                self._outbox.dismiss(seeker.visitor, Matched(room))
        else:
            self._line_up(list(pair), now)

    def _is_present(self, visitor: Visitor) -> bool:
        known = self._present.get(visitor.player.id)
        return known is not None and known.key == visitor.key

    def _status(self) -> Seeking:
        return Seeking(self._game, len(self._present))
