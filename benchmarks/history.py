"""How the time of a history's answers grows with its matches, on both stores.

python -m benchmarks.history [MATCHES]

It exits with 1 if MATCHES take over twice the time of a tenth as many.
"""

import sys
import time
from random import Random

from benchmarks.support.arguments import read_size
from benchmarks.support.growth import Question, compare
from tilerace.domain.ids import new_id
from tilerace.history.lists import PAGE_ROWS
from tilerace.history.rows import Row
from tilerace.history.service import History
from tilerace.players.guests import Guests
from tilerace.players.tokens import Tokens
from tilerace.rooms.config import RoomConfig
from tilerace.store.interface import Store

_MATCHES_A_RIVAL = 10
_A_WRITE = 50


async def fill(store: Store, matches: int) -> list[Question]:
    guests, history, random = Guests(store), History(store, RoomConfig()), Random(matches)
    guest, *rivals = [
        await guests.create(None, False) for _ in range(1 + matches // _MATCHES_A_RIVAL)
    ]
    now, met = int(time.time()), [it.player.id for it in random.choices(rivals, k=matches)]
    rows = [Row(new_id(), now, "link", "room", True, 2, 1, "won", now, it) for it in met]
    for first in range(0, matches, _A_WRITE):
        await history.add(guest.player.id, rows[first : first + _A_WRITE])
    token = await Tokens(store).issue(guest, as_key=False)
    path = f"/api/players/{guest.player.id}"

    def page(name: str, before: int) -> Question:
        rooms = [it.room for it in reversed(rows[before - PAGE_ROWS : before])]
        return Question(
            name,
            f"{path}/matches?before={before}",
            token,
            lambda answer: [it["room"] for it in answer["matches"]] == rooms,
        )

    return [
        page("the newest page", matches),
        page("the oldest page", PAGE_ROWS),
        Question("the rivals", f"{path}/rivals", token, lambda answer: bool(answer["rivals"])),
    ]


if __name__ == "__main__":
    size = read_size(__doc__, "MATCHES", 10_000)
    sys.exit(compare("A history, with a rival for each ten matches", "matches", fill, size))
