import asyncio
import json
from contextlib import closing

import msgspec
import pytest

from tests.support.matches import finished, json_at, play, replay_of, start, status_of
from tests.support.sockets import wire
from tilerace.cli.serve.limit_options import chosen_limits
from tilerace.client import Refusal
from tilerace_engine import Match3, Settings
from tilerace_engine.diff import Layout, Step, View
from tilerace_engine.race.replay import read_replay
from tilerace_engine.race.verify import verify


@pytest.fixture
async def played(url, connect):
    """Ada and Bo, after a match of three moves each."""
    ada, bo = await connect(url, name="Ada"), await connect(url, name="Bo")
    await start(ada, bo, Settings(Match3(mode="moves", moves=3)), seed="no draw")
    for _ in range(3):
        await play(ada, 1)
        await asyncio.sleep(0.1)
        await play(bo, 1)
    await asyncio.gather(finished(ada), finished(bo))
    return ada, bo


async def test_a_playback_leads_to_the_boards_that_the_players_had(url, played):
    ada, _ = played
    [game] = (await json_at(f"{url}/api/replays/{ada.room.id}/playback"))["games"]
    boards = [View(Layout(**game["board"])) for _ in range(2)]
    for move in game["moves"]:
        for step in msgspec.convert(move["steps"], list[Step]):
            boards[move["seat"]].apply(step)
    assert [board.rows() for board in boards] == [ada.board(0), ada.board(1)]
    assert await status_of(f"{url}/api/replays/{'a' * 16}/playback") == 404


async def test_a_class_can_open_one_replay_together(url, played):
    host, port = url.removeprefix("http://").split(":")
    request = f"GET /api/replays/{played[0].room.id}/playback HTTP/1.1\r\nHost: {host}\r\n"
    request += "Connection: close\r\n\r\n"

    async def status():
        reader, writer = await asyncio.open_connection(host, port)
        with closing(writer):
            writer.write(request.encode())
            return (await reader.read()).split()[1]

    assert set(await asyncio.gather(*(status() for _ in range(60)))) == {b"200"}


async def test_a_ghost_makes_its_recorded_moves_at_their_times_also_in_a_rematch(
    url, played, connect
):
    recorded = await replay_of(url, played[0].room.id)
    [original] = recorded["games"]
    cy = await connect(url)
    await cy.race_ghost(recorded["room"], seat=1)
    for _ in range(2):
        await cy.until(lambda: cy.racing)
        assert cy.board() == original["board"]
        await play(cy, 3)
        room = await finished(cy)
        assert (room.rated, room.chosen_seed, room.seats[1].ghost) == (False, True, True)
        replay = await replay_of(url, room.id)
        assert verify(read_replay(json.dumps(replay))) is None
        assert replay["players"][1] == {"name": "Bo", "bot": True, "ghost": True}
        was, now = (
            [move for move in game["moves"] if move["seat"] == 1]
            for game in (original, replay["games"][0])
        )
        assert [move | {"ms": 0} for move in now] == [move | {"ms": 0} for move in was]
        assert all(
            b["ms"] >= a["ms"] - original["credits"][1] for a, b in zip(was, now, strict=True)
        )
        await cy.rematch()
    with pytest.raises(Refusal, match="no such game or seat"):
        await cy.race_ghost(recorded["room"], seat=2)


@pytest.mark.parametrize("ghost_moves", [0, 2])
async def test_a_ghost_that_stopped_early_is_not_waited_for(url, connect, ghost_moves):
    ada, bo, cy = [await connect(url) for _ in range(3)]
    await start(ada, bo, Settings(Match3(mode="moves", moves=3, seconds=3600)), seed="early")
    await play(bo, ghost_moves)
    await bo.resign()
    await cy.race_ghost((await finished(bo)).id, seat=1)
    await cy.until(lambda: cy.racing and not cy.game.racers[1].racing)
    await play(cy, 3)
    [game] = (await finished(cy)).games
    assert (game.resigned, game.explanation.ending) == ([], "moves")
    assert verify(read_replay(json.dumps(await replay_of(url, cy.room.id)))) is None


@pytest.mark.parametrize("ghost_moves", [0, 2])
async def test_a_new_owner_does_not_wait_for_a_ghost_that_stopped_early(
    run_node, connect, ghost_moves
):
    async with run_node() as (_, url):
        ada, bo, cy = [await connect(url) for _ in range(3)]
        await start(ada, bo, Settings(Match3(mode="moves", moves=3, seconds=3600)), seed="early")
        await play(bo, ghost_moves)
        await bo.resign()
        await cy.race_ghost((await finished(bo)).id, seat=1)
        await cy.until(lambda: cy.racing)
        await play(cy, 1)
    async with run_node():
        await play(cy, 2)
        [game] = (await finished(cy)).games
        assert (game.resigned, game.explanation.ending) == ([], "moves")
        replay = await replay_of(url, cy.room.id)
    assert [move["seat"] for move in replay["games"][0]["moves"]].count(1) == ghost_moves
    assert verify(read_replay(json.dumps(replay))) is None


async def test_a_server_with_no_room_for_files_still_opens_its_own(url, played, start_node):
    _, full = await start_node(limits=chosen_limits(["replay-files-mb=0"])[0])
    replay = await replay_of(url, played[0].room.id)
    async with wire(full) as socket:
        await socket.upload(json.dumps(replay).encode())
        assert (await socket.ask("open_replay", "replay_opened"))["id"] == replay["room"]
        await socket.upload(json.dumps(replay | {"room": "elsewhere"}).encode())
        assert await socket.refusal("open_replay") == "not_now"


async def test_a_downloaded_replay_opens_again_here_or_on_another_server(
    url, played, start_server, tmp_path
):
    replay = await replay_of(url, played[0].room.id)
    text = json.dumps(replay, indent=2).replace("\n", "\r\n")
    async with wire(url) as here:
        await here.upload(text.encode("utf-8-sig"))
        assert (await here.ask("open_replay", "replay_opened"))["id"] == replay["room"]

    elsewhere = start_server("--data", tmp_path / "data").url
    async with wire(elsewhere) as socket:
        await socket.upload(text.encode("utf-16"))
        opened = (await socket.ask("open_replay", "replay_opened"))["id"]
        assert (await json_at(f"{elsewhere}/api/replays/{opened}/playback"))["replay"] == replay
        ghost = await socket.ask("race_ghost", "snapshot", replay=opened, game=0, seat=0)
        assert ghost["room"]["seats"][1]["player"]["name"] == "Ada"

        replay["players"][0]["name"] = f"{'a' * 24} (2)"
        await socket.upload(json.dumps(replay).encode())
        assert (await socket.ask("open_replay", "replay_opened"))["id"] != opened
        await socket.upload(json.dumps(replay).replace('"ms": ', f'"ms": {10**30}').encode())
        assert (await socket.ask("open_replay", "replay_refused"))["flaw"]["code"] == "bad_field"

        replay["games"][0]["scores"][0] += 10
        for file, code in (
            (json.dumps(replay), "wrong_scores"),
            ('{"format": 1', "cut_short"),
            (" ", "empty"),
        ):
            await socket.upload(file.encode())
            assert (await socket.ask("open_replay", "replay_refused"))["flaw"]["code"] == code
