"""Messages between nodes, on one Redis channel for each node."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from redis.asyncio import Redis
from redis.exceptions import NoPermissionError

from tilerace.store.redis_pool import Pool

logger = logging.getLogger(__name__)

_QUIET_S = 1.0


class Inboxes:
    def __init__(self, pool: Pool, prefix: str) -> None:
        self._pool = pool
        self._redis = Redis(connection_pool=pool)
        self._prefix = prefix
        self._was_refused = False

    async def send(self, messages: Sequence[tuple[str, bytes]]) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        for node, payload in messages:
            pipeline.publish(self._channel(node), payload)
        with self._reporting_a_refusal():
            await pipeline.execute()

    async def listen(self, node: str, receive: Callable[[bytes], None]) -> None:
        async with self._redis.pubsub() as inbox:
            await inbox.subscribe(self._channel(node))
            pinged = False
            while self._pool.is_current(inbox.connection):
                with self._reporting_a_refusal():
                    message = await inbox.get_message(timeout=_QUIET_S)
                if message is None:
                    # A subscription that was cut without a reset would stay silent for ever.
                    if pinged:
                        raise TimeoutError("it does not answer")
                    await inbox.ping()
                elif message["type"] == "message":
                    receive(message["data"])
                pinged = message is None
        raise ConnectionError("it has become a replica")

    def _channel(self, node: str) -> str:
        return f"{self._prefix}inbox:{node}"

    @contextmanager
    def _reporting_a_refusal(self) -> Iterator[None]:
        """Heartbeats need no channel, so the node looks healthy and nothing else would say why."""
        try:
            yield
        except NoPermissionError:
            if not self._was_refused:
                self._was_refused = True
                logger.error(
                    "Redis refuses this user's channels, so players on different nodes cannot "
                    "meet: add &%s* +@pubsub to its ACL",
                    self._prefix,
                )
            raise
