"""Ending a log from outside, whoever owns it. The owner finds out when its next write fails."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from tilerace.domain.levels import new_node_id
from tilerace.store.interface import Claim, FinalRecord, Store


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
