"""One room's bug ends that room. A bug in the node's core ends the node."""

import sys

import pytest

from tests.support.matches import eventually, play, start
from tests.support.patience import PATIENCE_S
from tilerace.runtime.log.owner import Owner
from tilerace_engine import Link, Settings


@pytest.mark.parametrize("step", ["take_write", "on_commit", "_deliver"])
async def test_a_bug_in_one_rooms_commit_ends_that_room_alone(
    start_node, connect, monkeypatch, caplog, step
):
    node, url = await start_node()
    ada, bo, cy, di = [await connect(url) for _ in range(4)]
    await start(ada, bo, Settings(Link()))
    await start(cy, di, Settings(Link()))
    doomed, real = f"room:{cy.room.id}", getattr(Owner, step)

    def with_bug(owner, *arguments):
        if owner.log == doomed:
            raise ZeroDivisionError
        return real(owner, *arguments)

    monkeypatch.setattr(Owner, step, with_bug)
    await cy.until(lambda: cy.room.closed)
    assert cy.room.result.outcome == "void"
    await play(ada, 2)
    assert node.runtime.healthy
    caplog.clear()


@pytest.mark.parametrize(
    "target",
    [
        "runtime.runtime.Runtime.on_beat",
        "runtime.routing.relay.Relay.keep_sending",
        "runtime.routing.relay.Relay.keep_listening",
    ],
)
async def test_a_node_whose_core_task_dies_exits_and_retires(start_server, redis, target):
    program = _NODE_WITH_A_BUG.format(target=target)
    server = start_server("--redis", redis.url, command=[sys.executable, "-c", program])
    await eventually(lambda: server.process.poll() is not None)
    assert server.process.wait(PATIENCE_S) == 1
    assert "ZeroDivisionError" in server.log_file.read_text()
    assert redis.client.hget("tilerace:nodes", server.node) == b"retired"


_NODE_WITH_A_BUG = """
from unittest.mock import patch
from tilerace.cli.main import main

# The first heartbeat is part of the start.
beats = [None] if "{target}".endswith("on_beat") else []
with patch("tilerace.{target}", side_effect=[*beats, ZeroDivisionError]):
    main()
"""
