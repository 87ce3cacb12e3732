"""A guest's last rated matches, the newest first. Release 1 rewrites it, so it gains no field."""

from msgspec import Struct

from tilerace.protocol.replies.api import Result
from tilerace.store.interface import DAY_S, Store
from tilerace.store.records import Records

HISTORY_LENGTH = 200
HISTORY_S = 730 * DAY_S


class Played(Struct, array_like=True):
    room: str
    game: str
    at: int
    opponent: str
    """An id, so that a name which the operator changes is changed here too."""
    result: Result
    rating: int
    change: int


def rated_histories(store: Store) -> Records[list[Played]]:
    return Records(store, "history:ID", list[Played], HISTORY_S)
