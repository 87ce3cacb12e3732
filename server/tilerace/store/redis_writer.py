"""The one connection that carries a node's commits and heartbeats."""

import asyncio
from collections.abc import Sequence
from functools import cache
from hashlib import sha1

from hiredis import pack_command
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, ResponseError

from tilerace.store.redis_pool import is_from_replica

ANSWER_S = 2


class Writer:
    """It skips the client's pool, packer and timers, which use more CPU than the games do."""

    def __init__(self, connection: AbstractConnection) -> None:
        self._connection = connection
        self._connection.socket_timeout = None
        self._turn = asyncio.Lock()

    async def run(
        self, script: str, keys: Sequence[str], args: Sequence[str | bytes | int]
    ) -> object:
        try:
            async with self._turn, asyncio.timeout(ANSWER_S):
                try:
                    return await self._call(("EVALSHA", _digest(script), len(keys), *keys, *args))
                except NoScriptError:
                    return await self._call(("EVAL", script, len(keys), *keys, *args))
        except TimeoutError:
            raise TimeoutError("it does not answer") from None

    async def close(self) -> None:
        await self._connection.disconnect()

    async def _call(self, command: tuple[str | bytes | int, ...]) -> object:
        # Both connect if they must, and disconnect if they fail or are cancelled.
        packed = pack_command(command)  # type: ignore[arg-type]
        await self._connection.send_packed_command(packed, check_health=False)
        try:
            return await self._connection.read_response()
        except ResponseError as error:
            if is_from_replica(error):
                await self._connection.disconnect(nowait=True)
            raise


@cache
def _digest(script: str) -> str:
    return sha1(script.encode(), usedforsecurity=False).hexdigest()
