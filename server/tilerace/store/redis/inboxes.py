"""Messages between nodes, on one Redis channel for each node."""

import asyncio
import logging
from collections.abc import Callable, Sequence

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoPermissionError

from tilerace.store.interface import StoreError
from tilerace.store.redis import keys
from tilerace.store.redis.client import Client, plain
from tilerace.store.redis.pipeline import Pipeline

logger = logging.getLogger(__name__)

_RENEW_S = 0.2


class _Subscriber(Pipeline):
    def __init__(self, connection: AbstractConnection, receive: Callable[[bytes], None]) -> None:
        super().__init__(connection)
        self._receive = receive

    def on_reply(self, reply: object) -> None:
        match reply:
            case [b"message" | b"smessage", _, bytes(payload)]:
                self._receive(payload)
            case [b"sunsubscribe", *_]:
                self.fail(ConnectionError("the channel has moved to another shard"))
            case _:
                super().on_reply(reply)


class Inboxes:
    def __init__(self, client: Client) -> None:
        self._client = client
        # A cluster would copy a plain channel's messages to every server.
        sharded = "S" if client.setup.is_cluster else ""
        self._publish, self._subscribe = f"{sharded}PUBLISH", f"{sharded}SUBSCRIBE"
        self._was_refused = False

    async def send(self, messages: Sequence[tuple[str, bytes]]) -> None:
        requests = [plain(self._publish, keys.INBOX + node, it) for node, it in messages]
        try:
            await self._client.run_all(requests, "messages")
        except StoreError as error:
            self._report_if_refused(error.__cause__)
            raise

    async def listen(self, node: str, receive: Callable[[bytes], None]) -> None:
        channel, setup = keys.INBOX + node, self._client.setup
        address = setup.primary_of(channel)
        subscriber = _Subscriber(setup.connection(address), receive)
        self._client.keep(subscriber, address)
        try:
            while True:
                # Again and again, since a subscription that was cut with no reset stays silent.
                [answer] = await subscriber.send([(self._subscribe, channel)])
                if isinstance(answer, Exception):
                    self._report_if_refused(answer)
                    raise self._client.failure(answer) from answer
                await asyncio.sleep(_RENEW_S)
        finally:
            await subscriber.close()

    def _report_if_refused(self, error: BaseException | None) -> None:
        """Heartbeats need no channel, so the node looks healthy and nothing else would say why."""
        if isinstance(error, NoPermissionError) and not self._was_refused:
            self._was_refused = True
            logger.error(
                "Redis refuses this user's channels, so players on different nodes cannot "
                "meet: add &%s* +@pubsub to its ACL",
                keys.PREFIX,
            )
