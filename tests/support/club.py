"""Guests who play rated matches straight on a store, with no node."""

from itertools import combinations

from tilerace.domain.ids import new_id
from tilerace.players.guests import Guests
from tilerace.players.holds import holds
from tilerace.players.rating_rules import RatedMatch
from tilerace.players.ratings import Ratings


class Club:
    def __init__(self, store, game="link"):
        self.store = store
        self.guests = Guests(store)
        self.ratings = Ratings(store)
        self.game = game

    async def join(self, *names):
        return [(await self.guests.create(name, False)).player.id for name in names]

    def match(self, winner, loser):
        return RatedMatch(new_id(), self.game, [winner, loser], [1, 2], [24, 15])

    async def beat(self, winner, loser):
        """The room's id."""
        await self.ratings.apply(match := self.match(winner, loser))
        return match.room

    async def regulars(self):
        """Five established guests, who have each won twice and lost twice."""
        ids = await self.join(*(f"Regular {number}" for number in range(5)))
        for a, b in combinations(range(5), 2):
            await (self.beat(ids[a], ids[b]) if (b - a) % 2 else self.beat(ids[b], ids[a]))
        return ids

    async def earn_places(self, *player_ids):
        """Each plays ten matches against regulars, who stay short of ten themselves."""
        for player_id in player_ids:
            for regular in await self.regulars():
                await self.beat(player_id, regular)
                await self.beat(regular, player_id)

    async def rating(self, player_id):
        return (await self.ratings.contender(player_id, self.game)).rating.value

    async def hidden(self, player_ids):
        """Those of them who are held or marked."""
        return {it for it in player_ids if (await holds(self.store).get(it)).hides}

    async def leaders(self):
        return [it.player.id for it in (await self.ratings.leaderboard(self.game)).players]
