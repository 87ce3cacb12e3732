"""How the time of a daily leaderboard's answer grows with its entries, on both stores.

python -m benchmarks.daily [ENTRIES]

It exits with 1 if ENTRIES take over twice the time of a tenth as many.
"""

import sys
import time
from random import Random
from typing import Any

from benchmarks.support.arguments import read_size
from benchmarks.support.growth import Question, compare
from tilerace.domain.players import Player
from tilerace.players.guests import Guest
from tilerace.players.tokens import Tokens
from tilerace.solo.daily_boards import Boards
from tilerace.solo.daily_leaders import DailyLeaders
from tilerace.solo.daily_tries import Run, Tries, first_tries
from tilerace.store.interface import Record, Score, Store

_GAME = "match3"
_A_WRITE = 500


async def fill(store: Store, entries: int) -> list[Question]:
    """The guest in last place asks, since that rank is the most work."""
    day, random = Boards(store, time.time).today(), Random(entries)
    leaders, tries = DailyLeaders(store), first_tries(store, _GAME)
    records: list[Record] = []
    scores: list[Score] = []
    for number in range(entries):
        is_last = number == entries - 1
        score = 10 if is_last else 10 * max(2, round(random.gauss(150, 40)))
        run = Run(score, random.randrange(50_000, 60_000), False, [4] * 8)
        guest = Guest(Player(f"{random.getrandbits(64):016x}", f"Guest {number}"))
        player_id = guest.player.id
        tried = tries.replacing(player_id, None, Tries().finished(day, "a" * 16, run))
        records += (Record(it.key, it.value, it.ttl_s) for it in (guest.replacing(None), tried))
        scores.append(leaders.entry(_GAME, day, player_id, run))
        if is_last or len(records) >= _A_WRITE:
            await store.put_many(*records)
            await store.put_scores(*scores)
            records, scores = [], []
    token = await Tokens(store).issue(guest, as_key=False)

    def is_right(board: dict[str, Any]) -> bool:
        return bool(board["players"] == board["own"]["place"] == entries and board["leaders"][49:])

    return [
        Question("the best 50 and the last place", f"/api/daily/{_GAME}/{day}", token, is_right)
    ]


if __name__ == "__main__":
    size = read_size(__doc__, "ENTRIES", 100_000)
    sys.exit(compare("A daily leaderboard", "entries", fill, size))
