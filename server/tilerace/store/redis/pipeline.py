"""One connection to one Redis server, which carries many requests at a time."""

import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

import hiredis
from redis.asyncio.connection import AbstractConnection, DefaultParser
from redis.exceptions import RedisError

ANSWER_S = 2
_CHECK_S = 0.25

Command = tuple[str | bytes | float, ...]
Answers = asyncio.Future[list[Any]]


class Pipeline(asyncio.Protocol):
    """Commands wait while a batch is under way, and then all go as the next batch.

    redis-py connects and logs in. Its path for each command would cost more than a move does.
    A failure is given as an answer, and is never raised.
    """

    def __init__(self, connection: AbstractConnection) -> None:
        self._reader = hiredis.Reader(replyError=DefaultParser.parse_error, notEnoughData=self)
        self._transport: asyncio.Transport | None = None
        self._waiting: list[Command] = []
        self._callers: deque[tuple[Answers, int]] = deque()
        """For the batch under way and then for the waiting commands: who gets how many answers."""
        self._answers: list[object] = []
        self._expected = 0
        self._silent_s = 0.0
        self.failure: Exception | None = None
        self._loop = asyncio.get_running_loop()
        self._task = self._loop.create_task(self._run(connection))

    def send(self, commands: Sequence[Command]) -> Answers:
        answers: Answers = self._loop.create_future()
        if self.failure is not None:
            answers.set_result([self.failure] * len(commands))
            return answers
        self._waiting += commands
        self._callers.append((answers, len(commands)))
        if not self._expected:
            self._send_batch()
        return answers

    def fail(self, error: Exception) -> None:
        """Close the connection, and give this as every answer that is still owed."""
        if self.failure is None:
            self.failure = error
            if self._transport is not None:
                self._transport.abort()
            self._hand_out([error] * sum(count for _, count in self._callers))

    async def close(self) -> None:
        self.fail(ConnectionError("the store is closed"))
        # redis-py may ignore one cancellation.
        while self._task.cancel():
            await asyncio.wait([self._task], timeout=_CHECK_S)

    @property
    def has_ended(self) -> bool:
        return self._task.done()

    def data_received(self, data: bytes) -> None:
        self._silent_s = 0
        self._reader.feed(data)
        while self.failure is None and (reply := self._reader.gets()) is not self:
            self.on_reply(reply)

    def connection_lost(self, exc: Exception | None) -> None:
        self.fail(exc or ConnectionError("it closed the connection"))

    def on_reply(self, reply: object) -> None:
        self._answers.append(reply)
        if len(self._answers) == self._expected:
            answers, self._answers, self._expected = self._answers, [], 0
            self._hand_out(self.after_batch(answers))
            self._send_batch()

    def before_batch(self, commands: list[Command]) -> list[Command]:
        return commands

    def after_batch(self, answers: list[object]) -> list[object]:
        return answers

    def _send_batch(self) -> None:
        if self._waiting and self._transport is not None and self.failure is None:
            commands, self._waiting = self.before_batch(self._waiting), []
            self._expected = len(commands)
            self._transport.write(b"".join(map(hiredis.pack_command, commands)))  # type: ignore[arg-type]

    def _hand_out(self, answers: Sequence[object]) -> None:
        start = 0
        while start < len(answers):
            caller, count = self._callers.popleft()
            if not caller.cancelled():
                caller.set_result([*answers[start : start + count]])
            start += count

    async def _run(self, connection: AbstractConnection) -> None:
        if self.failure is not None:
            return
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            streams = cast("asyncio.StreamWriter", connection._writer)
            self._transport = cast("asyncio.Transport", streams.transport)
            self._transport.set_protocol(self)
            if self._transport.is_closing():
                self.connection_lost(None)
            self._send_batch()
            while self.failure is None and not self._task.cancelling():
                # Counted in steps, so that time in which this process was frozen is left out.
                await asyncio.sleep(_CHECK_S)
                self._silent_s += _CHECK_S if self._expected else 0
                if self._silent_s > ANSWER_S:
                    self.fail(TimeoutError("it does not answer"))
        except (RedisError, OSError) as error:
            self.fail(error)
        finally:
            self.fail(ConnectionError("the store is closed"))
            with suppress(RedisError):
                await connection.disconnect(nowait=True)
