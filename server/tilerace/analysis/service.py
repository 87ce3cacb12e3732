"""Analyses a match in the job process, and keeps the latest results in this node's memory."""

import gzip
from functools import partial

import msgspec

from tilerace.domain.refusal import Refusal
from tilerace.process.job_pool import JobPool
from tilerace_engine.analysis.analyse import analyse, effort
from tilerace_engine.race.replay import Replay

MOST_EFFORT = 8000
"""Several seconds of the job process, for which playbacks and uploads have to wait."""
_CACHE_BYTES = 16 * 1024 * 1024

_Key = tuple[str, frozenset[int] | None]
"""A replay's id, and the seats that were picked."""


class Analyses:
    """An analysis holds no names, and a match's games never change. So none goes stale."""

    def __init__(self, pool: JobPool, cache_bytes: int = _CACHE_BYTES) -> None:
        self._pool = pool
        self._cache: dict[_Key, bytes] = {}
        """The least recently used first."""
        self._free_bytes = cache_bytes

    async def gzipped(
        self, replay_id: str, replay: Replay, seats: frozenset[int] | None = None
    ) -> bytes:
        """Take the replay from `Replays`, which decides who may see it."""
        gzipped = self._cache.get(key := (replay_id, seats))
        if gzipped is None:
            if effort(replay.settings, replay.games, seats) > MOST_EFFORT:
                advice = "this match is too long to analyse here: use `tilerace analyse`"
                raise Refusal("too_large", advice)
            job = partial(_gzipped_analysis, msgspec.msgpack.encode(replay), seats)
            gzipped = await self._pool.share(("analysis", key), job)
        self._remember(key, gzipped)
        return gzipped

    def _remember(self, key: _Key, gzipped: bytes) -> None:
        self._free_bytes += len(self._cache.pop(key, b"")) - len(gzipped)
        self._cache[key] = gzipped
        while self._free_bytes < 0:
            self._free_bytes += len(self._cache.pop(next(iter(self._cache))))


def _gzipped_analysis(encoded: bytes, seats: frozenset[int] | None) -> bytes:
    replay = msgspec.msgpack.decode(encoded, type=Replay)
    analysis = analyse(replay.settings, replay.games, seats)
    return gzip.compress(msgspec.json.encode(analysis), compresslevel=5)
