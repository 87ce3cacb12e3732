"""`tilerace` with short waits, so that many games begin and end between two faults."""

import os
from dataclasses import replace
from typing import Any

from tilerace.cli.main import main
from tilerace.cli.serve import command, limit_options
from tilerace.gateway.limits import Limits
from tilerace.rooms.config import RoomConfig
from tilerace.store.redis import scripts
from tilerace.tournaments.config import TournamentConfig

_EPOCH_CHECK = "redis.call('GET', epoch) == ARGV[arg]"


def _with_short_waits(*options: Any) -> tuple[Limits, RoomConfig, TournamentConfig]:  # noqa: ANN401
    limits, rooms, tournaments = limit_options.chosen_limits(*options)
    rooms = replace(rooms, countdown_ms=500, break_ms=0, rated_delay_s=1)
    rooms = replace(rooms, empty_result_ms=3000, empty_lobby_ms=60_000)
    return limits, rooms, replace(tournaments, rest_ms=0, correctable_s=5)


def _remove_fencing() -> None:
    assert _EPOCH_CHECK in scripts.COMMIT
    scripts.COMMIT = scripts.COMMIT.replace(_EPOCH_CHECK, "redis.call('GET', epoch)")


def run() -> None:
    vars(command)["chosen_limits"] = _with_short_waits
    if os.environ.get("SOAK_WITHOUT") == "fencing":
        _remove_fencing()
    main()
