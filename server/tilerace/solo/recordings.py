"""Recent runs of real players, by rating, to offer to someone who waits in an empty queue."""

import random
import time
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from tilerace.players.guests import Guest, Guests
from tilerace.players.holds import in_good_standing
from tilerace.players.skill import Skill
from tilerace.protocol.convert import player_view
from tilerace.protocol.replies.solo import RecordedSeat, Recording
from tilerace.replays.record import MatchRecord
from tilerace.replays.service import Replays
from tilerace.solo.bests import fresh_preset
from tilerace.store.interface import DAY_S, Store
from tilerace.store.records import Records
from tilerace_engine.games import quick_preset
from tilerace_engine.race.pace import is_inhuman
from tilerace_engine.race.ranking import seat_standings

_BAND = 100
"""In rating points. Each band of each game has a pool."""
_BANDS_AROUND = 3
_POOL = 8
_TURNOVER_S = 60
"""A full pool takes a run only this often, so that a busy server's matches do not fight over it."""
_KEPT_S = 90 * DAY_S
_FEWEST_MOVES = 10


class PooledRun(Struct, array_like=True):
    """This is stored format."""

    player: str
    rating: int
    room: str
    seat: int
    added_at: int


class Recordings:
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self._store = store
        self._clock = clock
        self._guests = Guests(store)
        self._pools = Records(store, "recordings:ID", list[PooledRun], _KEPT_S)

    async def record(self, match: MatchRecord) -> None:
        """A result listener."""
        if not (seats := _seats_worth_racing(match)):
            return
        game = match.replay.settings.rules.game
        guests = await self._guests.find([match.seats[seat].player.id for seat in seats])
        for seat, guest in zip(seats, guests, strict=True):
            if guest is not None:
                rating, now = _rating_of(guest, game), int(self._clock())
                run = PooledRun(guest.player.id, rating, match.replay.room, seat, now)
                await self._pools.change(f"{game}:{rating // _BAND}", partial(_with_run, run))

    async def offer(self, game: str, player_id: str, replays: Replays) -> Recording | None:
        """One of those nearest to the guest's rating, at random."""
        [reader] = await self._guests.find([player_id])
        if reader is None:
            return None
        band = _rating_of(reader, game) // _BAND
        near = range(band - _BANDS_AROUND, band + _BANDS_AROUND + 1)
        pools = await self._pools.get_many([f"{game}:{it}" for it in near])
        # Asked at each offer, since a ban or a hold may come after the run.
        shown = await in_good_standing(self._store, [run.player for pool in pools for run in pool])
        runs = [run for pool in pools for run in pool if run.player in shown]
        # A neighbouring band sometimes goes first, so that a thin pool does not repeat itself.
        runs.sort(key=lambda run: abs(run.rating // _BAND - band) + 2 * random.random())
        for run in runs:
            match = await replays.find(run.room) if run.player != player_id else None
            if match is not None and not match.has_seated(player_id):
                player = player_view(match.seats[run.seat].player)
                return Recording(RecordedSeat(run.room, 0, run.seat), player, run.rating)
        return None

    async def erase(self, player_id: str) -> None:
        async for pool, _ in self._pools.scan(player_id):
            await self._pools.change(pool, partial(_without, player_id))


def _seats_worth_racing(match: MatchRecord) -> list[int]:
    """People who played a public game of the queue's preset to its end.

    A tournament's are left out: they go by the names on its host's list. So are a large room's,
    who would fill the pool.
    """
    replay, rules = match.replay, match.replay.settings.rules
    is_public = (match.rated or match.access.public) and match.event is None
    if not is_public or replay.settings.is_large or fresh_preset(match) != quick_preset(rules.game):
        return []
    game = replay.games[0]
    standings = seat_standings(game, rules.goal(game.board))
    was_cut_short = any(it.status != "played" for it in standings)
    return [
        seat
        for seat, standing in enumerate(standings)
        if (standing.status == "goal" or not was_cut_short)
        and not replay.players[seat].bot
        and sum(move.seat == seat for move in game.moves) >= _FEWEST_MOVES
        and not is_inhuman(game, seat, replay.settings)
    ]


def _rating_of(guest: Guest, game: str) -> int:
    return guest.skills.get(game, Skill()).rating.value


def _with_run(run: PooledRun, pool: list[PooledRun]) -> list[PooledRun]:
    """A pool has one run of each player, the oldest first."""
    is_known = any((it.room, it.seat) == (run.room, run.seat) for it in pool)
    is_resting = len(pool) == _POOL and run.added_at < pool[-1].added_at + _TURNOVER_S
    return pool if is_known or is_resting else [*_without(run.player, pool), run][-_POOL:]


def _without(player_id: str, pool: list[PooledRun]) -> list[PooledRun]:
    return [run for run in pool if run.player != player_id]
