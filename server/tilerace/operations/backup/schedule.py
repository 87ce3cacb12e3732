"""Writes a backup at the start and then daily. Nodes agree through the store on who does."""

import asyncio
import logging
import os
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from tilerace.domain.refusal import Refusal
from tilerace.operations.backup.files import backup_path, write_backup
from tilerace.operations.backup.state import Backup, BackupFailure, BackupState, state_records
from tilerace.operations.store_jobs import run_on_store
from tilerace.process.job_pool import JobPool
from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import DAY_S, Store, StoreError

logger = logging.getLogger(__name__)

RETRY_S = 600
_LONGEST_S = 2 * 3600


@dataclass(frozen=True)
class BackupConfig:
    folder: Path
    poll_s: float = 1
    clock: Callable[[], float] = time.time


class BackupSchedule:
    def __init__(self, runtime: Runtime, config: BackupConfig) -> None:
        self._runtime = runtime
        self._config = config
        self._records = state_records(runtime.store)
        self._is_starting = True
        self._state = BackupState()
        """As last read, or as this node knows it while the store does not answer."""
        self._unsaved: Backup | BackupFailure | None = None
        runtime.metrics.watch(
            "backup_failing",
            "1 while the latest scheduled backup has failed.",
            lambda: self._state.failure is not None,
        )
        runtime.metrics.watch(
            "backup_timestamp_seconds",
            "When the last good backup began, or 0.",
            lambda: self._state.last.at if self._state.last else 0,
        )

    async def keep_writing(self) -> None:
        while True:
            # Before the first claim too, so that the other nodes have seen this one's heartbeat.
            await asyncio.sleep(self._config.poll_s)
            try:
                await self._save_outcome()
                self._state = await self._records.change("", self._claim_if_due)
                self._is_starting = False
                if self._state.writer == self._runtime.node:
                    self._note(await self._write())
                    await self._save_outcome()
            except StoreError as error:
                if self._is_due(self._state):
                    self._note(self._failure(str(error)))

    def _claim_if_due(self, state: BackupState) -> BackupState:
        return replace(state, writer=self._runtime.node) if self._is_due(state) else state

    def _is_due(self, state: BackupState) -> bool:
        # Times are compared both ways, so that a clock that was set back stops nothing.
        now, live = self._config.clock(), self._runtime.live_nodes
        if state.writer is not None:
            return state.writer not in live
        if (failure := state.failure) is not None:
            return failure.node not in live or abs(now - failure.at) >= RETRY_S
        if (last := state.last) is None or abs(now - last.at) >= DAY_S:
            return True
        # Only a start after the last writer has gone counts, so a rolling restart writes one.
        return self._is_starting and last.node not in live

    async def _write(self) -> Backup | BackupFailure:
        """In a process of its own, since a large store takes many seconds of CPU."""
        config, pool = self._config, JobPool(_LONGEST_S)
        path = backup_path(config.folder, at := config.clock())
        job = partial(_write_in_pool, self._runtime.store.open_again, path)
        try:
            written = await pool.run(job)
        except Refusal:
            written = "the process that wrote it was killed, or took too long"
        except Exception:
            # If this task ended, its claim would keep every other node from writing.
            logger.exception("a backup met a bug")
            written = "a bug: see the node's log"
        finally:
            await pool.stop()
        if isinstance(written, str):
            return self._failure(written)
        return Backup(at, self._runtime.node, str(path), written)

    def _failure(self, reason: str) -> BackupFailure:
        return BackupFailure(self._config.clock(), self._runtime.node, reason)

    def _note(self, outcome: Backup | BackupFailure) -> None:
        if isinstance(outcome, Backup):
            logger.info("a backup was written", extra={"file": outcome.file, "bytes": outcome.size})
        else:
            logger.error("a backup failed", extra={"cause": outcome.reason, "retry_s": RETRY_S})
        self._unsaved = outcome
        self._state = self._with_outcome(self._state)

    async def _save_outcome(self) -> None:
        if self._unsaved is not None:
            await self._records.change("", self._with_outcome)
            self._unsaved = None

    def _with_outcome(self, state: BackupState) -> BackupState:
        """Another node may have taken over meanwhile, if this one was cut off."""
        is_ours = state.writer in (None, self._runtime.node)
        writer = None if is_ours else state.writer
        if isinstance(self._unsaved, Backup):
            return BackupState(self._unsaved, None, writer)
        return BackupState(state.last, self._unsaved, writer)


def _write_in_pool(open_store: Callable[[], Awaitable[Store]], path: Path) -> int | str:
    """The backup's size, or why it failed."""
    if sys.platform != "win32":
        os.nice(10)
    try:
        return run_on_store(open_store, partial(write_backup, path=path))
    except OSError as error:
        return f"cannot write in {path.parent}: {error.strerror}"
    except StoreError as error:
        return str(error)
