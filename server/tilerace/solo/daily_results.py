"""Enters each first try at a daily board in its guest's tries and on the leaderboard."""

from collections.abc import Callable
from datetime import date

from tilerace.domain.ids import log_of
from tilerace.fairplay.service import FairPlay
from tilerace.players.guests import Guests
from tilerace.replays.record import MatchRecord, read_match_record
from tilerace.solo.daily_boards import Board
from tilerace.solo.daily_leaders import DailyLeaders
from tilerace.solo.daily_tries import Tries, first_tries, run_of
from tilerace.store.interface import Store, final_record_key
from tilerace_engine.race.pace import is_inhuman


class DailyResults:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store = store
        self._guests = Guests(store)
        self._fair_play = FairPlay(store)
        self._leaders = DailyLeaders(store, clock)

    async def record(self, match: MatchRecord) -> None:
        """A result listener. Each step is safe to repeat."""
        if match.daily is None or not match.daily.counts:
            return
        replay, player_id = match.replay, match.seats[0].player.id
        if await self._guests.find([player_id]) == [None]:
            return
        if is_inhuman(replay.games[0], 0, replay.settings):
            await self._fair_play.hold(match, 0)
            await self._leaders.update(player_id)
        game, day = replay.settings.rules.game, date.fromisoformat(match.daily.date)
        run = run_of(replay)
        # The leaderboard first: whoever finds the run among the tries takes both for done.
        await self._leaders.enter(game, day, player_id, run)
        await first_tries(self._store, game).change(
            player_id, lambda it: it.finished(day, replay.room, run)
        )

    async def settled(self, board: Board, player_id: str) -> tuple[Tries, str | None]:
        """The guest's tries, and the first try's room if that closed with no result.

        It then dealt no board, or the server gave it up. Neither uses up the try.
        """
        records = first_tries(self._store, board.game)
        tries = await records.get(player_id)
        if (room := tries.unfinished_room(board.day)) is None:
            return tries, None
        if (final_record := await self._store.get(final_record_key(log_of(room)))) is None:
            return tries, None
        if (match := read_match_record(final_record)) is None or match.replay.fault:
            return tries, room
        # Its player may be here before its room has told the listeners.
        await self.record(match)
        return await records.get(player_id), None
