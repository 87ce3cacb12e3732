import asyncio

import pytest

from tilerace.domain.refusal import Refusal
from tilerace.replays import uploaded
from tilerace.replays.uploaded import UploadedReplays, file_key
from tilerace.store.interface import DAY_S, StoreError


async def kept(store):
    prefix = file_key("")
    return sorted({it.key.removeprefix(prefix) async for it in store.records(prefix)})


async def test_the_files_opened_longest_ago_make_room_on_any_node(store):
    here, there = (UploadedReplays(store, 100, lambda: 0) for _ in range(2))
    for node, name in (here, "a"), (there, "b"), (here, "c"), (there, "a"):
        await node.keep(name, bytes(30))
    assert await kept(store) == ["a", "b", "c"]
    await here.keep("d", bytes(40))
    assert await kept(store) == ["a", "c", "d"]
    with pytest.raises(Refusal, match="no room"):
        await here.keep("e", bytes(101))
    assert await kept(store) == ["a", "c", "d"]

    await asyncio.gather(*(it.keep(str(n), bytes(50)) for n, it in enumerate([here, there] * 4)))
    await here.keep("f", bytes(50))
    assert len(await kept(store)) == 2


async def test_small_files_are_limited_by_number_and_old_ones_by_age(store, monkeypatch):
    monkeypatch.setattr(uploaded, "MOST_FILES", 2)
    now = 0
    files = UploadedReplays(store, 100, lambda: now)
    for name in "abc":
        await files.keep(name, b"x")
    assert await kept(store) == ["b", "c"]
    now = 8 * DAY_S
    await files.keep("d", b"x")
    assert await kept(store) == ["d"]


async def test_a_removal_that_was_cut_short_is_finished_by_the_next_upload(store, monkeypatch):
    async def lost(_):
        raise StoreError("lost")

    files = UploadedReplays(store, 100, lambda: 0)
    await files.keep("a", bytes(60))
    with monkeypatch.context() as patch:
        patch.setattr(store, "delete", lost)
        with pytest.raises(StoreError):
            await files.keep("b", bytes(60))
    await files.keep("c", bytes(10))
    assert await kept(store) == ["b", "c"]
