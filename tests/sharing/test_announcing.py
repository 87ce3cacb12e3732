"""A tournament's description, its calendar file, and the server's part of its embed."""

import time
from datetime import timedelta

import icalendar
import pytest

from tests.sharing.conftest import HOSTILE, edit, fetch
from tests.support.hosting import hosted, until
from tests.support.matches import json_at
from tests.support.sockets import wire
from tests.upgrades.test_levels import RELEASE_1_NODE
from tilerace.client import Refusal
from tilerace_engine import Match3
from tilerace_engine.tournament import FORMATS


async def calendar_entry(url, cup):
    reply = await fetch(f"{url}/api/events/{cup.id}.ics")
    assert reply.headers["Content-Type"] == "text/calendar; charset=utf-8"
    assert reply.headers["Content-Disposition"] == f'attachment; filename="{cup.id}.ics"'
    assert max(map(len, reply.body.split(b"\r\n"))) <= 75
    [entry] = icalendar.Calendar.from_ical(reply.body).subcomponents
    return entry


async def test_a_description_keeps_its_lines_and_its_limit_through_a_restart(run_node, connect):
    async with run_node() as (_, url):
        typed = " Bring\t a\u202e pen \r\n\r\n\r\n\x00\nat  six\u2028奖品\n"
        _, cup = await hosted(connect, url, "swiss", ["Ada", "Bo"], description=typed)
        assert cup.state.terms.description == "Bring a pen\n\nat six\n奖品"
        await cup.manage("start")
        with pytest.raises(Refusal, match="a description may have at most 500 characters"):
            await edit(cup, description="a" * 501)
        await edit(cup, description="😀" * 500)
    async with run_node() as (_, url):
        results = await json_at(f"{url}/api/events/{cup.id}")
        assert results["event"]["terms"]["description"] == "😀" * 500


@pytest.mark.not_on_cluster
async def test_only_a_tournament_with_a_description_waits_for_an_upgrade(start_node, connect):
    node, url = await start_node()
    await node.runtime.store.beat(RELEASE_1_NODE)
    _, cup = await hosted(connect, url, "swiss", description="")
    assert b"description" not in (await node.runtime.store.read(f"event:{cup.id}"))[0]
    with pytest.raises(Refusal, match="an upgrade is in progress"):
        await edit(cup, description="For all")


async def test_a_calendar_entry_keeps_its_uid_and_follows_the_start_and_the_field(url, connect):
    starts_at = int(time.time()) + 86_400
    terms = {"rules": Match3(seconds=120), "starts_at": starts_at}
    _, cup = await hosted(connect, url, "round-robin", **terms)
    first = await calendar_entry(url, cup)
    assert first.start.timestamp() == starts_at
    # A round takes 141 s. Eight entrants are assumed, who play 7 rounds, and 32 play 31.
    assert first.end - first.start == timedelta(minutes=30)
    assert first["url"] == first["description"] == cup.link

    await cup.add([f"Player {number}" for number in range(32)])
    words = "a\r\nEND:VEVENT\r\nBEGIN:VEVENT\nC:\\New " + "奖" * 99
    await edit(cup, starts_at=starts_at + 3600, name=HOSTILE, description=words)
    moved = await calendar_entry(url, cup)
    assert (moved["uid"], moved["sequence"]) == (first["uid"], first["sequence"] + 1)
    assert moved.start - first.start == timedelta(hours=1)
    assert moved.end - moved.start == timedelta(minutes=75)
    assert moved["summary"] == HOSTILE
    shown = moved["description"].replace("\u2060", "")
    assert shown == words.replace("\r", "") + f"\n\n{cup.link}"

    await edit(cup, starts_at=None)
    for asked, reason in (cup.id, b"no set start"), ("a" * 16, b"no such"), ("%0d", b"no such"):
        reply = await fetch(f"{url}/api/events/{asked}.ics")
        assert (reply.status, reason in reply.body) == (404, True)


async def test_every_format_has_an_end_in_its_calendar_entry_with_nobody_signed_up(url, connect):
    for kind in FORMATS:
        _, cup = await hosted(connect, url, kind, starts_at=time.time() + 600)
        entry = await calendar_entry(url, cup)
        assert timedelta(minutes=15) <= entry.end - entry.start <= timedelta(hours=2), kind


async def test_only_the_embeds_own_path_may_be_framed(url):
    event = f"/event/{'a' * 16}"
    others = ["/", "/me", event, f"{event}/embed/", f"{event}/%65mbed", f"{event}?/embed"]
    others += [f"{event}/edit/embed", f"/me{event}/embed", f"/api/events/{'a' * 16}"]
    framed = []
    for path in [*others, f"{event}/embed", f"{event}/embed?theme=dark"]:
        policy = (await fetch(url + path)).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        framed += [path] * ("frame-ancestors 'none'" not in policy)
    assert framed == [f"{event}/embed", f"{event}/embed?theme=dark"]


async def test_an_anonymous_socket_follows_a_tournament_and_can_do_nothing_else(
    start_node, connect, redis
):
    _, url = await start_node()
    _, other = await start_node()
    host, cup = await hosted(connect, url, "swiss")
    guests = set(redis.client.keys("*player:*") + redis.client.keys("*token:*"))
    async with wire(other, hello=False) as socket:
        await socket.send("hello", anonymous=True, token=host.token)
        await socket.send("create", settings={"rules": {"game": "link"}})
        welcome = await socket.next("welcome")
        assert welcome.get("token") is None
        assert (await socket.next("error"))["code"] == "out_of_place"
        you = await socket.ask("follow_event", "you", event=cup.id, view="entrants")
        assert (you["host"], you.get("invite")) == (False, None)
        for kind in "sign_up", "share_guest", "list_seats":
            assert await socket.refusal(kind) == "out_of_place"
        await cup.add(["Ada"])
        while "Ada" not in str(await socket.next("event_changed")):
            pass
    await until(host, lambda: cup.state.entrants == 1)
    assert set(redis.client.keys("*player:*") + redis.client.keys("*token:*")) == guests
