"""Background tasks that are kept alive, reported when they fail, and ended together."""

import asyncio
import logging
from collections.abc import Coroutine
from collections.abc import Set as AbstractSet
from typing import TypeVar

logger = logging.getLogger(__name__)

_Result = TypeVar("_Result")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()

    def start(self, job: Coroutine[object, object, _Result]) -> asyncio.Task[_Result]:
        task = asyncio.create_task(job)
        self._running.add(task)
        task.add_done_callback(self._ended)
        return task

    async def cancel(self) -> None:
        await cancel_all(self._running)

    def _ended(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()) is not None:
            logger.error("a background task failed", exc_info=error)


async def cancel_all(running: AbstractSet[asyncio.Task[object]]) -> None:
    """Each task must leave the set when it ends. One may ignore a cancellation, so this repeats."""
    while running:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=0.1)
