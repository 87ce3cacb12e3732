"""Ratings in the store: changing them once for each match, and reading them out."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tilerace.domain.players import Rating
from tilerace.players.guests import Guest, Guests, guest_key, read_guest
from tilerace.players.skill import Skill, after_match
from tilerace.protocol import api_replies
from tilerace.protocol.convert import player_view, rating_view
from tilerace.store.interface import DAY_S, Score, Store, Swap
from tilerace_engine.game import Rules
from tilerace_engine.games import PRESETS

_LEADERS = 100
_HISTORY_LENGTH = 200
_HISTORY_S = 730 * DAY_S
_DONE_S = 30 * DAY_S
_PREVIEW_S = 600


def ranking_of(rules: Rules) -> str:
    """The key of a rating, which messages and routes call its `game`. Battles have their own."""
    return f"{rules.game}-battle" if rules.battle else rules.game


RANKINGS = sorted({ranking_of(it) for presets in PRESETS.values() for it in presets.values()})


class RatedMatch(NamedTuple):
    room: str
    game: str
    """One of `RANKINGS`, as everywhere in this file."""
    player_ids: Sequence[str]
    places: Sequence[int]


class _Preview(Struct):
    """A guest's skill after a match whose result is withheld, and their skill before it."""

    room: str
    before: Skill
    after: Skill


class _Played(Struct, array_like=True):
    room: str
    game: str
    at: int
    opponent: str
    """An id, so that a name which the operator changes is changed here too."""
    result: api_replies.Result
    rating: int
    change: int


_read_history = msgspec.msgpack.Decoder(list[_Played]).decode
_read_preview = msgspec.msgpack.Decoder(_Preview).decode
_read_ratings = msgspec.msgpack.Decoder(list[Rating]).decode


class Ratings:
    def __init__(self, store: Store, guests: Guests) -> None:
        self._store = store
        self._guests = guests

    async def of(self, player_id: str, game: str) -> Rating:
        """With any withheld result, so it is not for a public page."""
        return (await self._latest_skill(player_id, game)).rating

    async def preview(self, match: RatedMatch) -> list[Rating]:
        """What `apply` will give. Nothing public changes, and it is safe to repeat."""
        room, game, player_ids, places = match
        before = [await self._latest_skill(it, game, before_room=room) for it in player_ids]
        after = after_match(before, places)
        for player_id, old, new in zip(player_ids, before, after, strict=True):
            record = msgspec.msgpack.encode(_Preview(room, old, new))
            await self._store.put(_preview_key(player_id, game), record, _PREVIEW_S)
        return [skill.rating for skill in after]

    async def apply(self, match: RatedMatch) -> list[Rating]:
        """Safe to repeat: the ratings and the mark that this room is done are one write."""
        room, game, player_ids, places = match
        done_key = f"rated:{room}"
        keys = [done_key, *map(guest_key, player_ids), *map(_history_key, player_ids)]
        while True:
            done, *records = await self._store.get_many(keys)
            if done is not None:
                return _read_ratings(done)
            guests = [read_guest(record) if record else None for record in records[:2]]
            before = [_skill(guest, game) for guest in guests]
            after = after_match(before, places)
            ratings = [skill.rating for skill in after]
            changes: list[Swap | Score] = [
                Swap(done_key, None, msgspec.msgpack.encode(ratings), _DONE_S)
            ]
            for seat, guest in enumerate(guests):
                if guest is None:
                    continue
                played = _Played(
                    room,
                    game,
                    int(time.time()),
                    player_ids[1 - seat],
                    _result(places[seat], places[1 - seat]),
                    ratings[seat].value,
                    ratings[seat].value - before[seat].rating.value,
                )
                skills = guest.skills | {game: after[seat]}
                changes.append(replace(guest, skills=skills).replacing(records[seat]))
                changes.append(_history_with(player_ids[seat], records[2 + seat], played))
                if not ratings[seat].provisional:
                    changes.append(Score(game, player_ids[seat], after[seat].mu))
            if await self._store.swap(*changes):
                return ratings

    async def leaderboard(self, game: str) -> api_replies.Leaderboard:
        """Takes out the guests who have expired or been banned, as it meets them."""
        player_ids = await self._store.top(game, 2 * _LEADERS)
        leaders, gone = [], []
        for player_id, guest in zip(player_ids, await self._guests.find(player_ids), strict=True):
            if guest is None or guest.banned or game not in guest.skills:
                gone.append(Score(game, player_id, None))
            else:
                skill = guest.skills[game]
                leaders.append(
                    api_replies.Leader(
                        player_view(guest.player), rating_view(skill.rating), skill.games
                    )
                )
        if gone:
            await self._store.swap(*gone)
        return api_replies.Leaderboard(game, leaders[:_LEADERS])

    async def profile(self, player_id: str) -> api_replies.Profile | None:
        record, history = await self._store.get_many(
            [guest_key(player_id), _history_key(player_id)]
        )
        if record is None:
            return None
        guest, matches = read_guest(record), _read_history(history) if history else []
        met = await self._guests.find(list({match.opponent for match in matches}))
        opponents = {other.player.id: player_view(other.player) for other in met if other}
        return api_replies.Profile(
            player_view(guest.player),
            {
                game: api_replies.Career(
                    rating_view(skill.rating),
                    skill.games,
                    skill.wins,
                    await self._store.rank(game, player_id),
                )
                for game, skill in guest.skills.items()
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
        await self._store.delete(_history_key(player_id))
        await self._store.swap(*(Score(game, player_id, None) for game in RANKINGS))
        for game in RANKINGS:
            await self._store.delete(_preview_key(player_id, game))

    async def _latest_skill(self, player_id: str, game: str, before_room: str = "") -> Skill:
        keys = [guest_key(player_id), _preview_key(player_id, game)]
        guest, previewed = await self._store.get_many(keys)
        stored = _skill(read_guest(guest) if guest else None, game)
        if previewed is None:
            return stored
        preview = _read_preview(previewed)
        if preview.room == before_room:
            return preview.before
        return preview.after if preview.after.games > stored.games else stored


def _skill(guest: Guest | None, game: str) -> Skill:
    return guest.skills.get(game, Skill()) if guest else Skill()


def _preview_key(player_id: str, game: str) -> str:
    return f"preview:{player_id}:{game}"


def _history_key(player_id: str) -> str:
    return f"history:{player_id}"


def _history_with(player_id: str, record: bytes | None, played: _Played) -> Swap:
    history = [played, *(_read_history(record) if record else [])][:_HISTORY_LENGTH]
    return Swap(_history_key(player_id), record, msgspec.msgpack.encode(history), _HISTORY_S)


def _result(place: int, other: int) -> api_replies.Result:
    return "won" if place < other else "lost" if place > other else "drawn"
