import asyncio
import time
from dataclasses import replace

import msgpack

from tests.conftest import SHORT_WAITS
from tests.support.matches import finished, json_at, play, start, status_of
from tests.support.patience import PATIENCE_S
from tests.support.sockets import wire
from tilerace.runtime.routing import router
from tilerace_engine import Link, Match3, Settings


async def record(socket, heard, until):
    """Every frame, with its time, up to a message that meets the condition."""
    while not (heard and until(heard[-1][2])):
        frame = await socket.socket.recv()
        heard.append((time.monotonic(), frame, msgpack.unpackb(frame)))


def is_result(message):
    return isinstance(message.get("room"), dict) and message["room"]["phase"] == "finished"


def tiles_in(value):
    """Whatever could describe a tile, wherever in a message it stands."""
    if isinstance(value, dict):
        own = [value[key] for key in ("rows", "added", "cells") if isinstance(value.get(key), list)]
        return own + tiles_in(list(value.values()))
    return [found for item in value for found in tiles_in(item)] if isinstance(value, list) else []


async def test_no_byte_of_a_rated_game_gives_a_rival_or_a_spectator_an_edge(start_node, connect):
    delay_s, config = 2, replace(SHORT_WAITS.rooms, rated_delay_s=2)
    (_, url), (_, other_url) = await start_node(rooms=config), await start_node(rooms=config)
    acted_at, rival_heard, watcher_heard, listings = {}, [], [], []
    ada = await connect(url)
    async with wire(url) as rival, wire(other_url) as watcher:
        seeking = asyncio.create_task(ada.seek("match3"))
        room = (await rival.ask("seek", "matched", game="match3"))["room"]
        for socket in watcher, rival:
            await socket.send("join", room=room)
        recordings = asyncio.gather(
            record(rival, rival_heard, is_result), record(watcher, watcher_heard, is_result)
        )

        async def pry():
            while not recordings.done():
                for socket in watcher, rival:
                    await socket.send("join", room=room)
                listings.append(await json_at(f"{other_url}/api/live"))
                await asyncio.sleep(0.2)

        prying = asyncio.create_task(pry())
        await seeking
        await ada.until(lambda: ada.racing)
        dealt = ada.board()
        for moves in range(1, 13):
            acted_at[moves] = time.monotonic()
            await play(ada, 1)
            await asyncio.sleep(0.2)
        assert await status_of(f"{url}/api/replays/{room}") == 404
        resigned_at = time.monotonic()
        await ada.resign()
        await asyncio.gather(recordings, prying)

    seed = (await finished(ada)).games[0].seed.encode()
    for heard in rival_heard, watcher_heard:
        assert [seed in frame for _, frame, _ in heard].index(True) == len(heard) - 1
    assert {tuple(tiles) for *_, message in rival_heard for tiles in tiles_in(message)} == {
        tuple(dealt)
    }

    shown = []
    for at, _, message in watcher_heard:
        if message["type"] == "moved":
            shown.append((message["n"] + 1, at))
        elif message["type"] == "snapshot" and message["game"]:
            shown.append((message["game"]["racers"][ada.seat]["moves"], at))
    assert max(shown)[0] == max(acted_at)
    # A node's clock counts whole milliseconds.
    assert all(at - acted_at[moves] > delay_s - 0.001 for moves, at in shown if moves)
    assert watcher_heard[-1][0] - resigned_at > delay_s - 0.001
    listed = [match | {"watchers": 0} for listing in listings for match in listing["matches"]]
    assert listed
    assert all(match == listed[0] for match in listed)


async def listed_at(url, wanted):
    async with asyncio.timeout(PATIENCE_S):
        while [it["room"] for it in (await json_at(f"{url}/api/live"))["matches"]] != wanted:
            await asyncio.sleep(0.1)


async def test_every_node_lists_the_public_matches_in_play_and_no_others(start_node, connect):
    (_, url), (_, other_url) = await start_node(), await start_node()
    hosts = [await connect(url) for _ in range(4)]
    for host, public in zip(hosts, (False, True, True, True), strict=True):
        await host.create(Settings(Link(), seats=1), public=public)
    _, _, quiet, watched = hosts
    for host in hosts[0], quiet, watched:
        await host.ready()
    watcher = await connect(other_url)
    await watcher.join(f"{url}/room/{watched.room.id}")
    await listed_at(other_url, [watched.room.id, quiet.room.id])
    await watched.until(lambda: watched.racing)
    await watched.resign()
    await listed_at(other_url, [quiet.room.id])


async def test_a_watch_link_gives_no_seat_and_no_invite(url, connect):
    host, watcher = await connect(url), await connect(url)
    await host.create(Settings(Link()))
    await watcher.join(f"{url}/room/{host.room.id}")
    assert (watcher.seat, watcher.invite_link, len(watcher.room.seats)) == (None, None, 1)


async def test_a_players_second_tab_can_watch_without_taking_the_seat(url, connect):
    ada, bo = await connect(url), await connect(url)
    await start(ada, bo, Settings(Match3()))
    async with wire(url, token=ada.token) as tab:
        assert (await tab.ask("join", "snapshot", room=ada.room.id, watch=True))["invite"] is None
        assert await tab.refusal("resign", game=0) == "not_seated"
        await play(ada, 1)
        assert (await tab.next("moved"))["seat"] == 0


async def test_a_stream_key_follows_a_guest_into_each_seat_until_it_is_renewed(url, connect):
    ada, bo = await connect(url, name="Ada"), await connect(url)
    async with wire(url, token=ada.token) as tab:
        key = (await tab.ask("share_stream", "stream_key"))["key"]
        assert (await tab.ask("share_stream", "stream_key"))["key"] == key
        assert (await json_at(f"{url}/api/streams/{key}"))["room"] is None
        for host, guest in (ada, bo), (bo, ada):
            await start(host, guest, Settings(Match3()))
            assert (await json_at(f"{url}/api/streams/{key}"))["room"] == host.room.id
        played = ada.room.id
        await bo.create(Settings(Match3()))
        await ada.join(f"{url}/room/{bo.room.id}")
        assert (await json_at(f"{url}/api/streams/{key}"))["room"] == played
        await tab.ask("share_stream", "stream_key", renew=True)
    for wrong in key, ada.player.id, "", "%00":
        assert await status_of(f"{url}/api/streams/{wrong}") == 404


async def test_a_crowd_on_another_node_gets_every_move_in_order(start_node, connect, monkeypatch):
    # A roll call enters again whoever is still on their way in, which gets them two snapshots.
    monkeypatch.setattr(router, "_SYNC_S", 3600)
    (_, url), (_, other_url) = await start_node(), await start_node()
    ada, bo = await connect(url), await connect(url)
    await start(ada, bo, Settings(Match3(mode="moves", moves=8)), seed="no draw")
    heard = [[] for _ in range(50)]
    crowd = [await connect(other_url, on_message=messages.append) for messages in heard]
    await asyncio.gather(*(watcher.join(f"{url}/room/{ada.room.id}") for watcher in crowd))
    await asyncio.gather(play(ada, 8), play(bo, 8), *map(finished, crowd))
    assert all(watcher.board(0) == ada.board() for watcher in crowd)
    log_types = [[type(message).__name__ for message in messages] for messages in heard]
    assert {(it.count("Snapshot"), it.count("Moved")) for it in log_types} == {(1, 16)}
