"""`serve --workers`: several nodes behind one port, as one server."""

import asyncio
import json
import os
import signal
import sys
from contextlib import AsyncExitStack, closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.rig import is_listening, wait_for
from tests.support.certificates import new_pair
from tests.support.matches import eventually
from tests.support.patience import PATIENCE_S, PATIENT_NODE
from tests.support.processes import complaint, get, tilerace
from tests.support.sockets import UPGRADE, wire
from tilerace.cli.limit_options import chosen_limits
from tilerace.workers.shared import worker_for

ADMIN_KEY = "9f41c07be12d3fa8a5e6b0c4"
KEYS = [next(f"k{n}" for n in range(99) if worker_for(f"k{n}", [0, 1]) == it) for it in (0, 1)]
"""A `via` for each of two workers."""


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


def holders_of(server, client):
    """The workers that have the server's end of this connection open."""
    ports = f":{server.port:04X}", f":{client.getsockname()[1]:04X}"
    rows = map(str.split, Path("/proc/net/tcp").read_text().splitlines())
    ends = {f"socket:[{row[9]}]" for row in rows if (row[1][-5:], row[2][-5:]) == ports}
    return [
        worker
        for worker in workers_of(server)
        if ends & {it.resolve().name for it in Path(f"/proc/{worker['pid']}/fd").iterdir()}
    ]


async def node_reached(server, redis, via, **options):
    """A room is owned by the node on which it was created."""
    async with wire(server.url, via=via, **options) as socket:
        created = await socket.ask("create", "snapshot", settings={"rules": {"game": "link"}})
    return redis.owners()[created["room"]["id"]]


async def eventually_reaches(server, redis, via, node):
    """A worker that seems frozen, as on a busy machine, is passed over."""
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


async def test_via_chooses_the_worker_and_a_frozen_one_is_passed_over(start_server, redis):
    options = "--redis", redis.url, "--workers", 2, "--admin-key", ADMIN_KEY
    server = start_server(*options, command=PATIENT_NODE)
    first, second = workers_of(server)
    os.kill(second["pid"], signal.SIGSTOP)
    try:
        await eventually_reaches(server, redis, KEYS[1], first["node"])
        assert (get(f"{server.url}/healthz")[0], server.metrics()["tilerace_healthy"]) == (200, 1)
        # A proxy asks for a websocket on a connection that it has used before.
        kept = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_S)
        kept.request("GET", "/healthz")
        kept.getresponse().read()
    finally:
        os.kill(second["pid"], signal.SIGCONT)
    with closing(kept):
        for key, worker in zip(KEYS, (first, second), strict=True):
            await eventually_reaches(server, redis, key, worker["node"])
        kept.request("GET", f"/ws?via={KEYS[1]}", headers=UPGRADE)
        assert kept.getresponse().status == 101
        await eventually(lambda: holders_of(server, kept.sock) == [second])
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

    async with wire(server.url) as socket:
        server.process.terminate()
        assert await socket.close_code() == 1012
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
        for socket in welcomed:
            await socket.ask("hello", "welcome")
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
    script = (
        "from tilerace.workers import supervisor as it; it._HUNG_S = 2; it._DELAYS_S = (0, 0.05);"
        "import tilerace.__main__"
    )
    command = sys.executable, "-c", script
    server = start_server("--redis", redis.url, "--workers", 2, command=command)
    hung = workers_of(server)[0]
    os.kill(hung["pid"], signal.SIGSTOP)
    wait_for(lambda: workers_of(server)[0] != hung)
    assert not is_running(hung["pid"])

    redis.client.set("tilerace:format", 99)
    for worker in workers_of(server):
        with suppress(ProcessLookupError):
            os.kill(worker["pid"], signal.SIGKILL)
    assert server.process.wait(PATIENCE_S) == 1
    assert "holds format 99" in logged(server, "a worker could not start")[-1]["cause"]
    assert server.logged()[-1]["message"] == "no worker can start"
    done = tilerace("serve", "--port", 0, "--redis", redis.url, TILERACE_WORKERS="2")
    assert "holds format 99" in complaint(done)
