"""Finds the records of finished matches: this server's own, and files that people have opened."""

import asyncio
import gzip
from collections.abc import Callable
from functools import partial

import msgspec

from tilerace.domain import ids
from tilerace.domain.levels import level_of_game
from tilerace.domain.refusal import Refusal
from tilerace.process.job_pool import JobPool
from tilerace.protocol.replies.api import ReplayPlayback
from tilerace.replays.files import checked, too_long
from tilerace.replays.record import MatchRecord, read_match_record
from tilerace.replays.uploaded import UploadedReplays, file_key
from tilerace.store.interface import Store, final_record_key, require_level
from tilerace_engine.race.flaws import Flaw
from tilerace_engine.race.playback import playback
from tilerace_engine.race.replay import Replay

_LONGEST_WAIT_S = 130
"""The longest delay, and some time for a takeover."""
_POLLS_A_SECOND = 2


class Replays:
    def __init__(
        self, store: Store, pool: JobPool, clock: Callable[[], float], most_file_bytes: int
    ) -> None:
        self._store = store
        self._pool = pool
        self._clock = clock
        self._uploaded = UploadedReplays(store, most_file_bytes, clock)

    async def find(self, replay_id: str, reader: str | None = None) -> MatchRecord | None:
        """A withheld record is found only if `reader` is the id of one of its players."""
        record = await self._read(replay_id)
        return record if record is not None and record.is_visible_to(reader) else None

    async def find_when_public(self, replay_id: str) -> MatchRecord | None:
        """Waits for a withheld record, for a reader who may be its player but cannot show it."""
        for _ in range(_LONGEST_WAIT_S * _POLLS_A_SECOND):
            if (record := await self._read(replay_id)) is None or not record.withheld:
                return record
            await asyncio.sleep(1 / _POLLS_A_SECOND)
        return None

    async def require_not_secret(self, replay_id: str) -> None:
        """Explains why a replay was not found, if it is of today's daily board."""
        if (record := await self._read_any(replay_id)) is not None and self._is_secret(record):
            reason = "a daily board's replays open when its day is over, at 00:00 UTC"
            raise Refusal("not_now", reason)

    async def open_file(self, data: bytes) -> str | Flaw:
        """Keep a replay that passes its check. The same match always gets the same id."""
        encoded = await self._pool.run(partial(_encoded_if_checked, data))
        if isinstance(encoded, Flaw):
            return encoded
        record = msgspec.msgpack.decode(encoded, type=MatchRecord)
        own = await self.find(record.replay.room)
        if own is not None and own.replay == record.replay:
            return record.replay.room
        replay = record.replay
        levels = [level_of_game(replay.settings, game.rules_version) for game in replay.games]
        await require_level(self._store, max(levels, default=1))
        replay_id = ids.derived_id(b"file:" + encoded)
        await self._uploaded.keep(replay_id, encoded)
        return replay_id

    async def gzipped_playback(
        self, replay_id: str, replay: Replay, seats: frozenset[int] | None, event: str | None = None
    ) -> bytes:
        if flaw := too_long(replay, seats):
            raise Refusal("too_large", flaw.message)
        # Pickling many moves would hold up the event loop ten times as long.
        job = partial(_gzipped_playback, msgspec.msgpack.encode(replay), event, seats)
        return await self._pool.share((replay_id, seats), job)

    async def _read(self, replay_id: str) -> MatchRecord | None:
        """A try at today's daily board is found by nobody, not even by its player."""
        record = await self._read_any(replay_id)
        return None if record is None or self._is_secret(record) else record

    def _is_secret(self, record: MatchRecord) -> bool:
        return record.daily is not None and self._clock() < record.daily.secret_until

    async def _read_any(self, replay_id: str) -> MatchRecord | None:
        if not ids.is_id(replay_id):
            return None
        keys = final_record_key(ids.log_of(replay_id)), file_key(replay_id)
        played, opened = await self._store.get_many(keys)
        return read_match_record(played or opened)


def _encoded_if_checked(data: bytes) -> bytes | Flaw:
    """Encoded, since unpickling many moves would hold up the event loop."""
    record = checked(data)
    return record if isinstance(record, Flaw) else msgspec.msgpack.encode(record)


def _gzipped_playback(encoded: bytes, event: str | None, seats: frozenset[int] | None) -> bytes:
    replay = msgspec.msgpack.decode(encoded, type=Replay)
    games = [playback(game, replay.settings, replay.ghosts(), seats) for game in replay.games]
    return gzip.compress(msgspec.json.encode(ReplayPlayback(replay, games, event)), compresslevel=5)
