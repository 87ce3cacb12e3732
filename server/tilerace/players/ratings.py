"""Ratings in the store: changing them once for each match, and reading them out."""

import secrets
import time
from collections.abc import Collection
from functools import partial
from math import inf
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tilerace.domain.players import Rating
from tilerace.players import rating_rules, skill
from tilerace.players.guests import Guest, Guests, guest_key, read_guest
from tilerace.players.holds import holds
from tilerace.players.rated_history import HISTORY_LENGTH, HISTORY_S, Played, rated_histories
from tilerace.players.rating_rules import Contender, Outcome, Progress, RatedMatch, first_progress
from tilerace.protocol import api_replies
from tilerace.protocol.convert import player_view, rating_view
from tilerace.protocol.fairplay_replies import Needs, RatingLimit
from tilerace.store.interface import DAY_S, Score, Store, Swap
from tilerace.store.records import Records
from tilerace_engine.game import Rules
from tilerace_engine.games import PRESETS

_LEADERS = 100
_DONE_S = 30 * DAY_S
_PREVIEW_S = 600
_NEW_S = 7 * DAY_S


def ranking_of(rules: Rules) -> str:
    """The key of a rating, which messages and routes call its `game`. Battles have their own."""
    return f"{rules.game}-battle" if rules.battle else rules.game


RANKINGS = sorted({ranking_of(it) for presets in PRESETS.values() for it in presets.values()})


class _Preview(Struct):
    """What a match will do to a guest, once its result is no longer withheld."""

    game: str
    at: int
    outcome: Outcome
    rating: Rating


class _Rated(Rating, frozen=True):
    """One seat in the mark that a room is rated. Release 1 reads and writes only the rating."""

    outcome: Outcome | None = None
    had_place: bool = False


class _Ledger(Struct):
    progress: dict[str, Progress] = {}
    rooms: list[tuple[str, RatingLimit | None]] = []
    """The last matches that `progress` counts, the newest first."""


_read_rated = msgspec.msgpack.Decoder(list[_Rated]).decode


class _Stored(NamedTuple):
    """All that ratings need of one guest, from one read."""

    id: str
    guest: Guest | None
    guest_record: bytes | None
    history: list[Played]
    history_record: bytes | None
    ledger: _Ledger
    previews: list[_Preview]
    is_hidden: bool

    def public(self, game: str) -> Contender:
        known = (self.guest and self.guest.skills.get(game)) or skill.Skill()
        progress = self.ledger.progress.get(game) or first_progress(known)
        played = [it for it in self.history if it.game == game]
        results = [(it.opponent, it.result) for it in played]
        is_new = not played or min(played[-1].at, progress.first_at or inf) > time.time() - _NEW_S
        return Contender(self.id, known, progress, results, self.is_hidden, is_new)

    def latest(self, game: str, without: str = "") -> Contender:
        """With the results that are withheld, but for that of one room."""
        contender, counted = self.public(game), {without, *(it.room for it in self.history)}
        for preview in self.previews:
            if preview.game == game and preview.outcome.room not in counted:
                contender = contender.after(preview.outcome)
        return contender

    def preview_of(self, room: str) -> _Preview | None:
        return next((it for it in self.previews if it.outcome.room == room), None)


class Ratings:
    def __init__(self, store: Store, guests: Guests) -> None:
        self._store = store
        self._guests = guests
        self._histories = rated_histories(store)
        self._holds = holds(store)
        self._ledgers = Records(store, "{guest:ID}:ledger", _Ledger, HISTORY_S)
        self._previews = Records(store, "{guest:ID}:previews", list[_Preview], _PREVIEW_S)

    async def of(self, player_id: str, game: str) -> Rating:
        return (await self.contender(player_id, game)).rating

    async def contender(self, player_id: str, game: str) -> Contender:
        """With any withheld result, so it is not for a public page."""
        return (await self._read(player_id)).latest(game)

    async def preview(self, match: RatedMatch) -> list[Rating]:
        """What `apply` will give. Nothing public changes, and it is safe to repeat."""
        room, game, player_ids, *_ = match
        stored = [await self._read(it) for it in player_ids]
        pair, ratings = [it.latest(game, without=room) for it in stored], []
        for seat, outcome in enumerate(await self._outcomes(match, pair)):
            if (preview := stored[seat].preview_of(room)) is None:
                rating = pair[seat].after(outcome).rating
                preview = _Preview(game, int(time.time()), outcome, rating)
                await self._previews.change(player_ids[seat], partial(_with_preview, preview))
            ratings.append(preview.rating)
        return ratings

    async def apply(self, match: RatedMatch) -> list[Rating]:
        """Safe to repeat, and a repeat finishes what a crash has left undone."""
        rated = await self._rate_once(match)
        for player_id, seat in zip(match.player_ids, rated, strict=True):
            if seat.outcome is not None:
                count = partial(_with_outcome, match.game, seat.outcome, seat.had_place)
                # After an `erase`, a repeat must not bring the ledger back.
                if await self._store.get(guest_key(player_id)) is not None:
                    await self._ledgers.change(player_id, count)
            await self.update_places(player_id)
        return [Rating(it.value, it.provisional) for it in rated]

    async def update_places(self, player_id: str) -> None:
        """Put a guest on the leaderboards or take them off, after a change that no match made."""
        written = None
        # A match or a hold may come between the read and the write.
        while (scores := _scores(await self._read(player_id))) != written:
            await self._store.put_scores(*scores)
            written = scores

    async def needs(self, player_id: str) -> tuple[dict[str, Needs], dict[str, RatingLimit]]:
        """By leaderboard; and by room, the limits that matches met. It has withheld results."""
        stored = await self._read(player_id)
        needs = {
            game: Needs(
                max(skill.PROVISIONAL_GAMES - it.skill.games, 0), it.progress.opponents_needed
            )
            for game, it in zip(RANKINGS, map(stored.latest, RANKINGS), strict=True)
        }
        previewed = [(it.outcome.room, it.outcome.limit) for it in stored.previews]
        return needs, {room: limit for room, limit in previewed + stored.ledger.rooms if limit}

    async def hidden(self, player_ids: Collection[str]) -> set[str]:
        """Those who have a held run, or whom the operator has marked."""
        found = await self._holds.get_many(list(player_ids))
        return {it for it, hold in zip(player_ids, found, strict=True) if hold.hides}

    async def leaderboard(self, game: str) -> api_replies.Leaderboard:
        """Takes out the guests who have expired, or are banned or hidden, as it meets them."""
        player_ids = await self._store.top(game, 2 * _LEADERS)
        hidden = await self.hidden(player_ids)
        leaders, gone = [], []
        for player_id, guest in zip(player_ids, await self._guests.find(player_ids), strict=True):
            if guest is None or guest.banned or game not in guest.skills or player_id in hidden:
                gone.append(Score(game, player_id, None))
            else:
                known = guest.skills[game]
                leaders.append(
                    api_replies.Leader(
                        player_view(guest.player), rating_view(known.rating), known.games
                    )
                )
        if gone:
            await self._store.put_scores(*gone)
        return api_replies.Leaderboard(game, leaders[:_LEADERS])

    async def profile(self, player_id: str) -> api_replies.Profile | None:
        stored = await self._read(player_id)
        if (guest := stored.guest) is None:
            return None
        matches = stored.history
        met = await self._guests.find(list({match.opponent for match in matches}))
        opponents = {other.player.id: player_view(other.player) for other in met if other}
        return api_replies.Profile(
            player_view(guest.player),
            {
                game: api_replies.Career(
                    rating_view(known.rating),
                    known.games,
                    known.wins,
                    await self._store.rank(game, player_id),
                )
                for game, known in guest.skills.items()
            },
            [
                api_replies.PastMatch(
                    it.room,
                    it.game,
                    it.at,
                    opponents.get(it.opponent),
                    it.result,
                    it.rating,
                    it.change,
                )
                for it in matches
            ],
        )

    async def erase(self, player_id: str) -> None:
        for records in self._histories, self._ledgers, self._previews, self._holds:
            await records.delete(player_id)
        async for rival, _ in self._ledgers.scan(player_id):
            await self._ledgers.change(rival, partial(_without_opponent, player_id))
        await self._store.put_scores(*(Score(game, player_id, None) for game in RANKINGS))

    async def _rate_once(self, match: RatedMatch) -> list[_Rated]:
        """Both ratings and the mark that this room is rated are one write."""
        room, game, player_ids, *_ = match
        done_key = f"rated:{room}"
        while (done := await self._store.get(done_key)) is None:
            stored = [await self._read(it) for it in player_ids]
            pair = [it.public(game) for it in stored]
            rated: list[_Rated] = []
            changes: list[Swap] = []
            for seat, unseen in enumerate(await self._outcomes(match, pair)):
                # What a player has been shown holds, whatever has happened since.
                preview, before = stored[seat].preview_of(room), pair[seat]
                outcome = preview.outcome if preview else unseen
                rating, had_place = before.after(outcome).rating, before.progress.had_place
                rated.append(_Rated(rating.value, rating.provisional, outcome, had_place))
                changes += self._changes(stored[seat], game, outcome)
            mark = Swap(done_key, None, msgspec.msgpack.encode(rated), _DONE_S)
            if await self._store.swap(mark, *changes):
                return rated
        return _read_rated(done)

    async def _outcomes(self, match: RatedMatch, pair: list[Contender]) -> list[Outcome]:
        top = [
            (await self._read(it)).public(match.game) for it in await self._store.top(match.game, 1)
        ]
        return rating_rules.outcomes(match, pair, next((it for it in top if it.has_place), None))

    def _changes(self, stored: _Stored, game: str, outcome: Outcome) -> list[Swap]:
        if (guest := stored.guest) is None:
            return []
        before = stored.public(game)
        after = before.after(outcome)
        value, at = after.rating.value, int(time.time())
        change = value - before.rating.value
        played = Played(outcome.room, game, at, outcome.opponent, outcome.result, value, change)
        history = [played, *stored.history][:HISTORY_LENGTH]
        return [
            replace(guest, skills=guest.skills | {game: after.skill}).replacing(
                stored.guest_record
            ),
            self._histories.replacing(stored.id, stored.history_record, history),
        ]

    async def _read(self, player_id: str) -> _Stored:
        kinds = self._histories, self._ledgers, self._previews, self._holds
        keys = [guest_key(player_id), *(it.key(player_id) for it in kinds)]
        guest, history, ledger, previews, hold = await self._store.get_many(keys)
        found = read_guest(guest) if guest else None
        return _Stored(
            player_id,
            found,
            guest,
            self._histories.read(history),
            history,
            self._ledgers.read(ledger),
            self._previews.read(previews),
            self._holds.read(hold).hides or bool(found and found.banned),
        )


def _score(game: str, player: Contender) -> Score:
    return Score(game, player.id, player.skill.mu if player.has_place else None)


def _scores(stored: _Stored) -> list[Score]:
    return [_score(game, stored.public(game)) for game in RANKINGS]


def _with_preview(new: _Preview, previews: list[_Preview]) -> list[_Preview]:
    others = [it for it in previews if it.outcome.room != new.outcome.room]
    return [*(it for it in others if it.at > new.at - _PREVIEW_S), new]


def _with_outcome(game: str, outcome: Outcome, had_place: bool, ledger: _Ledger) -> _Ledger:
    if outcome.room in dict(ledger.rooms):
        return ledger
    first = Progress(had_place=had_place, first_at=int(time.time()))
    progress = outcome.progress_after(ledger.progress.get(game, first))
    rooms = [(outcome.room, outcome.limit), *ledger.rooms][:HISTORY_LENGTH]
    return _Ledger(ledger.progress | {game: progress}, rooms)


def _without_opponent(player_id: str, ledger: _Ledger) -> _Ledger:
    """A random id takes their place, so that the rival keeps the count of opponents."""
    other = secrets.token_hex(8)
    progress = {
        game: replace(it, opponents=[other if met == player_id else met for met in it.opponents])
        for game, it in ledger.progress.items()
    }
    return replace(ledger, progress=progress)
