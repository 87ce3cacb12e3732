"""The versions of the rules. A game is played and verified under its own version for ever.

docs/fairness.md specifies each version. To change a rule, add a version and keep the old ones.
"""

from tilerace_engine.race.settings import Settings

RULES_VERSIONS = (1, 2, 3, 4)

SOLO_NEEDS_GOAL = 2
"""From this version on, a solo game is won only by reaching its goal."""
POWERS_AND_TEAMS = 3
"""This version adds powers, battles and teams."""
LARGE_RACES = 4
"""This version is for more than 8 seats, and for nothing else."""


def rules_version_for(settings: Settings) -> int:
    """The version for a new game: the lowest that plays these settings rightly.

    The lowest is used so that older releases can read as many games as possible.
    """
    if settings.is_large:
        return LARGE_RACES
    if settings.rules.powers or settings.teams:
        return POWERS_AND_TEAMS
    return SOLO_NEEDS_GOAL if settings.seats == 1 else 1
