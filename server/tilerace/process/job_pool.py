"""A process for jobs that would hold up the event loop. A thread would hold the GIL."""

import asyncio
import logging
import multiprocessing
import os
import threading
from collections.abc import Callable, Hashable
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, TypeVar, cast

from pebble import ProcessExpired, ProcessPool

from tilerace.domain.refusal import Refusal

logger = logging.getLogger(__name__)

_Result = TypeVar("_Result")

CHILD_ENVIRONMENT = {
    # A file in the current folder must not stand in for a module.
    "PYTHONSAFEPATH": "1",
    # After a node is killed, multiprocessing would report its cleanup as plain text in the log.
    "PYTHONWARNINGS": "ignore:resource_tracker",
}
"""A node adds this to its own environment, which its job processes inherit."""

_LONGEST_JOB_S = 30
_MAX_WAITING = 32


class JobPool:
    """A pool of one process, started at the first job. A late or cancelled job is killed."""

    def __init__(self, longest_job_s: float | None = None) -> None:
        self._longest_job_s = longest_job_s
        self._pool = _new_pool()
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._shared: dict[Hashable, asyncio.Task[Any]] = {}

    async def share(self, name: Hashable, job: Callable[[], _Result]) -> _Result:
        """Callers who give the same name while its job is pending get the one result."""
        if name not in self._shared:
            task = self._shared[name] = asyncio.create_task(self.run(job))
            task.add_done_callback(partial(self._forget, name))
        return cast(_Result, await asyncio.shield(self._shared[name]))

    async def run(self, job: Callable[[], _Result]) -> _Result:
        """The job, its result and what it raises must be picklable."""
        if self._waiting >= _MAX_WAITING:
            raise Refusal("server_full", "this server has too much to work out: try again soon")
        self._waiting += 1
        longest_s = self._longest_job_s or _LONGEST_JOB_S
        try:
            # Jobs wait and are timed here: a pool that breaks never answers those in its queue.
            async with self._turn, asyncio.timeout(longest_s):
                # Pebble replaces a process that dies in a job, but not one that dies idle.
                if not self._pool.active:
                    logger.warning("a job process died while idle")
                    await self._stop_pool()
                return await asyncio.wrap_future(self._pool.schedule(job))
        except (OSError, BrokenProcessPool) as error:
            cause = _cause_of(error, longest_s)
            logger.warning("a job process failed", extra={"job": _name_of(job), "cause": cause})
            raise Refusal("unavailable", "the server could not work that out") from None
        finally:
            self._waiting -= 1

    async def stop(self) -> None:
        for task in self._shared.values():
            task.cancel()
        await asyncio.gather(*self._shared.values(), return_exceptions=True)
        await self._stop_pool()

    async def _stop_pool(self) -> None:
        pool, self._pool = self._pool, _new_pool()
        pool.stop()  # type: ignore[no-untyped-call]
        await asyncio.to_thread(pool.join)

    def _forget(self, name: Hashable, task: asyncio.Task[object]) -> None:
        del self._shared[name]
        # Every caller may have gone, and asyncio logs a failure that nobody has retrieved.
        if not task.cancelled():
            task.exception()


def _name_of(job: object) -> str:
    """Without its arguments, which may hold names or seeds."""
    called = job.func if isinstance(job, partial) else job
    return str(getattr(called, "__qualname__", type(called).__name__))


def _cause_of(error: Exception, longest_job_s: float) -> str:
    match error:
        case TimeoutError():
            return f"the job took more than {longest_job_s} s"
        case ProcessExpired():
            return f"it ended with exit code {error.exitcode}"
    return str(error)


def _new_pool() -> ProcessPool:
    # A forked child would keep the node's sockets and its store's lock open.
    context = multiprocessing.get_context("spawn")
    return ProcessPool(max_workers=1, initializer=_exit_with_parent, context=context)


def _exit_with_parent() -> None:
    """A node that is killed cannot stop its pool, and a job may run for long."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
