"""Forks the workers, replaces those that end or hang, and stops them. It serves no connection.

It has no event loop and no thread, so a fork is safe. A worker thus starts in a moment, with the
options and the code that the supervisor started with.
"""

import logging
import math
import multiprocessing
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from tilerace.workers.link import WorkerLink
from tilerace.workers.messages import (
    AskForReport,
    AskForTotals,
    CannotStart,
    Report,
    Started,
    Totals,
)
from tilerace.workers.metric_totals import MetricTotals
from tilerace.workers.shared import Shared
from tilerace_engine.errors import BadInput

logger = logging.getLogger(__name__)

_TICK_S = 0.1
_HUNG_S = 30
_STOP_S = 20
_REPORTS_S = 2
_SHORT_LIFE_S = 5
_DELAYS_S = (0, 0.25, 0.5, 1, 2, 5)
"""Before a replacement, by how many in a row have had a short life."""
_TRIES = 4


@dataclass
class _Worker:
    process: BaseProcess
    pipe: Connection
    forked_at: float
    started: Started | None = None
    failure: str | None = None
    running_at: float = 0
    silent_s: float = 0
    owes_report: bool = False
    wants_totals: bool = False


@dataclass
class _Slot:
    """One of the N workers, through all its replacements."""

    index: int
    worker: _Worker | None = None
    last_node: str | None = None
    fork_at: float = 0
    short_lives: int = 0
    failed_starts: int = 0


class Supervisor:
    def __init__(self, shared: Shared, run_worker: Callable[[WorkerLink], None]) -> None:
        self._shared = shared
        self._run_worker = run_worker
        self._slots = [_Slot(index) for index in range(len(shared.inboxes))]
        self._totals = MetricTotals()
        self._totals_due_at = math.inf
        self._is_announced = self._is_stopping = False

    def stop(self) -> None:
        """For a signal's handler."""
        self._is_stopping = True

    def run(self, announce: Callable[[list[Started]], None]) -> bool:
        """Gives False if it gave up. Raises `BadInput` if one of the first workers cannot start."""
        try:
            while not self._is_stopping:
                if all(it.failed_starts >= _TRIES for it in self._slots):
                    logger.error("no worker can start")
                    return False
                self._tick()
                started = [it.started for it in self._workers() if it.started]
                if not self._is_announced and len(started) == len(self._slots):
                    self._is_announced = True
                    announce(started)
            return True
        finally:
            self._stop_workers()

    def _workers(self) -> list[_Worker]:
        return [it.worker for it in self._slots if it.worker]

    def _tick(self) -> None:
        began_at = time.monotonic()
        for slot in self._slots:
            if slot.worker is None and began_at >= slot.fork_at:
                self._fork(slot)
        readable = wait([it.pipe for it in self._workers()], _TICK_S)
        # Time in which this process was frozen too does not count against a worker.
        waited_s = min(time.monotonic() - began_at, _TICK_S)
        for slot in self._slots:
            if (worker := slot.worker) is not None:
                self._kill_if_hung(slot.index, worker, waited_s)
                if worker.pipe in readable:
                    self._read(slot, worker)
        self._send_totals_if_due()

    def _fork(self, slot: _Slot) -> None:
        def in_child() -> None:
            # A worker must see its pipe close when the supervisor goes.
            for pipe in (ours, *(it.pipe for it in self._workers())):
                pipe.close()
            self._run_worker(WorkerLink(slot.index, self._shared, theirs, slot.last_node))

        try:
            ours, theirs = multiprocessing.Pipe()
            with theirs:
                process = multiprocessing.get_context("fork").Process(target=in_child)
                process.start()
        except OSError as error:
            self._note_failed_start(slot, f"cannot start a worker: {error.strerror}")
            self._plan_replacement(slot, lived_s=0)
        else:
            slot.worker = _Worker(process, ours, time.monotonic())

    def _read(self, slot: _Slot, worker: _Worker) -> None:
        try:
            message = worker.pipe.recv()
        except (EOFError, OSError):
            self._note_exit(slot, worker)
            return
        match message:
            case Started(node):
                worker.started, slot.last_node, slot.failed_starts = message, node, 0
                about = {"worker": slot.index + 1, "pid": worker.process.pid, "node": node}
                logger.info("a worker has started", extra=about)
            case CannotStart(reason):
                worker.failure = reason
            case Report(metrics):
                self._totals.latest[slot.index], worker.owes_report = metrics, False
            case AskForTotals():
                worker.wants_totals = True
                self._ask_for_reports()

    def _note_exit(self, slot: _Slot, worker: _Worker) -> None:
        worker.pipe.close()
        _join_or_kill(worker.process, time.monotonic() + 1)
        slot.worker, code = None, worker.process.exitcode
        self._shared.forget(slot.index)
        self._totals.note_exit(slot.index)
        if self._is_stopping:
            return
        if worker.started is None:
            self._note_failed_start(slot, worker.failure or f"a worker ended with code {code}")
        else:
            about = {"worker": slot.index + 1, "node": worker.started.node, "exit_code": code}
            logger.warning("a worker has ended, and is replaced", extra=about)
        self._plan_replacement(slot, time.monotonic() - worker.forked_at if worker.started else 0)

    def _note_failed_start(self, slot: _Slot, reason: str) -> None:
        if not self._is_announced:
            raise BadInput(reason)
        slot.failed_starts += 1
        logger.error("a worker could not start", extra={"worker": slot.index + 1, "cause": reason})

    def _plan_replacement(self, slot: _Slot, lived_s: float) -> None:
        slot.short_lives = slot.short_lives + 1 if lived_s < _SHORT_LIFE_S else 0
        slot.fork_at = time.monotonic() + _DELAYS_S[min(slot.short_lives, len(_DELAYS_S) - 1)]

    def _kill_if_hung(self, index: int, worker: _Worker, waited_s: float) -> None:
        running_at = self._shared.running_at[index]
        worker.silent_s = worker.silent_s + waited_s if running_at == worker.running_at else 0
        worker.running_at = running_at
        if worker.silent_s >= _HUNG_S:
            logger.error("a worker hangs, and is killed", extra={"worker": index + 1})
            worker.silent_s = 0
            worker.process.kill()

    def _ask_for_reports(self) -> None:
        self._totals_due_at = min(self._totals_due_at, time.monotonic() + _REPORTS_S)
        for worker in self._workers():
            # One question at a time, so that a frozen worker's pipe never fills.
            if worker.started and not worker.owes_report:
                worker.owes_report = True
                _send(worker, AskForReport())

    def _send_totals_if_due(self) -> None:
        """A worker that is late counts with its last report."""
        workers = self._workers()
        if any(it.owes_report for it in workers) and time.monotonic() < self._totals_due_at:
            return
        self._totals_due_at = math.inf
        for worker in workers:
            if worker.wants_totals:
                worker.wants_totals = False
                _send(worker, Totals(self._totals.page()))

    def _stop_workers(self) -> None:
        for listening in self._shared.listening:
            listening.close()
        # Unlike a signal, a closed pipe also reaches a worker that is still starting.
        for worker in self._workers():
            worker.pipe.close()
        deadline = time.monotonic() + _STOP_S
        for worker in self._workers():
            _join_or_kill(worker.process, deadline)


def _send(worker: _Worker, message: object) -> None:
    # The next read finds a worker that has ended.
    with suppress(OSError):
        worker.pipe.send(message)


def _join_or_kill(process: BaseProcess, deadline: float) -> None:
    process.join(max(0, deadline - time.monotonic()))
    process.kill()
    process.join()
