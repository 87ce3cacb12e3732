"""A new feature waits until every node supports it, and its first use raises the format."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.matches import eventually, finished, replay_of
from tests.support.patience import PATIENCE_S
from tests.support.sockets import wire
from tilerace.domain.levels import LEVEL, new_node_id
from tilerace.domain.players import Player, Seat
from tilerace.domain.refusal import Refusal
from tilerace.operations import backup
from tilerace.rooms.state import facts
from tilerace.store.interface import StoreError, require_level
from tilerace.store.redis import RedisStore
from tilerace.store.sqlite.store import FILE_NAME, SqliteStore
from tilerace_engine import Link, Settings
from tilerace_engine.errors import BadInput

pytestmark = pytest.mark.not_on_cluster

RELEASE_1_NODE = "0123456789ab"
SOLO = {"rules": {"game": "link"}, "seats": 1}


async def resign_alone(client):
    await client.ready()
    await client.until(lambda: client.racing)
    await client.resign()
    return await finished(client)


async def export_of(store):
    return [line.decode() async for line in backup.export_lines(store, backup.Totals())]


async def test_the_format_rises_only_once_the_older_nodes_have_retired(store):
    await store.beat(new_node_id())
    await store.beat(RELEASE_1_NODE)
    await require_level(store, 1)
    with pytest.raises(Refusal, match="an upgrade is in progress"):
        await require_level(store, 2)
    assert await store.read_format() == 1
    await store.retire(RELEASE_1_NODE)
    await require_level(store, 2)
    assert await store.raise_format(1)
    assert await store.read_format() == 2


async def test_an_older_node_that_comes_back_counts_as_retired(store):
    await require_level(store, 2)
    await store.create("room:one", RELEASE_1_NODE, b"first")
    assert await store.beat("new.2") == {RELEASE_1_NODE: "retired", "new.2": "live"}
    assert (await store.claim("room:one", "new.2", "retired")).entries == [b"first"]


async def test_the_raised_format_stands_where_release_1_looks_for_it(shared, redis, tmp_path):
    embedded = await SqliteStore.open(tmp_path)

    def stated():
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
            [(version,)] = database.execute("PRAGMA user_version")
        return version, redis.client.get("tilerace:format")

    assert stated() == (1, b"1")
    for store in embedded, shared:
        await require_level(store, 2)
    await embedded.close()
    assert stated() == (2, b"2")


async def test_a_raise_that_was_cut_short_is_completed_by_the_next_node(shared, redis):
    await require_level(shared, 2)
    redis.client.set("tilerace:format", 1)
    assert await shared.read_format() == 2
    await (await RedisStore.open(redis.url)).close()
    assert redis.client.get("tilerace:format") == b"2"


async def test_a_solo_room_waits_for_the_upgrade_and_other_rooms_do_not(url, shared, connect):
    await shared.beat(RELEASE_1_NODE)
    async with wire(url) as host:
        assert await host.refusal("create", settings=SOLO) == "upgrading"
        await host.ask("create", "snapshot", settings=SOLO | {"seats": 2})
        assert await host.refusal("configure", settings=SOLO) == "upgrading"
        await host.ask("configure", "room", settings=SOLO | {"seats": 3})
    assert await shared.read_format() == 1
    await shared.retire(RELEASE_1_NODE)
    ada = await connect(url)
    await ada.create(Settings(Link(), seats=1))
    assert await shared.read_format() == 2
    assert (await resign_alone(ada)).result.outcome == "ended"


async def test_a_request_that_raises_the_format_keeps_its_place_among_the_others(url, shared):
    async with wire(url) as host:
        await host.ask("create", "snapshot", settings=SOLO | {"seats": 2})
        await host.send("configure", settings=SOLO)
        await host.ask("ready", "started")
        await host.send("resign", game=0)
        assert (await host.next("room"))["room"]["result"]["outcome"] == "ended"
    assert await shared.read_format() == 2


@pytest.mark.parametrize(("raised", "version", "outcome"), [(False, 1, "won"), (True, 2, "ended")])
async def test_a_solo_lobby_of_release_1_is_played_by_the_rules_that_the_store_allows(
    start_node, shared, connect, raised, version, outcome
):
    node, url = await start_node()
    ada, room = await connect(url), "a" * 16
    if raised:
        await require_level(shared, 2)
        await eventually(lambda: node.runtime.store.format == 2)
    seat = Seat(Player(ada.player.id, ada.player.name))
    opened = facts.Opened(Settings(Link(), seats=1), None, "ABCDEF", ada.player.id, [seat])
    await shared.create(f"room:{room}", RELEASE_1_NODE, facts.encode(opened))
    await shared.retire(RELEASE_1_NODE)
    await ada.join(f"{url}/room/{room}")
    await resign_alone(ada)
    [game] = (await replay_of(url, room))["games"]
    assert (game["rules_version"], game["outcome"]) == (version, outcome)
    assert await shared.read_format() == version


async def test_a_replay_file_of_newer_rules_waits_for_the_upgrade(
    url, shared, connect, start_server, tmp_path
):
    elsewhere = start_server("--data", tmp_path / "data")
    ada = await connect(elsewhere.url)
    await ada.create(Settings(Link(), seats=1))
    file = json.dumps(await replay_of(elsewhere.url, (await resign_alone(ada)).id)).encode()
    await shared.beat(RELEASE_1_NODE)
    async with wire(url) as socket:
        await socket.upload(file)
        assert await socket.refusal("open_replay") == "upgrading"
        await shared.retire(RELEASE_1_NODE)
        await socket.upload(file)
        await socket.ask("open_replay", "replay_opened")
    assert await shared.read_format() == 2


async def test_a_node_exits_when_the_format_passes_its_level(start_server, redis, shared):
    server = start_server("--redis", redis.url)
    server.freeze()
    await shared.retire(server.node)
    await require_level(shared, LEVEL + 1)
    server.thaw()
    assert server.process.wait(PATIENCE_S) == 1
    assert f"holds format {LEVEL + 1}" in server.log_file.read_text()


async def test_an_export_carries_the_format_to_the_store_that_imports_it(shared, tmp_path, stack):
    assert json.loads((await export_of(shared))[0])["format"] == 1
    await require_level(shared, 2)
    lines = await export_of(shared)
    target = await SqliteStore.open(tmp_path)
    stack.push_async_callback(target.close)
    await target.beat(RELEASE_1_NODE)
    with pytest.raises(BadInput, match="stop the older nodes"):
        await backup.restore_format(target, lines)
    await target.retire(RELEASE_1_NODE)
    await backup.restore_format(target, lines)
    assert await target.read_format() == 2


async def test_an_export_fails_if_the_format_rises_meanwhile(store):
    lines = backup.export_lines(store, backup.Totals())
    await anext(lines)
    await require_level(store, 2)
    with pytest.raises(StoreError, match="export it again"):
        await anext(lines)
