"""Finds entrants by a part of their name."""

from collections.abc import Iterable

from tilerace.domain.names import search_key
from tilerace.tournaments.state.entrants import Entrant


def matching(entrants: Iterable[Entrant], typed: str) -> list[Entrant]:
    """Those whose name has each typed word. The whole name comes first, then a word's start."""
    wanted, found = search_key(typed), list(entrants)
    for word in wanted.split():
        found = [it for it in found if word in it.search_key]
    return sorted(
        found, key=lambda it: (it.search_key != wanted, f" {wanted}" not in f" {it.search_key}")
    )
