"""Keeps the replays that were opened from files, within one total for all nodes."""

from collections.abc import Callable

from msgspec import Struct

from tilerace.domain.refusal import Refusal
from tilerace.store.interface import DAY_S, Store
from tilerace.store.records import Records

MOST_FILES = 2000
"""Keeps their list small, since each upload writes all of it."""
_LIFETIME_S = 7 * DAY_S


class UploadedFile(Struct, frozen=True, array_like=True):
    id: str
    size: int
    at: int


def file_key(replay_id: str) -> str:
    return f"replay-file:{replay_id}"


class UploadedReplays:
    """The oldest make room. Their owners lose little: the same file gives the same link again."""

    def __init__(self, store: Store, most_bytes: int, clock: Callable[[], float]) -> None:
        self._store = store
        self._most_bytes = most_bytes
        self._clock = clock
        self._list = Records(store, "replay-files", list[UploadedFile], _LIFETIME_S)

    async def keep(self, replay_id: str, record: bytes) -> None:
        """A file is listed before it is written and until it is deleted, so a crash hides none."""
        if len(record) > self._most_bytes:
            raise Refusal("not_now", "this server's limit on replay files has no room for this one")
        new = UploadedFile(replay_id, len(record), int(self._clock()))
        files = await self._list.change(
            "", lambda old: [new, *(it for it in old if it.id != replay_id)]
        )
        await self._store.put(file_key(replay_id), record, _LIFETIME_S)
        if surplus := set(files[self._count_kept(files) :]):
            for file in surplus:
                await self._store.delete(file_key(file.id))
            await self._list.change("", lambda old: [it for it in old if it not in surplus])

    def _count_kept(self, newest_first: list[UploadedFile]) -> int:
        total, expired = 0, self._clock() - _LIFETIME_S
        for count, file in enumerate(newest_first):
            total += file.size
            if total > self._most_bytes or count == MOST_FILES or file.at < expired:
                return count
        return len(newest_first)
