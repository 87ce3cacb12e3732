"""Finished matches for those who come later: this server's own, and files that people open."""

import gzip
from functools import partial

import msgspec

from tilerace.protocol.messages import Refusal
from tilerace.protocol.reports import ReplayPlayback
from tilerace.rooms import ids
from tilerace.rooms.archive import Archive, read_archive
from tilerace.rooms.replay_files import checked, too_long
from tilerace.runtime.worker import Worker
from tilerace.store.interface import DAY_S, Store, summary_key
from tilerace_engine.race.flaws import Flaw
from tilerace_engine.race.playback import playback
from tilerace_engine.race.replay import Replay

_OPENED_FILE_S = 7 * DAY_S


class Replays:
    def __init__(self, store: Store, worker: Worker) -> None:
        self._store = store
        self._worker = worker

    async def find(self, replay_id: str) -> Archive | None:
        if not ids.is_room_id(replay_id):
            return None
        keys = summary_key(ids.log_of(replay_id)), _file_key(replay_id)
        played, opened = await self._store.get_many(keys)
        return read_archive(played or opened)

    async def open_file(self, data: bytes) -> str | Flaw:
        """Keep a replay that passes its check. The same match always gets the same id."""
        archive = await self._worker.run(partial(checked, data))
        if isinstance(archive, Flaw):
            return archive
        own = await self.find(archive.replay.room)
        if own is not None and own.replay == archive.replay:
            return archive.replay.room
        record = msgspec.msgpack.encode(archive)
        replay_id = ids.derived_id(b"file:" + record)
        await self._store.put(_file_key(replay_id), record, _OPENED_FILE_S)
        return replay_id

    async def gzipped_playback(self, replay_id: str, replay: Replay) -> bytes:
        if flaw := too_long(replay):
            raise Refusal("too_large", flaw.message)
        return await self._worker.share(replay_id, partial(_gzipped_playback, replay))


def _file_key(replay_id: str) -> str:
    return f"replay-file:{replay_id}"


def _gzipped_playback(replay: Replay) -> bytes:
    games = [playback(game, replay.settings) for game in replay.games]
    return gzip.compress(msgspec.json.encode(ReplayPlayback(replay, games)), compresslevel=5)
