"""Decides when a match's result becomes public: once the room's spectators have seen it.

Until then the result is withheld. The ratings are not changed yet, and the match's record is
marked so that only its players can read it. A tournament waits for that mark to go. Every public
page is built from those ratings, records and tournaments, so none needs a check of its own.

A daily board's score is public at once. Its replay waits for the day's end, in `Replays`.
"""

from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Protocol

from tilerace.domain.players import Rating
from tilerace.players.rating_rules import RatedMatch
from tilerace.players.ratings import ranking_of
from tilerace.replays.record import MatchRecord
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.final_record import match_record, record_of_state
from tilerace.rooms.control.journal import Journal
from tilerace.rooms.state import facts
from tilerace.rooms.state.room import RoomState
from tilerace.rooms.views.spectators import Spectators
from tilerace.runtime.log.machine import NEVER
from tilerace.runtime.log.outbox import Effect

ResultListener = Callable[[MatchRecord], Awaitable[None]]
"""Hears of each match once it is public and rated. After a failure or a takeover it hears again."""


class Rater(Protocol):
    async def preview(self, match: RatedMatch) -> list[Rating]: ...

    async def apply(self, match: RatedMatch) -> list[Rating]: ...


def rated_match(state: RoomState) -> RatedMatch:
    return _rated_match(match_record(state))


def public_but_unrated(record: MatchRecord) -> RatedMatch | None:
    """The ratings are written just after the record, which lacks them until its room closes."""
    replay = record.replay
    if not record.rated or record.withheld or record.new_ratings or replay.outcome == "void":
        return None
    return _rated_match(record)


def _rated_match(record: MatchRecord) -> RatedMatch:
    replay, players = record.replay, [seat.player.id for seat in record.seats]
    seats = [move.seat for game in replay.games for move in game.moves]
    moves = [seats.count(seat) for seat in range(len(players))]
    return RatedMatch(replay.room, ranking_of(replay.settings.rules), players, replay.places, moves)


class ResultPublisher:
    def __init__(
        self,
        journal: Journal,
        spectators: Spectators,
        rater: Rater,
        listeners: Sequence[ResultListener],
        config: RoomConfig,
    ) -> None:
        self._journal = journal
        self._state = journal.state
        self._spectators = spectators
        self._rater = rater
        self._listeners = listeners
        self._config = config
        self._is_stored = journal.state.phase == "finished"
        self._is_previewed = self._is_published = False
        self.is_pending = True
        """Until the ratings are written and every listener has heard. The room must stay open."""

    def advance(
        self, now: int, on_preview: Callable[[int], None], on_done: Callable[[int], None]
    ) -> None:
        """Call this whenever the room is finished. The first time must be with its last fact.

        The record is then in the same write, so it is there for whoever hears the result.
        """
        if self._is_published:
            return
        if now >= self._spectators.result_shown_at():
            self._publish(on_done)
        elif not self._is_previewed:
            self._withhold(on_preview)

    def rewrite_record(self) -> None:
        """After a name has changed. A withheld record is written again anyway."""
        if self._is_published:
            self._journal.outbox.final_record = record_of_state(self._state, self._config)

    def wake_at(self) -> int:
        is_waiting = self._is_previewed and not self._is_published
        return self._spectators.result_shown_at() if is_waiting else NEVER

    def _withhold(self, then: Callable[[int], None]) -> None:
        state, outbox = self._state, self._journal.outbox
        self._is_previewed = True
        # A new owner does not write it, since the old one may have published it already.
        if not self._is_stored:
            outbox.final_record = record_of_state(state, self._config, withheld=True)

        def previewed(ratings: list[Rating], now: int) -> None:
            self._journal.early_ratings = ratings
            then(now)

        if state.awaits_ratings():
            outbox.effects.append(
                Effect(partial(self._rater.preview, rated_match(state)), previewed)
            )

    def _publish(self, then: Callable[[int], None]) -> None:
        state, outbox = self._state, self._journal.outbox
        self._is_published = True
        outbox.final_record = record_of_state(state, self._config)

        def rated(ratings: list[Rating], now: int) -> None:
            self._journal.record(facts.Rated(ratings))
            self._tell_listeners(then)
            then(now)

        if state.awaits_ratings():
            outbox.effects.append(Effect(partial(self._rater.apply, rated_match(state)), rated))
        else:
            self._tell_listeners(then)

    def _tell_listeners(self, then: Callable[[int], None]) -> None:
        record, unheard = match_record(self._state), deque(self._listeners)

        async def tell() -> None:
            """A retry goes on from the listener that failed."""
            while unheard:
                await unheard[0](record)
                unheard.popleft()

        def heard(_: None, now: int) -> None:
            self.is_pending = False
            then(now)

        self.is_pending = bool(unheard)
        if unheard:
            self._journal.outbox.effects.append(Effect(tell, heard))
