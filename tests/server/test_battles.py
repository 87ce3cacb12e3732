"""Powers, battles and teams on real nodes."""

import asyncio
import json

import pytest

from tests.conftest import SHORT_WAITS
from tests.support.club import Club
from tests.support.matches import (
    finished,
    history_of,
    json_at,
    play,
    start,
    status_of,
    strike,
    verified_replay,
)
from tests.support.sockets import wire
from tilerace.client import Refusal
from tilerace.client.autoplay import play_match
from tilerace.node import running_node
from tilerace.operations import backup, erasing, renaming
from tilerace.protocol import messages
from tilerace.rooms.config import RoomConfig
from tilerace_engine import Settings, preset

GAMES = pytest.mark.parametrize("game", ["link", "match3"])


@pytest.fixture
async def on_each_store(store, stack, start_node):
    node = await stack.enter_async_context(running_node(store, SHORT_WAITS))
    return f"http://127.0.0.1:{node.port}"


async def two_against_two(url, connect, rules):
    """Seats 0 and 3 against 1 and 2."""
    host, *guests = players = [await connect(url) for _ in range(4)]
    await host.create(Settings(rules, seats=4, teams=True, paced=False), seed="teams")
    for guest in guests:
        await guest.join(host.invite_link)
    await guests[1].pick_team(1)
    await host.until(lambda: len(host.room.seats) == 4)
    await host.pick_team(0, seat=3)
    return players


@GAMES
async def test_two_against_two_is_a_battle_of_the_teams_that_were_picked(
    on_each_store, connect, game
):
    players = await two_against_two(on_each_store, connect, preset(game, "battle"))
    await asyncio.gather(*(it.ready() for it in players))
    await asyncio.gather(play_match(players[0], 5, pace=60), play_match(players[3], 5, pace=60))
    rooms = [await finished(it) for it in players]
    assert {(*it.result.places, *it.wins) for it in rooms} == {(1, 2, 2, 1, 1, 0, 0, 1)}
    [played] = (await verified_replay(on_each_store, rooms[0].id)).games
    assert (played.teams, {it.to for it in played.battle.attacks}) == ((0, 1, 1, 0), {1, 2})
    meters = [it.meter for it in players[1].game.racers]
    assert [sum(ice for ice, _ in it.waiting) for it in meters] == played.battle.ice
    assert {it.seat for it in meters if it.out} == {it.seat for it in played.battle.knockouts}
    [row] = (await history_of(on_each_store, players[1], players[1], total=1))["matches"]
    assert (row["result"], row["teams"]) == ("lost", True)


def hold_requests(client):
    """Until the event that this gives is set."""
    socket, released = client._sync.socket, asyncio.Event()
    send = socket.send

    async def send_later(request):
        await released.wait()
        await send(request)

    socket.send = send_later
    return released


async def test_a_move_that_crosses_its_players_knockout_is_no_error(url, connect):
    ada, *rivals = players = [await connect(url) for _ in range(3)]
    await ada.create(Settings(preset("match3", "battle"), seats=3, paced=False), seed="out")
    for rival in rivals:
        await rival.join(ada.invite_link)
    await asyncio.gather(*(it.ready() for it in players))
    await asyncio.gather(*(it.until(lambda it=it: it.racing) for it in players))
    held = {it: (hold_requests(it), asyncio.create_task(strike(it))) for it in rivals}
    while all(it.racing for it in ada.game.racers):
        assert await strike(ada)
    [out] = [it for it in rivals if ada.game.racers[it.seat].meter.out]
    released, moving = held[out]
    released.set()
    assert (await moving, out.racing, out.room.phase) == (False, False, "playing")


async def test_a_delayed_spectator_gets_the_same_ice_later(url, connect):
    heard, seen = [], []
    ada, bo = await connect(url, on_message=heard.append), await connect(url)
    await start(ada, bo, Settings(preset("match3", "battle")), seed="ice", delay_s=1)
    watcher = await connect(url, on_message=seen.append)
    await watcher.join(f"{url}/room/{ada.room.id}")
    while not bo.layout().iced:
        assert await (strike(bo, min) if bo.waiting_ice > 4 else strike(ada))
    await bo.resign()
    await asyncio.gather(finished(ada), finished(watcher))
    moves = [[it for it in each if isinstance(it, messages.Moved)] for each in (heard, seen)]
    assert moves[1]
    assert moves[1] == moves[0][-len(moves[1]) :]
    assert watcher.layout(1) == bo.layout()
    assert [it.meter for it in watcher.game.racers] == [it.meter for it in ada.game.racers]


async def test_a_rated_battle_hides_the_rivals_tiles_but_not_their_ice(url, connect):
    ada, bo = await connect(url), await connect(url)
    await asyncio.gather(ada.seek("match3", "battle"), bo.seek("match3", "battle"))
    await ada.until(lambda: ada.racing)
    await bo.until(lambda: bo.racing)
    while not bo.layout().iced:
        assert await (strike(bo, min) if bo.waiting_ice > 4 else strike(ada))
    await ada.until(lambda: ada.game.racers[bo.seat].meter.iced)
    with pytest.raises(Refusal, match="hidden"):
        ada.layout(bo.seat)
    await ada.join(f"{url}/room/{ada.room.id}")
    assert len(ada.game.racers[bo.seat].meter.iced) == len(bo.layout().iced)


@GAMES
async def test_battles_have_their_own_rating(on_each_store, connect, game):
    url, key = on_each_store, f"{game}-battle"
    ada, bo = await connect(url), await connect(url)
    for ratings in [1500, 1500], [1405, 1595]:
        await asyncio.gather(ada.seek(game, "battle"), bo.seek(game, "battle"))
        assert sorted(it.rating.value for it in ada.room.seats) == ratings
        await bo.until(lambda: bo.racing)
        await bo.resign()
        await ada.until(lambda: ada.room.new_ratings)
    profile = await json_at(f"{url}/api/players/{ada.player.id}")
    assert [*profile["games"], *(it["game"] for it in profile["history"])] == [key] * 3
    async with wire(url, token=ada.token) as again:
        assert list(again.welcome["ratings"]) == [key]
    assert await json_at(f"{url}/api/leaderboards/{key}") == {"game": key, "players": []}
    assert await status_of(f"{url}/api/leaderboards/{game}-powers") == 404
    await asyncio.gather(ada.seek(game, "powers"), bo.seek(game, "powers"))
    assert not ada.room.rated


async def test_the_operators_export_rename_and_erase_reach_the_battle_leaderboard(store):
    club = Club(store, key := "link-battle")
    ratings = club.ratings
    ada, bo = await club.join("Ada", "Bo")
    await club.earn_places(ada, bo)
    await club.beat(ada, bo)
    lines = [json.loads(it) async for it in backup.export_lines(store, backup.Totals())]
    assert {it["member"] for it in lines if it.get("ranking") == key} == {ada, bo}
    await renaming.rename(store, bo, "Polite", RoomConfig())
    assert [it.player.name for it in (await ratings.leaderboard(key)).players] == ["Ada", "Polite"]
    await erasing.erase(store, ada, RoomConfig())
    assert await store.top(key, 10) == [bo]


async def test_a_battle_has_no_ghost(url, connect):
    ada, bo = await connect(url), await connect(url)
    await start(ada, bo, Settings(preset("link", "battle")))
    await bo.resign()
    with pytest.raises(Refusal, match="a battle has no ghost"):
        await ada.race_ghost((await finished(ada)).id, seat=1)


@GAMES
async def test_one_player_of_a_team_game_with_powers_is_raced_as_a_ghost(url, connect, game):
    ada, *others = players = await two_against_two(url, connect, preset(game, "powers"))
    await asyncio.gather(*(it.ready() for it in players))
    await ada.until(lambda: ada.racing)
    while not ada.layout().powers:
        await play(ada, 1)
    await play(ada, 12)
    board, recorded = ada.layout(), ada.game.racers[0]
    for rival in others[:2]:
        await rival.until(lambda it=rival: it.racing)
        await rival.resign()
    await ada.race_ghost((await finished(ada)).id, seat=0)
    await ada.until(lambda: ada.racing and not ada.game.racers[1].racing)
    assert (ada.layout(1), ada.game.racers[1].score) == (board, recorded.score)
    assert [it.team for it in ada.room.seats] == [None, None]
