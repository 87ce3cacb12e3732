"""A room as the runtime sees it: visitors come and go, and each request finds its phase."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tilerace.protocol import requests
from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Emoted, Error, Pulse, Refusal, Snapshot
from tilerace.protocol.views import Presence, Rating
from tilerace.rooms import disclosure, facts
from tilerace.rooms.archive import summarise
from tilerace.rooms.attendance import Attendance
from tilerace.rooms.bot_seats import BotSeats
from tilerace.rooms.gallery import Gallery
from tilerace.rooms.journal import Journal
from tilerace.rooms.lifespan import Lifespan
from tilerace.rooms.lobby import Lobby
from tilerace.rooms.play import Play
from tilerace.rooms.policy import RoomPolicy
from tilerace.rooms.rematch import OpenRoom, RematchVote
from tilerace.rooms.state import RoomState
from tilerace.rooms.tape import Tape
from tilerace.runtime.envelopes import Visitor
from tilerace.runtime.outbox import Errand, Outbox

TAKEN_OVER = Error("seat_taken_over", "your seat is now played from another tab or device")
_NO_SHOW = Error("no_show", "the other player did not come")


class Facilities(NamedTuple):
    """What all rooms of a node share."""

    policy: RoomPolicy
    bots: BotSeats
    open_rematch: OpenRoom
    rate: Callable[[str, str, Sequence[str], Sequence[int]], Awaitable[list[Rating]]]


class Room:
    def __init__(
        self, state: RoomState, tape: Tape | None, facilities: Facilities, outbox: Outbox, now: int
    ) -> None:
        self.state = state
        self._outbox = outbox
        self._policy = policy = facilities.policy
        self._rate = facilities.rate
        self._is_being_rated = False
        if tape is not None:
            tape.stamp_from_log(now, policy.countdown_ms)
        self._journal = journal = Journal(state, tape, outbox)
        self._attendance = attendance = Attendance(now)
        self.gallery = Gallery(journal, policy)
        self._lobby = Lobby(journal, attendance, facilities.bots, policy, now)
        self._play = Play(journal, attendance, policy, now)
        self._rematch = RematchVote(journal, facilities.open_rematch)
        self._lifespan = Lifespan(journal, attendance, policy, now)
        self._next_pulse = now + policy.pulse_ms
        self._told = self._presence()
        self.is_on_show = False
        """Whether a spectator who came now would see some of the match."""

    def enter(self, visitor: Visitor, request: requests.Request, now: int) -> None:
        state = self.state
        only_watches = isinstance(request, requests.Join) and request.watch
        if not only_watches and visitor.yields_to(self._attendance.players.get(visitor.player.id)):
            self._outbox.dismiss(visitor, TAKEN_OVER)
            return
        if state.phase == "lobby" and not only_watches:
            self._lobby.arrive(visitor.player, request)
        if only_watches or (seat := state.seat_of(visitor.player.id)) is None:
            self._attendance.remove(visitor, now)
            self.gallery.admit(visitor, partial(self._snapshot, now, invite=None), now)
        else:
            self.gallery.watchers.discard(visitor.key)
            if (replaced := self._attendance.add(visitor)) is not None:
                self._outbox.dismiss(replaced, TAKEN_OVER)
            self._play.welcome_back(seat, now)
            snapshot = disclosure.for_player(state, seat, self._snapshot(now, state.invite))
            self._outbox.admit(visitor, disclosure.audience_of(state, seat), frame(snapshot))
        self._advance(now)

    def exit(self, visitor: Visitor, now: int) -> None:
        self.gallery.watchers.discard(visitor.key)
        if self._attendance.remove(visitor, now):
            self._advance(now)

    def receive(self, visitor: Visitor, request: requests.Request, now: int) -> None:
        seat = self.state.seat_of(visitor.player.id)
        if seat is None or not self._attendance.is_playing_from(visitor):
            if not isinstance(request, requests.Leave):
                raise Refusal("not_seated", "only a seated player may do that")
        elif isinstance(request, requests.GameRequest):
            self._play.receive(visitor, seat, request, now)
            if self.state.phase != "playing":
                self._advance(now)
            elif self._journal.tape is not None:
                self.gallery.follow(now)
        else:
            self._receive_off_the_board(seat, request, now)
            self._advance(now)

    def resume(self, now: int) -> None:
        self._play.hold(set(self._attendance.players), now)
        self._advance(now)

    def wake(self, now: int) -> None:
        self._play.wake(now)
        in_play = self._is_in_play()
        (self.gallery.follow if in_play else self._advance)(now)
        if now >= self._next_pulse:
            self._next_pulse = now + self._policy.pulse_ms
            # A running game has an event each second, which shows a gap as well as a pulse does.
            if not in_play or len(self.gallery.watchers) != self._told.watchers:
                self._pulse()
            self.gallery.pulse()

    def wake_at(self) -> int:
        due = min(self._play.wake_at(), self.gallery.wake_at())
        return due if self._is_in_play() else min(due, self._next_pulse, self._lifespan.ends_at)

    def _is_in_play(self) -> bool:
        """Then nothing but the game needs looking after, and it wakes the room each second."""
        return self.state.phase == "playing" and not self._told.paused and self.is_on_show

    def _receive_off_the_board(self, seat: int, request: requests.Request, now: int) -> None:
        phase = self.state.phase
        if isinstance(request, requests.Echo):
            self._play.echo(seat, request.nonce, now)
        elif isinstance(request, requests.Emote):
            if self._attendance.may_emote(self.state.seats[seat].player.id, now):
                self._journal.announce(Emoted(seat, request.emote))
        elif isinstance(request, requests.Leave):
            # Once a match is on, leaving is the same as dropping: the seat stays.
            if phase == "lobby":
                self._lobby.leave(seat)
            elif phase == "finished":
                self._rematch.vote(seat, want=False)
        elif isinstance(request, requests.LobbyRequest) and phase == "lobby":
            self._lobby.receive(seat, request)
        elif isinstance(request, requests.Rematch) and phase == "finished":
            self._rematch.ask(seat, request.want)
        else:
            raise Refusal("out_of_place", f"that cannot be done while the room is in {phase!r}")

    def _advance(self, now: int) -> None:
        """Do whatever follows from the state that the room is now in."""
        state = self.state
        if state.phase == "lobby":
            self._lobby.relieve_absent_host(now)
            if self._lobby.all_set(now):
                self._play.count_down(now)
        elif state.phase == "finished":
            self._rate_once()
            if now - self._attendance.last_departure >= self._policy.absent_ms:
                self._rematch.excuse(self._attendance.is_online)
            self._rematch.open_if_agreed(then=self._advance)
        self.gallery.follow(now)
        # The audience's size waits for the next pulse, or a crowd arriving would flood itself.
        if replace(self._presence(), watchers=self._told.watchers) != self._told:
            self._pulse()
        watched_until = self.gallery.caught_up_at()
        self.is_on_show = state.phase in ("countdown", "playing") or now < watched_until
        self._lifespan.review(now, settled=self._rematch.settled(), watched_until=watched_until)
        if now >= self._lifespan.ends_at:
            self._close()

    def _rate_once(self) -> None:
        state = self.state
        if self._is_being_rated or not state.awaits_ratings():
            return
        self._is_being_rated = True

        def rated(ratings: list[Rating], now: int) -> None:
            self._journal.record(facts.Rated(ratings))
            self._advance(now)

        players = [seat.player.id for seat in state.seats]
        rate = partial(
            self._rate, state.id, state.settings.rules.game, players, state.match.places()
        )
        self._outbox.errands.append(Errand(rate, rated))

    def _close(self) -> None:
        if self.state.phase == "lobby" and self.state.invite is None:
            for visitor in self._attendance.players.values():
                if self.state.seat_of(visitor.player.id) is not None:
                    self._outbox.dismiss(visitor, _NO_SHOW)
        self._outbox.close(summarise(self.state, self._policy))

    def _presence(self) -> Presence:
        attendance, seats = self._attendance, self.state.seats
        return Presence(
            online=[attendance.is_online(seat) for seat in seats],
            cramped=[seat.player.id in attendance.cramped for seat in seats],
            watchers=len(self.gallery.watchers),
            paused=self._play.paused,
        )

    def _pulse(self) -> None:
        self._told = self._presence()
        if self._attendance.players or self.gallery.watchers:
            self._journal.announce(Pulse(self._outbox.epoch, self._outbox.length, self._told))

    def _snapshot(self, now: int, invite: str | None) -> Snapshot:
        state = self.state
        return Snapshot(
            self._outbox.epoch,
            self._outbox.length,
            disclosure.room_view(state, self._play.countdown_ms(now)),
            disclosure.game_view(state.game, self._play.game_ms(now)) if state.game else None,
            self._presence(),
            invite,
        )
