"""A second process, for work that would hold up the event loop. A thread would hold the GIL."""

import asyncio
import pickle
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

from tilerace.protocol.messages import Refusal

_Answer = TypeVar("_Answer")

_LONGEST_JOB_S = 30
_MAX_WAITING = 32
_LENGTH_BYTES = 4


class Worker:
    """Runs one job at a time. It starts at the first, and ends with this process's pipes."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._shared: dict[Hashable, asyncio.Task[Any]] = {}

    async def share(self, name: Hashable, job: Callable[[], _Answer]) -> _Answer:
        """Those who ask for the same while it is being worked out get the one answer."""
        if name not in self._shared:
            task = self._shared[name] = asyncio.create_task(self.run(job))
            task.add_done_callback(partial(self._forget, name))
        return cast(_Answer, await asyncio.shield(self._shared[name]))

    async def run(self, job: Callable[[], _Answer]) -> _Answer:
        """The job, its answer and what it raises must be picklable."""
        if self._waiting >= _MAX_WAITING:
            raise Refusal("server_full", "this server has too much to work out: try again soon")
        self._waiting += 1
        try:
            async with self._turn:
                succeeded, answer = pickle.loads(await self._exchange(pickle.dumps(job)))
        finally:
            self._waiting -= 1
        if not succeeded:
            raise answer
        return cast(_Answer, answer)

    async def stop(self) -> None:
        for task in self._shared.values():
            task.cancel()
        await asyncio.gather(*self._shared.values(), return_exceptions=True)
        await self._kill()

    def _forget(self, name: Hashable, task: asyncio.Task[object]) -> None:
        del self._shared[name]
        # Everyone who asked may have gone, and a failure that nobody has looked at is logged.
        if not task.cancelled():
            task.exception()

    async def _kill(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    async def _exchange(self, job: bytes) -> bytes:
        try:
            async with asyncio.timeout(_LONGEST_JOB_S):
                if self._process is None or self._process.returncode is not None:
                    self._process = await asyncio.create_subprocess_exec(
                        sys.executable, "-P", "-m", __name__, stdin=PIPE, stdout=PIPE
                    )
                stdin, stdout = self._process.stdin, self._process.stdout
                assert stdin is not None
                assert stdout is not None
                stdin.write(_with_length(job))
                length = int.from_bytes(await stdout.readexactly(_LENGTH_BYTES))
                return await stdout.readexactly(length)
        except (OSError, EOFError):
            await self._kill()
            raise Refusal("unavailable", "the server could not work that out") from None
        except asyncio.CancelledError:
            # Its answer would be taken for that of the next job.
            await self._kill()
            raise


def _with_length(data: bytes) -> bytes:
    return len(data).to_bytes(_LENGTH_BYTES) + data


def _serve() -> None:
    # Ctrl-C reaches the whole process group, and the node decides when to stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    while length := int.from_bytes(jobs.read(_LENGTH_BYTES)):
        try:
            outcome = True, pickle.loads(jobs.read(length))()
        except Exception as error:  # noqa: BLE001 - raised again in the node
            outcome = False, error
        answers.write(_with_length(pickle.dumps(outcome)))
        answers.flush()


if __name__ == "__main__":
    _serve()
