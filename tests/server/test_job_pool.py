import asyncio
import json
import os
import resource
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from tests.support.matches import eventually
from tests.support.patience import PATIENCE_S
from tests.support.processes import TILERACE, clean_environment
from tests.support.sockets import wire
from tilerace.client import Refusal
from tilerace.process.job_pool import JobPool


@pytest.fixture
def pool(stack):
    started = JobPool()
    stack.push_async_callback(started.stop)
    return started


async def test_a_pool_outlives_a_job_that_fails_crashes_or_is_cancelled(pool):
    first = await pool.run(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        await pool.run(partial(int, "x"))
    assert await pool.run(os.getpid) == first != os.getpid()
    with pytest.raises(Refusal, match="could not work that out"):
        await pool.run(partial(os._exit, 1))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(pool.run(partial(time.sleep, 60)), 0.2)
    assert await pool.run(partial(sum, [1, 2])) == 3


async def test_a_job_that_takes_too_long_is_killed(pool, monkeypatch):
    first = await pool.run(os.getpid)
    with monkeypatch.context() as patch:
        patch.setattr("tilerace.process.job_pool._LONGEST_JOB_S", 2)
        with pytest.raises(Refusal, match="could not work that out"):
            await pool.run(signal.pause)
    assert await pool.run(os.getpid) != first
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)


async def test_a_process_that_is_killed_while_idle_is_replaced(pool, caplog):
    os.kill(first := await pool.run(os.getpid), signal.SIGKILL)
    await eventually(lambda: not pool._pool.active)
    assert await pool.run(os.getpid) != first
    assert caplog.messages == ["a job process died while idle"]


async def test_a_process_that_is_killed_in_a_job_is_logged(pool, caplog):
    with pytest.raises(Refusal):
        await pool.run(partial(signal.raise_signal, signal.SIGKILL))
    [record] = caplog.records
    assert (record.message, record.job) == ("a job process failed", "raise_signal")
    assert "exit code -9" in record.cause


async def test_a_process_that_cannot_start_is_logged_and_starts_later(pool, caplog):
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (3, usual[1]))
    try:
        with pytest.raises(Refusal):
            await pool.run(os.getpid)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)
    assert "Too many open files" in caplog.records[0].cause
    assert await pool.run(partial(sum, [1, 2])) == 3


async def test_shared_jobs_run_once_and_the_queue_is_limited(pool):
    results = await asyncio.gather(
        *(pool.share(number % 33, partial(os.urandom, 8)) for number in range(66)),
        return_exceptions=True,
    )
    assert results[:33] == results[33:]
    assert len(set(results[:32])) == 32
    assert results[32].code == "server_full"


BUSY_PARENT = """
import asyncio, functools
from tilerace.process.job_pool import JobPool
asyncio.run(JobPool().run(functools.partial(exec, "print('busy', flush=True)\\nwhile True: pass")))
"""


def test_a_job_ends_when_its_parent_is_killed():
    with subprocess.Popen([sys.executable, "-c", BUSY_PARENT], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"busy\n"
        parent.kill()
        # The pipe stays open for as long as any child lives.
        assert parent.communicate(timeout=PATIENCE_S)[0] == b""


@pytest.mark.parametrize(
    ("send", "number", "exit_code"),
    [(os.kill, signal.SIGKILL, -9), (os.kill, signal.SIGTERM, 0), (os.killpg, signal.SIGINT, 0)],
    ids=["kill", "terminate", "Ctrl-C"],
)
async def test_a_node_leaves_no_child_and_a_clean_log(tmp_path, send, number, exit_code):
    (tmp_path / "signal.py").write_text("raise SystemExit('the current folder was imported')")
    python, *module = TILERACE
    with subprocess.Popen(
        [python, "-P", *module, "serve", "--json", "--port", "0", "--data", "data"],
        cwd=tmp_path,
        env=clean_environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as node:
        try:
            async with wire(json.loads(node.stdout.readline())["url"]) as socket:
                await socket.upload(b"Ann\nBo")
                await socket.ask("read_roster", "roster")
        finally:
            send(node.pid, number)
        _, log = node.communicate(timeout=PATIENCE_S)
    assert (node.returncode, log) == (exit_code, b"")
