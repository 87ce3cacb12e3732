"""Looks for a winner whose moves were nearly all the best. It costs an analysis, so it samples."""

import asyncio

from msgspec.structs import replace

from tilerace.fairplay.cases import new_case
from tilerace.fairplay.evidence import evidence, is_accuracy_telling, with_accuracies
from tilerace.fairplay.service import FairPlay, is_watched
from tilerace.process.job_pool import JobPool
from tilerace.replays.record import MatchRecord

_MOST_WAITING = 16


class AccuracyCheck:
    def __init__(self, fair_play: FairPlay, pool: JobPool) -> None:
        self._fair_play = fair_play
        self._pool = pool
        self._places = asyncio.Semaphore(_MOST_WAITING)
        self._turn = asyncio.Lock()
        """So that a player's own job waits for one of these at most."""

    async def check_result(self, record: MatchRecord) -> None:
        """A result listener."""
        replay = record.replay
        if not is_watched(record) or 1 not in replay.places or self._places.locked():
            return
        seat = replay.places.index(1)
        winner = record.seats[seat].player
        most_moves = max((game.count_moves([seat]) for game in replay.games), default=0)
        if winner.bot or not is_accuracy_telling(replay, most_moves):
            return
        async with self._places, self._turn:
            if not await self._fair_play.spend_daily_limit("analyses", winner.id):
                return
            case = await with_accuracies(new_case(record, 0), self._fair_play.cases, self._pool)
        if case.accuracies is None:
            return
        found = evidence(case, [it.player for it in record.seats]).seats
        if any(it.player.id == winner.id and "accurate" in it.signs for it in found):
            await self._fair_play.note_signs(record, [seat])
            await self._fair_play.cases.change(
                case.room, lambda it: replace(it, accuracies=case.accuracies)
            )
