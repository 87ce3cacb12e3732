"""Runs the requests that wait for SQLite's thread in batches, each with one sync of the disk.

Otherwise a rush of hellos would take a sync each, and moves would wait behind them until the node
took its store for lost.
"""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, suppress
from itertools import count
from queue import PriorityQueue
from typing import Any, NamedTuple, TypeVar

_Answer = TypeVar("_Answer")

_BATCH = 32


class _Request(NamedTuple):
    can_wait: bool
    number: int
    call: Callable[[], object]
    answer: Future[Any]


class Batches:
    def __init__(
        self, thread: Executor, transaction: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._thread = thread
        self._transaction = transaction
        self._waiting = PriorityQueue[_Request]()
        self._numbers = count()

    def submit(self, call: Callable[[], _Answer], *, urgent: bool) -> Future[_Answer]:
        """The call runs again if its batch is rolled back."""
        answer = Future[_Answer]()
        self._waiting.put(_Request(not urgent, next(self._numbers), call, answer))
        self._thread.submit(self._run_next_batch)
        return answer

    def _run_next_batch(self) -> None:
        batch: list[_Request] = []
        while len(batch) < _BATCH and not self._waiting.empty():
            if (request := self._waiting.get()).answer.set_running_or_notify_cancel():
                batch.append(request)
        if len(batch) > 1:
            # After a failure each runs alone, so that only those at fault get an error.
            with suppress(Exception):
                self._run(batch)
                return
        for request in batch:
            try:
                self._run([request])
            except Exception as error:  # noqa: BLE001 - it is raised where the answer is awaited
                request.answer.set_exception(error)

    def _run(self, batch: list[_Request]) -> None:
        with self._transaction():
            answers = [request.call() for request in batch]
        for request, answer in zip(batch, answers, strict=True):
            request.answer.set_result(answer)
