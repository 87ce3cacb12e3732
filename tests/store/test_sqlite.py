"""How the embedded store shares its one thread and its syncs."""

import asyncio
import threading

import pytest

from tilerace.store.interface import Append, Score
from tilerace.store.sqlite import SqliteStore


@pytest.fixture
async def store(tmp_path, stack):
    opened = await SqliteStore.open(tmp_path)
    stack.push_async_callback(opened.close)
    return opened


async def all_at_once(store, *requests):
    """Gives the answers, and the SQL that was run. The thread starts once all are waiting."""
    statements, all_wait = [], threading.Event()
    store._thread.submit(store._tables._db.set_trace_callback, statements.append)
    store._thread.submit(all_wait.wait)
    answers = asyncio.gather(*requests, return_exceptions=True)
    asyncio.get_running_loop().call_soon(all_wait.set)
    return await answers, statements


async def test_a_rush_of_writes_shares_its_syncs_and_a_move_goes_first(store):
    claim = await store.create("room:a", "node", b"opened")
    hellos = [store.put(f"token:{number}", b"guest", 60) for number in range(1000)]
    move = store.commit([Append("room:a", claim.epoch, 1, [b"move"])])
    answers, statements = await all_at_once(store, *hellos, move)
    assert answers == [None] * 1000 + [[True]]
    assert statements.count("COMMIT") <= 32
    assert any("INTO entries" in it for it in statements[: statements.index("COMMIT")])
    assert len([record async for record in store.records("token:")]) == 1000


async def test_a_request_that_fails_spoils_no_other(store):
    lone_surrogate = "\ud800"
    (created, failed, found), _ = await all_at_once(
        store,
        store.create("room:a", "node", b"opened"),
        store.put(lone_surrogate, b"", 60),
        store.get_many(["absent"]),
    )
    assert (created.entries, type(failed), found) == ([b"opened"], UnicodeEncodeError, [None])
    assert await store.read("room:a") == [b"opened"]


async def test_a_sync_reaches_the_disk_itself_on_macos(store):
    def setting():
        return store._tables._db.execute("PRAGMA fullfsync").fetchone()

    assert store._thread.submit(setting).result() == (1,)


async def test_listing_one_kind_of_record_does_not_read_the_others(store):
    await asyncio.gather(*(store.put(f"{kind}:{n}", b"", 60) for kind in "az" for n in range(500)))
    await store.put("m:1", b"", 60)
    steps = []
    store._thread.submit(store._tables._db.set_progress_handler, lambda: steps.append(1), 1)
    assert [record.key async for record in store.records("m:")] == ["m:1"]
    assert len(steps) < 200


async def test_a_rank_does_not_count_each_member_above_it(store):
    await store.put_scores(*(Score("day", f"m{n}", n * 7919 % 10_007, 600) for n in range(10_000)))
    steps = []
    store._thread.submit(store._tables._db.set_progress_handler, lambda: steps.append(1), 1)
    assert (await store.rank("day", "m0"), await store.size("day")) == (10_000, 10_000)
    assert len(steps) < 4000


async def test_writes_remove_an_expired_ranking_from_the_file(store):
    await store.put_scores(*(Score("old", f"m{n}", n, 600) for n in range(20)))
    await store.put_scores(Score("old", "m0", 0, ttl_s=-1))
    await store.put_scores(*(Score("new", f"m{n}", n, 600) for n in range(3)))
    for table in "scores", "score_blocks", "rankings":
        query = f"SELECT DISTINCT ranking FROM {table}"
        assert await store._ask(lambda it=query: store._tables._db.execute(it).fetchall()) == [
            ("new",)
        ]
