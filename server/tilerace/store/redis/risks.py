"""How a Redis's settings could lose what it has acknowledged."""

from collections.abc import Mapping
from contextlib import suppress

from redis.exceptions import ResponseError

from tilerace.store.interface import StoreError
from tilerace.store.redis.client import Client
from tilerace.store.redis.setups import Address


async def info(client: Client, address: Address) -> dict[str, str]:
    """Empty if refused: a managed service may refuse INFO, as it may CONFIG."""
    try:
        lines = (await client.ask_server(address, "INFO")).decode(errors="replace").splitlines()
    except StoreError as error:
        if isinstance(error.__cause__, ResponseError):
            return {}
        raise
    return dict(line.split(":", 1) for line in lines if ":" in line)


async def risks_of(client: Client, wait_replicas: int) -> list[str]:
    risks = []
    for address in client.setup.primaries():
        settings = {}
        with suppress(StoreError):
            settings = await info(client, address)
            if fsync := await client.ask_server(address, "CONFIG", "GET", "appendfsync"):
                settings["appendfsync"] = fsync[1].decode()
        risks += _risks_in(settings)
        if settings.get("connected_slaves", "0") != "0" and not wait_replicas:
            risks.append("a failover can lose acknowledged moves: add --wait-replicas 1")
    return list(dict.fromkeys(risks))


def _risks_in(settings: Mapping[str, str]) -> list[str]:
    risks = []
    if "aof_enabled" not in settings:
        risks.append("Redis does not show its settings: check its persistence and eviction policy")
    elif settings["aof_enabled"] == "0":
        risks.append(
            "Redis has no append-only file, so its restart loses all since its last snapshot, "
            "if it takes any: set appendonly yes and appendfsync always"
        )
    elif (fsync := settings.get("appendfsync")) is None:
        risks.append(
            "Redis does not show appendfsync: unless it is always, "
            "a power cut can lose acknowledged moves"
        )
    elif fsync != "always":
        risks.append(f"with appendfsync {fsync}, a power cut can lose acknowledged moves")
    if (policy := settings.get("maxmemory_policy", "noeviction")) != "noeviction":
        risks.append(
            f"with the eviction policy {policy}, a full Redis deletes matches and guests: "
            "set maxmemory-policy noeviction"
        )
    return risks
