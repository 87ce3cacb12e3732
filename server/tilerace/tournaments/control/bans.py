"""Withdraws the entrants whom the operator has banned or erased.

A guest's record is read when the operator announces a change to it, and when one of the guest's
sockets closes. All are read after a takeover or an outage, in which an announcement may be missed.
"""

from collections.abc import Iterable
from functools import partial

from tilerace.domain.players import Player
from tilerace.runtime.log.outbox import Effect
from tilerace.tournaments.control.effects import TournamentEffects
from tilerace.tournaments.control.journal import Journal
from tilerace.tournaments.state import decide

_GUESTS_A_READ = 500


class BanChecker:
    def __init__(self, journal: Journal, effects: TournamentEffects) -> None:
        self._journal = journal
        self._state = journal.state
        self._effects = effects
        self._unchecked = set(journal.state.entrants.by_guest)
        self._is_reading = False
        self._banned: dict[str, str | None] = {}
        """By guest who is yet to be withdrawn, their live match's room if that has ended."""

    def check(self, player_ids: Iterable[str]) -> None:
        self._unchecked.update(it for it in player_ids if it in self._state.entrants.by_guest)

    def wake(self, now: int) -> None:
        """A finished tournament keeps its checks, in case a correction makes it run again."""
        for player_id, ended_room in list(self._banned.items()):
            # A result that was played stands, so it is recorded first.
            is_awaited = ended_room is not None and ended_room == self._room_of(player_id)
            if not is_awaited and self._state.phase != "finished":
                del self._banned[player_id]
                if fact := decide.withdraw_banned(
                    self._state, player_id, self._journal.unix_s(now)
                ):
                    self._journal.record(fact)
        if self._unchecked and not self._is_reading and self._state.phase != "finished":
            self._is_reading = True
            ids = [self._unchecked.pop() for _ in range(min(_GUESTS_A_READ, len(self._unchecked)))]
            entrants = filter(None, map(self._state.entrants.by_guest.get, ids))
            rooms = {it.guest: self._room_of(it.guest.id) for it in entrants if it.guest}
            self._journal.outbox.effects.append(Effect(partial(self._read, rooms), self._on_read))

    def _room_of(self, player_id: str) -> str | None:
        entrant = self._state.entrants.by_guest.get(player_id)
        return self._state.live_room_of(entrant) if entrant else None

    async def _read(self, rooms: dict[Player, str | None]) -> dict[str, str | None]:
        room_of = {player.id: room for player, room in rooms.items()}
        banned: dict[str, str | None] = {}
        for player_id in await self._effects.fetch_banned(list(rooms)):
            room = room_of[player_id]
            banned[player_id] = room if room and await self._effects.fetch_results([room]) else None
        return banned

    def _on_read(self, banned: dict[str, str | None], now: int) -> None:
        self._is_reading = False
        self._banned.update(banned)
        self.wake(now)
