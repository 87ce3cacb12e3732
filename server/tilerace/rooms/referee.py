"""Decisions during a game: the match clock, and each seat's moves in order and at pace."""

from collections import deque

from tilerace.protocol import requests
from tilerace.protocol.messages import Hint, Refusal
from tilerace.rooms import facts
from tilerace.rooms.game import Game
from tilerace.rooms.journal import Journal
from tilerace.rooms.stand_ins import stand_ins
from tilerace.runtime.envelopes import Visitor
from tilerace_engine.diff import View

MAX_QUEUED_MOVES = 64
MAX_TRIES = 30_000
"""More than the pace limit allows in the longest game."""
_TICK_MS = 1000


class Referee:
    def __init__(self, journal: Journal, game: Game, now: int) -> None:
        self._journal = journal
        self._game = game
        self._race = game.race
        self._zero = now - game.ms
        self._held_at: int | None = None
        self._queues: dict[int, deque[tuple[int, int]]] = {}
        self._stand_ins = stand_ins(journal.state, game)

    def ms(self, now: int) -> int:
        return now - self._zero if self._held_at is None else self._held_at

    def hold(self, now: int) -> None:
        self._held_at = self.ms(now)

    def release(self, now: int) -> None:
        self._zero = now - self.ms(now)
        self._held_at = None

    def is_over(self, now: int) -> bool:
        return self.ms(now) >= self._race.ends_at

    def receive(self, visitor: Visitor, seat: int, request: requests.GameRequest, now: int) -> None:
        ms = self.ms(now)
        if request.game != self._game.number or ms >= self._race.ends_at:
            raise Refusal("out_of_place", "that game is not in play")
        if isinstance(request, requests.Move):
            is_next = request.n == self._game.next_n[seat] < MAX_TRIES and seat not in self._queues
            if is_next and self._may_judge(seat, ms):
                self._journal.record(facts.Tried(seat, ms, *request.tiles))
            else:
                self._queue(seat, request)
                self._judge_queue(seat, ms)
        elif not self._race.racers[seat].racing:
            raise Refusal("out_of_place", "you have finished or resigned")
        elif isinstance(request, requests.Resign):
            self._journal.record(facts.GaveUp(seat, ms))
        elif self._game.hints[seat] == 0:
            raise Refusal("no_hints", "you have no hints left")
        else:
            board = self._race.racers[seat].board
            self._journal.record(facts.TookHint(seat, ms))
            hint = Hint(View(board.layout()).tiles(next(board.moves())))
            self._journal.outbox.tell(visitor, hint)

    def forget_queue(self, seat: int) -> None:
        """After a snapshot a client numbers from `next_n`, and resends what it still wants."""
        self._queues.pop(seat, None)

    def wake(self, now: int) -> None:
        ms = self.ms(now)
        for seat in list(self._queues):
            self._judge_queue(seat, ms)
        for seat, stand_in in list(self._stand_ins.items()):
            if self._stand_in_moves_at(seat) <= ms < self._race.ends_at:
                self._journal.record(facts.Tried(seat, ms, *stand_in.tiles))
                if self._race.racers[seat].racing:
                    stand_in.think(ms)
                else:
                    del self._stand_ins[seat]
        if self._game.ms + _TICK_MS <= ms < self._race.ends_at:
            self._journal.record(facts.Ticked(ms))

    def wake_at(self) -> int:
        due = min(self._game.ms + _TICK_MS, self._race.ends_at)
        for seat in self._queues:
            due = min(due, self._race.may_move_at(seat))
        for seat in self._stand_ins:
            due = min(due, self._stand_in_moves_at(seat))
        return self._zero + due

    def _stand_in_moves_at(self, seat: int) -> int:
        return max(self._stand_ins[seat].moves_at, self._race.may_move_at(seat))

    def _queue(self, seat: int, move: requests.Move) -> None:
        waiting = len(self._queues.get(seat, ()))
        expected = self._game.next_n[seat] + waiting
        if move.n < expected:
            return
        if move.n > expected:
            raise Refusal("out_of_order", f"move {expected} must come before move {move.n}")
        if move.n >= MAX_TRIES:
            raise Refusal("rate_limited", f"a seat may try {MAX_TRIES:,} moves in a game")
        if waiting == MAX_QUEUED_MOVES:
            raise Refusal("rate_limited", f"{waiting} moves are waiting: send this one again later")
        self._queues.setdefault(seat, deque()).append(move.tiles)

    def _judge_queue(self, seat: int, ms: int) -> None:
        queue = self._queues.get(seat)
        while queue and self._may_judge(seat, ms):
            self._journal.record(facts.Tried(seat, ms, *queue.popleft()))
        if not queue:
            self._queues.pop(seat, None)

    def _may_judge(self, seat: int, ms: int) -> bool:
        return self._held_at is None and self._race.may_move_at(seat) <= ms < self._race.ends_at
