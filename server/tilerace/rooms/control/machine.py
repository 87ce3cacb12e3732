"""A room as the runtime sees it. It admits sockets, and hands each request to its phase."""

from collections.abc import Awaitable, Callable, Container, Sequence
from functools import partial
from typing import NamedTuple

from tilerace.domain.levels import client_level_of_room
from tilerace.domain.refusal import Refusal
from tilerace.players.name_filter import NameFilter
from tilerace.protocol import requests
from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Emoted, Error, Snapshot
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.bot_seats import BotSeats
from tilerace.rooms.control.expiry import Expiry
from tilerace.rooms.control.final_record import NO_MATCH, record_of_state
from tilerace.rooms.control.journal import Journal
from tilerace.rooms.control.large_room import FromHost, LargeRoom
from tilerace.rooms.control.lobby import Lobby
from tilerace.rooms.control.match_runner import MatchRunner
from tilerace.rooms.control.names import SeatNames
from tilerace.rooms.control.pulses import Pulses
from tilerace.rooms.control.rematch import OpenRoom, RematchVote
from tilerace.rooms.control.result import Rater, ResultListener, ResultPublisher
from tilerace.rooms.state import decide
from tilerace.rooms.state.room import RoomState
from tilerace.rooms.views import audiences, messages
from tilerace.rooms.views.delayed_state import DelayedState
from tilerace.rooms.views.presence import PresenceTracker
from tilerace.rooms.views.spectators import Spectators
from tilerace.runtime.log.envelopes import Subscriber
from tilerace.runtime.log.machine import NEVER
from tilerace.runtime.log.outbox import Effect, Outbox

TAKEN_OVER = Error("seat_taken_over", "your seat is now played from another tab or device")
_NO_SHOW = Error("no_show", "the other player did not come")


class RoomDeps(NamedTuple):
    """What all rooms of a node share."""

    config: RoomConfig
    bots: BotSeats
    open_rematch: OpenRoom
    rater: Rater
    store_format: Callable[[], int]
    assigned_players: Callable[[str], Awaitable[list[str]]]
    result_listeners: Sequence[ResultListener] = ()
    name_filter: NameFilter = NameFilter()
    via_for: Callable[[Subscriber, int], str | None] = lambda *_: None


class RoomMachine:
    def __init__(
        self,
        state: RoomState,
        delayed: DelayedState | None,
        deps: RoomDeps,
        outbox: Outbox,
        now: int,
    ) -> None:
        self.state = state
        self._outbox = outbox
        outbox.set_client_level(client_level_of_room(state.settings, state.access))
        self._assigned_players = deps.assigned_players
        self._via_for = deps.via_for
        self._config = config = deps.config
        if delayed is not None:
            delayed.set_times_from_log(now, config.countdown_ms)
        self.spectators = Spectators(state, delayed, outbox, config)
        self._presence = presence = PresenceTracker(now)
        self._journal = journal = Journal(state, presence, self.spectators, outbox)
        self._names = SeatNames(journal, presence, deps.name_filter)
        if outbox.length == 1:
            self._names.update_all()
        self._lobby = Lobby(journal, presence, self._names, deps.bots, config, now)
        self._match = MatchRunner(journal, presence, config, deps.store_format, now)
        self._result = ResultPublisher(
            journal, self.spectators, deps.rater, deps.result_listeners, config
        )
        self._rematch = RematchVote(journal, deps.open_rematch)
        self._expiry = Expiry(journal, presence, config, now)
        self._pulses = Pulses(journal, presence, self.spectators, self._match, config, now)
        self._large = LargeRoom(journal, presence, self._lobby, self._match, self._rematch)
        self._watchable_until = 0

    def subscribe(self, subscriber: Subscriber, request: requests.Request, now: int) -> None:
        state = self.state
        if isinstance(request, requests.FromTournament):
            # Only the room's tournament can subscribe with these. The drop is its answer.
            self._receive_from_tournament(request, now)
            self._outbox.drop(subscriber)
            return
        only_watches = isinstance(request, requests.Join) and request.watch
        if not only_watches and subscriber.yields_to(
            self._presence.players.get(subscriber.player.id)
        ):
            self._outbox.drop(subscriber, TAKEN_OVER)
            return
        if state.phase == "lobby" and not only_watches:
            self._lobby.arrive(subscriber.player, request)
        if only_watches or (seat := state.seat_of(subscriber.player.id)) is None:
            self._presence.remove(subscriber, now)
            is_large = state.settings.is_large
            invite = self._large.admit_unseated(subscriber, request) if is_large else None
            self.spectators.accept(subscriber, partial(self._snapshot, now), now, invite)
            if not only_watches and state.event is not None and state.phase != "finished":
                lookup = partial(self._assigned_players, state.id)
                self._outbox.effects.append(Effect(lookup, partial(self._reassign, subscriber)))
        else:
            self.spectators.present.discard(subscriber.key)
            if (replaced := self._presence.add(subscriber)) is not None:
                self._outbox.drop(replaced, TAKEN_OVER)
            self._match.player_returned(seat, now)
            self._accept_player(subscriber, seat, now)
        self._advance(now)

    def unsubscribe(self, subscriber: Subscriber, now: int) -> None:
        self.spectators.present.discard(subscriber.key)
        if self._presence.remove(subscriber, now):
            self._advance(now)

    def receive(self, subscriber: Subscriber, request: requests.Request, now: int) -> bool:
        seat = self.state.seat_of(subscriber.player.id)
        if not self._presence.is_playing_from(subscriber):
            seat = None
        if seat is None or not isinstance(request, requests.GameRequest):
            self._receive_other(subscriber, seat, request, now)
            return False
        is_routine = self._match.receive(subscriber, seat, request, now)
        if self.state.phase != "playing":
            self._advance(now)
        elif self.spectators.delayed is not None:
            self.spectators.advance(now)
        else:
            return is_routine
        return False

    def resume(self, now: int) -> None:
        self._match.pause(set(self._presence.players), now)
        self._advance(now)

    def wake(self, now: int) -> None:
        self._match.wake(now)
        in_play = self._is_in_play()
        (self.spectators.advance if in_play else self._advance)(now)
        self._journal.feed.wake(now, self._match.game_ms(now))
        self._pulses.wake(now, in_play=in_play)

    def wake_at(self) -> int:
        due = min(self._match.wake_at(), self.spectators.wake_at(), self._journal.feed.wake_at())
        return (
            due
            if self._is_in_play()
            else min(due, self._pulses.wake_at(), self._result.wake_at(), self._expiry.ends_at)
        )

    def is_watchable(self, now: int) -> bool:
        """Whether a spectator who came now would see some of the match.

        A delayed match shows only after its delay, or it would tell that its players' last is over.
        """
        return self.spectators.start_shown_at() <= now < self._watchable_until

    def _is_unfinished_run(self) -> bool:
        return self.state.solo is not None and self.state.phase != "finished"

    def _is_in_play(self) -> bool:
        """Whether a game runs unpaused. Then only its own timers matter."""
        return (
            self.state.phase == "playing"
            and not self._pulses.sent.paused
            and self._watchable_until == NEVER
        )

    def _receive_other(
        self, subscriber: Subscriber, seat: int | None, request: requests.Request, now: int
    ) -> None:
        """`seat` is the one that this socket plays."""
        if isinstance(request, requests.RenamePlayer) or (
            isinstance(request, requests.Remove) and self.state.phase != "lobby"
        ):
            decide.require_host(self.state, subscriber.player.id)
            self._change_player(request, now)
        elif self.state.settings.is_large and isinstance(request, FromHost):
            self._large.receive(subscriber.player, request, now, then=self._advance)
            if isinstance(request, requests.Sit):
                self._follow_seat_of(subscriber, now)
            self._advance(now)
        elif seat is None:
            if not isinstance(request, requests.Leave):
                raise Refusal("not_seated", "only a seated player may do that")
        elif isinstance(request, requests.Echo):
            self._match.echo(seat, request.nonce, now)
        elif isinstance(request, requests.Leave) and self._is_unfinished_run():
            # Nobody waits for its result, and a restart should leave no game behind.
            self._outbox.close(NO_MATCH)
        else:
            self._receive_outside_game(seat, request, now)
            self._advance(now)

    def _receive_outside_game(self, seat: int, request: requests.Request, now: int) -> None:
        phase = self.state.phase
        if isinstance(request, requests.Emote):
            if self._presence.may_emote(self.state.seats[seat].player.id, now):
                self._journal.feed.emote(Emoted(seat, request.emote))
        elif isinstance(request, requests.Leave):
            self._leave(seat)
        elif isinstance(request, requests.LobbyRequest) and phase == "lobby":
            self._lobby.receive(seat, request)
        elif isinstance(request, requests.Rematch) and phase == "finished":
            self._rematch.ask(seat, request.want)
        elif isinstance(request, requests.LargeRoomRequest):
            raise Refusal("out_of_place", "that is only for a room of more than 8 seats")
        else:
            raise decide.wrong_phase(self.state)

    def _receive_from_tournament(self, request: requests.FromTournament, now: int) -> None:
        if not isinstance(request, requests.Stop):
            self._change_player(request, now)
        elif self.state.phase == "playing":
            self._match.stop(now)
            self._advance(now)

    def _change_player(self, request: requests.RenamePlayer | requests.Remove, now: int) -> None:
        if isinstance(request, requests.RenamePlayer):
            self._names.rename(request.player, request.name)
        else:
            self._names.remove_from_match(request.player, now)
            self._match.resign_for_vacated(now)
        self._result.rewrite_record()
        self._advance(now)

    def _leave(self, seat: int) -> None:
        """Once a match is on, leaving is the same as dropping: the seat stays."""
        if self.state.phase == "lobby":
            self._lobby.leave(seat)
        elif self.state.settings.is_large:
            self._large.leave(self.state.seats[seat].player.id)
        elif self.state.phase == "finished":
            self._rematch.vote(seat, want=False)

    def _advance(self, now: int) -> None:
        """Do whatever follows from the state that the room is now in."""
        state = self.state
        if state.phase == "lobby":
            self._lobby.replace_absent_host(now)
            if self._lobby.may_start(now):
                self._match.count_down(now)
        elif state.phase == "finished":
            if now - self._presence.last_departure >= self._config.absent_ms:
                self._rematch.decline_for_absent(self._presence.is_online)
            self._rematch.decline_for_undecided(now, self._config.undecided_ms)
            self._rematch.open_if_agreed(then=self._advance)
        self.spectators.advance(now)
        if state.phase == "finished":
            self._result.advance(now, on_preview=self._refresh_players, on_done=self._advance)
        self._pulses.send_if_changed(now)
        watched_until = self.spectators.caught_up_at()
        self._watchable_until = NEVER if state.phase in ("countdown", "playing") else watched_until
        self._expiry.update(
            now,
            settled=self._rematch.is_settled(),
            pending=self._result.is_pending,
            watched_until=watched_until,
        )
        if now >= self._expiry.ends_at:
            self._close()

    def _reassign(self, subscriber: Subscriber, assigned: list[str], now: int) -> None:
        """An entrant who has opened their personal link in another browser plays on from there."""
        if (renamed := decide.reassign(self.state, subscriber.player, assigned)) is None:
            return
        if old := self._presence.players.get(self.state.seats[renamed.seat].player.id):
            self._presence.remove(old, now)
            self._outbox.drop(old, TAKEN_OVER)
        self._journal.record(renamed)
        if subscriber.key in self.spectators.present:
            self.subscribe(subscriber, requests.Join(self.state.id), now)
        else:
            self._advance(now)

    def _follow_seat_of(self, host: Subscriber, now: int) -> None:
        """After `sit`, the socket that sent it plays or watches, and so does one that played."""
        playing = self._presence.players.get(host.player.id)
        if playing and playing.key != host.key and self.state.seat_of(host.player.id) is None:
            self.subscribe(playing, requests.Join(self.state.id), now)
        self.subscribe(host, requests.Join(self.state.id), now)

    def _accept_player(self, subscriber: Subscriber, seat: int, now: int) -> None:
        snapshot = self._journal.feed.snapshot_for(seat, partial(self._snapshot, now))
        snapshot.via = self._via_for(subscriber, self._config.cpu)
        self._outbox.accept(subscriber, audiences.group_of(self.state, seat), frame(snapshot))

    def _refresh_players(self, now: int) -> None:
        for player_id, subscriber in self._presence.players.items():
            if (seat := self.state.seat_of(player_id)) is not None:
                self._accept_player(subscriber, seat, now)

    def _close(self) -> None:
        if self.state.phase == "lobby" and self.state.invite is None:
            for subscriber in self._presence.players.values():
                if self.state.seat_of(subscriber.player.id) is not None:
                    self._outbox.drop(subscriber, _NO_SHOW)
        self._outbox.close(record_of_state(self.state, self._config))

    def _snapshot(self, now: int, boards: Container[int] | None) -> Snapshot:
        state = self.state
        return Snapshot(
            self._outbox.epoch,
            self._outbox.length,
            messages.room_view(state, self._match.countdown_ms(now), self._journal.early_ratings),
            messages.game_view(state.game, self._match.game_ms(now), boards)
            if state.game
            else None,
            self._pulses.view(),
            state.invite,
        )
