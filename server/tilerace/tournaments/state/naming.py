"""Which name those who signed themselves up go by: their own, or a generated one."""

from tilerace.domain.generated_names import generated_name
from tilerace.domain.players import Player
from tilerace.tournaments.state.entrants import Entrant
from tilerace.tournaments.state.tournament import TournamentState

_LINES_OF_HOSTS_NAMES = "add", "add_bots", "host_joined"


def name_new_entrant(state: TournamentState, entrant: Entrant, player: Player) -> None:
    if player.id not in state.entrants.given_names:
        entrant.own_name = player.name
        if state.terms.generated_names:
            state.entrants.generate_name(entrant, state.id)


def switch_names(state: TournamentState) -> None:
    """After `generated_names` has changed, which it can only before the start."""
    entrants, new_names = state.entrants, {}
    for entrant in entrants.listed:
        old_name = entrant.name
        if entrant.own_name is not None and state.terms.generated_names:
            entrants.generate_name(entrant, state.id)
        elif entrant.own_name is not None:
            entrants.rename(entrant, entrant.own_name)
        new_names[old_name] = entrant.name

    def shown(name: str) -> str:
        """The activity also names those who have left, or have been renamed."""
        stand_in = generated_name(state.id, name, name) if state.terms.generated_names else name
        return new_names.get(name, stand_in)

    state.activity[:] = [
        it if it.kind in _LINES_OF_HOSTS_NAMES else it._replace(names=list(map(shown, it.names)))
        for it in state.activity
    ]
