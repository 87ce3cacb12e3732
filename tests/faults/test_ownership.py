"""Logs whose creation goes wrong, and a heartbeat on a coarse clock."""

import asyncio

from tests.support.matches import eventually
from tests.support.sockets import wire
from tilerace.store.interface import StoreError
from tilerace.store.redis import RedisStore


async def test_a_room_created_without_an_answer_is_run_and_no_other_is_written_to(
    start_node, monkeypatch
):
    node, url = await start_node()
    owners, settings = node.runtime.ownership.owners, {"rules": {"game": "link"}}
    create, commit, written = RedisStore.create, RedisStore.commit, []

    async def unanswered(*arguments):
        await create(*arguments)
        raise StoreError("the answer was lost")

    async def noting(store, appends):
        written.extend(append.log for append in appends)
        return await commit(store, appends)

    # With nobody in it, this room has nothing to write.
    async with wire(url) as host:
        await host.ask("create", "snapshot", settings=settings)
    await eventually(lambda: not node.gateway.connections)
    [idle] = owners
    async with wire(url) as host:
        await host.ask("seek", "seeking", game="link")
        monkeypatch.setattr(RedisStore, "create", unanswered)
        monkeypatch.setattr(RedisStore, "commit", noting)
        assert await host.refusal("create", settings=settings) == "unavailable"
        await eventually(lambda: len(owners) == 3)
        # The queue's next write comes after any that the search has caused.
        written_so_far = len(written)
        await eventually(lambda: len(written) > written_so_far)
    assert idle not in written


async def test_an_idle_node_keeps_beating_though_its_timers_fire_early(start_node, monkeypatch):
    """As they do on Windows, whose clock moves in steps of 16 ms."""
    loop, beat, beats = asyncio.get_running_loop(), RedisStore.beat, []
    call_later = loop.call_later

    async def counted(store, node):
        beats.append(node)
        return await beat(store, node)

    monkeypatch.setattr(RedisStore, "beat", counted)
    monkeypatch.setattr(loop, "call_later", lambda s, *call: call_later(s - 0.016, *call))
    await start_node()
    await eventually(lambda: len(beats) > 6)
