"""Ratings, leaderboards and profiles, as the rest of the server uses them."""

import secrets
import time
from functools import partial

from msgspec.structs import replace

from tilerace.domain.players import Rating
from tilerace.players import rating_rules, skill
from tilerace.players.guests import Guests
from tilerace.players.holds import top_guests
from tilerace.players.rating_records import PREVIEW_S, Ledger, Preview, RatingRecords, Stored
from tilerace.players.rating_rules import Contender, RatedMatch
from tilerace.players.rating_update import RatingUpdate, score_of
from tilerace.protocol.convert import player_view, rating_view
from tilerace.protocol.replies import api as replies
from tilerace.protocol.replies.fairplay import Needs, RatingLimit
from tilerace.store.interface import Score, Store
from tilerace_engine.game import Rules
from tilerace_engine.games import PRESETS

_LEADERS = 100


def ranking_of(rules: Rules) -> str:
    """The key of a rating, which messages and routes call its `game`. Battles have their own."""
    return f"{rules.game}-battle" if rules.battle else rules.game


RANKINGS = sorted({ranking_of(it) for presets in PRESETS.values() for it in presets.values()})


class Ratings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._guests = Guests(store)
        self._records = RatingRecords(store)

    async def contender(self, player_id: str, game: str) -> Contender:
        """With any withheld result, so it is not for a public page."""
        return (await self._read(player_id)).latest(game)

    async def preview(self, match: RatedMatch) -> list[Rating]:
        """What `apply` will give. Nothing public changes, and it is safe to repeat."""
        room, game, player_ids, *_ = match
        stored, leader = await self._records.read(player_ids), await self._records.leader(game)
        pair, ratings = [it.latest(game, without=room) for it in stored], []
        for seat, outcome in enumerate(rating_rules.outcomes(match, pair, leader)):
            if (preview := stored[seat].preview_of(room)) is None:
                rating = pair[seat].after(outcome).rating
                preview = Preview(game, int(time.time()), outcome, rating)
                await self._records.previews.change(
                    player_ids[seat], partial(_with_preview, preview)
                )
            ratings.append(preview.rating)
        return ratings

    async def apply(self, match: RatedMatch) -> list[Rating]:
        """Safe to repeat, and a repeat finishes what a crash has left undone."""
        return await RatingUpdate(self._store, self._records, match).run()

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
        counted = [(it.room, it.limit) for it in stored.ledger.matches]
        return needs, {room: limit for room, limit in previewed + counted if limit}

    async def leaderboard(self, game: str) -> replies.Leaderboard:
        leaders = [
            replies.Leader(player_view(guest.player), rating_view(known.rating), known.games)
            for guest in (await top_guests(self._store, game, _LEADERS)).values()
            if (known := guest.skills.get(game))
        ]
        return replies.Leaderboard(game, leaders)

    async def profile(self, player_id: str) -> replies.Profile | None:
        stored = await self._read(player_id)
        if (guest := stored.guest) is None:
            return None
        matches = stored.history
        met = await self._guests.find(list({match.opponent for match in matches}))
        opponents = {other.player.id: player_view(other.player) for other in met if other}
        return replies.Profile(
            player_view(guest.player),
            {
                game: replies.Career(
                    rating_view(known.rating),
                    known.games,
                    known.wins,
                    await self._store.rank(game, player_id),
                )
                for game, known in guest.skills.items()
            },
            [
                replies.PastMatch(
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
        records = self._records
        for kind in records.histories, records.ledgers, records.previews, records.holds:
            await kind.delete(player_id)
        async for rival, _ in records.ledgers.scan(player_id):
            await records.ledgers.change(rival, partial(_without_opponent, player_id))
        await self._store.put_scores(*(Score(game, player_id, None) for game in RANKINGS))

    async def _read(self, player_id: str) -> Stored:
        return (await self._records.read([player_id]))[0]


def _scores(stored: Stored) -> list[Score]:
    return [score_of(game, stored.public(game)) for game in RANKINGS]


def _with_preview(new: Preview, previews: list[Preview]) -> list[Preview]:
    others = [it for it in previews if it.outcome.room != new.outcome.room]
    return [*(it for it in others if it.at > new.at - PREVIEW_S), new]


def _without_opponent(player_id: str, ledger: Ledger) -> Ledger:
    """A random id takes their place, so that the rival keeps the count of opponents."""
    other = secrets.token_hex(8)
    progress = {
        game: replace(it, opponents=[other if met == player_id else met for met in it.opponents])
        for game, it in ledger.progress.items()
    }
    return replace(ledger, progress=progress)
