"""Real stores that restart, fall silent or fill up."""

import asyncio
import resource

import pytest

from tests.support.matches import eventually, play
from tests.support.processes import get
from tests.support.sockets import wire
from tilerace.protocol import messages
from tilerace_engine import Bot


def health(node):
    return get(f"{node.url}/healthz")[0]


async def sit_out(duel, nodes, seconds):
    """The store is down now. Gives the moves that wait for it."""
    acknowledged = len(duel.of_type("ada", messages.Moved))
    waiting = asyncio.gather(play(duel.ada, 1), play(duel.bo, 1))
    await eventually(lambda: all(duel.of_type(player, messages.Paused) for player in ("ada", "bo")))
    for node in nodes:
        await eventually(lambda node=node: health(node) == 503)
        async with wire(node.url, hello=False) as newcomer:
            assert await newcomer.refusal("hello") == "unavailable"
    tasks = [node.metrics()["tilerace_tasks"] for node in nodes]
    await asyncio.sleep(seconds)
    for node, before in zip(nodes, tasks, strict=True):
        assert node.metrics()["tilerace_tasks"] <= before + 5
    assert len(duel.of_type("ada", messages.Moved)) <= max(acknowledged, 4)
    assert [duel.ada.game.racers[0].moves, duel.bo.game.racers[1].moves] == [2, 2]
    return waiting


@pytest.mark.parametrize(("fault", "seconds"), [("restart", 3), ("cut", 30), ("full", 3)])
async def test_a_redis_outage_pauses_play_and_moves_no_room(
    start_redis, start_server, duel, fault, seconds
):
    redis = start_redis("--appendfsync", "always")
    nodes = [start_server("--redis", redis.url) for _ in range(2)]
    await duel.start(nodes[0].url, nodes[1].url)
    begin, end = {
        "restart": (redis.kill, redis.start),
        "cut": (redis.freeze, redis.thaw),
        "full": [lambda size=size: redis.client.config_set("maxmemory", size) for size in (1, 0)],
    }[fault]
    begin()
    waiting = await sit_out(duel, nodes, seconds)
    await asyncio.to_thread(end)
    await waiting
    assert await duel.finish(nodes[1].url) > seconds - 0.5
    assert [node.metrics()["tilerace_takeovers_total"] for node in nodes] == [0, 0]
    await eventually(lambda: [health(node) for node in nodes] == [200, 200])
    if fault == "full":
        assert any("maxmemory" in line.get("cause", "") for line in nodes[0].logged())


async def test_a_disk_that_takes_no_more_acknowledges_nothing(start_server, tmp_path, duel):
    node = start_server("--data", tmp_path / "data")
    await duel.start(node.url, node.url)
    written = (tmp_path / "data" / "tilerace.sqlite3-wal").stat().st_size
    resource.prlimit(node.process.pid, resource.RLIMIT_FSIZE, (written, resource.RLIM_INFINITY))
    waiting = await sit_out(duel, [node], seconds=1)
    assert any("the data folder" in line.get("cause", "") for line in node.logged())
    node.kill()
    await asyncio.to_thread(node.start)
    await waiting
    await duel.finish(node.url)


async def test_clients_agree_with_a_redis_that_lost_its_last_writes(start_node, redis, duel):
    _, url = await start_node()
    await duel.start(url, url)
    await duel.ada.until(lambda: duel.ada.game.racers[1].moves == 2)
    entries = f"tilerace:{{room:{duel.room}}}:entries"
    log = redis.client.lrange(entries, 0, -1)
    redis.client.ltrim(entries, 0, next(n for n, entry in enumerate(log) if b"begun" in entry))
    move = Bot(duel.ada.room.settings.rules, 5).turn(duel.ada.layout()).move
    assert not await duel.ada.move(*move)
    for player in (duel.ada, duel.bo):
        await player.until(lambda player=player: player.game.racers[player.seat].moves == 0)
    for heard in duel.heard.values():
        heard.clear()
    await duel.finish(url)


async def test_an_idle_node_on_a_full_disk_is_unhealthy_until_there_is_room(start_server, tmp_path):
    node = start_server("--data", tmp_path / "data")
    written = (tmp_path / "data" / "tilerace.sqlite3-wal").stat().st_size
    resource.prlimit(node.process.pid, resource.RLIMIT_FSIZE, (written, resource.RLIM_INFINITY))
    async with wire(node.url, hello=False) as newcomer:
        assert await newcomer.refusal("hello") == "unavailable"
        await eventually(lambda: health(node) == 503)
        resource.prlimit(node.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        await eventually(lambda: health(node) == 200)
        await newcomer.ask("hello", "welcome")
