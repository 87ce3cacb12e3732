"""Keeps each guest's personal bests, and the bots that they have beaten."""

import asyncio

from msgspec.structs import replace

from tilerace.domain.solo import BestRun
from tilerace.players.guests import Guests
from tilerace.protocol.replies.solo import PersonalBest, RecordedSeat, SoloGame, SoloProgress
from tilerace.replays.record import MatchRecord
from tilerace.replays.service import Replays
from tilerace.solo.bests import Best, GameProgress, fresh_preset
from tilerace.store.interface import DAY_S, Store
from tilerace.store.records import Records
from tilerace_engine.games import PRESETS

_KEPT_S = 730 * DAY_S
"""Long, because a best may stand while its guest plays on."""


class Progress:
    def __init__(self, store: Store) -> None:
        self._guests = Guests(store)
        self._records = {
            game: Records(store, f"{{guest:ID}}:solo:{game}", GameProgress, _KEPT_S)
            for game in PRESETS
        }

    async def record(self, match: MatchRecord) -> None:
        """A result listener. A match that improves nothing costs one read."""
        people = {it.player.id: seat for seat, it in enumerate(match.seats) if not it.player.bot}
        if not people or (preset := fresh_preset(match)) is None:
            return
        records = self._records[match.replay.settings.rules.game]
        games = [game.by_seat() for game in match.replay.games]
        for player_id, old in zip(people, await records.get_many(list(people)), strict=True):
            # There may be 200, and other rooms' moves must get their turn.
            await asyncio.sleep(0)
            seat = people[player_id]
            new = old.after(replace(match.replay, games=[it[seat] for it in games]), preset, seat)
            # After an `erase`, a repeat must not bring the record back.
            if new != old and await self._guests.find([player_id]) != [None]:
                await records.change(player_id, new.merged_with)

    async def best(self, player_id: str, game: str, preset: str) -> BestRun | None:
        best = (await self._records[game].get(player_id)).bests.get(preset)
        return best.run if best else None

    async def of(self, player_id: str) -> dict[str, GameProgress]:
        return {game: await records.get(player_id) for game, records in self._records.items()}

    async def view(self, player_id: str | None, replays: Replays) -> SoloProgress:
        games = {}
        for game, records in self._records.items():
            kept = await records.get(player_id) if player_id else GameProgress()
            bests = {preset: await _best_view(it, replays) for preset, it in kept.bests.items()}
            games[game] = SoloGame(bests, kept.beaten)
        return SoloProgress(games)

    async def erase(self, player_id: str) -> None:
        for records in self._records.values():
            await records.delete(player_id)


async def _best_view(best: Best, replays: Replays) -> PersonalBest:
    has_replay = await replays.find(best.room) is not None
    ghost = RecordedSeat(best.room, best.game, best.seat) if has_replay else None
    return PersonalBest(best.run.score, best.run.ms, best.run.finished, ghost)
