"""Gives a cheat's victims their points back."""

import time

from msgspec.structs import replace

from tilerace.players.guests import beside_guest, guest_key, read_guest
from tilerace.players.rated_history import HISTORY_S, Played, rated_histories
from tilerace.players.ratings import Ratings
from tilerace.store.interface import Store
from tilerace.store.records import Records


class Refunds:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._ratings = Ratings(store)
        self._histories = rated_histories(store)
        self._paid = Records(store, beside_guest("refunds"), dict[str, int], HISTORY_S)

    async def of(self, player_id: str) -> dict[str, int]:
        """The points that came back, by room."""
        return {room: it for room, it in (await self._paid.get(player_id)).items() if it}

    async def victims_of(self, cheat: str) -> set[str]:
        """From everyone's history, since the cheat's own has only their last matches."""
        return {player_id async for player_id, _ in self._histories.scan(holding=cheat)}

    async def pay(self, victim: str, cheat: str) -> int:
        """Safe to repeat: the points and the note that they are paid are one write."""
        keys = guest_key(victim), self._paid.key(victim)
        while True:
            guest_record, paid_record = await self._store.get_many(keys)
            # Read after the notes, so that it has every match that they name.
            history, paid = await self._histories.get(victim), self._paid.read(paid_record)
            # The note of an older match's refund may have expired.
            recent = [it for it in history if it.at > time.time() - HISTORY_S]
            due = _due([it for it in recent if it.opponent == cheat], paid)
            if guest_record is None or not due:
                break
            guest = read_guest(guest_record)
            skills = dict(guest.skills)
            for match in history:
                if points := due.get(match.room):
                    skills[match.game] = replace(
                        skills[match.game], mu=skills[match.game].mu + points
                    )
            # A match that has left the history can never be due again.
            kept = {it.room: paid[it.room] for it in history if it.room in paid}
            if await self._store.swap(
                replace(guest, skills=skills).replacing(guest_record),
                self._paid.replacing(victim, paid_record, kept | due),
            ):
                break
        await self._ratings.update_places(victim)
        return sum(due.values()) if guest_record else 0

    async def erase(self, player_id: str) -> None:
        await self._paid.delete(player_id)


def _due(matches: list[Played], paid: dict[str, int]) -> dict[str, int]:
    """By room. Points won from the cheat are set against it, or trading wins would pay."""
    due = {}
    for game in {it.game for it in matches}:
        of_game = [it for it in matches if it.game == game]
        owed = max(-sum(it.change + paid.get(it.room, 0) for it in of_game), 0)
        for match in of_game:
            if match.change < 0 and match.room not in paid:
                due[match.room] = min(-match.change, owed)
                owed -= due[match.room]
    return due
