"""Runs one game: its clock, and each seat's moves in order and within the pace limit."""

from collections import deque
from heapq import heappop, heappush

from tilerace.protocol import requests
from tilerace.protocol.messages import Hint
from tilerace.rooms.control.journal import Journal
from tilerace.rooms.control.server_players import server_players
from tilerace.rooms.state import decide, facts
from tilerace.rooms.state.game import Game
from tilerace.runtime.log.envelopes import Subscriber
from tilerace_engine.diff import View

_TICK_MS = 1000


class GameRunner:
    def __init__(self, journal: Journal, game: Game, now: int) -> None:
        self._journal = journal
        self._game = game
        self._race = game.race
        self._started_at = now - game.ms
        self._paused_at: int | None = None
        self._queues: dict[int, deque[tuple[int, int]]] = {}
        self._server_players = server_players(journal.state, game)
        self._server_turns = sorted((self._server_moves_at(it), it) for it in self._server_players)
        """A heap of (ms, seat)."""

    def ms(self, now: int) -> int:
        return now - self._started_at if self._paused_at is None else self._paused_at

    def pause(self, now: int) -> None:
        self._paused_at = self.ms(now)

    def resume(self, now: int) -> None:
        self._started_at = now - self.ms(now)
        self._paused_at = None

    def is_over(self, now: int) -> bool:
        return self._game.is_over(self.ms(now))

    def move(self, seat: int, move: requests.Move, now: int) -> bool:
        """A move that comes faster than the pace limit waits in the seat's queue.

        True if it was played at once, and the game goes on until the same time as before.
        """
        game, ms = self._game, self.ms(now)
        decide.require_in_play(game, move.game, ms)
        waiting = len(self._queues.get(seat, ()))
        if not decide.is_new_move(game, seat, move.n, waiting):
            return False
        if waiting or not self._may_move(seat, ms):
            self._queues.setdefault(seat, deque()).append(move.tiles)
            self._play_queue(seat, ms)
            return False
        ends_at = self._race.ends_at
        self._journal.record(facts.Tried(seat, ms, *move.tiles))
        return self._race.ends_at == ends_at and not game.is_over(ms)

    def receive(
        self,
        subscriber: Subscriber,
        seat: int,
        request: requests.AskHint | requests.Resign,
        now: int,
    ) -> None:
        ms = self.ms(now)
        decide.require_in_play(self._game, request.game, ms)
        if isinstance(request, requests.Resign):
            self._journal.record(decide.resign(self._game, seat, ms))
        else:
            self._journal.record(decide.take_hint(self._game, seat, ms))
            board = self._race.racers[seat].board
            hint = Hint(View(board.layout()).tiles(next(board.moves())))
            self._journal.outbox.send(subscriber, hint)

    def clear_queue(self, seat: int) -> None:
        """After a snapshot a client numbers from `next_n`, and resends what it still wants."""
        self._queues.pop(seat, None)

    def wake(self, now: int) -> None:
        ms = self.ms(now)
        for seat in list(self._queues):
            self._play_queue(seat, ms)
        due = []
        while self._server_turns and self._server_turns[0][0] <= ms:
            due.append(heappop(self._server_turns)[1])
        for seat in due:
            self._play_server_move(seat, ms)
        if self._game.ms + _TICK_MS <= ms < self._race.ends_at:
            self._journal.record(facts.Ticked(ms))

    def wake_at(self) -> int:
        due = min(self._game.ms + _TICK_MS, self._race.ends_at)
        for seat in self._queues:
            due = min(due, self._race.may_move_at(seat))
        if self._server_turns:
            due = min(due, self._server_turns[0][0])
        return self._started_at + due

    def _play_server_move(self, seat: int, ms: int) -> None:
        player, racer = self._server_players[seat], self._race.racers[seat]
        # In a battle a rival's move may have knocked it out.
        if racer.racing and ms < self._race.ends_at:
            self._journal.record(facts.Tried(seat, ms, *player.tiles))
            if racer.racing:
                player.choose_move(ms)
                heappush(self._server_turns, (self._server_moves_at(seat), seat))

    def _server_moves_at(self, seat: int) -> int:
        return max(self._server_players[seat].moves_at, self._race.may_move_at(seat))

    def _play_queue(self, seat: int, ms: int) -> None:
        queue = self._queues.get(seat)
        while queue and self._may_move(seat, ms):
            self._journal.record(facts.Tried(seat, ms, *queue.popleft()))
        if not queue:
            self._queues.pop(seat, None)

    def _may_move(self, seat: int, ms: int) -> bool:
        return self._paused_at is None and self._race.may_move_at(seat) <= ms < self._race.ends_at
