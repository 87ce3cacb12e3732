"""What deploy/haproxy.cfg does with nodes that are slow or give no reply, and at a reload."""

import asyncio
import re
import signal
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

from benchmarks.support.rig import ROOT, Balancer
from tests.support.matches import eventually
from tests.support.meeting import check_proxy
from tests.support.patience import PATIENCE_S
from tests.support.sockets import wire
from tilerace.process.job_pool import _LONGEST_JOB_S
from tilerace.replays.service import _LONGEST_WAIT_S

OK = b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n"


async def balancer_before(stack, serve):
    nodes = []
    for _ in range(2):
        server = await asyncio.start_server(serve, "127.0.0.1", 0)
        stack.callback(server.close)
        nodes.append(SimpleNamespace(port=server.sockets[0].getsockname()[1]))
    balancer = await asyncio.to_thread(Balancer, nodes)
    stack.callback(balancer.kill)
    return balancer


def status_of(balancer, method, path):
    with closing(HTTPConnection("127.0.0.1", balancer.port, timeout=PATIENCE_S)) as connection:
        connection.request(method, path)
        return connection.getresponse().status


@pytest.mark.parametrize(
    ("method", "tries", "status"),
    [("GET", 2, 200), ("HEAD", 2, 200), ("POST", 1, 502), ("DELETE", 1, 502)],
)
async def test_only_a_request_that_is_safe_to_repeat_is_sent_again(stack, method, tries, status):
    seen = []

    async def drop_the_first_request(reader, writer):
        with closing(writer):
            line, is_dropped = (await reader.read(4096)).partition(b"\r\n")[0], False
            if b"/api/" in line:
                seen.append(line)
                is_dropped = len(seen) == 1
            if not is_dropped:
                writer.write(OK)

    balancer = await balancer_before(stack, drop_the_first_request)
    assert await asyncio.to_thread(status_of, balancer, method, "/api/live") == status
    assert len(seen) == tries


async def test_a_slow_route_is_waited_for_while_a_quick_one_goes_to_another_node(stack):
    slow, seen, retried = ["/api/replays/a", "/api/events/b/standings.csv"], [], asyncio.Event()

    async def answer_after_a_retry(reader, writer):
        with closing(writer):
            if path := re.search(r"/api/\S+", (await reader.read(4096)).decode()):
                seen.append(path[0])
                if seen.count("/api/live") == 2:
                    retried.set()
                await retried.wait()
            writer.write(OK)

    balancer = await balancer_before(stack, answer_after_a_retry)
    waiting = asyncio.gather(*(asyncio.to_thread(status_of, balancer, "GET", it) for it in slow))
    await eventually(lambda: len(seen) >= 2)
    assert await asyncio.to_thread(status_of, balancer, "GET", "/api/live") == 200
    assert await waiting == [200, 200]
    assert sorted(seen) == sorted([*slow, "/api/live", "/api/live"])


def test_a_slow_route_has_time_for_a_withheld_result_and_its_playback():
    [seconds] = re.findall(r"set-timeout server (\d+)s", (ROOT / "deploy/haproxy.cfg").read_text())
    assert int(seconds) > _LONGEST_WAIT_S + _LONGEST_JOB_S


async def test_players_meet_on_their_rooms_node(start_node, stack, connect, monkeypatch):
    nodes = [(await start_node())[0] for _ in range(3)]
    balancer = await asyncio.to_thread(Balancer, nodes)
    stack.callback(balancer.kill)
    await check_proxy(balancer.url, nodes, connect, monkeypatch)


async def test_one_node_is_enough_and_a_reload_ends_the_old_process(start_node, stack, monkeypatch):
    node, _ = await start_node()
    monkeypatch.setenv("HARD_STOP_AFTER", "100ms")
    balancer = await asyncio.to_thread(Balancer, [node])
    stack.callback(balancer.kill)
    async with wire(balancer.url):
        # This is what a reload sends to the process that it replaces.
        balancer.process.send_signal(signal.SIGUSR1)
        await eventually(lambda: balancer.process.poll() is not None)
