"""Handles what only a large room has: a host who needs no seat, and latecomers."""

from collections.abc import Callable

from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.protocol import requests
from tilerace.rooms.control.journal import Journal
from tilerace.rooms.control.lobby import Lobby
from tilerace.rooms.control.match_runner import MatchRunner
from tilerace.rooms.control.rematch import RematchVote
from tilerace.rooms.state import decide, facts
from tilerace.rooms.views.presence import PresenceTracker
from tilerace.runtime.log.envelopes import Subscriber

FromHost = requests.HostRequest | requests.LargeRoomRequest | requests.Rematch
_MOST_LATECOMERS = 1000


class LargeRoom:
    """Latecomers and leavers are not logged. A latecomer has the invite to the next race anyway."""

    def __init__(
        self,
        journal: Journal,
        presence: PresenceTracker,
        lobby: Lobby,
        match: MatchRunner,
        rematch: RematchVote,
    ) -> None:
        self._journal = journal
        self._state = journal.state
        self._presence = presence
        self._lobby = lobby
        self._match = match
        self._rematch = rematch
        self._latecomers: set[str] = set()
        self._leavers: set[str] = set()

    def admit_unseated(self, subscriber: Subscriber, request: requests.Request) -> str | None:
        """Gives the invite if this spectator is the host or a latecomer, who may know it."""
        state, player = self._state, subscriber.player
        invite = (
            request.invite if isinstance(request, requests.Join) and not request.watch else None
        )
        if decide.is_invited(state, player.id, invite) and len(self._latecomers) < _MOST_LATECOMERS:
            self._latecomers.add(player.id)
        if player.id != state.host and player.id not in self._latecomers:
            return None
        self._presence.unseated[subscriber.key] = player
        return state.invite

    def leave(self, player_id: str) -> None:
        self._leavers.add(player_id)

    def receive(
        self, sender: Player, request: FromHost, now: int, then: Callable[[int], None]
    ) -> None:
        state, phase = self._state, self._state.phase
        if isinstance(request, requests.Rematch):
            decide.require_rematch_allowed(state)
        decide.require_host(state, sender.id)
        if isinstance(request, requests.HostRequest) and phase == "lobby":
            self._lobby.receive_from_host(request)
        elif isinstance(request, requests.Sit) and phase == "lobby":
            self._lobby.sit(sender, request.seated)
        elif isinstance(request, requests.Start):
            self._start(now)
        elif isinstance(request, requests.Stop) and phase in ("playing", "finished"):
            self._match.stop(now)
        elif isinstance(request, requests.Rematch) and phase == "finished":
            if request.want:
                self._rematch.open(self._next_lobby(), then)
        else:
            raise decide.wrong_phase(state)

    def _start(self, now: int) -> None:
        """A `start` that was sent again changes nothing."""
        if not self._state.seats:
            raise Refusal("cannot_start", "nobody has a seat yet")
        if self._state.phase == "lobby":
            self._match.count_down(now)

    def _next_lobby(self) -> facts.Opened:
        """A player who moved keeps a seat even if they are away, since phones fall asleep."""
        state, presence = self._state, self._presence
        assert state.game is not None
        moved = {it.player.id for it, n in zip(state.seats, state.game.next_n, strict=True) if n}
        waiting = {
            it.id: it
            for it in presence.unseated.values()
            if it.id != state.host and it.id not in state.barred and state.seat_of(it.id) is None
        }
        guests = (moved - self._leavers) | presence.players.keys()
        return decide.race_again(state, guests, list(waiting.values()))
