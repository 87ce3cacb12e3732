"""Real processes that die, stop, freeze or have a bug."""

import asyncio
import sys

import pytest

from benchmarks.support.rig import Balancer
from tests.support.matches import eventually, finished, play, replay_of, start
from tests.support.processes import get, tilerace
from tests.support.sockets import wire
from tilerace.protocol import messages
from tilerace_engine import Link, Match3, Settings


@pytest.fixture
def nodes(start_server, redis):
    return [start_server("--redis", redis.url) for _ in range(2)]


@pytest.mark.parametrize(("ending", "exit_code"), [("kill", -9), ("terminate", 0)])
async def test_play_goes_on_behind_haproxy_when_the_owner_ends(
    start_server, redis, stack, duel, ending, exit_code
):
    nodes = [start_server("--redis", redis.url, "--trusted-proxy", "127.0.0.1") for _ in range(3)]
    balancer = Balancer(nodes)
    stack.callback(balancer.kill)
    await duel.start(balancer.url, balancer.url)
    [owner] = [node for node in nodes if node.node == redis.owners()[duel.room]]
    assert get(f"{owner.url}/metrics")[0] == 200
    assert get(f"{balancer.url}/metrics")[0] == get(f"{balancer.url}/metrics?x")[0] == 404

    redis.client.client_pause(200, all=False)
    in_flight = asyncio.gather(play(duel.ada, 1), play(duel.bo, 1))
    await asyncio.sleep(0.05)
    getattr(owner.process, ending)()
    await in_flight
    assert await asyncio.to_thread(owner.process.wait) == exit_code
    await duel.finish(balancer.url)
    assert sum(node.metrics()["tilerace_takeovers_total"] for node in nodes if node != owner) == 1


async def test_a_dead_nodes_rooms_are_claimed_though_nobody_asks(nodes, redis):
    async with wire(nodes[0].url) as host:
        created = await host.ask("create", "snapshot", settings={"rules": {"game": "link"}})
    nodes[0].kill()
    await eventually(lambda: redis.owners() == {created["room"]["id"]: nodes[1].node})
    await eventually(lambda: redis.client.hkeys("tilerace:nodes") == [nodes[1].node.encode()])


async def test_a_frozen_owner_wakes_to_commit_and_acknowledge_nothing(nodes, redis, duel):
    frozen, other = nodes
    await duel.start(frozen.url, other.url)
    frozen.freeze()
    stale_move = asyncio.create_task(play(duel.ada, 1))
    await eventually(lambda: redis.owners()[duel.room] == other.node)
    heard_before = len(duel.of_type("ada", messages.Moved))
    frozen.thaw()
    await stale_move
    await duel.finish(other.url)
    assert {moved.epoch for moved in duel.of_type("ada", messages.Moved)[heard_before:]} == {2}
    assert frozen.metrics()["tilerace_refused_writes_total"] == 1
    assert frozen.metrics()["tilerace_logs"] == 0


async def test_a_lone_node_that_was_frozen_does_not_charge_the_match(start_server, tmp_path, duel):
    node = start_server("--data", tmp_path / "data")
    await duel.start(node.url, node.url)
    node.freeze()
    await asyncio.sleep(4)
    node.thaw()
    # The clock's lease runs on for less than a second.
    assert await duel.finish(node.url) > 3


async def test_a_bug_ends_its_own_room_void_and_no_other(start_server, redis, connect, duel):
    buggy = [sys.executable, "-m", "tests.support.buggy_node"]
    owner, other = (start_server("--redis", redis.url, command=buggy) for _ in range(2))
    cy, di = await connect(owner.url), await connect(other.url)
    await start(cy, di, Settings(Link(rows=1, columns=2), first_to=2))
    await play(cy, 1)
    await duel.start(owner.url, other.url)
    await di.until(lambda: di.racing and di.game.number == 1)
    await di.resign()
    assert (await finished(cy)).result.outcome == (await finished(di)).result.outcome == "void"
    replay = await replay_of(other.url, cy.room.id)
    assert (replay["fault"], len(replay["games"])) == (True, 1)
    assert tilerace("verify", f"{other.url}/room/{cy.room.id}").returncode == 0
    [entry] = [line for line in owner.logged() + other.logged() if line["level"] == "error"]
    assert entry["log"] == f"room:{cy.room.id}"
    assert "ZeroDivisionError" in entry["traceback"]
    await duel.finish(other.url)


async def test_a_damaged_log_ends_void_and_harms_no_node(nodes, redis, connect):
    ada, bo = await connect(nodes[1].url), await connect(nodes[1].url)
    async with wire(nodes[0].url, token=ada.token) as first_tab:
        created = await first_tab.ask("create", "snapshot", settings={"rules": {"game": "link"}})
    await ada.join(f"{nodes[1].url}/join/{created['invite']}")
    await bo.join(ada.invite_link)
    await asyncio.gather(ada.ready(), bo.ready())
    await ada.until(lambda: ada.room.phase != "lobby")
    redis.client.rpush(f"tilerace:{{room:{ada.room.id}}}:entries", b"\xc1", b"\xc1", b"\xc1")
    assert (await finished(ada)).result.outcome == "void"
    await start(ada, bo, Settings(Match3()))
    await play(bo, 1)
