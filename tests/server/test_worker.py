import asyncio
import os
import time
from functools import partial

import pytest

from tilerace.client import Refusal
from tilerace.runtime.worker import Worker


@pytest.fixture
def worker(stack):
    started = Worker()
    stack.push_async_callback(started.stop)
    return started


async def test_a_worker_outlives_a_job_that_fails_crashes_or_is_given_up(worker):
    first = await worker.run(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        await worker.run(partial(int, "x"))
    assert await worker.run(os.getpid) == first != os.getpid()
    with pytest.raises(Refusal, match="could not work that out"):
        await worker.run(partial(os._exit, 1))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(worker.run(partial(time.sleep, 60)), 0.2)
    assert await worker.run(partial(sum, [1, 2])) == 3
