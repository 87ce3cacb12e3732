"""The options that change a node's limits."""

from typing import Annotated

import typer

from tilerace.gateway.limits import Limits
from tilerace.rooms.policy import RoomPolicy
from tilerace_engine.errors import BadInput

_GATEWAY = (
    "connections",
    "connections-per-address",
    "guests-per-address",
    "rooms-per-address",
    "bots-per-address",
    "wrong-invites-per-address",
    "upload-kb-per-address",
    "jobs-per-address",
)
_ROOMS = ("rooms", "bots")
_NAMES = ", ".join(_GATEWAY + _ROOMS)

LimitOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=N", envvar="TILERACE_LIMIT", help=f"Change one of: {_NAMES}."),
]
ReplayDays = Annotated[
    int,
    typer.Option(min=1, max=36_500, envvar="TILERACE_REPLAY_DAYS", help="How long replays last."),
]


def chosen_limits(typed: list[str]) -> tuple[Limits, RoomPolicy]:
    gateway: dict[str, int] = {}
    rooms: dict[str, int] = {}
    for setting in typed:
        name, _, number = setting.partition("=")
        if name not in _GATEWAY + _ROOMS or not number.isdecimal() or len(number) > 12:
            raise BadInput(f"a limit is NAME=NUMBER, with one of {_NAMES}; not {setting!r}")
        (rooms if name in _ROOMS else gateway)[name.replace("-", "_")] = int(number)
    return Limits(**gateway), RoomPolicy(**rooms)
