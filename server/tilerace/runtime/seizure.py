"""Ending a log from outside, whoever owns it. The owner finds out when its next write fails."""

import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from tilerace.store.interface import Claim, Store, Summary


@asynccontextmanager
async def passing_node(store: Store) -> AsyncIterator[str]:
    """A node's name for a moment's work. Any log left with it goes to the real nodes at once."""
    node = f"passing-{secrets.token_hex(4)}"
    try:
        yield node
    finally:
        await store.retire(node)


async def seize(
    store: Store, node: str, log: str, summarise: Callable[[Sequence[bytes]], Summary]
) -> bool:
    """False if there is no such log."""
    while isinstance(claim := await store.claim(log, node, "any"), Claim):
        if await store.commit([claim.closing(log, summarise(claim.entries))]) == [True]:
            return True
    return False
