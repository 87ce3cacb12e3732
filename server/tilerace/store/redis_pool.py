"""A pool of connections that can leave a Redis which is no longer the primary."""

from typing import Any

from redis.asyncio import BlockingConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import MasterDownError


def is_from_replica(error: Exception) -> bool:
    """A failover may leave connections open, and only a new one looks the address up again."""
    # By its text, since Redis 6.2 reports a script's READONLY as a plain error.
    return isinstance(error, MasterDownError) or "read only replica" in str(error)


class Pool(BlockingConnectionPool):
    def __init__(self, **options: Any) -> None:  # noqa: ANN401
        super().__init__(**options)
        self._current: set[AbstractConnection] = set()

    def renew(self) -> None:
        """Each connection reconnects before its next use. Requests under way are left alone."""
        self._current.clear()

    def is_current(self, connection: AbstractConnection | None) -> bool:
        return connection in self._current

    async def ensure_connection(self, connection: AbstractConnection) -> None:
        if not self.is_current(connection):
            await connection.disconnect(nowait=True)
            self._current.add(connection)
        await super().ensure_connection(connection)
