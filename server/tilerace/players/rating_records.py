"""What the store holds of one guest's ratings, and reading it all at once."""

import time
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from msgspec import Struct

from tilerace.domain.players import Rating
from tilerace.players.guests import Guest, beside_guest, guest_key, read_guest
from tilerace.players.holds import holds
from tilerace.players.rated_history import HISTORY_S, Played, rated_histories
from tilerace.players.rating_rules import Contender, Outcome, Progress, first_progress
from tilerace.players.skill import Skill
from tilerace.protocol.replies.fairplay import RatingLimit
from tilerace.store.interface import DAY_S, Store
from tilerace.store.records import Records

PREVIEW_S = 600
_NEW_S = 7 * DAY_S


class Preview(Struct):
    """What a match will do to a guest, once its result is no longer withheld."""

    game: str
    at: int
    outcome: Outcome
    rating: Rating


class Counted(Struct, array_like=True):
    """What a match did to a guest's rating."""

    room: str
    limit: RatingLimit | None
    rating: int
    change: int


class Ledger(Struct):
    """It is written together with the guest, so it tells which matches their rating holds."""

    progress: dict[str, Progress] = {}
    matches: list[Counted] = []
    """The last ones, the newest first."""


class Stored(NamedTuple):
    """One guest's records. Those that a match replaces are also kept as they were read."""

    id: str
    guest: Guest | None
    guest_record: bytes | None
    history: list[Played]
    history_record: bytes | None
    ledger: Ledger
    ledger_record: bytes | None
    previews: list[Preview]
    is_hidden: bool

    def public(self, game: str) -> Contender:
        known = (self.guest and self.guest.skills.get(game)) or Skill()
        progress = self.ledger.progress.get(game) or first_progress(known)
        played = [it for it in self.history if it.game == game]
        results = [(it.opponent, it.result) for it in played]
        is_new = not played or min(played[-1].at, progress.first_at or inf) > time.time() - _NEW_S
        return Contender(self.id, known, progress, results, self.is_hidden, is_new)

    def latest(self, game: str, without: str = "") -> Contender:
        """With the results that are withheld, but for that of one room."""
        contender = self.public(game)
        for preview in self.previews:
            room = preview.outcome.room
            is_rated = self.counted(room) is not None or self.has_listed(room)
            if preview.game == game and room != without and not is_rated:
                contender = contender.after(preview.outcome)
        return contender

    def preview_of(self, room: str) -> Preview | None:
        return next((it for it in self.previews if it.outcome.room == room), None)

    def counted(self, room: str) -> Counted | None:
        return next((it for it in self.ledger.matches if it.room == room), None)

    def has_listed(self, room: str) -> bool:
        return any(it.room == room for it in self.history)


class RatingRecords:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.histories = rated_histories(store)
        self.ledgers = Records(store, beside_guest("ledger"), Ledger, HISTORY_S)
        self.previews = Records(store, "{guest:ID}:previews", list[Preview], PREVIEW_S)
        self.holds = holds(store)

    async def read(self, player_ids: Sequence[str]) -> list[Stored]:
        kinds = self.histories, self.ledgers, self.previews, self.holds
        keys = [[guest_key(it), *(kind.key(it) for kind in kinds)] for it in player_ids]
        found = iter(await self._store.get_many([key for own in keys for key in own]))
        return [
            self._stored(player_id, *(next(found) for _ in own))
            for player_id, own in zip(player_ids, keys, strict=True)
        ]

    async def leader(self, game: str) -> Contender | None:
        top = [it.public(game) for it in await self.read(await self._store.top(game, 1))]
        return next((it for it in top if it.has_place), None)

    def _stored(self, player_id: str, *records: bytes | None) -> Stored:
        guest, history, ledger, previews, hold = records
        found = read_guest(guest) if guest else None
        return Stored(
            player_id,
            found,
            guest,
            self.histories.read(history),
            history,
            self.ledgers.read(ledger),
            ledger,
            self.previews.read(previews),
            self.holds.read(hold).hides or bool(found and found.banned),
        )
