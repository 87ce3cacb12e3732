"""Whole matches over real sockets, on real Redis."""

import asyncio
import json
from contextlib import suppress

import pytest

from tests.support.matches import eventually, finished, play, replay_of, start
from tests.support.processes import get
from tests.support.sockets import wire
from tilerace.client import Refusal
from tilerace.client.autoplay import play_match
from tilerace.invites import Invites
from tilerace_engine import IllegalMove, Link, Match3, Settings
from tilerace_engine.race.replay import read_replay
from tilerace_engine.race.verify import verify

SMALL_LINK = Settings(Link(rows=4, columns=4, patterns=3, gravity="down"))
ONE_PAIR = Settings(Link(rows=1, columns=2))


@pytest.fixture
async def ada(connect, url):
    return await connect(url, name="Ada")


@pytest.fixture
async def bo(connect, url):
    return await connect(url, name="Bo")


@pytest.mark.parametrize("settings", [SMALL_LINK, Settings(Match3(mode="moves", moves=8))])
async def test_two_race_and_a_third_watches(connect, url, ada, bo, settings):
    await start(ada, bo, settings)
    watcher = await connect(url)
    await watcher.join(ada.invite_link)
    assert (ada.seat, bo.seat, watcher.seat, watcher.invite_link) == (0, 1, None, None)
    assert ada.board() == bo.board() == watcher.board(0) == watcher.board(1)
    commitment, dealt = ada.room.commitment, ada.board()

    await asyncio.gather(play(ada, 3), play(bo, 3))
    await watcher.until(lambda: [racer.moves for racer in watcher.game.racers] == [3, 3])
    assert [watcher.board(0), watcher.board(1)] == [ada.board(), bo.board()]
    assert (await asyncio.to_thread(get, f"{url}/api/replays/{ada.room.id}"))[0] == 404

    more = await asyncio.gather(play_match(ada, 5, pace=50), play_match(bo, 5, pace=4))
    replay = await replay_of(url, ada.room.id)
    [game] = replay["games"]
    assert verify(read_replay(json.dumps(replay))) is None
    assert (game["commitment"], game["board"]) == (commitment, dealt)
    assert len(game["moves"]) == 6 + sum(more)
    assert (await finished(watcher)).games[0].scores == game["scores"]


async def test_an_illegal_move_changes_nothing_and_gets_its_reason(ada, bo):
    await start(ada, bo, Settings(Match3()))
    before = ada.board()
    with pytest.raises(IllegalMove, match="not side by side"):
        await ada.move((0, 0), (1, 1))
    assert ada.board() == before
    await play(ada, 1)


async def test_a_rematch_keeps_the_seats_and_the_invite_and_has_a_new_seed(connect, url, ada, bo):
    await start(ada, bo, ONE_PAIR, seed="known")
    link = ada.invite_link
    await play(bo, 1)
    first = await finished(ada)
    await finished(bo)
    await asyncio.gather(bo.rematch(), ada.rematch())
    await ada.until(lambda: ada.racing)
    assert ada.room.id == bo.room.id != first.id
    assert [seat.player.name for seat in ada.room.seats] == ["Ada", "Bo"]
    assert ada.room.commitment != first.games[0].commitment
    assert (first.chosen_seed, ada.room.chosen_seed) == (True, False)
    latecomer = await connect(url)
    await latecomer.join(link)
    assert latecomer.room.id == ada.room.id


async def test_a_rematch_without_a_player_who_left_waits_for_a_new_one(ada, bo):
    await start(ada, bo, ONE_PAIR)
    await play(ada, 1)
    await finished(ada)
    await finished(bo)
    await ada.leave()
    await bo.rematch()
    assert (bo.room.phase, bo.room.host, len(bo.room.seats)) == ("lobby", bo.player.id, 1)


async def test_a_finished_room_shrinks_to_its_replay_and_still_shows_its_result(
    redis, connect, url, ada, bo
):
    await start(ada, bo, ONE_PAIR)
    await play(ada, 1)
    room = await finished(bo)
    await finished(ada)
    await asyncio.gather(ada.leave(), bo.leave())
    keys = f"*{room.id}*"
    await eventually(lambda: len(redis.client.keys(keys)) == 1)
    assert redis.client.keys(keys) == [f"tilerace:{{room:{room.id}}}:summary".encode()]
    await ada.join(f"{url}/room/{room.id}")
    assert (ada.room.closed, ada.room.result.places, ada.seat) == (True, [1, 2], 0)


async def test_a_rooms_id_gives_no_seat(url, ada, bo):
    await ada.create(ONE_PAIR)
    await bo.join(f"{url}/room/{ada.room.id}")
    assert (bo.seat, bo.invite_link) == (None, None)
    await bo.join(ada.invite_link.lower())
    assert bo.seat == 1


async def test_a_second_tab_takes_the_seat_and_the_first_is_told(connect, url, ada, bo):
    await start(ada, bo, SMALL_LINK)
    await play(ada, 2)
    second = await connect(url, token=ada.token)
    await second.join(f"{url}/room/{bo.room.id}")
    with pytest.raises(Refusal, match="another tab"):
        await finished(ada)
    assert second.game.racers[second.seat].moves == 2
    await play(second, 1)


async def test_a_dropped_player_comes_back_to_the_same_board(start_node, connect):
    node, url = await start_node()
    ada, bo = await connect(url), await connect(url)
    await start(ada, bo, Settings(Match3()))
    for _ in range(4):
        moving = asyncio.create_task(play(ada, 2))
        await asyncio.sleep(0)
        for connection in list(node.gateway.connections):
            connection.abort()
        await moving
    await bo.until(lambda: bo.game.racers[0].moves == 8)
    assert bo.board(0) == ada.board()


async def test_no_message_holds_a_seed_before_its_game_ends(url, bo):
    async with wire(url) as host:
        settings = {"rules": {"game": "match3"}}
        invite = (await host.ask("create", "snapshot", settings=settings))["invite"]
        await bo.join(f"{url}/join/{invite}")
        await host.send("ready")
        await bo.ready()
        await host.next("started")
        assert not any(b"board" in frame for frame in host.frames[:-1])
        await bo.until(lambda: bo.racing)
        await play(bo, 3)
        await host.ask("join", "snapshot", room=bo.room.id)
        await bo.resign()
        seed = (await host.next("room"))["room"]["games"][0]["seed"]
    assert len(seed) == 32
    assert not any(seed.encode() in frame for frame in host.frames[:-1])


async def test_the_store_keeps_only_a_hash_of_a_token(redis, ada):
    await ada.create(ONE_PAIR)
    keys = redis.client.keys("*")
    assert any(b"token:" in key for key in keys)
    redis.client.config_set("rdbcompression", "no")
    assert not any(ada.token.encode() in key + redis.client.dump(key) for key in keys)


async def test_an_unknown_token_makes_a_new_guest(connect, url):
    client = await connect(url, token="forgotten", name="Cy")
    assert (client.player.name, len(client.token)) == ("Cy", 43)


async def test_an_invite_code_cannot_spell_a_word(start_node):
    node, _ = await start_node()
    invites = Invites(node.runtime.store)
    codes = [await invites.issue("room", ttl_s=60) for _ in range(50)]
    assert not set("".join(codes)) & set("AEIOU")


async def test_a_socket_that_drops_as_it_joins_leaves_no_ghost(start_node, monkeypatch):
    node, url = await start_node()
    target_of, looking_up = Invites.target_of, asyncio.Event()

    async def deaf_to_cancellation(rooms, invite):
        looking_up.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        return await target_of(rooms, invite)

    monkeypatch.setattr(Invites, "target_of", deaf_to_cancellation)
    async with wire(url) as host:
        created = await host.ask("create", "snapshot", settings={"rules": {"game": "link"}})
        async with wire(url) as guest:
            await guest.send("join", invite=created["invite"])
            await looking_up.wait()
        await eventually(lambda: len(node.gateway.connections) == 1)
        assert (await host.next("pulse"))["presence"]["online"] == [True]
