"""Decisions before a match: who sits down, on what terms, and when it may start."""

import secrets

from tilerace.players.names import bot_name
from tilerace.protocol import requests
from tilerace.protocol.messages import Error, Refusal
from tilerace.protocol.views import Player, Seat
from tilerace.rooms import facts
from tilerace.rooms.attendance import Attendance
from tilerace.rooms.bot_seats import BotSeats
from tilerace.rooms.journal import Journal
from tilerace.rooms.policy import RoomPolicy

_REMOVED = Error("removed", "the host has removed you from the room")


class Lobby:
    def __init__(
        self, journal: Journal, attendance: Attendance, bots: BotSeats, policy: RoomPolicy, now: int
    ) -> None:
        self._journal = journal
        self._state = journal.state
        self._attendance = attendance
        self._bots = bots
        self._policy = policy
        self._opened_at = now
        self._count_bots()

    def arrive(self, player: Player, request: requests.Request) -> None:
        """Seat a player who has the right to a free seat."""
        state = self._state
        if (seat := state.seat_of(player.id)) is not None:
            # In a tournament a player goes by the name that its host knows.
            if state.seats[seat].player != player and state.event is None:
                self._journal.record(facts.Renamed(seat, player))
        elif self._is_invited(player, request) and self._has_room():
            self._journal.record(facts.Seated(Seat(player)))

    def leave(self, seat: int) -> None:
        if self._state.event is None:
            self._journal.record(facts.Unseated(seat))

    def receive(self, seat: int, request: requests.LobbyRequest) -> None:
        player_id = self._state.seats[seat].player.id
        if isinstance(request, requests.Fit):
            cramped = self._attendance.cramped
            (cramped.add if request.cramped else cramped.discard)(player_id)
        elif isinstance(request, requests.Ready):
            if self._state.invite is None and not request.ready:
                raise Refusal("out_of_place", "a stranger is counting on you: leave instead")
            if self._state.seats[seat].ready != request.ready:
                self._journal.record(facts.Readied(seat, request.ready))
        elif player_id != self._state.host:
            raise Refusal("not_host", "only the host may change the room")
        else:
            self._journal.record(self._host_decision(request))
            self._count_bots()

    def relieve_absent_host(self, now: int) -> None:
        host = self._state.host or ""
        away_ms = self._attendance.away_ms(host, now)
        is_missed = self._attendance.players and away_ms >= self._policy.empty_lobby_ms
        if is_missed and (seat := self._state.seat_of(host)) is not None:
            self.leave(seat)

    def all_set(self, now: int) -> bool:
        """A tournament does not wait long: a player who comes late finds the clock running."""
        overdue = now >= self._opened_at + self._policy.show_up_ms
        if overdue and self._state.event is not None:
            return True
        return not self._has_room() and all(
            seat.ready and self._attendance.is_online(seat) for seat in self._state.seats
        )

    def _host_decision(self, request: requests.HostRequest) -> facts.LobbyFact:
        state = self._state
        match request:
            case requests.Configure(settings=settings):
                if settings.seats < len(state.seats):
                    raise Refusal("room_full", f"{len(state.seats)} players are seated already")
                return facts.Configured(settings, state.chosen_seed)
            case requests.ChooseSeed(seed=seed):
                return facts.Configured(state.settings, seed)
            case requests.SetAccess(access=access):
                return facts.AccessSet(access)
            case requests.AddBot(level=level):
                if not self._has_room():
                    raise Refusal("room_full", "every seat is taken")
                self._bots.require_free()
                name = bot_name(level, taken=[seat.player.name for seat in state.seats])
                bot = Player(secrets.token_hex(8), name, bot=True)
                return facts.Seated(Seat(bot, level, ready=True))
            case requests.Remove(player=player_id):
                return self._remove(player_id)

    def _remove(self, player_id: str) -> facts.Unseated:
        seat = self._state.seat_of(player_id)
        if seat is None or player_id == self._state.host:
            raise Refusal("out_of_place", "no other player of this room has that id")
        if (visitor := self._attendance.players.get(player_id)) is not None:
            self._journal.outbox.dismiss(visitor, _REMOVED)
        return facts.Unseated(seat, barred=self._state.seats[seat].is_guest)

    def _is_invited(self, player: Player, request: requests.Request) -> bool:
        state = self._state
        return (
            isinstance(request, requests.Join)
            and request.invite is not None
            and request.invite == state.invite
            and not state.access.locked
            and player.id not in state.barred
        )

    def _count_bots(self) -> None:
        self._bots.count(self._state.id, len(self._state.seats) - len(self._state.guests()))

    def _has_room(self) -> bool:
        return len(self._state.seats) < self._state.settings.seats
