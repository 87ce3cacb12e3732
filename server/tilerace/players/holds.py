"""Who is kept off the leaderboards, rated and daily alike. `fairplay` decides who is held."""

from collections.abc import Sequence

from msgspec import Struct

from tilerace.players.guests import Guest, Guests
from tilerace.store.interface import DAY_S, Score, Store
from tilerace.store.records import Records

HOLD_S = 730 * DAY_S


class Hold(Struct, frozen=True):
    rooms: list[str] = []
    """The guest's runs that wait for the operator."""
    marked: bool = False
    """The operator has marked the guest as a cheat."""

    @property
    def hides(self) -> bool:
        return self.marked or bool(self.rooms)


def holds(store: Store) -> Records[Hold]:
    return Records(store, "{guest:ID}:hold", Hold, HOLD_S)


async def in_good_standing(store: Store, player_ids: Sequence[str]) -> dict[str, Guest]:
    """Those who still exist, and are not banned, held or marked. The order is kept."""
    guests, held = await Guests(store).find(player_ids), await holds(store).get_many(player_ids)
    return {
        guest.player.id: guest
        for guest, hold in zip(guests, held, strict=True)
        if guest is not None and not (guest.banned or hold.hides)
    }


async def top_guests(store: Store, ranking: str, count: int) -> dict[str, Guest]:
    """The best first. It takes out of the ranking those whom it meets that may not be shown."""
    while True:
        player_ids = await store.top(ranking, count)
        shown = await in_good_standing(store, player_ids)
        if len(shown) == len(player_ids):
            return shown
        await store.put_scores(*(Score(ranking, it, None) for it in player_ids if it not in shown))
