"""The admin page's routes."""

import asyncio
import http.client
import json
import logging
import multiprocessing
import os
import re
import time
from types import SimpleNamespace
from urllib.parse import urlsplit

import msgspec
import pytest

from tests.conftest import SHORT_WAITS, open_store
from tests.fairplay.conftest import pair, settled, solve
from tests.support.club import Club
from tests.support.clubs import Person
from tests.support.matches import eventually, finished, start
from tests.support.patience import PATIENCE_S
from tests.support.processes import complaint, tilerace
from tests.support.sockets import wire
from tilerace.cli.serve.key_options import chosen_admin_key
from tilerace.client import Refusal
from tilerace.gateway.limits.proxies import Proxies
from tilerace.node import running_node
from tilerace.operations import admin_log, backup, notices
from tilerace.operations.admin_log import AdminLog
from tilerace.protocol.views import Notice
from tilerace.store.interface import DAY_S, final_record_key
from tilerace_engine import BadInput, Link, Settings, preset

KEY = "5f0c9a71e2b84d36a9c0f71b3e58d246"
ONE_PAIR = Settings(Link(rows=1, columns=2))


def opened(url, method, path, body=None, key=KEY, **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE_S)
    headers |= {"Connection": "close"} | ({"Authorization": f"Bearer {key}"} if key else {})
    connection.request(method, path, body and json.dumps(body), headers)
    return connection.getresponse()


async def call(*request, **options):
    """The status and the body."""

    def whole():
        with opened(*request, **options) as response:
            return response.status, response.read()

    return await asyncio.to_thread(whole)


async def read(url, path):
    status, body = await call(url, "GET", f"/api/admin/{path}")
    assert status == 200, body
    return json.loads(body)


async def act(url, kind, subject, name=""):
    action = {"kind": kind, "id": subject, "name": name}
    return (await call(url, "POST", "/api/admin/actions", action))[0]


async def test_every_admin_route_is_closed_without_the_key(start_node, connect, caplog):
    caplog.set_level(logging.DEBUG)
    node, url = await start_node(admin_key=KEY, proxies=Proxies(["127.0.0.1"]))
    _, without_key = await start_node()
    guest = await connect(url)
    routes = [
        (method, re.sub("{.*}", "x", route.path))
        for route in node.app.routes
        for method in route.methods
        if "admin" in route.path
    ]
    assert len(routes) > 20
    for number, (method, path) in enumerate(routes):
        assert (await call(without_key, method, path))[0] == 404, path
        is_page = path in ("/admin", "/admin/x")
        sender = {"X-Forwarded-For": f"192.0.2.{number}"}
        for key in None, KEY[:-1], f"{KEY}0", "é", guest.token:
            status, body = await call(url, method, f"{path}?key={KEY}", key=key, **sender)
            assert (status, KEY.encode() in body) == (200 if is_page else 401, False), path
    assert (await read(url, "log"))["actions"] == []
    assert KEY not in caplog.text


async def test_wrong_keys_lock_out_only_their_own_address(start_node):
    _, url = await start_node(admin_key=KEY, proxies=Proxies(["127.0.0.1"]))

    async def status(key, address):
        sender = {"X-Forwarded-For": address}
        return (await call(url, "GET", "/api/admin/log", key=key, **sender))[0]

    for key, expected in (None, 401), (KEY, 200):
        assert {await status(key, "192.0.2.1") for _ in range(15)} == {expected}
    assert [await status("wrong", "192.0.2.1") for _ in range(11)] == [401] * 10 + [429]
    assert (await status(KEY, "192.0.2.1"), await status(KEY, "192.0.2.2")) == (429, 200)


def test_a_weak_key_stops_the_start_and_is_not_repeated(tmp_path):
    weak = "password" * 4, "1234567890" * 3, "abcdefghijklmnopqrstuvwxyz", KEY[:19], f"{KEY}钥", " "
    for key in weak:
        with pytest.raises(BadInput, match="make one with"):
            chosen_admin_key(key, None)
    with pytest.raises(BadInput, match="hosting key"):
        chosen_admin_key(KEY, KEY)
    assert chosen_admin_key(f" {KEY}\n", None) == KEY
    line = complaint(tilerace("serve", "--data", tmp_path / "data", TILERACE_ADMIN_KEY="hunter2"))
    assert ("token_hex" in line, "hunter2" in line) == (True, False)
    assert not (tmp_path / "data").exists()


async def test_an_admin_finds_and_moderates_and_it_is_logged(run_node, connect, store_options):
    async with run_node(admin_key=KEY) as (node, url):
        zoe, bo = await connect(url, name="Zoë"), await connect(url, name="郑伟")
        host = await Person(url, await connect(url, name="Host")).found("Ann", listed=True)
        await start(zoe, bo, ONE_PAIR)
        [room] = (await read(url, "rooms?text=ZOE"))["rooms"]
        assert (room["phase"], await read(url, "rooms?text=nobody")) == ("playing", {"total": 0})
        assert [await act(url, "close", room["room"]) for _ in range(2)] == [204, 404]
        assert (await finished(bo)).result.outcome == "void"

        event = await zoe.host_event("Cup", preset("link", "quick"), "single")
        assert (await read(url, f"events?text={event.id}"))["events"][0]["name"] == "Cup"
        assert await act(url, "delete-event", event.id) == 204
        assert await read(url, "events") == {"total": 0}

        assert await act(url, "rename-club", host.club, " Quiet  Club ") == 204
        assert await host.overview() == {"listed": ["Quiet Club"], "own": ["Quiet Club"]}
        assert await act(url, "hide-club", host.club) == 204
        listed = {"name": "Loud", "listed": True}
        assert await host.refusal("edit", settings=listed) == "club_hidden"
        assert (await host.overview())["listed"] == []
        assert await act(url, "unhide-club", host.club) == 204
        await host.manage("edit", settings=listed)
        assert (await read(url, "clubs?text=lou"))["clubs"][0]["listed"]
        assert await act(url, "delete-club", host.club) == 204

        guest = bo.player.id
        assert [await act(url, "rename", guest, name) for name in (" ", "Bo")] == [400, 204]
        assert [await act(url, kind, guest) for kind in ("mark", "ban", "dance")] == [204, 204, 400]
        with pytest.raises(Refusal, match="banned"):
            await bo.until(lambda: False)
        flags = {"bot": False, "banned": True, "marked": True, "club_names": []}
        assert (await read(url, f"guests?text={guest}"))["guests"] == [
            {"id": guest, "name": "Bo", **flags}
        ]
        await asyncio.to_thread(tilerace, "admin", "ban", guest, "--lift", *store_options)
        log = await read(url, "log")
        assert log["names"] == {guest: "Bo"}
        assert [(it["kind"], it["id"], it["address"]) for it in log["actions"][:2]] == [
            ("unban", guest, None),
            ("ban", guest, "127.0.0.1"),
        ]

        own = json.loads((await call(url, "GET", "/api/account/data", key=bo.token))[1])
        assert [it["kind"] for it in own["moderation"]] == ["unban", "ban", "mark", "rename"]
        assert "127.0.0.1" not in json.dumps(own)

        assert [await act(url, "erase", it) for it in (guest, guest, "")] == [204, 404, 404]
        log = await read(url, "log")
        assert guest not in json.dumps(log)
        assert " ".join(it["kind"] for it in reversed(log["actions"])) == (
            "close delete-event rename-club hide-club unhide-club delete-club "
            "rename mark ban unban erase"
        )
        for _ in range(50):
            await node.guests.create("Twin", bot=False)
        everyone = await read(url, "guests")
        assert (everyone["total"], len(everyone["guests"])) == (52, 50)


async def test_a_held_run_is_played_back_after_its_record_is_gone_and_cleared(start_node, connect):
    node, url = await start_node(admin_key=KEY)
    solver, ada = await connect(url, name="Solver"), await connect(url, name="Ada")
    await pair(solver, ada)
    await settled(node, room := await solve(solver))
    assert await act(url, "close", room) in (204, 404)
    await node.runtime.store.delete(final_record_key(f"room:{room}"))
    [case] = (await read(url, "cases"))["cases"]
    assert (case["held"], [it["name"] for it in case["suspects"]]) == (True, ["Solver"])
    seats = (await read(url, f"cases/{room}"))["evidence"]["seats"]
    assert [it["player"]["name"] for it in seats if "inhuman" in it["signs"]] == ["Solver"]
    playback = await read(url, f"cases/{room}/playback")
    assert (playback["replay"], len(playback["games"])) == (
        await read(url, f"cases/{room}/replay"),
        1,
    )
    assert await act(url, "clear", room) == 204
    assert await read(url, "cases") == {"total": 0}
    assert await Club(node.runtime.store).hidden([solver.player.id]) == set()


async def test_a_notice_reaches_every_node_and_latecomers_until_it_ends(
    start_node, redis, monkeypatch
):
    monkeypatch.setattr(notices, "_POLL_S", 0.02)
    (node, url), (_, other) = await start_node(admin_key=KEY), await start_node()
    path = "/api/admin/notice"
    async with wire(other) as early, wire(other, level=1) as old:
        for text, minutes in (" ", 5), ("x" * 201, 5), ("Hi", 0), ("Hi", 10**9), ("Hi", "soon"):
            assert (await call(url, "PUT", path, {"text": text, "minutes": minutes}))[0] == 400
        await call(url, "PUT", path, {"text": "18:00 重启", "minutes": 5})
        notice = (await early.next("notice"))["notice"]
        assert notice["text"] == "18:00 重启"
        assert (await read(url, "overview"))["notice"] == notice
        async with wire(other) as late, wire(other, level=1) as late_and_old:
            assert (late.welcome["notice"], late_and_old.welcome["notice"]) == (notice, None)
        await call(url, "DELETE", path)
        assert (await early.next("notice"))["notice"] is None

        await asyncio.to_thread(tilerace, "admin", "notice", "Back soon", "--redis", redis.url)
        assert (await early.next("notice"))["notice"]["text"] == "Back soon"
        restored = msgspec.msgpack.encode(Notice("Back soon", until=int(time.time()) - 1))
        await node.runtime.store.put("notice", restored, 600)
        assert (await early.next("notice"))["notice"] is None
        await old.ask("ping", "pong", nonce=1)
        assert len(old.frames) == 2


async def test_nodes_show_as_live_stopped_or_lost_and_their_samples_are_not_exported(
    start_node, redis, connect
):
    node, url = await start_node(admin_key=KEY)
    lost, _ = await start_node()
    async with (
        open_store(["--redis", redis.url]) as store,
        running_node(store, SHORT_WAITS) as stopped,
    ):
        await stopped.health.post()
    await lost.health.post()
    await lost.runtime.stop()
    await eventually(lambda: node.runtime.live_nodes == {node.runtime.node})
    store, totals = node.runtime.store, backup.Totals()
    assert len([line async for line in backup.export_lines(store, totals)]) == 2
    await backup.begin_import(store, totals)
    await backup.end_import(store)

    await start(await connect(url), await connect(url), ONE_PAIR)
    await node.health.post()
    nodes = (await read(url, "overview"))["nodes"]
    assert {it["node"]: it["state"] for it in nodes} == {
        node.runtime.node: "live",
        stopped.runtime.node: "stopped",
        lost.runtime.node: "lost",
    }
    [sample] = nodes[0]["samples"]
    assert (sample["healthy"], sample["connections"] >= 2, sample["logs"]) == (True, True, 1)
    assert min(sample["facts"], sample["commit_ms"], sample["memory_mb"], sample["cpu"]) > 0
    assert all(0 < redis.client.ttl(key) <= 3600 for key in redis.client.keys("*health:*"))


@pytest.mark.parametrize("store_options", ["sqlite"], indirect=True)
async def test_a_download_is_whole_however_long_it_takes_or_is_cut(run_node, store_options, caplog):
    async with open_store(store_options) as store:
        for number in range(12):
            await store.put(f"large:{number}", os.urandom(1 << 20), 600)
    others = set(multiprocessing.active_children())

    def exporters():
        return set(multiprocessing.active_children()) - others

    async with run_node(admin_key=KEY) as (node, url):

        async def waiting_download():
            """One that began long ago, and now waits for its reader."""
            await eventually(lambda: not node.gateway.connections)
            response = await asyncio.to_thread(opened, url, "POST", "/api/admin/export")
            [connection] = node.gateway.connections
            await eventually(lambda: connection.flow.write_paused)
            connection._replied_at -= 3600
            return response, connection

        response, connection = await waiting_download()
        connection.check(time.monotonic())
        assert "no-store" in response.headers.get_all("Cache-Control")
        lines = (await asyncio.to_thread(response.read)).decode().splitlines()
        assert backup.check(lines).records == 13
        assert (await read(url, "log"))["actions"][0]["kind"] == "export"

        response, connection = await waiting_download()
        connection.check(time.monotonic() + 31)
        with response, pytest.raises((http.client.IncompleteRead, ConnectionError)):
            await asyncio.to_thread(response.read)

        await eventually(lambda: not exporters())

        response, _ = await waiting_download()
        exporters().pop().kill()
        with response, pytest.raises(http.client.IncompleteRead):
            await asyncio.to_thread(response.read)
        caplog.clear()


@pytest.mark.parametrize("store_options", ["sqlite"], indirect=True)
async def test_the_log_keeps_its_newest_actions_for_a_year(store, monkeypatch):
    monkeypatch.setattr(admin_log, "_MOST", 3)
    log = AdminLog(store)
    await asyncio.gather(*(log.add("ban", "early", None) for _ in range(3)))
    later = time.time() + 200 * DAY_S
    monkeypatch.setattr(admin_log, "time", SimpleNamespace(time=lambda: later))
    await log.add("ban", "late", None)
    assert [it.id for it in (await log.read()).actions] == ["late", "early", "early"]
    later += 200 * DAY_S
    assert [it.id for it in (await log.read()).actions] == ["late"]
