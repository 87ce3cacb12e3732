"""Analyses a match in the worker, and keeps the latest results in this node's memory."""

import gzip
from functools import partial

import msgspec

from tilerace.domain.refusal import Refusal
from tilerace.process.worker import Worker
from tilerace_engine.analysis.analyse import analyse, effort
from tilerace_engine.race.replay import GameRecord, Replay
from tilerace_engine.race.settings import Settings

MOST_EFFORT = 8000
"""Several seconds of the worker, for which playbacks and uploads have to wait."""
_CACHE_BYTES = 16 * 1024 * 1024


class Analyses:
    """An analysis holds no names, and a match's games never change. So none goes stale."""

    def __init__(self, worker: Worker, cache_bytes: int = _CACHE_BYTES) -> None:
        self._worker = worker
        self._cache: dict[str, bytes] = {}
        """The least recently used first."""
        self._free_bytes = cache_bytes

    async def gzipped(self, replay_id: str, replay: Replay) -> bytes:
        """Take the replay from `Replays`, which decides who may see it."""
        gzipped = self._cache.get(replay_id)
        if gzipped is None:
            if effort(replay.settings, replay.games) > MOST_EFFORT:
                advice = "this match is too long to analyse here: use `tilerace analyse`"
                raise Refusal("too_large", advice)
            job = partial(_gzipped_analysis, replay.settings, replay.games)
            gzipped = await self._worker.share(("analysis", replay_id), job)
        self._remember(replay_id, gzipped)
        return gzipped

    def _remember(self, replay_id: str, gzipped: bytes) -> None:
        self._free_bytes += len(self._cache.pop(replay_id, b"")) - len(gzipped)
        self._cache[replay_id] = gzipped
        while self._free_bytes < 0:
            self._free_bytes += len(self._cache.pop(next(iter(self._cache))))


def _gzipped_analysis(settings: Settings, games: list[GameRecord]) -> bytes:
    return gzip.compress(msgspec.json.encode(analyse(settings, games)), compresslevel=5)
