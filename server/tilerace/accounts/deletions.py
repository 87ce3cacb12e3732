"""Guests who delete themselves.

The guest is gone at once. Erasing their traces scans the store, so that waits in one queue, from
which each node takes one guest at a time. If a node dies at it, another starts again.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tilerace.domain.refusal import Refusal
from tilerace.operations.erasing import erase
from tilerace.operations.store_jobs import StoreJobs
from tilerace.players.account import accounts
from tilerace.players.guests import Guests, guest_key
from tilerace.players.holds import holds
from tilerace.players.tokens import Login
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.seats import Seats
from tilerace.store.interface import DAY_S, Store, StoreError
from tilerace.store.records import Records

logger = logging.getLogger(__name__)

MOST_WAITING = 200
_QUEUE = "waiting"
_POLL_S = 30
_SOCKETS_CLOSE_S = 2
_TURN_S = 600
"""How long other nodes leave a guest to the node that has begun."""
_LONGEST_WAIT_S = 3600

_Queue = dict[str, tuple[int, int]]
"""By guest, when they asked, and until when a node has taken them."""


class Deletions:
    def __init__(self, store: Store, config: RoomConfig, clock: Callable[[], float]) -> None:
        self._store = store
        self._config = config
        self._clock = clock
        self._guests = Guests(store)
        self._seats = Seats(store)
        self._queue = Records(store, "deletions:ID", _Queue, 365 * DAY_S)
        self._asked = asyncio.Event()

    async def request(self, login: Login) -> None:
        player_id = login.player_id
        login.guest.require_not_banned()
        # Erasing would delete the evidence, and the way to refund their opponents.
        if (await holds(self._store).get(player_id)).hides:
            raise Refusal("not_now", "a held or marked guest is deleted only by the operator")
        if any(it.stage == "playing" for it in await self._seats.held_by(player_id)):
            raise Refusal("out_of_place", "finish your match first")

        def added(old: _Queue) -> _Queue:
            if len(old) >= MOST_WAITING:
                raise Refusal("rate_limited", "too many guests are being deleted: try again later")
            return {player_id: (int(self._clock()), 0)} | old

        await self._queue.change(_QUEUE, added)
        self._asked.set()
        await self._store.delete(guest_key(player_id))
        await accounts(self._store).delete(player_id)
        await self._guests.announce_change(player_id)

    async def keep_erasing(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._asked.wait(), _POLL_S)
            self._asked.clear()
            await asyncio.sleep(_SOCKETS_CLOSE_S)
            with suppress(StoreError):
                await self.erase_due()

    async def erase_due(self) -> None:
        for player_id, (asked_at, _) in (await self._queue.get(_QUEUE)).items():
            try:
                if await self._is_due(player_id, asked_at) and await self._take(player_id):
                    await self._erase(player_id)
                    await self._drop(player_id)
            except StoreError:
                raise
            except Exception:
                logger.exception("a guest could not be erased, and will be tried again")

    async def _erase(self, player_id: str) -> None:
        """In a process of its own, so that no admin waits for it."""
        pool = StoreJobs(self._store)
        try:
            await pool.run(partial(erase, player_id=player_id, config=self._config))
        finally:
            await pool.stop()

    async def _is_due(self, player_id: str, asked_at: int) -> bool:
        """Erasing closes the guest's rooms, which must not end other people's lobby or match."""
        waited_s = self._clock() - asked_at
        is_seated = any(it.stage != "finished" for it in await self._seats.held_by(player_id))
        return waited_s >= (_LONGEST_WAIT_S if is_seated else _SOCKETS_CLOSE_S)

    async def _take(self, player_id: str) -> bool:
        record, now = await self._store.get(self._queue.key(_QUEUE)), int(self._clock())
        queue = self._queue.read(record)
        if player_id not in queue or queue[player_id][1] > now:
            return False
        queue[player_id] = queue[player_id][0], now + _TURN_S
        return await self._store.swap(self._queue.replacing(_QUEUE, record, queue))

    async def _drop(self, player_id: str) -> None:
        await self._queue.change(
            _QUEUE, lambda old: {key: it for key, it in old.items() if key != player_id}
        )
