"""The operator's commands, beside a running node, on both stores."""

import asyncio
import json
from base64 import b64decode
from pathlib import Path

import pytest

from tests.support.daily import Calendar, daily, leaders_in, try_daily
from tests.support.matches import eventually, finished, play, replay_of, start
from tests.support.processes import complaint, tilerace
from tilerace.client import Refusal
from tilerace_engine import Link, Settings

ONE_PAIR = Settings(Link(rows=1, columns=2))


@pytest.fixture
def admin(store_options):
    async def run(*arguments):
        done = await asyncio.to_thread(tilerace, "admin", *arguments, *store_options, "--json")
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


async def test_a_room_is_listed_and_closed_and_a_guest_is_banned(
    start_server, store_options, connect, admin
):
    node = start_server(*store_options)
    ada, bo = await connect(node.url, name="Ada"), await connect(node.url, name="郑伟")
    await start(ada, bo, ONE_PAIR)
    [room] = await admin("rooms")
    assert (room["room"], room["phase"], room["node"]) == (ada.room.id, "playing", node.node)
    await admin("close", room["room"])
    assert (await finished(bo)).result.outcome == "void"
    assert await admin("rooms") == []
    assert "no live room" in complaint(tilerace("admin", "close", room["room"], *store_options))

    [guest] = await admin("guests", "郑")
    await admin("ban", guest["id"])
    with pytest.raises(Refusal, match="banned"):
        await bo.until(lambda: False)
    await admin("ban", guest["id"], "--lift")
    assert (await connect(node.url, token=bo.token)).player.name == "郑伟"


async def test_the_list_of_rooms_tells_a_battle_of_teams(url, redis, connect):
    ada = await connect(url)
    await ada.create(Settings(Link(powers=True, battle=True), seats=4, teams=True))
    listing = "admin", "rooms", "--redis", redis.url
    assert "link battle, teams" in (await asyncio.to_thread(tilerace, *listing)).stdout
    room = json.loads((await asyncio.to_thread(tilerace, *listing, "--json")).stdout)
    assert (room["game"], room["settings"]["rules"]["battle"]) == ("link", True)


async def test_a_guest_is_renamed_and_then_erased_everywhere(
    start_server, store_options, connect, admin
):
    node = start_server(*store_options)
    ada, bo = await connect(node.url, name="Rude"), await connect(node.url, name="Bo")
    await start(ada, bo, ONE_PAIR)
    await play(ada, 1)
    room, guest, token = (await finished(ada)).id, ada.player.id, ada.token
    await admin("rename", guest, "Polite")
    await bo.until(lambda: bo.room.closed)
    await eventually(lambda: ada.player.name == "Polite")
    assert (await replay_of(node.url, room))["players"][0]["name"] == "Polite"

    await ada.create(ONE_PAIR)
    await admin("erase", guest)
    replay = await replay_of(node.url, room)
    assert [player["name"] for player in replay["players"]] == ["Erased guest", "Bo"]
    assert (replay["outcome"], await admin("rooms")) == ("won", [])
    assert (await connect(node.url, token=token)).player.id != guest
    assert guest.encode() not in stored_bytes(tilerace("export", "-", *store_options).stdout)
    assert "no such guest" in complaint(tilerace("admin", "ban", guest, *store_options))


def stored_bytes(export):
    """All but the nodes' notice of the change, which lasts a minute."""
    lines = [json.loads(line) for line in export.splitlines()]
    kept = [line for line in lines if line.get("key") not in (None, "guest-changes")]
    assert kept
    return b"".join(line["key"].encode() + b64decode(line["value"]) for line in kept)


def test_a_mistyped_data_folder_is_not_created(tmp_path):
    assert "no store in" in complaint(tilerace("admin", "rooms", "--data", tmp_path / "typo"))
    assert not (tmp_path / "typo").exists()


def test_a_log_that_cannot_be_read_hides_no_other_room(redis):
    tilerace("import", Path(__file__).with_name("format-1.jsonl"), "--redis", redis.url)
    broken, whole = redis.owners()
    redis.client.rpush(f"tilerace:{{room:{broken}}}:entries", b"\xc1")
    done = tilerace("admin", "rooms", "--redis", redis.url)
    assert (done.returncode, done.stdout.split()[0]) == (0, whole)
    assert f"{broken} cannot be read" in done.stderr


async def test_a_tournament_is_listed_and_deleted_with_its_rooms(
    start_server, store_options, connect, admin
):
    host = await connect(start_server(*store_options).url)
    cup = await host.host_event("Cup", Link(), "single")
    await cup.manage("add_bots", count=2)
    await cup.manage("start")
    await host.until(lambda: cup.state.live)
    [event] = await admin("events")
    assert (event["event"], event["phase"], event["entrants"]) == (cup.id, "running", 2)
    await admin("delete-event", cup.id)
    with pytest.raises(Refusal, match="no such event"):
        await host.until(lambda: False)
    assert await admin("rooms") == []


async def test_a_ban_takes_a_guest_off_the_daily_leaderboard_until_it_is_lifted(
    run_node, stack, connect, admin
):
    _, url = await stack.enter_async_context(run_node(wall_clock=Calendar()))
    ada, bo = await connect(url, name="Ada"), await connect(url, name="Bo")
    await try_daily(url, ada, 2)
    await try_daily(url, bo, 1)
    await admin("ban", ada.player.id)
    board = await daily(url, reader=bo)
    assert (leaders_in(board), board["own"]["place"], board["players"]) == ([(1, "Bo", 1)], 1, 1)
    await admin("ban", ada.player.id, "--lift")
    assert leaders_in(await daily(url)) == [(1, "Ada", 2), (2, "Bo", 1)]
