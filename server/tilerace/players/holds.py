"""Who is kept off the leaderboards. `fairplay` decides that, and the ratings obey it."""

from msgspec import Struct

from tilerace.store.interface import DAY_S, Store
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
