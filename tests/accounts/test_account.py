import asyncio
import json
import time
from contextlib import suppress
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed

from tests.conftest import SHORT_WAITS
from tests.operations.test_admin_page import KEY, act
from tests.support.accounts import Page
from tests.support.club import Club
from tests.support.clubs import Person
from tests.support.daily import try_daily
from tests.support.hosting import ONE_PAIR, beat, entered, hosted
from tests.support.matches import finished, start
from tests.support.patience import PATIENCE_S
from tests.support.sockets import wire
from tilerace.accounts.device_labels import label_of
from tilerace.gateway.limits import Limits
from tilerace.players.account import accounts
from tilerace.players.holds import Hold, holds
from tilerace.players.tokens import MOST_DEVICES
from tilerace_engine import Settings


async def traces_of(player_id, node):
    records = [it async for it in node.runtime.store.records()]
    found = [it.key for it in records if player_id in it.key or player_id.encode() in it.value]
    # The docs name the mark of a rated match as out of reach, and notices last a minute.
    return {it for it in found if not it.startswith(("rated:", "guest-changes"))}


async def test_removing_a_device_ends_it_alone_and_closes_its_sockets_on_any_node(start_node):
    (_, url), (_, other_url) = await start_node(), await start_node()
    ada, stranger = await Page.of_new_guest(url), await Page.of_new_guest(url)
    phone, tablet = await ada.linked(), await ada.linked()
    [device] = [it["id"] for it in (await phone.account())["devices"] if it["is_current"]]
    await stranger.ask("DELETE", f"account/devices/{device}")
    async with wire(other_url, token=phone.token) as socket:
        assert socket.welcome["player"]["id"] == ada.id
        await ada.ask("DELETE", f"account/devices/{device}")
        with suppress(ConnectionClosed):
            assert await socket.refusal("share_guest") == "bad_key"
        assert await socket.close_code() == 1012
    async with wire(url, token=phone.token) as socket:
        assert socket.welcome["was_revoked"]
    assert await tablet.is_guest()
    assert [it["source"] for it in (await ada.account())["devices"]] == ["first", "link"]


async def test_past_the_limit_the_oldest_link_ends_and_never_the_first_device(url):
    ada = await Page.of_new_guest(url)
    links = [await ada.linked() for _ in range(MOST_DEVICES)]
    assert [await it.is_guest() for it in (ada, *links[:2])] == [True, False, True]
    assert len((await ada.account())["devices"]) == MOST_DEVICES


@pytest.mark.parametrize("linked_by_release_1", [False, True])
async def test_a_link_may_delete_a_guest_whose_first_device_has_long_been_idle(
    start_node, monkeypatch, linked_by_release_1
):
    node, url = await start_node()
    ada = await Page.of_new_guest(url)
    phone = await ada.linked()
    if linked_by_release_1:
        await accounts(node.runtime.store).delete(ada.id)
    assert (await phone.ask("DELETE", "account")).status == 403
    later = time.time() + 31 * 86_400
    monkeypatch.setattr(
        "tilerace.accounts.credentials.time", type("Clock", (), {"time": lambda: later})
    )
    assert (await phone.ask("DELETE", "account")).status == 202


async def test_the_download_has_everything_and_no_secret(start_node, connect):
    events = replace(SHORT_WAITS.events, correctable_s=0)
    node, url = await start_node(events=events, limits=Limits(account_scans_per_address=1))
    host, cup = await hosted(connect, url, "single", ["Ann", "Bo"])
    secrets = [host.token, cup.you.host_key, cup.you.invite]
    ann, bo = await entered(connect, url, cup, "Ann", "Bo")
    await cup.manage("start")
    await beat(ann, bo)
    await host.until(lambda: cup.state.closed)
    ada = Page(url, host.token)
    assert (await ada.account())["has_belongings"]
    assert not (await (await Page.of_new_guest(url)).account())["has_belongings"]

    club = Club(node.runtime.store)
    for _ in range(22):
        await club.beat(host.player.id, bo.player.id)
    await try_daily(url, host, 2)
    founder = await Person(url, host).found("Cy")
    page = await founder.page()
    async with wire(url, token=host.token) as socket:
        secrets.append((await socket.ask("share_stream", "stream_key"))["key"])
    secrets += page["host_key"], page["invite"], (await ada.linked()).token

    data = (await ada.ask("GET", "account/data")).body
    assert [it for it in secrets if it in json.dumps(data)] == []
    assert (data["guest"]["name"], data["ratings"]["link"]["wins"]) == ("Host", 22)
    assert [it["kind"] for it in data["matches"]].count("rated") == 22
    assert data["rivals"] == {bo.player.id: {"won": 22, "lost": 0, "drawn": 0}}
    assert data["daily"]["link"]["best_streak"] == 1
    assert data["tournaments"] == [
        {"id": cup.state.id, "name": "Cup", "is_host": True, "entrant": None}
    ]
    assert [(it["name"], it["is_host"]) for it in data["clubs"]] == [("Class 4B", True)]
    assert len(data["devices"]) == 2
    assert (await ada.ask("GET", "account/data")).status == 429
    [entry] = (await Page(url, ann.token).ask("GET", "account/events")).body["events"]
    assert (entry["is_host"], entry["entrant"]) == (False, "Ann")


async def test_a_deleted_guest_is_gone_at_once_and_the_next_node_erases_the_rest(run_node):
    async with run_node() as (node, url):
        ada, club = await Page.of_new_guest(url), Club(node.runtime.store)
        phone, passkey = await ada.linked(), await ada.save_passkey()
        await club.beat(ada.id, *await club.join("Bo"))
        await ada.confirm(passkey)
        assert (await ada.ask("DELETE", "account")).status == 202
        assert [await ada.is_guest(), await phone.is_guest()] == [False, False]
        assert await Page(url).sign_in(passkey) == 404
    async with run_node(wall_clock=lambda: time.time() + 3600) as (node, url):
        await node.deletions.erase_due()
        assert await traces_of(ada.id, node) == set()


async def stuck_erase(store, player_id, config):
    await store.put("erase-has-begun", b"yes", 60)
    await asyncio.Event().wait()


async def test_an_erase_that_is_stuck_holds_up_no_admin_and_another_node_finishes_it(
    run_node, monkeypatch
):
    monkeypatch.setattr("tilerace.accounts.deletions.erase", stuck_erase)
    async with run_node(admin_key=KEY) as (node, url), asyncio.timeout(PATIENCE_S):
        ada, club = await Page.of_new_guest(url), Club(node.runtime.store)
        [bo] = await club.join("Bo")
        await club.beat(ada.id, bo)
        await ada.ask("DELETE", "account")
        while not await node.runtime.store.get("erase-has-begun"):
            await asyncio.sleep(0.1)
        assert await act(url, "ban", bo) == 204
    monkeypatch.undo()
    ahead_s = 0
    async with run_node(wall_clock=lambda: time.time() + ahead_s) as (node, url):
        for ahead_s, has_traces in (60, True), (600, False):  # noqa: B007 - the clock reads it
            await node.deletions.erase_due()
            assert bool(await traces_of(ada.id, node)) == has_traces


async def test_deleting_escapes_no_ban_mark_or_match_and_closes_nobodys_lobby(start_node, connect):
    ahead_s = 0
    node, url = await start_node(wall_clock=lambda: time.time() + ahead_s)
    host, rival = await connect(url), await connect(url)
    page, store = Page(url, rival.token), node.runtime.store
    await start(host, rival, Settings(ONE_PAIR))
    assert (await page.ask("DELETE", "account")).status == 409
    await rival.resign()
    await finished(host)
    await node.guests.set_banned(rival.player.id, True)
    assert (await page.ask("DELETE", "account")).status == 403
    await node.guests.set_banned(rival.player.id, False)
    for hold in Hold(marked=True), Hold(rooms=["held"]):
        await holds(store).change(rival.player.id, lambda _, hold=hold: hold)
        assert (await page.ask("DELETE", "account")).status == 403

    await host.create(Settings(ONE_PAIR))
    async with wire(url) as socket:
        await socket.ask("join", "snapshot", invite=host.invite_link.rpartition("/")[2])
        while not (await socket.ask("list_seats", "seats"))["seats"]:
            pass
    assert (await Page(url, socket.welcome["token"]).ask("DELETE", "account")).status == 202
    for ahead_s, is_open in (60, True), (3600, False):  # noqa: B007 - the node's clock reads it
        await node.deletions.erase_due()
        assert (f"room:{host.room.id}" in await store.owners()) == is_open


@pytest.mark.parametrize(
    ("user_agent", "label"),
    [
        ("(Windows NT 10.0) Chrome/130.0 Safari/537.36 Edg/130.0", "Edge · Windows"),
        ("(Linux; Android 14) Chrome/130.0 Mobile Safari/537.36", "Chrome · Android"),
        ("(X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0", "Firefox · Linux"),
        ("<script>", ""),
    ],
)
def test_a_label_names_the_browser_and_the_system(user_agent, label):
    assert label_of(user_agent) == label
