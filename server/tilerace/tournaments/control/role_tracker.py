"""Writes the records that lead guests to a tournament: their lists, their seats and its invite."""

from collections.abc import Awaitable, Callable
from functools import partial

from tilerace.domain.names import ERASED_NAME
from tilerace.runtime.log.outbox import Effect
from tilerace.tournaments.control.closing import FAR_AHEAD_S
from tilerace.tournaments.control.effects import TournamentEffects
from tilerace.tournaments.control.journal import Journal
from tilerace.tournaments.state.entrants import Entrant

_REMOVALS_A_TURN = 100


class RoleTracker:
    """A new owner starts from nothing, so it makes again a write that the last did not finish."""

    def __init__(self, journal: Journal, effects: TournamentEffects) -> None:
        self._state = journal.state
        self._outbox = journal.outbox
        self._effects = effects
        self._forgotten = 0
        """How many of the state's `lost_roles` have been dealt with."""
        self._noted: dict[str, int | None] = {}
        """Each guest's entrant number as it was last stored, or None for one who only hosts."""
        self._is_invite_renewed = False

    def note(self, player_id: str) -> None:
        """For a guest who has subscribed, or may have just got a role."""
        state = self._state
        entrant = state.entrants.by_guest.get(player_id)
        number = entrant.number if entrant else None
        is_noted = player_id in self._noted and self._noted[player_id] == number
        if is_noted or (entrant is None and player_id not in state.hosts):
            return
        self._noted[player_id] = number
        self._run(partial(self._effects.add_role, player_id, state.id))
        fixture = state.ready_fixture_of(entrant) if entrant else None
        if fixture is not None and (live := state.started().live.get(fixture.id)):
            players = list(map(_player_id, state.entrants_of(fixture)))
            self._run(partial(self._effects.assign_seats, live.room, players))

    def forget_lost_roles(self) -> None:
        state = self._state
        former = state.lost_roles[self._forgotten : self._forgotten + _REMOVALS_A_TURN]
        self._forgotten += len(former)
        for player_id in former:
            if player_id not in state.entrants.by_guest and player_id not in state.hosts:
                self._noted.pop(player_id, None)
                self._run(partial(self._effects.remove_role, player_id, state.id))

    def renew_invite(self, at: int) -> None:
        """One that release 1 issued lasts only 31 days."""
        state = self._state
        is_old = max(at, state.terms.starts_at or 0) > state.opened_at + FAR_AHEAD_S
        if is_old and not self._is_invite_renewed:
            self._is_invite_renewed = True
            self._run(partial(self._effects.renew_invite, state.invite, state.id))

    def _run(self, write: Callable[[], Awaitable[None]]) -> None:
        self._outbox.effects.append(Effect(write, lambda _, now: None))


def _player_id(entrant: Entrant) -> str:
    """An erased guest is an entrant until they are withdrawn, but their id must not be stored."""
    return "-" if entrant.guest and entrant.guest.name == ERASED_NAME else entrant.seat().player.id
