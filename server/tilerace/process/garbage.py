"""When the garbage collector runs. It pauses every room for as long as it has objects to visit.

Python's own trigger counts the objects made less those freed. A busy node frees as many as it
makes, so that trigger fires seldom, and then visits every room at once.
"""

import asyncio
import gc
import sys
import time

_NEW_OBJECTS_S = 0.25
_ALL_OBJECTS_S = 300
_GROWTH = 2


class GarbageCollector:
    """Rooms and sockets leave no cycles, so a collection of everything is seldom needed."""

    _fewest_blocks: int
    _all_due_at: float

    def __init__(self) -> None:
        self._collect_all()
        gc.freeze()
        gc.disable()

    def keep_collecting(self) -> None:
        blocks = sys.getallocatedblocks()
        self._fewest_blocks = min(self._fewest_blocks, blocks)
        if blocks > _GROWTH * self._fewest_blocks or time.monotonic() >= self._all_due_at:
            self._collect_all()
        else:
            gc.collect(generation=1)
        asyncio.get_running_loop().call_later(_NEW_OBJECTS_S, self.keep_collecting)

    def _collect_all(self) -> None:
        gc.collect()
        self._fewest_blocks = sys.getallocatedblocks()
        self._all_due_at = time.monotonic() + _ALL_OBJECTS_S
