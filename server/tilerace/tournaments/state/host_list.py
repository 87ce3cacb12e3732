"""The entrants whom the hosts entered, copied from one tournament to the next."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tilerace.domain.players import Player
from tilerace.tournaments.state import actions, decide, facts
from tilerace.tournaments.state.tournament import TournamentState


class Listed(NamedTuple):
    name: str
    level: int | None
    """Set for a bot that the server plays."""
    guest: Player | None
    """Kept, so that they need no new link, and the operator's commands reach their name."""


def list_of(state: TournamentState) -> list[Listed]:
    """Those who signed themselves up did so for that tournament only. A club enters its own."""
    entered = (it for it in state.entrants.listed if not it.signed_up and it.member is None)
    return [Listed(it.name, it.level, it.guest) for it in entered]


def entering(
    listed: Sequence[Listed], terms: actions.Terms, host: Player, at: int
) -> Iterator[facts.Fact]:
    """The facts that enter them in a tournament which has no entrants yet."""
    decide.require_capacity(terms, len(listed))
    for level, run in groupby(listed, key=lambda it: it.level):
        names = [it.name for it in run]
        action = actions.Add(names) if level is None else actions.AddBots(len(names), level)
        yield facts.Acted(at, host, "", action)
    for number, (_, _, guest) in enumerate(listed):
        if guest is not None:
            yield facts.Claimed(at, number, guest)
            if terms.check_in:
                # Accepting a link checks them in, but they have not come yet.
                yield facts.CheckedIn(at, number, present=False)
