"""Opens one room or tournament for a request with a `ref`, however often it is sent."""

from collections.abc import Awaitable, Callable
from hashlib import sha256

from tilerace.gateway.limits.quotas import Quota
from tilerace.gateway.ws.context import SessionContext
from tilerace.protocol.codec import encode
from tilerace.protocol.requests import Request
from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import REF_PREFIX, Swap

_KEPT_S = 600


class Deduplicator:
    """For one type of log. A record reserves the request's id before the log is created.

    The store creates a log only once for an id. So two nodes may race, and a resent request
    finishes the work of one that failed half way.
    """

    def __init__(
        self, runtime: Runtime, log_of: Callable[[str], str], creates: Quota, reads: Quota
    ) -> None:
        self._store = runtime.store
        self._new_id = runtime.new_id
        self._log_of = log_of
        self._creates = creates
        self._reads = reads

    async def create_once(
        self,
        context: SessionContext,
        request: Request,
        create: Callable[[str], Awaitable[str | None]],
        quota: Quota | None = None,
    ) -> str:
        """Call `create` with an id, unless this request's log exists already. Gives the id.

        `create` may give another log's id to use instead. `quota` pays in place of the usual one.
        """
        player, key, reserved = context.player, None, None
        if request.ref is not None:
            key = REF_PREFIX + sha256(player.id.encode() + encode(request)).hexdigest()
            reserved = await self._store.get(key)
        if reserved is not None:
            self._reads.spend(context.address)
            # No limit on new rooms or tournaments may keep a player from one that is open.
            if await self._store.read(self._log_of(reserved.decode())):
                return reserved.decode()
        (quota or self._creates).spend(context.address)
        while reserved is None:
            reserved = self._new_id().encode()
            if key is not None and not await self._store.swap(Swap(key, None, reserved, _KEPT_S)):
                reserved = await self._store.get(key)
        return await create(reserved.decode()) or reserved.decode()
