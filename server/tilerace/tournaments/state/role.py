"""What a guest is to a tournament, as far as its log knows."""

from typing import NamedTuple

from tilerace.domain.refusal import Refusal
from tilerace.tournaments.state.tournament import TournamentState


class Role(NamedTuple):
    title: str
    """The tournament's name."""
    entrant: str | None
    """The name under which the guest is entered."""
    is_host: bool
    host_by_club: str | None
    """The club, if they are a host only for as long as they are one there."""


def role_in(state: TournamentState, player_id: str) -> Role:
    if state.deleted:
        raise Refusal("no_such_event", "this event has been deleted")
    entrant = state.entrants.by_guest.get(player_id)
    return Role(
        state.terms.name,
        entrant.name if entrant else None,
        player_id in state.hosts,
        state.club if player_id in state.club_hosts else None,
    )
