"""The operator's part in fair play: looking at cases, clearing them and marking cheats.

Each change is safe to repeat, and closes its cases last. So one that was cut short is still listed.
"""

import time
from typing import NamedTuple

from msgspec.structs import replace

from tilerace.domain import ids
from tilerace.domain.names import ERASED_NAME
from tilerace.domain.players import Player
from tilerace.fairplay.cases import Case, Cases, new_case
from tilerace.fairplay.evidence import evidence, with_accuracies
from tilerace.fairplay.refunds import Refunds
from tilerace.players.guests import Guests
from tilerace.players.holds import Hold, holds
from tilerace.players.ratings import Ratings
from tilerace.process.job_pool import JobPool
from tilerace.protocol.convert import player_view
from tilerace.protocol.replies.admin import FoundCase
from tilerace.protocol.replies.fairplay import Evidence
from tilerace.replays.record import read_match_record
from tilerace.solo.daily_leaders import DailyLeaders
from tilerace.store.interface import Store, final_record_key
from tilerace_engine.race.replay import Replay


class Review(NamedTuple):
    case: Case
    players: list[Player]
    """By seat, with their names of today."""

    @property
    def evidence(self) -> Evidence:
        return evidence(self.case, self.players)

    @property
    def suspects(self) -> list[Player]:
        return [self.players[seat] for seat in self.case.suspects if self.case.players[seat]]

    @property
    def summary(self) -> FoundCase:
        case, suspects = self.case, list(map(player_view, self.suspects))
        game, held = case.replay.settings.rules.game, bool(case.held)
        return FoundCase(case.at, game, case.is_open, held, suspects, case.suspects, self.evidence)

    @property
    def replay(self) -> Replay:
        seats = zip(self.case.replay.players, self.players, strict=True)
        return replace(self.case.replay, players=[replace(it, name=by.name) for it, by in seats])


class Refunded(NamedTuple):
    victims: int
    points: int


async def open_cases(store: Store) -> list[Review]:
    """Held runs first, since their players wait. Then the oldest first. Nothing is analysed."""
    found = {case.room: case async for case in Cases(store).scan() if case.is_open}
    in_order = sorted(found.values(), key=lambda case: (not case.held, case.at))
    return [await _review(store, case) for case in in_order]


async def look_at(store: Store, pool: JobPool, room: str) -> Review | None:
    """Any finished match, whether or not it has a case."""
    cases = Cases(store)
    if (case := await cases.find(room)) is None:
        record = read_match_record(await store.get(final_record_key(ids.log_of(room))))
        if record is None:
            return None
        case = replace(new_case(record, int(time.time())), is_open=False)
    return await _review(store, await with_accuracies(case, cases, pool))


async def clear(store: Store, room: str) -> list[str] | None:
    """Close a case, and release its held runs. Gives their players, or None for no case."""

    def released(hold: Hold) -> Hold:
        return replace(hold, rooms=[it for it in hold.rooms if it != room])

    cases = Cases(store)
    if (case := await cases.find(room)) is None:
        return None
    for player_id in case.ids_of(case.held):
        await holds(store).change(player_id, released)
        await update_places(store, player_id)
    await cases.change(room, Case.cleared)
    return case.ids_of(case.held)


async def mark(store: Store, cheat: str) -> Refunded:
    """Gives what this call has paid, which is nothing if an earlier one paid it all."""
    refunds = Refunds(store)
    # The mark comes first: a match that is rated from now on is refunded by its own room.
    await holds(store).change(cheat, lambda hold: replace(hold, marked=True))
    await update_places(store, cheat)
    paid = [await refunds.pay(victim, cheat) for victim in await refunds.victims_of(cheat)]
    async for case in Cases(store).scan(cheat):
        if case.is_open and case.ids_of(case.suspects) == [cheat]:
            await clear(store, case.room)
    return Refunded(sum(map(bool, paid)), sum(paid))


async def lift_mark(store: Store, player_id: str) -> None:
    """The points that were refunded stay with those who got them."""
    await holds(store).change(player_id, lambda hold: replace(hold, marked=False))
    await update_places(store, player_id)


async def update_places(store: Store, player_id: str) -> None:
    """On every leaderboard, after a hold, a mark or a ban has begun or ended."""
    await Ratings(store).update_places(player_id)
    await DailyLeaders(store).update(player_id)


async def _review(store: Store, case: Case) -> Review:
    guests = await Guests(store).find(case.players)
    players = [
        guest.player if guest else Player(player_id, _unnamed(entrant.level, entrant.ghost))
        for guest, player_id, entrant in zip(guests, case.players, case.replay.players, strict=True)
    ]
    return Review(case, players)


def _unnamed(level: int | None, is_ghost: bool) -> str:
    return f"Bot {level}" if level else "Ghost" if is_ghost else ERASED_NAME
