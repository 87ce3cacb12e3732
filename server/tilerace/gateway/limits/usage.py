"""Where the quotas keep their counts: in one process, or in memory that workers share."""

import mmap
from collections import Counter

EVERYONE = "everyone"
"""The key under which the connections of all addresses are counted together."""

_SLOTS = 1 << 20


class Usage:
    def __init__(self) -> None:
        self._free_at: dict[str, float] = {}
        self._connections = Counter[str]()

    def free_at(self, key: str) -> float:
        """When all that was spent under this key is available again."""
        return self._free_at.get(key, 0)

    def set_free_at(self, key: str, at: float) -> None:
        self._free_at[key] = at

    def connections(self, key: str) -> int:
        return self._connections[key]

    def add_connections(self, key: str, count: int) -> None:
        self._connections[key] += count
        if not self._connections[key]:
            del self._connections[key]

    def prune(self, now: float) -> None:
        self._free_at = {key: at for key, at in self._free_at.items() if at > now}


class SharedUsage(Usage):
    """Made before the workers are forked, so that they have the same memory and the same `hash`.

    It has no lock, which a frozen worker could keep. So workers that count at the same instant may
    allow a little too much. About one pair of keys in a million shares a count.
    """

    def __init__(self, workers: int) -> None:
        self._times = memoryview(mmap.mmap(-1, 8 * _SLOTS)).cast("d")
        # Each worker has counts of its own, so that those of a dead one can be dropped.
        self._counts = [memoryview(mmap.mmap(-1, 4 * _SLOTS)).cast("i") for _ in range(workers)]
        self.worker = 0
        """The one that this process is."""

    def free_at(self, key: str) -> float:
        return self._times[_slot(key)]

    def set_free_at(self, key: str, at: float) -> None:
        self._times[_slot(key)] = at

    def connections(self, key: str) -> int:
        slot = _slot(key)
        return sum(counts[slot] for counts in self._counts)

    def add_connections(self, key: str, count: int) -> None:
        self._counts[self.worker][_slot(key)] += count

    def prune(self, now: float) -> None:
        """The tables have a fixed size."""

    def drop_connections_of(self, worker: int) -> None:
        self._counts[worker].cast("B")[:] = bytes(4 * _SLOTS)


def _slot(key: str) -> int:
    return 0 if key == EVERYONE else 1 + hash(key) % (_SLOTS - 1)
