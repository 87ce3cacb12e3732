"""When a tournament stops and closes, and what the store keeps of it."""

import asyncio
from collections.abc import Sequence

from tilerace.protocol import tournament_views
from tilerace.rooms.config import LONGEST_TOURNAMENT_DAYS, RoomConfig
from tilerace.store.interface import DAY_S, FinalRecord, Store
from tilerace.tournaments.config import TournamentConfig
from tilerace.tournaments.state.actions import Terms
from tilerace.tournaments.state.decide import LATEST_START_DAYS
from tilerace.tournaments.state.log import log_of, pack_entries
from tilerace.tournaments.state.tournament import TournamentState

EMPTY_RECORD = FinalRecord(b"", DAY_S)
"""For a tournament that was deleted, or that never started."""

_LATEST_STOP_S = (LATEST_START_DAYS + LONGEST_TOURNAMENT_DAYS) * DAY_S
LIFETIME_S = _LATEST_STOP_S + 2 * DAY_S
"""For the records that lead to a tournament, which must last until it closes."""
FAR_AHEAD_S = 28 * DAY_S
"""Release 1 takes no later start, since it ends a tournament 30 days after it opened."""


def starts_far_ahead(terms: Terms | tournament_views.Terms, since: int) -> bool:
    return (terms.starts_at or 0) > since + FAR_AHEAD_S


def stops_at(state: TournamentState) -> int:
    """The Unix time at which it is stopped, if it is still running."""
    latest = state.opened_at + _LATEST_STOP_S
    if state.started_at is None:
        return latest
    return min(latest, state.started_at + LONGEST_TOURNAMENT_DAYS * DAY_S)


def closes_at(state: TournamentState, config: TournamentConfig) -> int:
    """The Unix time at which its log closes, if nothing else happens."""
    if state.phase == "finished":
        open_s = config.correctable_s if state.club is None else config.club_correctable_s
        return state.changed_at + open_s
    if state.phase == "running":
        return stops_at(state) + DAY_S
    idle_since = max(state.changed_at, state.terms.starts_at or 0)
    return min(stops_at(state), idle_since + config.signup_s)


async def closed_among(store: Store, tournament_ids: Sequence[str]) -> set[str]:
    """Those that have no log any more. A final record would not tell, since it expires."""
    firsts = await asyncio.gather(*(store.read(log_of(it), 1) for it in tournament_ids))
    return {it for it, first in zip(tournament_ids, firsts, strict=True) if not first}


def final_record_of(entries: Sequence[bytes], config: RoomConfig) -> FinalRecord:
    """It is kept for as long as a replay is."""
    return FinalRecord(pack_entries(entries), config.replay_days * DAY_S)
