"""Runs a scan of the store in another process, as a command would, so that no move waits for it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from tilerace.process.worker import Worker
from tilerace.store.interface import Store

_Result = TypeVar("_Result")

_LONGEST_JOB_S = 1800


class StoreWorker:
    """One job runs at a time, on a connection of its own."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._worker = Worker(_LONGEST_JOB_S)

    async def run(self, job: Callable[[Store], Awaitable[_Result]]) -> _Result:
        """The job, its result and what it raises must be picklable."""
        return await self._worker.run(partial(_run, self._store.open_again, job))

    async def stop(self) -> None:
        await self._worker.stop()


def _run(
    open_store: Callable[[], Awaitable[Store]], job: Callable[[Store], Awaitable[_Result]]
) -> _Result:
    async def run() -> _Result:
        store = await open_store()
        try:
            return await job(store)
        finally:
            await store.close()

    return asyncio.run(run())
