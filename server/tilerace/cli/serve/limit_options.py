"""The options that change a node's limits."""

import math
from typing import Annotated

import typer

from tilerace.gateway.limits import Limits
from tilerace.rooms.config import RoomConfig
from tilerace.tournaments.config import TournamentConfig
from tilerace_engine.errors import BadInput

_GATEWAY = (
    "connections",
    "connections-per-address",
    "guests-per-address",
    "rooms-per-address",
    "restarts-per-address",
    "bots-per-address",
    "wrong-invites-per-address",
    "events-per-address",
    "sign-ups-per-address",
    "upload-kb-per-address",
    "jobs-per-address",
    "account-scans-per-address",
    "replay-files-mb",
)
_ROOMS = ("rooms", "cpu", "bots")
_ALL = (*_GATEWAY, *_ROOMS, "events")
_DIVIDED = ("rooms", "bots", "events")
"""Each worker counts its own of these, so it gets an equal share."""
_NAMES = ", ".join(_ALL)

LimitOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME=N", envvar="TILERACE_LIMIT", help=f"Change one of: {_NAMES}. Repeatable."
    ),
]


def chosen_limits(
    typed: list[str], workers: int = 1
) -> tuple[Limits, RoomConfig, TournamentConfig]:
    """A typed number is for all workers together. The defaults are sized for one core."""
    chosen = {"connections": Limits.connections * workers}
    for setting in typed:
        name, _, number = setting.partition("=")
        if name not in _ALL or not number.isdecimal() or len(number) > 12:
            raise BadInput(f"a limit is NAME=NUMBER, with one of {_NAMES}; not {setting!r}")
        chosen[name] = math.ceil(int(number) / (workers if name in _DIVIDED else 1))
        if name.startswith("connections") and not chosen[name]:
            raise BadInput(f"--limit {setting} lets nobody in: for no limit, give a large number")

    def among(names: tuple[str, ...]) -> dict[str, int]:
        return {name.replace("-", "_"): chosen[name] for name in names if name in chosen}

    events = TournamentConfig(events=chosen.get("events", TournamentConfig.events))
    return Limits(**among(_GATEWAY)), RoomConfig(**among(_ROOMS)), events
