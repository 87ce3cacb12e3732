"""Finds entrants by a part of their name."""

from collections.abc import Sequence

from tilerace.domain.names import search_key
from tilerace.tournaments.state.entrants import Entrant


def matching(entrants: Sequence[Entrant], typed: str) -> list[int]:
    """The positions of those whose name has each typed word.

    The whole name comes first, and then a name that has the text at the start of a word.
    """
    wanted, names = search_key(typed), [it.search_key for it in entrants]
    found: Sequence[int] = range(len(names))
    for word in wanted.split():
        found = [at for at in found if word in names[at]]
    spaced = f" {wanted}"
    return sorted(found, key=lambda at: (names[at] != wanted) + (spaced not in " " + names[at]))
