"""The operator's notice to everyone. It is one record, which every node reads once a second."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec

from tilerace.domain.names import clean_name
from tilerace.domain.refusal import Refusal
from tilerace.protocol.views import Notice
from tilerace.store.interface import Store, StoreError

_KEY = "notice"
_LONGEST_TEXT = 200
_MOST_MINUTES = 7 * 24 * 60
_POLL_S = 1.0


async def post_notice(store: Store, typed: str, minutes: int) -> Notice:
    """It replaces any other."""
    if not 1 <= minutes <= _MOST_MINUTES:
        raise Refusal("bad_message", f"a notice lasts from 1 to {_MOST_MINUTES:,} minutes")
    notice = Notice(clean_name(typed, _LONGEST_TEXT, "a notice"), int(time.time()) + 60 * minutes)
    await store.put(_KEY, msgspec.msgpack.encode(notice), 60 * minutes)
    return notice


async def clear_notice(store: Store) -> None:
    await store.delete(_KEY)


async def current_notice(store: Store) -> Notice | None:
    record = await store.get(_KEY)
    notice = msgspec.msgpack.decode(record, type=Notice) if record else None
    # An import starts a record's lifetime again.
    return notice if notice and notice.until > time.time() else None


async def notice_changes(store: Store) -> AsyncIterator[Notice | None]:
    last = None
    while True:
        with suppress(StoreError):
            if (notice := await current_notice(store)) != last:
                yield (last := notice)
        await asyncio.sleep(_POLL_S)
