"""Ending or changing a log from outside. Its owner finds out when its next write fails."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from tilerace.domain.levels import new_node_id
from tilerace.store.interface import Append, Claim, FinalRecord, Store


@asynccontextmanager
async def temporary_node(store: Store) -> AsyncIterator[str]:
    """A node id for claiming logs. It is retired on exit, so running nodes claim them at once."""
    node = new_node_id("temporary-")
    try:
        yield node
    finally:
        await store.retire(node)


async def force_close(
    store: Store, node: str, log: str, final_record: Callable[[Sequence[bytes]], FinalRecord]
) -> bool:
    """False if there is no such log."""
    while isinstance(claim := await store.claim(log, node, "any"), Claim):
        if await store.commit([claim.closing(log, final_record(claim.entries))]) == [True]:
            return True
    return False


async def force_append(
    store: Store, log: str, new_entries: Callable[[Sequence[bytes]], list[bytes]]
) -> bool:
    """A node then loads the log again, as in a takeover. False if there is no such log."""
    async with temporary_node(store) as node:
        while isinstance(claim := await store.claim(log, node, "any"), Claim):
            append = Append(log, claim.epoch, len(claim.entries), new_entries(claim.entries))
            if await store.commit([append]) == [True]:
                return True
    return False
