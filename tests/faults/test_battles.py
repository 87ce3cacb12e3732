"""No ice is lost, and none lands twice, whatever happens to the node or the store."""

import asyncio

import pytest

from tests.support.matches import finished, start, strike, verified_replay
from tests.support.processes import tilerace
from tilerace_engine import Settings, preset
from tilerace_engine.race.playback import playback


async def fill_meter(attacker, victim, game):
    """With more ice than one move can land, all of which has waited its time."""
    await start(attacker, victim, Settings(preset(game, "battle")), seed="ice")
    while sum(ice for ice, _ in meter(attacker).waiting) <= attacker.game.ice_limits.lands_per_move:
        assert await strike(attacker)
    await victim.until(lambda: victim.game.ms >= meter(attacker).waiting[-1][1])
    assert meter(victim) == meter(attacker)
    return victim.waiting_ice


def meter(client):
    return client.game.racers[1].meter


async def check_ice_adds_up(attacker, victim, sent, url):
    """The victim has made one move since `fill_meter`."""
    await victim.resign()
    room = await finished(attacker)
    assert (attacker.layout(1), meter(attacker)) == (victim.layout(), meter(victim))
    [game] = (await verified_replay(url, room.id)).games
    [answer] = [it.exchange for it in playback(game, room.settings).moves if it.seat == 1]
    [landing] = game.battle.landings
    assert sum(it.ice for it in game.battle.attacks) == sent
    assert len(victim.layout().iced) == landing.ice
    assert answer.cancelled + landing.ice + victim.waiting_ice == sent


@pytest.mark.parametrize("game", ["link", "match3"])
async def test_the_owner_is_killed_while_the_move_that_lands_ice_is_being_written(
    start_server, redis, connect, game
):
    owner, other = (start_server("--redis", redis.url) for _ in range(2))
    host, bo = await connect(owner.url), await connect(other.url)
    sent = await fill_meter(host, bo, game)
    assert redis.owners() == {bo.room.id: owner.node}

    redis.client.client_pause(200, all=False)
    in_flight = asyncio.create_task(strike(bo, min))
    await asyncio.sleep(0.05)
    owner.kill()
    ada = await connect(other.url, token=host.token)
    await ada.join(f"{other.url}/room/{bo.room.id}")
    assert await in_flight
    await check_ice_adds_up(ada, bo, sent, other.url)


async def test_a_lone_node_is_killed_and_started_again(start_server, store_options, connect):
    server = start_server(*store_options)
    ada, bo = await connect(server.url), await connect(server.url)
    sent = await fill_meter(ada, bo, "match3")
    server.kill()
    in_flight = asyncio.create_task(strike(bo, min))
    await asyncio.to_thread(server.start)
    assert await in_flight
    await check_ice_adds_up(ada, bo, sent, server.url)


async def test_a_battle_is_exported_and_played_on_in_the_other_store(
    start_server, redis, connect, tmp_path
):
    old, file = start_server("--data", tmp_path / "data"), tmp_path / "export.jsonl"
    before = await connect(old.url), await connect(old.url)
    sent = await fill_meter(*before, "link")
    assert await strike(before[1], min)
    old.kill()
    assert tilerace("export", file, "--data", tmp_path / "data").returncode == 0
    assert tilerace("import", file, "--redis", redis.url).returncode == 0

    url = start_server("--redis", redis.url).url
    after = [await connect(url, token=it.token) for it in before]
    for client in after:
        await client.join(f"{url}/room/{before[0].room.id}")
    await check_ice_adds_up(*after, sent, url)
