"""`serve --workers`: several nodes behind one port, as one server."""

import asyncio
import json
import math
import multiprocessing
import os
import signal
import socket
import sys
from contextlib import AsyncExitStack, closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.support.rig import is_listening, wait_for
from tests.support.certificates import new_pair
from tests.support.matches import eventually, status_of
from tests.support.patience import PATIENCE_S, PATIENT_NODE
from tests.support.processes import complaint, get, tilerace
from tests.support.sockets import UPGRADE, wire
from tilerace.cli.serve.limit_options import chosen_limits
from tilerace.cli.serve.workers import check_workers
from tilerace.domain.players import Player
from tilerace.gateway.listener import listening_sockets
from tilerace.runtime.log.envelopes import Subscriber
from tilerace.workers.link import WorkerLink
from tilerace.workers.shared import Shared, worker_for
from tilerace_engine import BadInput

ADMIN_KEY = "9f41c07be12d3fa8a5e6b0c4"
KEYS = [next(f"k{n}" for n in range(99) if worker_for(f"k{n}", [0, 1]) == it) for it in (0, 1)]
"""A `via` for each of two workers."""
FAR_PLAYER = Subscriber("another node", 1, Player("id", "Ada", False))


def logged(server, message):
    return [it for it in server.logged() if it["message"].startswith(message)]


def workers_of(server):
    """The latest in each place."""
    latest = {it["worker"]: it for it in logged(server, "a worker has started")}
    return [latest[number] for number in sorted(latest)]


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


async def node_reached(server, redis, via, **options):
    """A room is owned by the node on which it was created."""
    async with wire(server.url, via=via, **options) as page:
        created = await page.ask("create", "snapshot", settings={"rules": {"game": "link"}})
    return redis.owners()[created["room"]["id"]]


async def eventually_reaches(server, redis, via, node):
    """Sockets go unanswered until a frozen worker has been silent for a while."""
    async with asyncio.timeout(PATIENCE_S):
        while True:
            with suppress(TimeoutError):
                if await node_reached(server, redis, via, open_timeout=1) == node:
                    return


def test_keys_spread_evenly_and_only_those_of_a_missing_worker_move():
    before = {key: worker_for(key, [0, 1, 2, 3]) for key in map(str, range(2000))}
    assert all(400 < list(before.values()).count(worker) < 600 for worker in range(4))
    moved = {key: now for key in before if (now := worker_for(key, [0, 1, 3])) != before[key]}
    assert ({before[key] for key in moved}, set(moved.values())) == ({2}, {0, 1, 3})


def test_typed_limits_are_for_all_workers_and_the_defaults_for_each():
    limits, rooms, events = chosen_limits(["rooms=10", "cpu=60", "guests-per-address=8"], 4)
    assert (rooms.rooms, rooms.cpu, limits.guests_per_address) == (3, 60, 8)
    assert (limits.connections, rooms.bots, events.events) == (80_000, 2000, 1000)


def test_a_system_that_cannot_fork_refuses_more_than_one_worker(monkeypatch):
    monkeypatch.delattr(os, "fork")
    check_workers(1, None)
    with pytest.raises(BadInput, match="this system cannot run --workers"):
        check_workers(2, "redis://127.0.0.1:1")


async def test_a_worker_passes_sockets_on_until_the_inbox_is_full_and_shares_its_health(
    start_node, processes
):
    shared = Shared(2, await listening_sockets("127.0.0.1", 0))
    pipe, _supervisors = map(processes.enter_context, multiprocessing.Pipe())
    for inbox in shared.inboxes:
        processes.enter_context(inbox.sender)
        processes.enter_context(inbox.receiver)
    node, url = await start_node(worker=WorkerLink(0, shared, pipe, replaces=None))
    shared.healthy_at[1] = math.inf
    # A proxy asks for a websocket on a connection that it has used before.
    with closing(HTTPConnection("127.0.0.1", node.port, timeout=PATIENCE_S)) as kept:
        kept.request("GET", "/healthz")
        await asyncio.to_thread(lambda: kept.getresponse().read())
        kept.request("GET", f"/ws?via={KEYS[1]}", headers=UPGRADE)
        await eventually(lambda: not node.gateway.connections)
        head, [descriptor], _, _ = socket.recv_fds(shared.inboxes[1].receiver, 9999, 1)
        # A worker that is told to stop at that moment still answers.
        other, _ = await start_node()
        other.gateway.adopt(socket.socket(fileno=descriptor), head)
        await other.gateway.stop_listening()
        assert (await asyncio.to_thread(kept.getresponse)).status == 101

    with suppress(BlockingIOError):
        while True:
            shared.inboxes[1].sender.send(bytes(1000))
    for key in KEYS:
        async with wire(url, via=key) as page:
            assert page.welcome["token"]
    # The last key would send this worker's players to the other.
    assert node.runtime.via_key.via_for(FAR_PLAYER, cpu_limit=200) == KEYS[0]

    node.runtime.failed.set()
    assert await status_of(f"{url}/healthz") == 200
    shared.forget(1)
    assert await status_of(f"{url}/healthz") == 503


async def test_via_chooses_the_worker_and_a_frozen_one_is_passed_over(start_server, redis):
    options = "--redis", redis.url, "--workers", 2, "--admin-key", ADMIN_KEY
    server = start_server(*options, command=PATIENT_NODE)
    first, second = workers_of(server)
    os.kill(second["pid"], signal.SIGSTOP)
    try:
        await eventually_reaches(server, redis, KEYS[1], first["node"])
        assert (get(f"{server.url}/healthz")[0], server.metrics()["tilerace_healthy"]) == (200, 1)
    finally:
        os.kill(second["pid"], signal.SIGCONT)
    for key, worker in zip(KEYS, (first, second), strict=True):
        # A worker that a busy machine holds up is passed over too.
        for _ in range(5):
            reached = {await node_reached(server, redis, key) for _ in range(8)}
            if reached == {worker["node"]}:
                break
        assert reached == {worker["node"]}
    overview = get(f"{server.url}/api/admin/overview", Authorization=f"Bearer {ADMIN_KEY}")[1]
    assert {it["node"] for it in json.loads(overview)["nodes"]} == {first["node"], second["node"]}


async def test_a_match_and_the_counters_outlive_a_worker(start_server, redis, duel):
    server = start_server("--redis", redis.url, "--workers", 2, command=PATIENT_NODE)
    await duel.start(server.url, server.url)
    [owner] = [it for it in workers_of(server) if it["node"] == redis.owners()[duel.room]]
    before = server.metrics()
    assert before["tilerace_facts_total"] >= 4
    assert (before["tilerace_logs"], before["tilerace_workers"]) == (1, 2)

    # These nodes wait a minute for a lapsed heartbeat, so the replacement must retire the dead one.
    os.kill(owner["pid"], signal.SIGKILL)
    await duel.finish(server.url)
    await eventually(lambda: server.metrics()["tilerace_workers"] == 2)
    after = server.metrics()
    assert after["tilerace_facts_total"] >= before["tilerace_facts_total"] + 8
    assert after["tilerace_commit_seconds_count"] > before["tilerace_commit_seconds_count"]
    assert after["process_start_time_seconds"] == before["process_start_time_seconds"]
    assert (after["tilerace_worker_exits_total"], after["tilerace_healthy"]) == (1, 1)
    assert [it["exit_code"] for it in logged(server, "a worker has ended")] == [-9]

    async with wire(server.url) as page:
        server.process.terminate()
        assert await page.close_code() == 1012
    assert await asyncio.to_thread(server.process.wait) == 0
    assert not any(is_running(it["pid"]) for it in workers_of(server))
    assert len(logged(server, "with appendfsync everysec")) == 1
    assert not [it for it in server.logged() if it["level"] == "error"]


async def test_an_address_has_one_quota_and_a_dead_workers_connections_leave_it(
    start_server, redis
):
    limits = "--limit", "connections-per-address=4", "--limit", "guests-per-address=3"
    server = start_server("--redis", redis.url, "--workers", 2, *limits, command=PATIENT_NODE)
    async with AsyncExitStack() as stack:

        async def opened(via):
            return await stack.enter_async_context(wire(server.url, hello=False, via=via))

        *welcomed, last = [await opened(key) for key in KEYS * 2]
        for page in welcomed:
            await page.ask("hello", "welcome")
        assert await last.refusal("hello") == "rate_limited"
        for key in KEYS:
            with pytest.raises(InvalidStatus, match="429"):
                await opened(key)

        for worker in workers_of(server):
            os.kill(worker["pid"], signal.SIGKILL)
        await eventually(lambda: len(logged(server, "a worker has started")) == 4)
        for key in KEYS * 2:
            assert await (await opened(key)).refusal("hello") == "rate_limited"


async def test_workers_serve_https_and_stop_when_their_supervisor_is_killed(
    start_server, redis, duel, tmp_path, monkeypatch
):
    pair = new_pair(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(pair.chain))
    server = start_server("--redis", redis.url, "--workers", 2, *pair.options, command=PATIENT_NODE)
    await duel.start(server.url, server.url)
    new_pair(tmp_path, "renewed").key.replace(pair.key)
    server.process.send_signal(signal.SIGHUP)
    await eventually(lambda: {it["worker"] for it in logged(server, "the old cert")} == {1, 2})
    await duel.finish(server.url)
    assert server.process.poll() is None
    server.kill()
    await eventually(lambda: not any(is_running(it["pid"]) for it in workers_of(server)))
    assert not is_listening(server.port)


def test_a_hung_worker_is_killed_and_the_server_exits_when_none_can_start(start_server, redis):
    command = sys.executable, "-m", "tests.support.hasty_supervisor"
    server = start_server("--redis", redis.url, "--workers", 2, command=command)
    hung = workers_of(server)[0]
    os.kill(hung["pid"], signal.SIGSTOP)
    server.process.send_signal(signal.SIGUSR1)
    wait_for(lambda: not is_running(hung["pid"]))
    server.process.send_signal(signal.SIGUSR2)
    wait_for(lambda: all(is_running(it["pid"]) for it in workers_of(server)))

    redis.client.set("tilerace:format", 99)
    for worker in workers_of(server):
        with suppress(ProcessLookupError):
            os.kill(worker["pid"], signal.SIGKILL)
    assert server.process.wait(PATIENCE_S) == 1
    assert "holds format 99" in logged(server, "a worker could not start")[-1]["cause"]
    assert server.logged()[-1]["message"] == "no worker can start"
    # As the systemd unit is told to use Redis.
    variables = {"TILERACE_DATA": "", "TILERACE_REDIS": redis.url, "TILERACE_WORKERS": "2"}
    done = tilerace("serve", "--port", 0, **variables)
    assert "holds format 99" in complaint(done)
