"""What only Redis has: URLs, replicas to wait for, and a cluster's slots."""

import asyncio
from contextlib import suppress

import pytest
from redis.crc import key_slot

from benchmarks.support.redis_setups import Cluster
from benchmarks.support.rig import free_port, get
from tests.support.duel import Duel
from tests.support.matches import eventually
from tests.support.patience import wait_for_slow_answers
from tests.support.processes import complaint, tilerace
from tilerace.domain import ids
from tilerace.domain.ids import PARTITIONS, log_of, new_id, partition_for, partition_of
from tilerace.domain.levels import new_node_id
from tilerace.protocol import messages
from tilerace.store.interface import (
    DAY_S,
    Append,
    FinalRecord,
    StoreError,
    Swap,
    TooFewReplicas,
    final_record_key,
)
from tilerace.store.redis import RedisStore, client, keys, replicated
from tilerace.store.redis.setups import setup_at
from tilerace_engine import Link, Settings

NODE = new_node_id()


@pytest.fixture
def opened(stack, monkeypatch):
    wait_for_slow_answers(monkeypatch.setattr)

    async def open_store(url, **options):
        store = await RedisStore.open(url, **options)
        stack.push_async_callback(store.close)
        return store

    return open_store


@pytest.mark.parametrize(
    "url",
    [
        "redis+sentinel://:secret@a,b",
        "redis+sentinel://:secret@a,/main",
        "redis+sentinel://:secret@a:port/main",
        "redis+sentinel://:secret@a/main/first",
        "redis+sentinel://:secret@a/main?colour=red",
        "redis+cluster://:secret@",
        "redis+cluster://:secret@a/1",
        "redis+cluster://:secret@a?db=1",
        "redis+cluster://:se/cret@a",
        "http+cluster://:secret@a",
    ],
)
def test_a_bad_url_gets_its_form_and_never_its_password(url):
    with pytest.raises(StoreError, match=r"must look like redis\+|%2F") as refused:
        setup_at(url)
    assert "cret" not in str(refused.value)


@pytest.mark.parametrize("url", ["rediss+sentinel://{}/main/2", "rediss+cluster://{}"])
def test_a_url_takes_a_list_of_hosts(url):
    setup = setup_at(url.format("me:p%2Cw@[::1]:7000,b"))
    connection = setup.connection(("c", 1))
    assert setup.name.endswith("at [::1]:7000,b")
    assert (connection.username, connection.password, connection.host) == ("me", "p,w", "c")
    assert (connection.db, hasattr(connection, "ssl_context")) == (2 * ("main" in url), True)


async def test_a_wrong_kind_of_server_or_service_is_named(opened, redis, sentinels):
    for url, cause in [
        (f"{sentinels.url}-2", "no Sentinel names a primary of tilerace-2: No such master"),
        (f"redis+sentinel://:secret@127.0.0.1:{free_port()}/main", "Sentinel at 127.*connecting"),
        (redis.url.replace("redis:", "redis+cluster:"), "Cluster mode is not enabled"),
    ]:
        with pytest.raises(StoreError, match=cause) as refused:
            await opened(url)
        assert "secret" not in str(refused.value)
    assert any("--wait-replicas" in it for it in await (await opened(sentinels.url)).risks())


async def test_no_write_retry_or_read_is_answered_before_a_replica_has_it(
    opened, replicated_redis, monkeypatch
):
    primary, replica = replicated_redis
    store = await opened(primary.url, wait_replicas=1)
    append = Append("room:a", (await store.create("room:a", NODE, b"0")).epoch, 1, [b"1"])
    replica.freeze()
    with monkeypatch.context() as patch:
        patch.setattr(replicated, "WAIT_MS", 50)
        # The second has new connections, and finds all the writing done.
        for attempt in (store, RedisStore(primary.url, wait_replicas=1)):
            for request in (
                attempt.commit([append]),
                attempt.swap(Swap("key", None, b"rated", 60)),
                attempt.get("key"),
            ):
                with pytest.raises(TooFewReplicas, match="0 of the 1"):
                    await request
        await attempt.close()
    replica.thaw()
    assert await store.commit([append]) == [True]
    assert replica.client.lrange("tilerace:{room:a}:entries", 0, -1) == [b"0", b"1"]
    assert [it.key async for it in store.records()] == ["key"]


async def test_too_few_replicas_pause_play_and_say_why(replicated_redis, start_server, connect):
    primary, replica = replicated_redis
    options = "--redis", primary.url, "--wait-replicas"
    assert "start more replicas" in complaint(tilerace("serve", "--port", 0, *options, 2))
    node = start_server(*options, 1)
    await (duel := Duel(connect)).start(node.url, node.url)
    replica.freeze()
    await eventually(lambda: messages.Paused("replicas") in duel.heard["bo"])
    assert get(f"{node.url}/healthz") == (503, b"the store has too few replicas\n")
    assert "0 of the 1 that --wait-replicas" in node.log_file.read_text()
    replica.thaw()
    await duel.finish(node.url)


def test_partitions_are_spread_evenly_over_the_slots_for_good():
    partitions = keys.ClusterKeys().partitions()
    assert [key_slot(it.encode()) // 64 for it in partitions] == list(range(PARTITIONS))
    assert (partitions[0], partitions[-1]) == ("tilerace:{460}", "tilerace:{430}")
    assert [partition_of(log_of(new_id(it))) for it in range(PARTITIONS)] == list(range(PARTITIONS))


@pytest.mark.parametrize("nodes", [1, 3, 256, 300])
def test_nodes_go_round_their_shares_of_the_partitions(nodes):
    times = range(0, 2 * DAY_S, 600)
    used = [{partition_for(rank, nodes, at) for at in times} for rank in range(nodes)]
    assert set(range(PARTITIONS)) >= set().union(*used)
    assert len(set().union(*used)) >= PARTITIONS - 1
    assert sum(map(len, used)) <= max(PARTITIONS, nodes)


async def test_each_node_keeps_its_rooms_in_a_partition_of_its_own(
    start_node, connect, monkeypatch
):
    monkeypatch.setattr(ids, "_PARTITION_S", 10**12)
    nodes = [await start_node() for _ in range(2)]
    await eventually(lambda: all(len(node.runtime.live_nodes) == 2 for node, _ in nodes))
    for _, url in nodes * 3:
        await (await connect(url)).create(Settings(Link()))
    partitions = [{*map(partition_of, node.runtime.ownership.owners)} for node, _ in nodes]
    assert sorted(map(list, partitions)) == [[0], [128]]


async def test_logs_records_and_messages_follow_their_slots(
    opened, tmp_path, processes, monkeypatch
):
    processes.callback((cluster := Cluster(tmp_path, down_ms=600_000)).kill)
    store, received = await opened(cluster.url), []
    listening = asyncio.create_task(keep_listening(store, received))
    logs = [log_of(new_id(it)) for it in (0, 255, 0, 128)]
    epochs = [(await store.create(log, NODE, b"0")).epoch for log in logs]
    await store.put("old", b"1", 600)
    names = keys.ClusterKeys().partition(logs[0]), "tilerace:old", keys.INBOX + NODE
    slots = list({key_slot(it.encode()): None for it in names})
    targets = [next(it for it in cluster.servers if it is not cluster.primary_of(s)) for s in slots]
    for slot, target in zip(slots, targets, strict=True):
        cluster.begin_moving(slot, target)
        cluster.move_keys(slot, target, most=2)

    # The record has moved, and the partition's keys are on two servers.
    assert await store.swap(Swap("old", b"1", b"2", 600))
    end = FinalRecord(b"end", 600)
    appends = [Append(*it, 1, [b"1"], end) for it in zip(logs, epochs, strict=True)]
    with monkeypatch.context() as patch:
        patch.setattr(client, "_REDIRECTS", 3)
        with pytest.raises(StoreError, match="rehashing"):
            await store.commit(appends)
    with pytest.raises(StoreError, match="moving slots"):
        await anext(store.records())
    for slot, target in zip(slots, targets, strict=True):
        cluster.finish_moving(slot, target)

    assert await store.commit(appends) == [True] * 4
    assert [await store.read(log) for log in logs] == [[b"0", b"1"]] * 4
    assert await store.owners() == dict.fromkeys(logs, NODE)
    await eventually(cluster.agrees)
    assert {it.key async for it in store.records()} == {"old", *map(final_record_key, logs)}
    await eventually(cluster.primary_of(key_slot(names[2].encode())).client.pubsub_shardchannels)
    await store.send([(NODE, b"here")])
    await eventually(lambda: received == [b"here"])
    listening.cancel()


async def keep_listening(store, received):
    while True:
        with suppress(StoreError):
            await store.listen(NODE, received.append)
        await asyncio.sleep(0.05)
