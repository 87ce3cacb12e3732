"""Takes each command to the primary for its key, through failovers and resharding."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from redis.exceptions import (
    AskError,
    MasterDownError,
    MovedError,
    NoScriptError,
    RedisError,
    TryAgainError,
)

from tilerace.store.interface import StoreError, TooFewReplicas
from tilerace.store.redis import scripts
from tilerace.store.redis.pipeline import Answers, Command, Pipeline
from tilerace.store.redis.replicated import ReplicatedPipeline
from tilerace.store.redis.setups import Address, Setup

Lane = Literal["commits", "records", "messages"]
"""Each has its own connections, so commits and relayed messages never queue behind many joins."""

_REDIRECTS = 100
_MIGRATION_POLL_S = 0.02
_SHORTEST_GAP_S = 0.2


class Request(NamedTuple):
    key: str
    """Any of the command's keys. They all have one slot."""
    command: Command


def plain(name: str, key: str, *args: str | bytes | float) -> Request:
    return Request(key, (name, key, *args))


def script(source: str, keys: Sequence[str], *args: str | bytes | float) -> Request:
    return Request(keys[0], ("EVALSHA", scripts.digest(source), len(keys), *keys, *args))


class Client:
    """It repeats only what a server declined to run. Only a caller knows what else is safe."""

    def __init__(self, setup: Setup, wait_replicas: int) -> None:
        self.setup = setup
        self._wait_replicas = wait_replicas
        self._pipelines: dict[tuple[Address, Lane], Pipeline] = {}
        self._opened: dict[Pipeline, Address] = {}
        self._in_doubt = asyncio.Event()
        self._finding: asyncio.Task[None] | None = None
        self._is_closed = False

    async def find_primaries(self) -> None:
        if self._is_closed:
            raise self.failure(ConnectionError("the store is closed"))
        try:
            await self.setup.find_primaries()
        except (RedisError, OSError) as error:
            raise self.failure(error) from error
        if self._finding is None:
            self._finding = asyncio.create_task(self._keep_finding())
        primaries = self.setup.primaries()
        for pipeline, address in self._opened.items():
            if address not in primaries:
                pipeline.fail(ConnectionError("it is no longer a primary"))

    async def run(self, request: Request, lane: Lane = "records") -> Any:  # noqa: ANN401
        address = self.setup.primary_of(request.key)
        [answer] = await self._send(address, lane, request.key, [request.command])
        if isinstance(answer, Exception):
            return await self._follow(request, lane, answer)
        return answer

    async def run_all(self, requests: Sequence[Request], lane: Lane = "records") -> list[Any]:
        """In one round trip to each primary. If any fails, the others may still have run."""
        addresses = [self.setup.primary_of(it.key) for it in requests]
        batches: dict[Address, list[Request]] = {}
        for address, request in zip(addresses, requests, strict=True):
            batches.setdefault(address, []).append(request)
        sent = {
            address: self._send(address, lane, batch[0].key, [it.command for it in batch])
            for address, batch in batches.items()
        }
        batch_answers = {address: iter(await it) for address, it in sent.items()}
        answers = [next(batch_answers[it]) for it in addresses]
        return [
            await self._follow(request, lane, it) if isinstance(it, Exception) else it
            for request, it in zip(requests, answers, strict=True)
        ]

    async def ask_server(self, address: Address, *command: str | bytes | float) -> Any:  # noqa: ANN401
        """For a command that has no key. It waits for no replica."""
        [answer] = await self._send(address, "messages", "", [command])
        if isinstance(answer, Exception):
            raise self.failure(answer) from answer
        return answer

    def keep(self, pipeline: Pipeline, address: Address) -> None:
        """It will be closed with this client, or when its server stops being a primary."""
        if self._is_closed:
            pipeline.fail(ConnectionError("the store is closed"))
        self._opened = {it: at for it, at in self._opened.items() if not it.has_ended}
        self._opened[pipeline] = address

    def failure(self, error: Exception) -> StoreError:
        """Acts on a command's error, and gives the one to raise."""
        # By their texts, since Redis 6.2 reports a script's error as a plain one.
        lacks_replicas = isinstance(error, TooFewReplicas) or "NOREPLICAS" in str(error)
        is_replica = isinstance(error, MasterDownError) or "read only replica" in str(error)
        if is_replica:
            # A failover may leave connections open, and only a new one looks its host up again.
            for pipeline in self._opened:
                pipeline.fail(error)
        self._in_doubt.set()
        kind = TooFewReplicas if lacks_replicas else StoreError
        return kind(f"cannot use {self.setup.name}: {error}")

    async def close(self) -> None:
        self._is_closed = True
        while self._finding is not None and self._finding.cancel():
            await asyncio.wait([self._finding], timeout=_SHORTEST_GAP_S)
        for pipeline in self._opened:
            await pipeline.close()
        await self.setup.close()

    def _send(self, address: Address, lane: Lane, key: str, commands: list[Command]) -> Answers:
        pipeline = self._pipelines.get((address, lane))
        if pipeline is None or pipeline.failure is not None:
            connection = self.setup.connection(address)
            if self._wait_replicas and lane != "messages":
                pipeline = ReplicatedPipeline(connection, self._wait_replicas)
            else:
                pipeline = Pipeline(connection)
            self._pipelines[address, lane] = pipeline
            self.keep(pipeline, address)
        if isinstance(pipeline, ReplicatedPipeline):
            pipeline.key = key
        return pipeline.send(commands)

    async def _follow(self, request: Request, lane: Lane, error: Exception) -> Any:  # noqa: ANN401
        key, command = request
        for _ in range(_REDIRECTS):
            importing = None
            match error:
                case NoScriptError():
                    command = "EVAL", scripts.source(str(command[1])), *command[2:]
                case MovedError():
                    self.setup.move(error.slot_id, error.node_addr)
                case AskError():
                    importing = error.node_addr
                case TryAgainError():
                    # The script's keys are on two servers until their slot has moved.
                    await asyncio.sleep(_MIGRATION_POLL_S)
                case _:
                    break
            commands = [("ASKING",), command] if importing else [command]
            address = importing or self.setup.primary_of(key)
            *_, answer = await self._send(address, lane, key, commands)
            if not isinstance(answer, Exception):
                return answer
            error = answer
        raise self.failure(error) from error

    async def _keep_finding(self) -> None:
        # redis-py may ignore a cancellation, and a loop that ends sends only one.
        while not (self._finding and self._finding.cancelling()):
            with suppress(TimeoutError):
                async with asyncio.timeout(self.setup.find_every_s):
                    await self._in_doubt.wait()
            self._in_doubt.clear()
            # Requests go on to the last known primaries, and report what fails.
            with suppress(StoreError):
                await self.find_primaries()
            await asyncio.sleep(_SHORTEST_GAP_S)
