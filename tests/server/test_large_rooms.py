"""Large rooms over sockets, and what is kept of them."""

import asyncio
import json
from functools import partial

import pytest

from tests.support.matches import finished, json_at, play, replay_of, status_of, verified_replay
from tests.support.patience import PATIENCE_S
from tests.support.processes import tilerace
from tests.support.sockets import wire
from tilerace.client import Refusal
from tilerace.client.autoplay import play_match
from tilerace.domain.names import ERASED_NAME
from tilerace.operations import erasing, renaming
from tilerace.operations.store_jobs import StoreJobs
from tilerace.replays import files
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control import seats
from tilerace_engine import Link, Settings, preset


async def racing(url, connect, players, rules, **access):
    host = await connect(url)
    await host.create(Settings(rules, seats=30), watch=True, **access)
    pupils = [await connect(url) for _ in range(players)]
    for pupil in pupils:
        await pupil.join(host.invite_link)
    await host.start()
    for pupil in pupils:
        await pupil.until(lambda it=pupil: it.racing)
    return host, pupils


async def once_there(address, holds, token=None):
    async with asyncio.timeout(PATIENCE_S):
        while not holds(found := await json_at(address, token)):
            await asyncio.sleep(0.05)
    return found


async def test_bots_race_and_everyone_follows_the_host_to_the_next_race(run_node, connect):
    async with run_node() as (_, url):
        host, bots = await racing(url, connect, 10, Link(rows=2, columns=4, patterns=2))
        late, first = await connect(url), host.room.id
        await late.join(host.invite_link)
        assert await asyncio.gather(*(play_match(it, 5, pace=50) for it in bots)) == [4] * 10
        assert [it.place for it in bots] == (await verified_replay(url, first)).places
        everyone = [host, *bots, late]
        await asyncio.gather(*map(finished, everyone))
        await asyncio.gather(*(it.rematch() for it in everyone))
        assert [it.seat for it in everyone] == [None, *range(11)]
        assert (host.room.phase, host.room.host) == ("lobby", host.player.id)
        async with wire(url, token=host.token) as socket:
            held = (await socket.ask("list_seats", "seats"))["seats"]
        assert [it["room"] for it in held][-1] == host.room.id != first


async def test_a_large_room_is_not_for_older_clients_nor_a_small_one_for_a_watching_host(
    url, connect
):
    host = await connect(url)
    with pytest.raises(Refusal, match="more than 8 seats"):
        await host.create(Settings(Link()), watch=True)
    await host.create(Settings(Link(), seats=9))
    async with wire(url, level=1) as old:
        assert old.welcome["catalogue"]["choices"]["seats"]["max"] == 8
        assert "over 8 seats" in (await old.ask("join", "error", room=host.room.id))["message"]


async def test_a_race_is_listed_kept_and_shown_for_a_few_seats_at_a_time(url, connect, monkeypatch):
    monkeypatch.setattr(seats, "_FIRST_FACTS", 15)
    host, pupils = await racing(url, connect, 10, preset("link", "quick"), public=True)
    await asyncio.gather(*(play(it, 1 + it.seat) for it in pupils))
    room, best = host.room.id, pupils[-1]
    [listed] = (await once_there(f"{url}/api/live", lambda it: it["matches"]))["matches"]
    assert (len(listed["seats"]), listed["players"]) == (8, 10)
    async with wire(url, token=best.token) as socket:
        [held] = (await socket.ask("list_seats", "seats"))["seats"]
        assert (held["room"], held["started"]) == (room, True)
    await host.stop()

    route = f"{url}/api/replays/{room}"
    [whole], [picked] = [
        (await json_at(f"{route}/playback{it}"))["games"] for it in ("", "?seats=9,2")
    ]
    assert picked == whole | {"moves": [it for it in whole["moves"] if it["seat"] in (2, 9)]}
    [whole], [picked] = [
        (await json_at(f"{route}/analysis{it}"))["games"] for it in ("", "?seats=2")
    ]
    assert picked["seats"][2] == whole["seats"][2]
    assert whole["seats"][2]["playing_ms"] <= (await replay_of(url, room))["games"][0]["stopped_at"]
    assert [len(it["moves"]) for it in picked["seats"]] == [0, 0, 3] + [0] * 7
    for wrong in "", "10", "-1", "x", "0,1,2,3,4,5,6,7,8":
        assert await status_of(f"{route}/playback?seats={wrong}") == 400
    monkeypatch.setattr(files, "_MAX_SHOWN_MOVES", 20)
    assert [await status_of(f"{route}/playback{it}") for it in ("", "?seats=9")] == [422, 200]

    history = f"{url}/api/players/{pupils[0].player.id}/matches"
    [row] = (await once_there(history, lambda it: it["matches"]))["matches"]
    assert (row["place"], row["players"]) == (10, 10)
    solo = await once_there(f"{url}/api/solo", lambda it: it["games"]["link"]["bests"], best.token)
    assert not (await json_at(f"{route}/report", best.token))["may_send"]
    await best.race_ghost(**solo["games"]["link"]["bests"]["quick"]["ghost"])
    await best.until(lambda: best.racing)
    assert best.board() == (await replay_of(url, room))["games"][0]["board"]


async def test_the_operator_reaches_a_large_rooms_names_and_its_file_still_opens(
    start_node, connect
):
    node, url = await start_node()
    host, pupils = await racing(url, connect, 9, Link())
    await play(pupils[0], 1)
    await host.stop()
    await renaming.rename(node.runtime.store, pupils[7].player.id, "Plain", RoomConfig())
    await erasing.erase(node.runtime.store, pupils[8].player.id, RoomConfig())
    replay = await replay_of(url, host.room.id)
    assert [it["name"] for it in replay["players"][7:]] == ["Plain", ERASED_NAME]
    async with wire(url) as socket:
        await socket.upload(json.dumps(replay | {"room": "elsewhere"}).encode())
        await socket.ask("open_replay", "replay_opened")
    await host.create(Settings(Link(), seats=9), watch=True)
    lobby = host.room.id
    await erasing.erase(node.runtime.store, host.player.id, RoomConfig())
    assert not await node.runtime.store.read(f"room:{lobby}")


async def test_erasing_a_child_takes_only_them_out_of_a_lobby_a_race_or_a_result(
    run_node, stack, connect
):
    node, url = await stack.enter_async_context(run_node())
    # In another process, as for a guest who deletes themselves.
    stack.push_async_callback((pool := StoreJobs(node.runtime.store)).stop)
    host, pupils = await connect(url), [await connect(url, name=f"Kid {n}") for n in range(5)]
    await host.create(Settings(Link(), seats=30), watch=True)
    for pupil in pupils:
        await pupil.join(host.invite_link)
    room, store, erased = host.room.id, node.runtime.store, ERASED_NAME

    def names():
        return [it.player.name for it in host.room.seats]

    async def erase(client, left):
        await pool.run(partial(erasing.erase, player_id=client.player.id, config=RoomConfig()))
        await host.until(lambda: names() == left)

    await erase(pupils[0], ["Kid 1", "Kid 2", "Kid 3", "Kid 4"])
    await host.start()
    for moves, pupil in enumerate(pupils[1:4], 1):
        await pupil.until(lambda it=pupil: it.racing)
        await play(pupil, moves)
    await erase(pupils[3], ["Kid 1", "Kid 2", erased, "Kid 4"])
    await play(pupils[1], 3)
    await host.stop()
    assert (await finished(pupils[1])).result.places == [1, 2, 4, 3]

    await renaming.rename(store, pupils[4].player.id, "Plain", RoomConfig())
    await erase(pupils[2], ["Kid 1", erased, erased, "Plain"])
    replay = await verified_replay(url, room)
    assert [it.name for it in replay.players] == names()
    await host.rematch()
    # A rename closes its guest's socket, and whoever is away just then gets no seat by default.
    assert set(names()) <= {"Kid 1", "Plain"}


@pytest.mark.slow
async def test_the_commands_play_list_verify_and_analyse_a_race_of_200(url, redis, connect):
    async def run(*arguments):
        done = await asyncio.to_thread(tilerace, *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    host = await connect(url)
    await host.create(Settings(Link(rows=2, columns=4, patterns=2), seats=200), watch=True)
    bot = asyncio.create_task(run("bot", host.invite_link, "--pace", 50, "--name", "Robo"))
    await host.until(lambda: host.room.seats)
    for _ in range(199):
        await host.add_bot(5)
    listed = json.loads(await run("admin", "rooms", "--redis", redis.url, "--json"))
    assert [it["name"] for it in listed["players"]] == [it.player.name for it in host.room.seats]
    assert len({it["name"] for it in listed["players"]}) == 200
    await host.start()
    place = (await finished(host)).result.places[0]
    assert f"Place {place} of 200: 4 points in 4 moves." in await bot
    link = f"{url}/replay/{host.room.id}"
    verified, analysed = await asyncio.gather(run("verify", link), run("analyse", link))
    assert verified.startswith("Valid: 1 game and 800 moves hold.")
    assert analysed.count("4 points in 4 moves") == 200
