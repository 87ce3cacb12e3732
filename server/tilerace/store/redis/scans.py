"""Goes through all keys of a kind, on every primary."""

from collections.abc import AsyncIterator

from tilerace.store.interface import StoreError
from tilerace.store.redis.client import Client

PAGE = 500


async def scan(client: Client, pattern: str, kind: str) -> AsyncIterator[list[str]]:
    """A key may come more than once. Fails if a cluster moved slots, since keys would be missed."""
    before = await _slots(client)
    for address in client.setup.primaries():
        cursor = b""
        while cursor != b"0":
            options = "MATCH", pattern, "COUNT", PAGE, "TYPE", kind
            cursor, page = await client.ask_server(address, "SCAN", cursor or 0, *options)
            yield [key.decode() for key in page]
    if await _slots(client) != before:
        raise _resharding(client)


async def _slots(client: Client) -> set[tuple[str, ...]]:
    """Each primary's id and slots, in its own words."""
    if not client.setup.is_cluster:
        return set()
    await client.find_primaries()
    found = set()
    for address in client.setup.primaries():
        lines = (await client.ask_server(address, "CLUSTER", "NODES")).decode().splitlines()
        node, *fields = next(it for it in lines if "myself" in it).split()
        slots = fields[7:]
        if not slots or any(it.startswith("[") for it in slots):
            raise _resharding(client)
        found.add((node, *slots))
    return found


def _resharding(client: Client) -> StoreError:
    return StoreError(f"{client.setup.name} is moving slots: try again when it has finished")
