"""Ratings in the store: changing them once for each match, and reading them out."""

import time
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tilerace.players.guests import Guest, Guests, guest_key, read_guest
from tilerace.players.skill import Skill, after_match
from tilerace.protocol import reports
from tilerace.protocol.views import Rating
from tilerace.store.interface import DAY_S, Score, Store, Swap

_LEADERS = 100
_HISTORY_LENGTH = 200
_HISTORY_S = 730 * DAY_S
_DONE_S = 30 * DAY_S


class _Played(Struct, array_like=True):
    room: str
    game: str
    at: int
    opponent: str
    """An id, so that a name which the operator changes is changed here too."""
    result: reports.Result
    rating: int
    change: int


_read_history = msgspec.msgpack.Decoder(list[_Played]).decode
_read_ratings = msgspec.msgpack.Decoder(list[Rating]).decode


class Ratings:
    def __init__(self, store: Store, guests: Guests) -> None:
        self._store = store
        self._guests = guests

    async def of(self, player_id: str, game: str) -> Rating:
        [guest] = await self._guests.find([player_id])
        return _skill(guest, game).rating

    async def apply(
        self, room: str, game: str, player_ids: Sequence[str], places: Sequence[int]
    ) -> list[Rating]:
        """Safe to repeat: the ratings and the mark that this room is done are one write."""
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
                changes.append(_remembering(player_ids[seat], records[2 + seat], played))
                if not ratings[seat].provisional:
                    changes.append(Score(game, player_ids[seat], after[seat].mu))
            if await self._store.swap(*changes):
                return ratings

    async def leaderboard(self, game: str) -> reports.Leaderboard:
        """Takes out the guests who have expired or been banned, as it meets them."""
        player_ids = await self._store.top(game, 2 * _LEADERS)
        leaders, gone = [], []
        for player_id, guest in zip(player_ids, await self._guests.find(player_ids), strict=True):
            if guest is None or guest.banned or game not in guest.skills:
                gone.append(Score(game, player_id, None))
            else:
                skill = guest.skills[game]
                leaders.append(reports.Leader(guest.player, skill.rating, skill.games))
        if gone:
            await self._store.swap(*gone)
        return reports.Leaderboard(game, leaders[:_LEADERS])

    async def profile(self, player_id: str) -> reports.Profile | None:
        record, history = await self._store.get_many(
            [guest_key(player_id), _history_key(player_id)]
        )
        if record is None:
            return None
        guest, matches = read_guest(record), _read_history(history) if history else []
        met = await self._guests.find(list({match.opponent for match in matches}))
        opponents = {other.player.id: other.player for other in met if other}
        return reports.Profile(
            guest.player,
            {
                game: reports.Career(
                    skill.rating, skill.games, skill.wins, await self._store.rank(game, player_id)
                )
                for game, skill in guest.skills.items()
            },
            [
                reports.PastMatch(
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

    async def erase(self, player_id: str, games: Sequence[str]) -> None:
        await self._store.delete(_history_key(player_id))
        await self._store.swap(*(Score(game, player_id, None) for game in games))


def _skill(guest: Guest | None, game: str) -> Skill:
    return guest.skills.get(game, Skill()) if guest else Skill()


def _history_key(player_id: str) -> str:
    return f"history:{player_id}"


def _remembering(player_id: str, record: bytes | None, played: _Played) -> Swap:
    history = [played, *(_read_history(record) if record else [])][:_HISTORY_LENGTH]
    return Swap(_history_key(player_id), record, msgspec.msgpack.encode(history), _HISTORY_S)


def _result(place: int, other: int) -> reports.Result:
    return "won" if place < other else "lost" if place > other else "drawn"
