"""Scans the store in other processes, as a command would, so that no move waits for a scan."""

import asyncio
import multiprocessing
import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import TypeVar

from tilerace.process.job_pool import JobPool
from tilerace.store.interface import Store, StoreError

_Result = TypeVar("_Result")
_Opener = Callable[[], Awaitable[Store]]
_Lines = Callable[[Store], AsyncIterator[bytes]]

_LONGEST_JOB_S = 1800
_CHUNK_BYTES = 1 << 16


class StoreJobs:
    """A job, its result and what it raises must be picklable."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._pool = JobPool(_LONGEST_JOB_S)

    async def run(self, job: Callable[[Store], Awaitable[_Result]]) -> _Result:
        """One such job runs at a time."""
        return await self._pool.run(partial(run_on_store, self._store.open_again, job))

    async def stream(self, lines: _Lines) -> AsyncIterator[bytes]:
        """In chunks, from a process of its own, which works only as fast as they are read."""
        context = multiprocessing.get_context("spawn")
        reader, writer = context.Pipe(duplex=False)
        arguments = self._store.open_again, lines, writer
        process = context.Process(target=_send_lines, args=arguments, daemon=True)
        with writer:
            process.start()
        try:
            while chunk := await asyncio.to_thread(reader.recv_bytes):
                yield chunk
        except (EOFError, OSError):
            raise StoreError("the store failed, or the process that read it was killed") from None
        finally:
            process.kill()
            # Not awaited, since the reader may have been cancelled.
            asyncio.get_running_loop().run_in_executor(None, process.join)

    async def stop(self) -> None:
        await self._pool.stop()


def run_on_store(open_store: _Opener, job: Callable[[Store], Awaitable[_Result]]) -> _Result:
    """For a process that has no event loop or connection yet."""

    async def run() -> _Result:
        store = await open_store()
        try:
            return await job(store)
        finally:
            await store.close()

    return asyncio.run(run())


def _send_lines(open_store: _Opener, lines: _Lines, pipe: Connection) -> None:
    """An empty chunk tells that all were sent."""

    async def send(store: Store) -> None:
        chunk = bytearray()
        async for line in lines(store):
            if len(chunk) >= _CHUNK_BYTES:
                pipe.send_bytes(chunk)
                chunk.clear()
            chunk += line + b"\n"
        pipe.send_bytes(chunk)
        pipe.send_bytes(b"")

    # Ctrl-C reaches this process too, and its node ends it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(StoreError, BrokenPipeError):
        run_on_store(open_store, send)
