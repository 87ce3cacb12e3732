"""Handles a room before its match: seats, settings, and when it may start."""

import secrets

from tilerace.domain.generated_names import bot_name
from tilerace.domain.levels import client_level_of_room
from tilerace.domain.players import Access, Player
from tilerace.protocol import requests
from tilerace.protocol.convert import stored_access
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.bot_seats import BotSeats
from tilerace.rooms.control.journal import Journal
from tilerace.rooms.control.names import REMOVED, SeatNames
from tilerace.rooms.state import decide, facts
from tilerace.rooms.views.presence import PresenceTracker
from tilerace_engine.race.ranking import are_even
from tilerace_engine.race.settings import Settings


class Lobby:
    def __init__(
        self,
        journal: Journal,
        presence: PresenceTracker,
        names: SeatNames,
        bots: BotSeats,
        config: RoomConfig,
        now: int,
    ) -> None:
        self._journal = journal
        self._state = journal.state
        self._presence = presence
        self._names = names
        self._bots = bots
        self._config = config
        self._opened_at = now
        self._count_bots()

    def arrive(self, player: Player, request: requests.Request) -> None:
        invite = request.invite if isinstance(request, requests.Join) else None
        self._record(decide.arrive(self._state, self._names.shown(player), invite))

    def sit(self, host: Player, seated: bool) -> None:
        self._record(decide.sit(self._state, self._names.shown(host), seated))

    def leave(self, seat: int) -> None:
        self._record(decide.leave(self._state, seat))

    def receive(self, seat: int, request: requests.LobbyRequest) -> None:
        if isinstance(request, requests.Fit):
            cramped = self._presence.cramped
            (cramped.add if request.cramped else cramped.discard)(self._state.seats[seat].player.id)
        elif isinstance(request, requests.Ready):
            self._record(decide.ready(self._state, seat, request.ready))
        elif isinstance(request, requests.PickTeam):
            self._record(decide.pick_team(self._state, seat, request.team, request.player))
        else:
            decide.require_host(self._state, self._state.seats[seat].player.id)
            self.receive_from_host(request)

    def receive_from_host(self, request: requests.HostRequest) -> None:
        self._record(self._decide_for_host(request))
        if isinstance(request, requests.SetAccess):
            self._names.update_all()
        self._count_bots()

    def replace_absent_host(self, now: int) -> None:
        if self._state.settings.is_large:
            return
        host = self._state.host or ""
        away_ms = self._presence.away_ms(host, now)
        others_wait = self._presence.players and away_ms >= self._config.empty_lobby_ms
        if others_wait and (seat := self._state.seat_of(host)) is not None:
            self.leave(seat)

    def may_start(self, now: int) -> bool:
        """A tournament does not wait long: a player who comes late finds the clock running."""
        overdue = now >= self._opened_at + self._config.show_up_ms
        if overdue and self._state.event is not None:
            return True
        if self._state.settings.is_large:
            return self._state.host is None and all(
                map(self._presence.is_online, self._state.seats)
            )
        is_set = not self._state.has_free_seat() and are_even(self._state.teams())
        return is_set and all(
            seat.ready and self._presence.is_online(seat) for seat in self._state.seats
        )

    def _decide_for_host(self, request: requests.HostRequest) -> facts.LobbyFact:
        state = self._state
        match request:
            case requests.Configure(settings=settings):
                configured = decide.configure(state, settings)
                self._drop_outdated_clients(settings, state.access)
                return configured
            case requests.ChooseSeed(seed=seed):
                return facts.Configured(state.settings, seed)
            case requests.SetAccess(access=access):
                self._drop_outdated_clients(state.settings, stored_access(access))
                return facts.AccessSet(stored_access(access))
            case requests.AddBot(level=level):
                name = bot_name(level, taken=[seat.player.name for seat in state.seats])
                seated = decide.add_bot(state, Player(secrets.token_hex(8), name, bot=True), level)
                self._bots.require_free()
                return seated
            case requests.ShuffleTeams():
                return decide.shuffle_teams(state, secrets.randbits(32))
            case requests.Remove(player=player_id):
                unseated = decide.remove(state, player_id)
                if (subscriber := self._presence.players.get(player_id)) is not None:
                    self._journal.outbox.drop(subscriber, REMOVED)
                return unseated

    def _drop_outdated_clients(self, settings: Settings, access: Access) -> None:
        """Their seats fall free. They may take one again with a newer client."""
        level = client_level_of_room(settings, access)
        for subscriber in self._journal.outbox.set_client_level(level):
            seat = self._state.seat_of(subscriber.player.id)
            if seat is not None and self._presence.is_playing_from(subscriber):
                self.leave(seat)

    def _record(self, fact: facts.LobbyFact | None) -> None:
        if fact is not None:
            self._journal.record(fact)

    def _count_bots(self) -> None:
        self._bots.count(self._state.id, len(self._state.seats) - len(self._state.guests()))
