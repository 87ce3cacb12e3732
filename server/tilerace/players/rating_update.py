"""Rates one match exactly once, though a cluster keeps its records on several shards.

1. The room's mark is written, with each player's outcome. The first to write it decides.
2. Each guest gets their outcome, in one write with their ledger, which notes the room.
3. Each guest's history lists the room.
4. The outcomes are taken out of the mark, which says that nothing is left to do.

Each write is made only over what was read, and only if that read shows it to be missing. So any
node can go on from any point, and two can do so at once.
"""

import asyncio
import time
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tilerace.domain.players import Rating
from tilerace.players import rating_rules
from tilerace.players.rated_history import HISTORY_LENGTH, Played
from tilerace.players.rating_records import Counted, Ledger, RatingRecords, Stored
from tilerace.players.rating_rules import Contender, Outcome, RatedMatch
from tilerace.store.interface import DAY_S, Score, Store, Swap

_MARK_S = 30 * DAY_S


class _Seat(Rating, frozen=True, omit_defaults=True):
    """Of a room's mark. Release 1 reads and writes only the rating."""

    outcome: Outcome | None = None


_read_mark = msgspec.msgpack.Decoder(list[_Seat]).decode


class _Missing(NamedTuple):
    """The writes that one player still needs, and their score once those are made."""

    rating: list[Swap]
    history: list[Swap]
    score: Score


def score_of(game: str, player: Contender) -> Score:
    return Score(game, player.id, player.skill.mu if player.has_place else None)


class RatingUpdate:
    """One attempt to rate a match."""

    def __init__(self, store: Store, records: RatingRecords, match: RatedMatch) -> None:
        self._store = store
        self._records = records
        self._match = match
        self._key = f"rated:{match.room}"
        self._scores: list[Score] = []
        """Those that this attempt has written."""

    async def run(self) -> list[Rating]:
        leader = None
        while True:
            mark = await self._store.get(self._key)
            seats = _read_mark(mark) if mark else None
            if seats and seats[0].outcome is None and not self._scores:
                return _ratings(seats)
            players = await self._records.read(self._match.player_ids)
            if seats is None:
                # Once the scores are written, the leaderboard may show this match already.
                leader = leader if self._scores else await self._records.leader(self._match.game)
                seats = self._decide(players, leader)
            if await self._write(mark, seats, players):
                return _ratings(seats)

    def _decide(self, players: Sequence[Stored], leader: Contender | None) -> list[_Seat]:
        pair, seats = [it.public(self._match.game) for it in players], []
        for seat, unseen in enumerate(rating_rules.outcomes(self._match, pair, leader)):
            # What a player has been shown holds, whatever has happened since.
            preview = players[seat].preview_of(self._match.room)
            outcome = preview.outcome if preview else unseen
            rating = pair[seat].after(outcome).rating
            seats.append(_Seat(rating.value, rating.provisional, outcome))
        return seats

    async def _write(self, mark: bytes | None, seats: list[_Seat], players: list[Stored]) -> bool:
        """False if something has changed since it was read."""
        missing = [self._missing(*it) for it in zip(players, seats, strict=True)]
        ratings, histories, scores = map(list, zip(*missing, strict=True))
        if self._store.format < 2 and mark is None:
            # A node of release 1 may take the room over, and finishes nothing once there is a
            # mark. It cannot run on a cluster, so here all the records can be one write.
            await self._put_scores(scores)
            changes = [it for writes in ratings + histories for it in writes]
            if not await self._swap([self._marking(None, _ratings(seats)), *changes]):
                return False
            await self._check()
            return True
        if mark is None:
            if not await self._swap([decided := self._marking(None, seats)]):
                return False
            mark = decided.value
        if not await self._swap(*ratings):
            return False
        if not await self._swap(*histories):
            return False
        await self._put_scores(scores)
        await self._check()
        if seats[0].outcome is not None:
            await self._swap([self._marking(mark, _ratings(seats))])
        return True

    def _missing(self, player: Stored, seat: _Seat) -> _Missing:
        room, game, *_ = self._match
        contender, now = player.public(game), int(time.time())
        rating: list[Swap] = []
        if (guest := player.guest) is None or (outcome := seat.outcome) is None:
            return _Missing([], [], score_of(game, contender))
        if (counted := player.counted(room)) is None:
            before, contender = contender.rating.value, contender.after(outcome)
            value = contender.rating.value
            counted = Counted(room, outcome.limit, value, value - before)
            progress = replace(contender.progress, first_at=contender.progress.first_at or now)
            ledger = Ledger(
                player.ledger.progress | {game: progress},
                [counted, *player.ledger.matches][:HISTORY_LENGTH],
            )
            guest = replace(guest, skills=guest.skills | {game: contender.skill})
            rating = [
                guest.replacing(player.guest_record),
                self._records.ledgers.replacing(player.id, player.ledger_record, ledger),
            ]
        if player.has_listed(room):
            return _Missing(rating, [], score_of(game, contender))
        played = Played(
            room, game, now, outcome.opponent, outcome.result, counted.rating, counted.change
        )
        history = [played, *player.history][:HISTORY_LENGTH]
        listing = self._records.histories.replacing(player.id, player.history_record, history)
        return _Missing(rating, [listing], score_of(game, contender))

    async def _check(self) -> None:
        """A score has no compare-and-swap, so it may have replaced a later one, or an `erase`."""
        while True:
            players = await self._records.read(self._match.player_ids)
            scores = [score_of(self._match.game, it.public(self._match.game)) for it in players]
            if scores == self._scores:
                break
            await self._put_scores(scores)
        for player in players:
            if player.guest is None and player.history_record is not None:
                await self._records.histories.delete(player.id)

    async def _put_scores(self, scores: list[Score]) -> None:
        self._scores = scores
        await self._store.put_scores(*scores)

    async def _swap(self, *writes: list[Swap]) -> bool:
        """Side by side."""
        return all(await asyncio.gather(*(self._store.swap(*it) for it in writes if it)))

    def _marking(self, mark: bytes | None, seats: Sequence[Rating]) -> Swap:
        return Swap(self._key, mark, msgspec.msgpack.encode(seats), _MARK_S)


def _ratings(seats: list[_Seat]) -> list[Rating]:
    return [Rating(it.value, it.provisional) for it in seats]
