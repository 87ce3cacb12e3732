"""Runs a match's countdowns and games in turn, and pauses the clock after an outage."""

import secrets
from collections.abc import Callable

from tilerace.domain.refusal import Refusal
from tilerace.protocol import requests
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.countdown import Countdown
from tilerace.rooms.control.game_runner import GameRunner
from tilerace.rooms.control.journal import Journal
from tilerace.rooms.state import decide, facts
from tilerace.rooms.views.presence import PresenceTracker
from tilerace.runtime.log.envelopes import Subscriber
from tilerace.runtime.log.machine import NEVER

_IDLE_CHECK_MS = 1000


class MatchRunner:
    def __init__(
        self,
        journal: Journal,
        presence: PresenceTracker,
        config: RoomConfig,
        store_format: Callable[[], int],
        now: int,
    ) -> None:
        self._journal = journal
        self._state = state = journal.state
        self._presence = presence
        self._config = config
        self._store_format = store_format
        self._countdown: Countdown | None = None
        self._game_runner: GameRunner | None = None
        self._awaited: set[str] = set()
        self._paused_until = self._next_idle_check = 0
        if state.phase == "playing" and state.game is not None:
            self._game_runner = GameRunner(journal, state.game, now)
        self.pause({seat.player.id for seat in state.guests()}, now)

    @property
    def paused(self) -> bool:
        return bool(self._awaited)

    def countdown_ms(self, now: int) -> int:
        return max(0, self._countdown.ends_at - now) if self._countdown else 0

    def game_ms(self, now: int) -> int:
        if self._game_runner is not None:
            return self._game_runner.ms(now)
        return self._state.game.ms if self._state.game else 0

    def count_down(self, now: int) -> None:
        committed = decide.next_game(self._state, secrets.token_hex(16), self._store_format())
        length_ms = self._config.countdown_before(len(self._state.match.games))
        if self._state.solo is not None:
            length_ms = min(length_ms, self._config.solo_countdown_ms)
        self._journal.record(committed, length_ms)
        self._countdown = Countdown(self._journal, self._presence, now, length_ms)

    def pause(self, players: set[str], now: int) -> None:
        """Stop the clock until these players are back. A countdown starts again instead."""
        if self._state.phase == "countdown":
            length_ms = self._config.countdown_ms
            self._countdown = Countdown(self._journal, self._presence, now, length_ms)
        elif self._game_runner is not None and players:
            self._game_runner.pause(now)
            self._awaited = players
            self._paused_until = now + self._config.hold_ms

    def player_returned(self, seat: int, now: int) -> None:
        if self._game_runner is None:
            return
        self._game_runner.clear_queue(seat)
        if self._awaited:
            self._awaited.discard(self._state.seats[seat].player.id)
            if not self._awaited:
                self._game_runner.resume(now)

    def echo(self, seat: int, nonce: int, now: int) -> None:
        if self._countdown is not None:
            self._countdown.echo(seat, nonce, now)

    def receive(
        self, subscriber: Subscriber, seat: int, request: requests.GameRequest, now: int
    ) -> bool:
        """True for a move that was played at once, and changed no deadline."""
        if self._game_runner is None:
            raise Refusal("out_of_place", "no game is in play")
        if not isinstance(request, requests.Move):
            self._game_runner.receive(subscriber, seat, request, now)
        elif self._game_runner.move(seat, request, now):
            return True
        self._end_if_over(now)
        return False

    def stop(self, now: int) -> None:
        """Ends a large race."""
        if self._game_runner is not None and not self._game_runner.is_over(now):
            self._journal.record(facts.Stopped(self._game_runner.ms(now)))
        self._end_if_over(now)

    def resign_for_vacated(self, now: int) -> None:
        """A seat may also be vacated between games, or by the operator in a large room's log."""
        if self._game_runner is None or (game := self._state.game) is None:
            return
        for seat in self._state.vacated():
            self._game_runner.clear_queue(seat)
            if game.race.may_resign(seat, ms := self._game_runner.ms(now)):
                self._journal.record(facts.GaveUp(seat, ms))
        self._end_if_over(now)

    def wake(self, now: int) -> None:
        if self._countdown is not None:
            self._countdown.wake(now)
            if now >= self._countdown.ends_at:
                self._journal.record(facts.Begun(self._countdown.credits()))
                assert self._state.game is not None
                self._countdown = None
                self._game_runner = GameRunner(self._journal, self._state.game, now)
                self.resign_for_vacated(now)
        elif self._game_runner is not None and (not self._awaited or now >= self._paused_until):
            self._awaited = set()
            self._game_runner.resume(now)
            self._game_runner.wake(now)
            if self._state.settings.is_large and now >= self._next_idle_check:
                self._next_idle_check = now + _IDLE_CHECK_MS
                self.resign_for_vacated(now)
                if self._are_only_idle_left(now):
                    self.stop(now)
            self._end_if_over(now)

    def wake_at(self) -> int:
        if self._game_runner is not None:
            return self._paused_until if self._awaited else self._game_runner.wake_at()
        return self._countdown.wake_at() if self._countdown else NEVER

    def _are_only_idle_left(self, now: int) -> bool:
        """Whether someone has finished, and all who have not are away or try no move."""
        game, config, ms = self._state.game, self._config, self.game_ms(now)
        assert game is not None
        racers = game.race.racers
        if all(it.racing or it.resigned_at is not None for it in racers):
            return False
        return all(
            ms - tried_at >= config.idle_ms
            or (seat.is_guest and self._presence.away_ms(seat.player.id, now) >= config.absent_ms)
            for seat, racer, tried_at in zip(self._state.seats, racers, game.tried_at, strict=True)
            if racer.racing
        )

    def _end_if_over(self, now: int) -> None:
        if self._game_runner is None or not self._game_runner.is_over(now):
            return
        self._game_runner, self._awaited = None, set()
        if (resigned := decide.resign_if_idle(self._state)) is not None:
            self._journal.record(resigned)
        self._journal.record(facts.Ended(), self._config.countdown_before(1))
        if self._state.phase != "finished":
            self.count_down(now)
