"""An error names its request's `ref`, and a resent create opens nothing new."""

import asyncio

import msgpack
import pytest

from tests.support.matches import eventually, finished, start
from tests.support.sockets import wire
from tilerace.gateway.limits import Limits
from tilerace.operations.backup import Totals, export_lines
from tilerace.store.interface import StoreError
from tilerace.store.redis import RedisStore
from tilerace_engine import Link, Settings

LINK = {"rules": {"game": "link"}}
TERMS = {"name": "Cup", "rules": {"game": "link"}, "format": {"kind": "single"}}


async def error_of(socket, kind, **fields):
    error = await socket.ask(kind, "error", **fields)
    return error["code"], error.get("ref", "absent")


@pytest.mark.parametrize("ref", ["a", "郑" * 40, 0, -1, 2**53])
async def test_the_gateways_errors_carry_the_ref(url, ref):
    async with wire(url) as socket:
        for code, kind, fields in [
            ("out_of_place", "ready", {}),
            ("out_of_place", "move", {"game": 0, "n": 0, "tiles": [0, 1]}),
            ("out_of_place", "check_in", {}),
            ("bad_name", "rename", {"name": " "}),
            ("no_such_room", "join", {"invite": "NOSUCH"}),
            ("no_such_room", "join", {"room": "a" * 16}),
            ("no_such_event", "follow_event", {"event": "a" * 16}),
            ("bad_message", "explode", {}),
            ("bad_message", "move", {"game": "first"}),
            ("bad_message", "ping", {"extra": [[[[[1]]]]]}),
            ("bad_settings", "create", {"settings": LINK | {"seats": 201}}),
        ]:
            assert await error_of(socket, kind, ref=ref, **fields) == (code, ref)
            assert await error_of(socket, kind, **fields) == (code, "absent")


async def test_a_ref_that_is_not_valid_is_refused_and_not_repeated(url):
    async with wire(url) as socket:
        for ref in "", "x" * 41, 1.5, True, [1], b"a":
            assert await error_of(socket, "ping", ref=ref) == ("bad_message", "absent")
        too_deep = b"\x82\xa1x" + b"\x91" * 5000 + b"\x01\xa3ref\x01"
        for payload in too_deep, msgpack.packb({"ref": 1})[:-1], b"\x81\xa3ref\xa1\xff":
            await socket.socket.send(payload)
            assert (await socket.next("error"))["code"] == "bad_message"


async def test_requests_that_wait_behind_a_store_failure_keep_their_own_refs(url, monkeypatch):
    async def failing(*_):
        raise StoreError("no answer")

    async with wire(url) as socket:
        monkeypatch.setattr(RedisStore, "create", failing)
        await socket.send("create", settings=LINK, ref=1)
        await socket.send("ready", ref=2)
        errors = [await socket.next("error") for _ in range(2)]
    assert [(it["code"], it["ref"]) for it in errors] == [("unavailable", 1), ("out_of_place", 2)]


async def test_errors_from_an_owner_on_another_node_carry_the_ref(start_node):
    (_, here), (_, there) = await start_node(), await start_node()
    async with wire(here) as host, wire(there) as guest:
        lobby = await host.ask("create", "snapshot", settings=LINK)
        await guest.ask("join", "snapshot", invite=lobby["invite"], ref="join")
        assert await error_of(guest, "add_bot", level=1, ref=7) == ("not_host", 7)
        assert await error_of(guest, "add_bot", level=1) == ("not_host", "absent")

        found = await host.ask("create_event", "event_found", terms=TERMS)
        await guest.ask("follow_event", "event", event=found["event"])
        assert await error_of(guest, "sign_up", ref=8) == ("not_invited", 8)
        assert await error_of(guest, "manage", action={"kind": "start"}, ref="9") == (
            "not_host",
            "9",
        )

        await host.send("remove", player=guest.welcome["player"]["id"], ref=10)
        removed = await guest.next("error")
        assert (removed["code"], "ref" in removed) == ("removed", False)


@pytest.fixture(params=["create", "race_ghost", "create_event"])
async def create(request, url, connect, redis):
    """Sends one sort of create, and gives the id and the invite that it led to."""
    fields = {"terms": TERMS} if request.param == "create_event" else {"settings": LINK}
    if request.param == "race_ghost":
        ada, bo = await connect(url), await connect(url)
        await start(ada, bo, Settings(Link()))
        await ada.resign()
        fields = {"replay": (await finished(ada)).id, "game": 0, "seat": 0}
        await asyncio.gather(ada.leave(), bo.leave())
        await eventually(lambda: not redis.owners())

    async def send(socket, **changes):
        await socket.send(request.param, **fields | changes)
        answer = await socket.next("snapshot", "event_found")
        return answer.get("event") or answer["room"]["id"], answer["invite"]

    return send


async def test_a_resent_create_leads_to_the_same_place_on_any_node(url, start_node, redis, create):
    _, full = await start_node(limits=Limits(rooms_per_address=0, events_per_address=0))
    async with wire(url) as first:
        opened = await create(first, ref=0)
        assert await create(first, ref=0) == opened
    async with wire(full, token=first.welcome["token"]) as second:
        assert await create(second, ref=0) == opened
    assert len(redis.owners()) == 1


async def test_two_nodes_that_race_open_one(url, start_node, redis, create, monkeypatch):
    _, there = await start_node()
    swap, create_log, both = RedisStore.swap, RedisStore.create, asyncio.Barrier(2)

    async def swap_together(store, *changes):
        if changes[0].key.startswith("ref:"):
            await both.wait()
        return await swap(store, *changes)

    async def create_together(store, *arguments):
        await both.wait()
        return await create_log(store, *arguments)

    async with wire(url) as first, wire(there, token=first.welcome["token"]) as second:
        monkeypatch.setattr(RedisStore, "swap", swap_together)
        monkeypatch.setattr(RedisStore, "create", create_together)
        one, other = await asyncio.gather(create(first, ref="a"), create(second, ref="a"))
    assert one == other
    assert len(redis.owners()) == 1


async def test_a_create_that_failed_half_way_is_finished_by_the_next(
    url, redis, create, monkeypatch
):
    async def failing(*_):
        raise StoreError("no answer")

    async with wire(url) as socket:
        with monkeypatch.context() as patch:
            patch.setattr(RedisStore, "create", failing)
            with pytest.raises(AssertionError, match="unavailable"):
                await create(socket, ref="a")
        assert await create(socket, ref="a") == await create(socket, ref="a")
    assert len(redis.owners()) == 1


async def test_another_ref_or_player_or_no_ref_opens_another(url, create):
    async with wire(url) as ada, wire(url) as bo:
        opened = [await create(ada, ref=ref) for ref in (1, "1", 2, None, None)]
        opened.append(await create(bo, ref=1))
    assert len(set(opened)) == 6


async def test_a_resent_create_does_not_reopen_a_lobby_that_has_closed(url, redis):
    async with wire(url) as socket:
        await socket.ask("create", "snapshot", settings=LINK, ref=1)
        await socket.send("leave")
        await eventually(lambda: not redis.owners())
        assert await error_of(socket, "create", settings=LINK, ref=1) == ("no_such_room", 1)
    assert not redis.owners()


async def test_a_refs_record_lasts_ten_minutes_and_is_not_exported(url, redis, stack):
    async with wire(url) as socket:
        await socket.ask("create", "snapshot", settings=LINK, ref=1)
    store = await RedisStore.open(redis.url)
    stack.push_async_callback(store.close)
    [record] = [record async for record in store.records("ref:")]
    assert 0 < record.ttl_s <= 600
    exported = b"\n".join([line async for line in export_lines(store, Totals())])
    assert b'"invite:' in exported
    assert record.key.encode() not in exported
