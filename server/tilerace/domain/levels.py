"""Feature levels: which releases can read a thing that is stored or relayed.

Release 1 is level 1. A thing that it cannot read has a higher level, and may be used only once
every node supports that level. A store's format is the highest level that has been used in it.
"""

import secrets

from tilerace_engine.race.settings import Settings
from tilerace_engine.race.versions import rules_version_for

LEVEL = 2
"""The highest level that this release supports. Raise it by one in a release that adds a level."""

_LEVEL_OF_GAMES = {"link": 1, "match3": 1}
_LEVEL_OF_RULES = {1: 1, 2: 2}


class TooNew(Exception):
    """A log holds something that only a later release knows."""


def new_node_id(prefix: str = "") -> str:
    """The level is part of the id, because release 1 accepts nothing else in a heartbeat."""
    return f"{prefix}{secrets.token_hex(6)}.{LEVEL}"


def level_of_node(node: str) -> int:
    return int(node.partition(".")[2] or 1)


def level_of_rules(rules_version: int) -> int:
    return _LEVEL_OF_RULES[rules_version]


def level_of_game(settings: Settings, rules_version: int | None = None) -> int:
    """Of a recorded game with its rules version, or else of a new one."""
    version = rules_version or rules_version_for(settings)
    return max(_LEVEL_OF_GAMES[settings.rules.game], level_of_rules(version))


def allowed_rules_version(settings: Settings, store_format: int) -> int:
    """A lobby that an older release opened is played by that release's rules until the upgrade."""
    wanted = rules_version_for(settings)
    return max(it for it in range(1, wanted + 1) if level_of_rules(it) <= store_format)
