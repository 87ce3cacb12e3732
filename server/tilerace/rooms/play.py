"""Leads a match from countdown to game to countdown, and holds the clock after an outage."""

import secrets

from tilerace.protocol import requests
from tilerace.protocol.messages import Refusal
from tilerace.rooms import facts
from tilerace.rooms.archive import summarise
from tilerace.rooms.attendance import Attendance
from tilerace.rooms.countdown import Countdown
from tilerace.rooms.journal import Journal
from tilerace.rooms.policy import RoomPolicy
from tilerace.rooms.referee import Referee
from tilerace.runtime.envelopes import Visitor
from tilerace.runtime.machine import NEVER
from tilerace_engine.game import RULES_VERSION


class Play:
    def __init__(
        self, journal: Journal, attendance: Attendance, policy: RoomPolicy, now: int
    ) -> None:
        self._journal = journal
        self._state = state = journal.state
        self._attendance = attendance
        self._policy = policy
        self._countdown: Countdown | None = None
        self._referee: Referee | None = None
        self._awaited: set[str] = set()
        self._held_until = 0
        if state.phase == "playing" and state.game is not None:
            self._referee = Referee(journal, state.game, now)
        self.hold({seat.player.id for seat in state.guests()}, now)

    @property
    def paused(self) -> bool:
        return bool(self._awaited)

    def countdown_ms(self, now: int) -> int:
        return max(0, self._countdown.ends_at - now) if self._countdown else 0

    def game_ms(self, now: int) -> int:
        if self._referee is not None:
            return self._referee.ms(now)
        return self._state.game.ms if self._state.game else 0

    def count_down(self, now: int) -> None:
        state = self._state
        played = len(state.match.games)
        if state.chosen_seed is None:
            seed = secrets.token_hex(16)
        else:
            seed = f"{state.chosen_seed}/{played + 1}" if played else state.chosen_seed
        length_ms = self._policy.countdown_before(played)
        self._journal.record(facts.Committed(seed, RULES_VERSION), length_ms)
        self._countdown = Countdown(self._journal, self._attendance, now, length_ms)

    def hold(self, players: set[str], now: int) -> None:
        """Stop the clock until these players are back. A countdown starts again instead."""
        if self._state.phase == "countdown":
            length_ms = self._policy.countdown_ms
            self._countdown = Countdown(self._journal, self._attendance, now, length_ms)
        elif self._referee is not None and players:
            self._referee.hold(now)
            self._awaited = players
            self._held_until = now + self._policy.hold_ms

    def welcome_back(self, seat: int, now: int) -> None:
        if self._referee is None:
            return
        self._referee.forget_queue(seat)
        if self._awaited:
            self._awaited.discard(self._state.seats[seat].player.id)
            if not self._awaited:
                self._referee.release(now)

    def echo(self, seat: int, nonce: int, now: int) -> None:
        if self._countdown is not None:
            self._countdown.echo(seat, nonce, now)

    def receive(self, visitor: Visitor, seat: int, request: requests.GameRequest, now: int) -> None:
        if self._referee is None:
            raise Refusal("out_of_place", "no game is in play")
        self._referee.receive(visitor, seat, request, now)
        self._end_if_over(now)

    def wake(self, now: int) -> None:
        if self._countdown is not None:
            self._countdown.wake(now)
            if now >= self._countdown.ends_at:
                self._journal.record(facts.Begun(self._countdown.credits()))
                assert self._state.game is not None
                self._countdown = None
                self._referee = Referee(self._journal, self._state.game, now)
        elif self._referee is not None and (not self._awaited or now >= self._held_until):
            self._awaited = set()
            self._referee.release(now)
            self._referee.wake(now)
            self._end_if_over(now)

    def wake_at(self) -> int:
        if self._referee is not None:
            return self._held_until if self._awaited else self._referee.wake_at()
        return self._countdown.wake_at() if self._countdown else NEVER

    def _end_if_over(self, now: int) -> None:
        if self._referee is None or not self._referee.is_over(now):
            return
        self._referee, self._awaited = None, set()
        self._journal.record(facts.Ended(), self._policy.countdown_before(1))
        if self._state.phase == "finished":
            # In the same write, so the replay is there for whoever hears the result.
            self._journal.outbox.summary = summarise(self._state, self._policy)
        else:
            self.count_down(now)
