"""Opens each match's room, tells it of hosts' changes, and closes the rooms that do not count."""

from functools import partial
from itertools import islice

from tilerace.domain.players import Access
from tilerace.protocol.requests import Remove, RenamePlayer
from tilerace.rooms.state import facts as room_facts
from tilerace.runtime.log.outbox import Effect
from tilerace.tournaments.config import TournamentConfig
from tilerace.tournaments.control.effects import TournamentEffects
from tilerace.tournaments.control.journal import Journal
from tilerace.tournaments.control.no_show_timers import NoShowTimers
from tilerace.tournaments.state import actions, facts
from tilerace.tournaments.state.matches import Matches
from tilerace.tournaments.state.tournament import Changes
from tilerace.tournaments.views.presence import PresenceTracker
from tilerace_engine.race.settings import Settings
from tilerace_engine.tournament import Fixture

_STOP_AGAIN_MS = 1000
_DECISIONS_A_TURN = 12
"""A round's rooms open over a few seconds, so that their boards are not all dealt at once."""


class MatchDispatcher:
    def __init__(
        self,
        journal: Journal,
        presence: PresenceTracker,
        effects: TournamentEffects,
        config: TournamentConfig,
    ) -> None:
        self.timers = NoShowTimers(journal, presence, config)
        self.unopened: set[str] = set()
        """Rooms that have been requested, but may not exist yet."""
        self._journal = journal
        self._state = journal.state
        self._presence = presence
        self._effects = effects
        self._requested: set[str] = set()
        self._next_stop = 0
        self._is_closing_rooms = False

    def wake(self, matches: Matches, now: int) -> None:
        if not self._state.is_overdue(self._journal.unix_s(now)):
            for fact in islice(self.timers.due(matches, now), _DECISIONS_A_TURN):
                self._journal.record(fact)
        for match, assignment in matches.live.items():
            if assignment.room not in self._requested:
                self._open(matches.fixture(match), assignment.room)
        if now >= self._next_stop:
            self._stop_races(matches, now)
        outbox = self._journal.outbox
        if matches.abandoned and not self._is_closing_rooms:
            self._is_closing_rooms, rooms = True, list(matches.abandoned)
            close = partial(self._effects.close_rooms, rooms)
            outbox.effects.append(Effect(close, partial(self._on_rooms_closed, rooms)))

    def tell_room(self, action: actions.Action) -> None:
        """A rename or a removal shows at once in the entrant's live room."""
        if not isinstance(action, actions.Rename | actions.Withdraw | actions.Disqualify):
            return
        entrant = self._state.entrants.get(action.entrant)
        # Of the rooms of someone who has been removed, only a heat's is still live.
        if entrant and (room := self._state.live_room_of(entrant)):
            player = entrant.seat().player
            is_rename = isinstance(action, actions.Rename)
            request = RenamePlayer(player.id, player.name) if is_rename else Remove(player.id)
            change = partial(self._effects.change_player, room, request)
            self._journal.outbox.effects.append(Effect(change, lambda _, now: None))

    def _open(self, fixture: Fixture, room: str) -> None:
        state, entrants = self._state, self._state.entrants_of(fixture)
        first_to = state.terms.first_to_in(fixture.last_rounds)
        seats = state.terms.format.room_seats
        opened = room_facts.Opened(
            Settings(state.terms.rules, seats, first_to, hints=state.terms.hints),
            chosen_seed=None,
            invite=None,
            host=None,
            seats=[entrant.seat() for entrant in entrants],
            access=Access(state.terms.public, state.terms.delay_s),
            event=state.id,
        )

        def on_opened(_: None, now: int) -> None:
            self.unopened.discard(room)
            self._journal.on_change(Changes([fixture.id]))

        self._requested.add(room)
        self.unopened.add(room)
        near = next(filter(None, map(self._presence.node_of, entrants)), None)
        opening = partial(self._effects.open_room, room, opened, near)
        self._journal.outbox.effects.append(Effect(opening, on_opened))

    def _stop_races(self, matches: Matches, now: int) -> None:
        """Repeated until the result is in, since a room may be counting down or out of reach."""
        self._next_stop = now + _STOP_AGAIN_MS
        for assignment in matches.live.values():
            if assignment.is_stopping:
                stop = partial(self._effects.stop_race, assignment.room)
                self._journal.outbox.effects.append(Effect(stop, lambda _, now: None))

    def _on_rooms_closed(self, rooms: list[str], _: None, now: int) -> None:
        self._is_closing_rooms = False
        self._journal.record(facts.RoomsClosed(self._journal.unix_s(now), rooms))
