"""Carries envelopes to a node: at once to this one, and in batches through the store to others."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import msgspec

from tilerace.process.metrics import Metrics
from tilerace.runtime.log.envelopes import Command, Envelope
from tilerace.store.interface import Store, StoreError

logger = logging.getLogger(__name__)

_RETRY_S = 0.1
_MAX_WAITING = 20_000
_BATCH = msgspec.msgpack.Decoder(list[msgspec.Raw])
_ENVELOPE = msgspec.msgpack.Decoder(Envelope)


class Relay:
    """An envelope may be lost. Syncs, numbered updates and resent moves make up for that."""

    def __init__(
        self, store: Store, node: str, receive: Callable[[Envelope], None], metrics: Metrics
    ) -> None:
        self.node = node
        self._store = store
        self._receive = receive
        self._metrics = metrics
        self._waiting: dict[str, list[Envelope]] = {}
        self._work = asyncio.Event()

    def post(self, node: str, envelope: Envelope) -> None:
        if node == self.node:
            self._receive(envelope)
            return
        waiting = self._waiting.setdefault(node, [])
        if len(waiting) < _MAX_WAITING:
            waiting.append(envelope)
        self._work.set()

    async def keep_sending(self) -> None:
        while True:
            await self._work.wait()
            self._work.clear()
            await self.flush()

    async def flush(self) -> None:
        waiting, self._waiting = self._waiting, {}
        batches = [(node, msgspec.msgpack.encode(batch)) for node, batch in waiting.items()]
        if batches:
            requests = sum(isinstance(it, Command) for batch in waiting.values() for it in batch)
            self._metrics.relayed_requests.inc(requests)
            with suppress(StoreError):
                await self._store.send(batches)

    async def keep_listening(self) -> None:
        while True:
            # The committer meets the same outage, and reports it.
            with suppress(StoreError):
                await self._store.listen(self.node, self._unpack)
            await asyncio.sleep(_RETRY_S)

    def _unpack(self, payload: bytes) -> None:
        try:
            batch = _BATCH.decode(payload)
        except msgspec.DecodeError:
            logger.exception("a message from another node is not a batch of envelopes")
            return
        # One by one, so that a newer envelope or a handler's bug loses no other.
        for item in batch:
            try:
                self._receive(_ENVELOPE.decode(item))
            except Exception:
                logger.exception("an envelope from another node could not be handled")
