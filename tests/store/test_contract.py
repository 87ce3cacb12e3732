"""One suite for SQLite, one Redis, Sentinel and Cluster."""

import asyncio
from random import Random

import pytest

from tests.support.matches import eventually
from tests.support.patience import PATIENCE_S, wait_for_slow_answers
from tilerace.domain.levels import new_node_id
from tilerace.store.interface import (
    LIFETIME_MS,
    Append,
    Epoch,
    FinalRecord,
    OwnedBy,
    Record,
    Score,
    Swap,
    final_record_key,
)
from tilerace.store.redis import RedisStore
from tilerace.store.sqlite import SqliteStore

LOG = "room:one"
A, B = new_node_id("a"), new_node_id("b")


@pytest.fixture(
    params=[
        "sqlite",
        "redis",
        pytest.param("sentinels", marks=pytest.mark.slow),
        pytest.param("cluster", marks=pytest.mark.slow),
    ]
)
async def store(request, tmp_path, stack, monkeypatch):
    wait_for_slow_answers(monkeypatch.setattr)
    if request.param == "sqlite":
        store = await SqliteStore.open(tmp_path)
    else:
        url = request.getfixturevalue(request.param).url
        store = await RedisStore.open(url, wait_replicas=int(request.param == "sentinels"))
    stack.push_async_callback(store.close)
    return store


async def entries(store, node=A):
    return (await store.claim(LOG, node, "retired")).entries


async def lapse(store, node):
    async with asyncio.timeout(10 * LIFETIME_MS / 1000):
        while (await store.beat("observer"))[node] != "lapsed":
            await asyncio.sleep(0.1)


@pytest.fixture
async def epoch(store):
    return (await store.create(LOG, A, b"first")).epoch


async def test_appends_come_back_in_order(store, epoch):
    assert await store.commit([Append(LOG, epoch, 1, [b"\x00\xff", b""])]) == [True]
    assert await store.commit([Append(LOG, epoch, 3, [b"last"])]) == [True]
    assert await entries(store) == [b"first", b"\x00\xff", b"", b"last"]


async def test_a_log_can_start_with_many_entries(store):
    entries = [b"%d" % number for number in range(10_001)]
    claim = await store.create(LOG, A, *entries)
    assert await store.commit([Append(LOG, claim.epoch, len(claim.entries), [b"next"])]) == [True]
    assert await store.read(LOG) == [*entries, b"next"]


async def test_only_one_of_two_nodes_creates_a_log(store):
    claims = await asyncio.gather(store.create(LOG, A, b"a"), store.create(LOG, B, b"b"))
    assert claims.count(None) == 1


async def test_a_retry_is_accepted_and_written_once(store, epoch):
    append = Append(LOG, epoch, 1, [b"x", b"y"])
    assert await store.commit([append]) == await store.commit([append]) == [True]
    assert await entries(store) == [b"first", b"x", b"y"]


async def test_a_position_past_the_end_is_refused(store, epoch):
    assert await store.commit([Append(LOG, epoch, 2, [b"x"])]) == [False]
    assert await entries(store) == [b"first"]


async def test_a_replaced_owner_commits_nothing(store, epoch):
    await store.retire(A)
    claim = await store.claim(LOG, B, "retired")
    assert claim.epoch.counter == epoch.counter + 1
    closing = Append(LOG, epoch, 1, [b"stale"], FinalRecord(b"stale", 60), close=True)
    assert await store.commit([closing, Append(LOG, epoch, 1, [])]) == [False, False]
    assert await entries(store, B) == [b"first"]
    assert await store.get(final_record_key(LOG)) is None


async def test_an_epoch_with_the_right_counter_and_another_token_is_refused(store, epoch):
    assert await store.commit([Append(LOG, Epoch(epoch.counter, "other"), 1, [b"x"])]) == [False]


async def test_one_refusal_leaves_the_rest_of_a_batch_alone(store, epoch):
    other = await store.create("room:two", A, b"first")
    batch = [
        Append("room:none", epoch, 0, [b"x"], FinalRecord(b"x", 60)),
        Append("room:two", other.epoch, 1, [b"y"], FinalRecord(b"two", 60)),
        Append(LOG, epoch, 1, [b"z"]),
    ]
    assert await store.commit(batch) == [False, True, True]
    assert await store.claim("room:none", A, "lapsed") is None
    assert await store.get(final_record_key("room:two")) == b"two"
    assert await entries(store) == [b"first", b"z"]


@pytest.mark.parametrize("value", [b"result", b""])
async def test_a_closed_log_leaves_its_final_record_and_its_id_is_not_reused(store, epoch, value):
    assert await store.commit([Append(LOG, epoch, 1, [], FinalRecord(value, 60), close=True)]) == [
        True
    ]
    assert await store.get(final_record_key(LOG)) == value
    assert await store.claim(LOG, A, "lapsed") is None
    assert await store.create(LOG, A, b"again") is None
    assert await store.commit([Append(LOG, epoch, 0, [b"x"])]) == [False]
    assert await store.owners() == {}


async def test_a_log_is_taken_only_from_a_lapsed_owner_and_only_when_asked(store, epoch):
    await store.beat(A)
    assert await store.claim(LOG, B, "lapsed") == OwnedBy(A)
    await lapse(store, A)
    assert await store.claim(LOG, B, "retired") == OwnedBy(A)
    assert await store.owners() == {LOG: A}
    assert (await store.claim(LOG, B, "lapsed")).entries == [b"first"]
    assert await store.owners() == {LOG: B}


async def test_only_a_node_that_is_not_live_is_forgotten(store):
    await store.beat(A)
    await store.forget(A)
    assert await store.beat(B) == {A: "live", B: "live"}
    await store.retire(A)
    assert await store.beat(B) == {A: "retired", B: "live"}
    await store.forget(A)
    assert await store.beat(B) == {B: "live"}


async def test_a_swap_needs_the_value_that_was_read(store):
    assert await store.swap(Swap("key", None, b"one", 60))
    assert not await store.swap(Swap("key", None, b"two", 60))
    assert not await store.swap(Swap("key", b"other", b"two", 60))
    assert not await store.swap(Swap("absent", b"", b"two", 60))
    assert await store.swap(Swap("key", b"one", b"two", 60))
    assert await store.get("key") == b"two"


async def test_a_record_expires(store):
    await store.put("brief", b"x", 3)
    assert await store.get("brief") == b"x"
    async with asyncio.timeout(PATIENCE_S):
        while await store.get("brief"):
            await asyncio.sleep(0.1)
    assert await store.swap(Swap("brief", None, b"y", 60))


async def test_messages_reach_only_their_node_in_order(store):
    received = []
    listening = asyncio.create_task(store.listen("a", received.append))
    async with asyncio.timeout(PATIENCE_S):
        while not received:
            await store.send([("a", b"ready?")])
            await asyncio.sleep(0.02)
    await store.send([("a", b"1"), ("b", b"not for a"), ("a", b"2")])
    await eventually(lambda: b"2" in received)
    listening.cancel()
    await asyncio.wait([listening])
    assert [batch for batch in received if batch != b"ready?"] == [b"1", b"2"]


async def test_reading_leaves_the_owner_alone_and_a_forced_claim_does_not(store, epoch):
    assert (await store.read(LOG), await store.read("room:none")) == ([b"first"], [])
    assert await store.commit([Append(LOG, epoch, 1, [b"x"])]) == [True]
    assert [await store.read(LOG, first) for first in (1, 3)] == [[b"first"], [b"first", b"x"]]
    assert (await store.claim(LOG, "operator", "any")).entries == [b"first", b"x"]
    assert await store.commit([Append(LOG, epoch, 2, [b"y"])]) == [False]


async def test_all_records_are_listed_and_nothing_else(store, epoch):
    await store.commit([Append(LOG, epoch, 1, [], FinalRecord(b"", 600))])
    for number in range(1200):
        await store.put(f"many:{number}", b"%d" % number, 600)
    await store.delete("many:7")
    found = {key: (value, ttl_s) async for key, value, ttl_s in store.records()}
    assert len(found) == 1200
    assert found["many:8"][0] == b"8"
    assert 0 < found["many:8"][1] <= 600
    assert {record.key async for record in store.records("{")} == {final_record_key(LOG)}


async def test_a_swap_of_several_records_is_all_or_nothing(store):
    keys = a, b = "{tag}:a", "{tag}:b"
    await store.put(b, b"old", 60)
    assert not await store.swap(Swap(a, None, b"1", 60), Swap(b, b"other", b"2", 60))
    assert await store.get_many(keys) == [None, b"old"]
    assert await store.swap(Swap(a, None, b"1", 60), Swap(b, b"old", b"2", 60))
    assert await store.get_many(keys) == [b"1", b"2"]


async def test_records_of_any_tags_are_put_together(store):
    records = [Record(f"key:{it}", b"%d" % it, 60) for it in range(40)]
    await store.put("key:7", b"old", 600)
    await store.put_many(*records)
    await store.put_many()
    await store.put_scores()
    found = {it.key: it async for it in store.records()}
    assert {it[:2] for it in found.values()} == {it[:2] for it in records}
    assert 0 < found["key:7"].ttl_s <= 60


async def test_a_ranking_orders_its_members_and_ties_share_a_rank(store):
    values = {"ada": 10, "bo": 30, "cy": 20, "di": 20, "ed": 40}
    await store.put_scores(
        *(Score("link", *item) for item in values.items()), Score("match3", "ada", 99)
    )
    await store.put_scores(Score("link", "ed", None))
    assert await store.top("link", 3) == ["bo", "di", "cy"]
    assert [await store.rank("link", name) for name in values] == [4, 1, 2, 2, None]
    assert [await store.size(it) for it in ("link", "match3", "absent")] == [4, 1, 0]


@pytest.mark.parametrize("spread", [3, 40, 10**9], ids=["nearly all tied", "many tied", "distinct"])
async def test_a_large_ranking_agrees_with_plain_counting(store, spread):
    random, values = Random(spread), {"first": 1}
    await store.put_scores(Score("day", "first", 1))
    for _ in range(4):
        members = [f"m{random.randrange(3000)}" for _ in range(1500)]
        changes = [
            (it, None if random.random() < 0.2 else random.randrange(spread)) for it in members
        ]
        await store.put_scores(*(Score("day", *change, ttl_s=600) for change in changes))
        values = {name: it for name, it in (values | dict(changes)).items() if it is not None}
        assert await store.size("day") == len(values)
        for name in random.sample(sorted(values), 40):
            assert await store.rank("day", name) == 1 + sum(
                it > values[name] for it in values.values()
            )
    assert {it.member: it.value async for it in store.scores()} == values


async def test_a_ranking_with_a_lifetime_expires_whole(store):
    await store.put_scores(
        *(Score("day", f"m{n}", n, 600) for n in range(30)), Score("link", "ada", 1)
    )
    lifetimes = {it.ranking: it.ttl_s async for it in store.scores()}
    assert lifetimes["link"] is None
    assert 0 < lifetimes["day"] <= 600
    await store.put_scores(Score("day", "last", 99, ttl_s=1))
    async with asyncio.timeout(PATIENCE_S):
        while await store.size("day"):
            await asyncio.sleep(0.05)
    assert (await store.top("day", 5), await store.rank("day", "m3")) == ([], None)
    assert [it.ranking async for it in store.scores()] == ["link"]
    await store.put_scores(Score("day", "new", 5, 600))
    assert (await store.top("day", 5), await store.size("day")) == (["new"], 1)
