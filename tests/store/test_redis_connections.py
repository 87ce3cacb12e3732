"""Finding the primaries when some servers are wrong or silent, and leaving nothing running."""

import asyncio
import socket
from contextlib import suppress

import pytest

from benchmarks.support.redis_setups import Cluster
from benchmarks.support.rig import RedisServer
from tests.support.patience import PATIENCE_S, wait_for_slow_answers
from tilerace.store.interface import StoreError
from tilerace.store.redis import RedisStore, pipeline
from tilerace.store.redis.setups import setup_at


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    wait_for_slow_answers(monkeypatch.setattr)


@pytest.fixture
def dead_port(processes):
    """Each is held, so that no other test's server takes it."""

    def hold():
        (held := processes.enter_context(socket.socket())).bind(("127.0.0.1", 0))
        return held.getsockname()[1]

    return hold


@pytest.mark.slow
async def test_a_sentinel_that_is_behind_or_silent_is_outvoted(
    tmp_path, processes, stack, dead_port, monkeypatch
):
    def sentinel(name, primary, epoch):
        (config := tmp_path / f"{name}.conf").write_text(
            f"requirepass secret\nsentinel monitor main 127.0.0.1 {primary} 2\n"
            f"sentinel config-epoch main {epoch}\nsentinel down-after-milliseconds main 600000\n"
        )
        processes.callback((server := RedisServer(tmp_path, "--sentinel", config=config)).kill)
        return server

    old, new = dead_port(), dead_port()
    servers = sentinel("a", old, 9), sentinel("b", new, 10), sentinel("c", new, 10)
    hosts = ",".join(f"127.0.0.1:{it.port}" for it in servers)
    monkeypatch.setattr(pipeline, "ANSWER_S", 10 * PATIENCE_S)
    setup = setup_at(f"redis+sentinel://:other@{hosts}/main/2?sentinel_password=secret")
    stack.push_async_callback(setup.close)
    for silent in servers:
        silent.freeze()
        await asyncio.wait_for(setup.find_primaries(), PATIENCE_S)
        assert setup.primaries() == [("127.0.0.1", new)]
        silent.thaw()


@pytest.mark.slow
async def test_a_cluster_at_new_addresses_is_found_by_its_url(
    tmp_path, processes, stack, dead_port
):
    processes.callback((before := Cluster(tmp_path, shards=1)).kill)
    [seed] = before.servers
    seed.client.config_set("cluster-announce-ip", "127.0.0.1")
    seed.client.config_set("cluster-announce-port", gone := dead_port())
    setup = setup_at(before.url)
    stack.push_async_callback(setup.close)
    await setup.find_primaries()
    assert setup.primaries() == {("127.0.0.1", gone)}
    seed.client.config_set("cluster-announce-port", 0)
    async with asyncio.timeout(PATIENCE_S):
        while setup.primaries() != {("127.0.0.1", seed.port)}:
            with suppress(ConnectionError):
                await setup.find_primaries()


async def test_a_closed_store_refuses_requests_instead_of_connecting_again(redis):
    await (store := await RedisStore.open(redis.url)).close()
    for request in store.get("key"), store.listen("node", print):
        with pytest.raises(StoreError, match="the store is closed"):
            await asyncio.wait_for(request, PATIENCE_S)


async def test_one_cancellation_ends_a_connection_at_any_step(redis):
    """It is all that a task gets when its loop ends, and redis-py may ignore it."""
    for turns in range(20):
        others = asyncio.all_tasks()
        setup = setup_at(redis.url)
        connecting = pipeline.Pipeline(setup.connection(setup.primary_of("")))
        [task] = asyncio.all_tasks() - others
        for _ in range(turns):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task], timeout=PATIENCE_S)
        assert connecting.has_ended
