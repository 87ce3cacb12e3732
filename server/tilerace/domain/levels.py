"""Feature levels: which releases can read a thing that is stored or relayed.

Release 1 is level 1. A thing that it cannot read has a higher level, and may be used only once
every node supports that level. A store's format is the highest level that has been used in it.
A client names its level too, and is kept out of the matches that it could not follow.
"""

import secrets

from tilerace.domain.players import Access
from tilerace.domain.refusal import Refusal
from tilerace_engine.race.settings import Settings
from tilerace_engine.race.versions import SOLO_NEEDS_GOAL, rules_version_for

LEVEL = 2
"""The highest level that this release supports. Raise it by one in a release that adds a level."""

_LEVEL_OF_GAMES = {"link": 1, "match3": 1}
_LEVEL_OF_RULES = {1: 1, 2: 2, 3: 2, 4: 2}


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
    return 1 if wanted == SOLO_NEEDS_GOAL and level_of_rules(wanted) > store_format else wanted


def client_level_of(settings: Settings) -> int:
    """What a client needs to follow a match. A solo game adds only a word for its outcome."""
    version = rules_version_for(settings)
    return level_of_game(settings, 1 if version == SOLO_NEEDS_GOAL else version)


def client_level_of_room(settings: Settings, access: Access) -> int:
    """Release 1's Python client cannot read an `access` with a field that it does not know."""
    return 2 if access.generated_names else client_level_of(settings)


def require_client_level(has: int, needs: int) -> None:
    if has < needs:
        raise outdated_client(needs)


def outdated_client(needs: int) -> Refusal:
    # Release 1's page shows this code as advice to reload, and an unknown one as "try again".
    return Refusal(
        "bad_message",
        "this client is too old for a match with powers, a battle, teams or over 8 seats: "
        f"upgrade it, or reload the page. It must say hello with feature_level {needs}",
    )
