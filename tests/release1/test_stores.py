"""Today's node takes over what release 1 left in a store, and players go on from there.

The nodes run at the date of the recording, so nothing in the stores expires.
"""

import asyncio
import json

import pytest

from tests.release1.answers import ask_about_store, differences
from tests.release1.playing import finished, go_to_match, move, play_to_goal, win_next_match
from tests.release1.stores import (
    RECORDED,
    at_recorded_date,
    recorded_pairs,
    restore_redis,
    restore_sqlite,
)
from tests.support.matches import json_at, replay_of
from tests.support.patience import PATIENCE_S
from tests.support.processes import get, tilerace
from tests.support.sockets import wire

SOURCES = [(store, source) for store in ("redis", "sqlite") for source in ("raw", "export")]
on_one_store = pytest.mark.parametrize(("store_options", "url"), SOURCES, indirect=True)
also_moved_to_a_cluster = pytest.mark.parametrize(
    ("store_options", "url"), [*SOURCES, ("cluster", "moved")], indirect=True
)


@pytest.fixture
def url(request, store_options, start_recorded, tmp_path):
    def run(*arguments):
        done = tilerace(*arguments, **at_recorded_date())
        assert done.returncode == 0, done.stderr

    option, place = store_options
    if request.param == "export":
        run("import", RECORDED / "export.jsonl", *store_options)
    elif request.param == "moved":
        restore_redis(old := request.getfixturevalue("single_redis"))
        run("export", tmp_path / "export", "--redis", old.url)
        run("import", tmp_path / "export", *store_options)
    elif option == "--redis":
        restore_redis(request.getfixturevalue("redis"))
    else:
        restore_sqlite(place)
    return start_recorded(*store_options).url


@also_moved_to_a_cluster
async def test_a_store_gives_the_same_answers(url, ids):
    expected = recorded_pairs("answers")
    # Release 1 wrongly gave both finalists of this finished tournament the status "playing".
    _, first, second = expected["standings.csv"]
    first[3], second[3] = "champion", "finished"
    assert differences(expected, await ask_about_store(url, ids)) == []
    for name, room in ids["replays"].items():
        replay = json.loads((RECORDED / "replays" / f"{name}.json").read_bytes())
        assert differences(replay, await replay_of(url, room), name) == []
    async with wire(url, hello=False) as socket:
        assert await socket.refusal("hello", token=ids["banned"]) == "banned"


@on_one_store
async def test_a_history_begins_with_the_rated_matches_of_release_1(url, ids, connect):
    client = await connect(url, token=ids["rooms"]["rated link"]["tokens"][0])
    address = f"{url}/api/players/{client.player.id}"
    rated, listed = (await json_at(address))["history"], await json_at(f"{address}/matches")
    assert len(rated) == listed["total"] > 0
    for old, row in zip(rated, listed["matches"], strict=True):
        assert old.items() <= row.items()


async def profile_with_match(url, client):
    async with asyncio.timeout(PATIENCE_S):
        while True:
            profile = await json_at(f"{url}/api/players/{client.player.id}")
            if profile["history"][0]["room"] == client.room.id:
                return profile
            await asyncio.sleep(0.05)


async def held(url, client):
    async with asyncio.timeout(PATIENCE_S):
        while client.room.id not in (await json_at(f"{url}/api/standing", client.token))["held"]:
            await asyncio.sleep(0.05)


@also_moved_to_a_cluster
async def test_what_was_under_way_is_played_to_its_end(url, ids, connect, store_options):
    async def players_of(name):
        room = ids["rooms"][name]
        clients = [await connect(url, token=token) for token in room["tokens"]]
        for client in clients:
            await client.join(f"{url}/room/{room['id']}")
        return clients

    async def rated_match():
        ada, wei = await players_of("rated link")
        assert (ada.room.rated, ada.room.access.delay_s) == (True, 10)
        await move(wei)
        await play_to_goal(ada)
        await ada.until(lambda: ada.room.new_ratings)
        # With no token, as release 1's programs ask. It waits for the spectators to catch up.
        assert len((await replay_of(url, ada.room.id))["games"][-1]["moves"]) == 24 + 6
        done = await asyncio.to_thread(tilerace, "verify", f"{url}/room/{ada.room.id}")
        assert done.returncode == 0, done.stdout
        # A program recorded her moves, so her place waits for the operator.
        await held(url, ada)
        clear = "admin", "clear", ada.room.id, *store_options
        done = await asyncio.to_thread(tilerace, *clear, **at_recorded_date())
        assert done.returncode == 0, done.stderr
        career = (await profile_with_match(url, ada))["games"]["link"]
        assert (career["games"], career["wins"], career["rank"]) == (11, 11, 1)

    async def delayed_series():
        gus, hal = await players_of("match3")
        spectator = await connect(url)
        await spectator.join(f"{url}/room/{gus.room.id}")
        assert (gus.room.wins, spectator.room.wins) == ([1, 0], [0, 0])
        await play_to_goal(gus)
        await move(hal)
        await hal.resign()
        await finished(gus)
        assert gus.room.wins == [2, 0]
        address, own = f"{url}/api/replays/{gus.room.id}", f"Bearer {gus.token}"
        _, replay = await asyncio.to_thread(get, address, Authorization=own)
        assert len(json.loads(replay)["games"][-1]["moves"]) == 3 + 1
        done = await asyncio.to_thread(tilerace, "verify", "-", stdin=replay)
        assert done.returncode == 0, done.stdout

    async def lobby():
        [eva] = await players_of("lobby")
        removed, newcomer = await connect(url, token=ids["removed"]), await connect(url)
        for client in removed, newcomer:
            await client.join(f"{url}/join/{ids['lobby_invite']}")
        assert (removed.seat, newcomer.seat) == (None, 2)
        await asyncio.gather(eva.ready(), newcomer.ready())
        await play_to_goal(eva)
        await finished(eva)
        assert eva.room.games[0].seed == "lobby"

    async def tournament():
        cup = ids["tournaments"]["running"]
        ida, jo, kit, li = entrants = [await connect(url, token=token) for token in cup["tokens"]]
        for client in entrants:
            await client.join(f"{url}/event/{cup['id']}")
        await go_to_match(jo)
        assert (jo.room.id, jo.game.racers[jo.seat].moves) == (
            ids["rooms"]["tournament match"]["id"],
            1,
        )
        await win_next_match(jo, li)
        await asyncio.gather(win_next_match(jo, ida), win_next_match(li, kit))
        await jo.until(lambda: jo.event.state.phase == "finished")
        standings = (await json_at(f"{url}/api/events/{cup['id']}"))["standings"]
        assert {row["name"]: row["wins"] for row in standings} == {
            "Jo": 2,
            "Ida": 1,
            "李娜": 1,
            "Kit": 0,
        }

    await asyncio.gather(rated_match(), delayed_series(), lobby(), tournament())
