"""How a Redis's settings could lose what it has acknowledged."""

from collections.abc import Mapping


def risks_in(settings: Mapping[str, object]) -> list[str]:
    """The settings are whatever INFO and CONFIG GET would tell."""
    risks = []
    if "aof_enabled" not in settings:
        risks.append("Redis does not show its settings: check its persistence and eviction policy")
    elif not settings["aof_enabled"]:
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
