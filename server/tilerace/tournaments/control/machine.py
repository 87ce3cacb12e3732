"""A tournament's state machine: joins requests and timers to the state, and the state to views."""

from collections.abc import Callable
from functools import partial

from tilerace.domain.refusal import Refusal
from tilerace.protocol import tournament_requests
from tilerace.protocol.messages import Error
from tilerace.protocol.requests import Request
from tilerace.runtime.log.envelopes import Subscriber
from tilerace.runtime.log.outbox import Effect, Outbox
from tilerace.store.interface import FinalRecord
from tilerace.tournaments.config import TournamentConfig
from tilerace.tournaments.control.bans import BanChecker
from tilerace.tournaments.control.closing import closes_at, stops_at
from tilerace.tournaments.control.club_link import ClubLink
from tilerace.tournaments.control.commands import CommandHandler, stored_action
from tilerace.tournaments.control.effects import TournamentEffects
from tilerace.tournaments.control.heat_scheduler import HeatScheduler
from tilerace.tournaments.control.journal import Journal
from tilerace.tournaments.control.match_dispatcher import MatchDispatcher
from tilerace.tournaments.control.result_collector import ResultCollector
from tilerace.tournaments.control.role_tracker import RoleTracker
from tilerace.tournaments.control.round_scheduler import RoundScheduler
from tilerace.tournaments.state import facts
from tilerace.tournaments.state.tournament import Changes, TournamentState
from tilerace.tournaments.views.pages import PageBuilder
from tilerace.tournaments.views.presence import PresenceTracker
from tilerace.tournaments.views.publisher import Publisher
from tilerace.tournaments.views.rows import TransientState
from tilerace.tournaments.views.status import StatusNotifier

_BUSY_MS = 8
_TICK_MS = 100
_IDLE_MS = 2000
_WAITING_MS = 60_000
"""While nobody follows it, and its start is more than `_LONG_WAIT_MS` away."""
_LONG_WAIT_MS = 86_400_000
_SHORTEST_PUBLISH_GAP_MS = 200
_LONGEST_PUBLISH_GAP_MS = 3000


class TournamentMachine:
    def __init__(
        self,
        state: TournamentState,
        effects: TournamentEffects,
        config: TournamentConfig,
        unix_ms: Callable[[], int],
        require_place_far_ahead: Callable[[int], None],
        outbox: Outbox,
        now: int,
    ) -> None:
        self.state = state
        self._outbox = outbox
        self._effects = effects
        self._config = config
        self._journal = journal = Journal(state, outbox, unix_ms, self._invalidate)
        journal.sync_clock(now)
        self._presence = presence = PresenceTracker()
        self._dispatcher = dispatcher = MatchDispatcher(journal, presence, effects, config)
        self._scheduler = RoundScheduler(journal, presence, dispatcher.timers, effects, config, now)
        self._heats = HeatScheduler(journal, presence)
        self._results = ResultCollector(journal, dispatcher.timers, effects, config)
        self.bans = BanChecker(journal, effects)
        transient = TransientState(
            presence,
            dispatcher.timers.deadlines,
            dispatcher.unopened,
            self._results.too_late,
            self._heats.next_round_at,
        )
        self._pages = pages = PageBuilder(state, transient)
        self._status = StatusNotifier(
            state, pages, presence, outbox, effects.name_filter.public_title
        )
        self._publisher = Publisher(pages, pages.header(journal.unix_s(now)), outbox)
        self._commands = CommandHandler(
            journal, pages.index, effects.name_filter, require_place_far_ahead
        )
        self._roles = RoleTracker(journal, effects)
        self._club: ClubLink | None = None
        if state.club is not None:
            parts = journal, presence, self._roles, dispatcher, pages.ranking
            self._club = ClubLink(state.club, effects, *parts)
        self._next_tick = self._next_publish = self._next_slice = now
        self._is_closing = False
        self._store_level = 1
        """The highest feature level that the store is known to allow."""

    def subscribe(self, subscriber: Subscriber, request: Request, now: int) -> None:
        assert isinstance(request, tournament_requests.FollowTournament)
        self._presence.add(subscriber)
        if self._club:
            self._club.note_arrival()
        self._roles.note(subscriber.player.id)
        self._invalidate_match_of(subscriber)
        self._update_views()
        self._publisher.subscribe(subscriber, request.view, request.page, now)
        self._status.send(subscriber.player.id, self._journal.unix_s(now), always=True)
        self._next_tick = min(self._next_tick, now + _TICK_MS)

    def unsubscribe(self, subscriber: Subscriber, now: int) -> None:
        self._publisher.unsubscribe(subscriber)
        self._presence.remove(subscriber)
        self._invalidate_match_of(subscriber)
        self._status.forget_if_gone(subscriber.player.id)
        self.bans.check([subscriber.player.id])

    def receive(self, subscriber: Subscriber, request: Request, now: int) -> None:
        later = partial(self._handle_late, subscriber, request)
        if self._is_closing or not (self._club and self._club.postpone(later)):
            self._handle(subscriber, request, now)

    def _handle(self, subscriber: Subscriber, request: Request, now: int) -> None:
        at = self._journal.unix_s(now)
        if self._is_closing or self.state.deleted:
            raise Refusal("not_now", "this event is closing")
        if (level := self._commands.level_of(subscriber.player, request, at)) > self._store_level:
            raising = partial(self._effects.raise_level, level)
            retry = partial(self._on_level_raised, subscriber, request, level)
            self._outbox.effects.append(Effect(raising, retry))
            return
        if self.state.matches is not None:
            ended = self._commands.matches_ended_by(subscriber.player, request)
            self._results.record_early(self.state.matches, ended, now)
        if isinstance(request, tournament_requests.EntrantCommand):
            self._commands.handle_entrant(subscriber, request, at)
            self._roles.note(subscriber.player.id)
            self._update_views()
            self._status.send(subscriber.player.id, at, always=True)
        elif isinstance(request, tournament_requests.HostCommand):
            self._commands.handle_host(subscriber, request, at)
            if isinstance(request, tournament_requests.Manage):
                self._dispatcher.tell_room(stored_action(request.action))
        self._roles.forget_lost_roles()

    def resume(self, now: int) -> None:
        self._dispatcher.timers.restart()
        self.bans.check(self.state.entrants.by_guest)

    def wake(self, now: int) -> None:
        self._journal.sync_clock(now)
        if now >= self._next_tick:
            self._next_tick = now + self._tick_gap_ms(now)
            self._tick(now)
        self._update_views()
        if now >= self._next_publish and not self._publisher.is_busy:
            self._begin_publish(now)
        self._publisher.wake(now)
        self._status.wake(self._journal.unix_s(now))
        self._next_slice = now + _BUSY_MS

    def wake_at(self) -> int:
        parts = self._publisher, self._status, self._pages.ranking, self._pages.index
        is_busy = any(part.is_busy for part in parts)
        return min(self._next_tick, self._next_slice) if is_busy else self._next_tick

    def _on_level_raised(
        self,
        subscriber: Subscriber,
        request: Request,
        level: int,
        refusal: Refusal | None,
        now: int,
    ) -> None:
        if refusal:
            self._outbox.send(subscriber, Error.of(refusal, request.ref))
        else:
            self._store_level = max(self._store_level, level)
            self._handle_late(subscriber, request, now)

    def _handle_late(self, subscriber: Subscriber, request: Request, now: int) -> None:
        """For a request that has waited. Only during `receive` does the owner send a refusal."""
        try:
            self._handle(subscriber, request, now)
        except Refusal as refusal:
            self._outbox.send(subscriber, Error.of(refusal, request.ref))

    def _tick_gap_ms(self, now: int) -> int:
        state = self.state
        if self._presence.subscribers or state.phase == "running" or state.deleted:
            return _TICK_MS
        is_waiting = state.phase == "signup" and not state.start_asked
        wait_ms = 1000 * ((state.terms.starts_at or 0) - self._journal.unix_s(now))
        return _WAITING_MS if is_waiting and wait_ms > _LONG_WAIT_MS else _IDLE_MS

    def _tick(self, now: int) -> None:
        state, at = self.state, self._journal.unix_s(now)
        if self._is_closing:
            return
        if state.phase == "running" and at >= stops_at(state):
            self._journal.record(facts.TimeUp(at))
        if self._club:
            self._club.wake(now)
        if state.deleted or at >= closes_at(state, self._config):
            if self._club and not self._club.is_settled:
                return
            self._is_closing = True
            prepare = partial(self._effects.prepare_close, state)
            self._outbox.effects.append(Effect(prepare, self._close))
            return
        self.bans.wake(now)
        self._roles.forget_lost_roles()
        self._roles.renew_invite(at)
        self._scheduler.wake(now)
        if state.matches is not None:
            self._results.wake(state.matches, now)
            self._heats.wake(self._pages.ranking.table, now)
            self._dispatcher.wake(state.matches, now)

    def _close(self, final_record: FinalRecord, now: int) -> None:
        self._outbox.close(final_record)

    def _invalidate(self, changes: Changes) -> None:
        self._pages.index.invalidate(changes)
        self._dispatcher.timers.invalidate(changes)
        # A host may have reinstated someone who is still banned.
        changed = filter(None, map(self.state.entrants.get, changes.entrants))
        self.bans.check(it.guest.id for it in changed if it.guest)

    def _invalidate_match_of(self, subscriber: Subscriber) -> None:
        """A waiting match's row shows which of its players are absent."""
        entrant = self.state.entrants.by_guest.get(subscriber.player.id)
        if entrant is not None and (fixture := self.state.ready_match_of(entrant)):
            self._invalidate(Changes([fixture.id]))

    def _update_views(self) -> None:
        numbers = self._pages.index.update()
        self._status.queue_urgent(map(self.state.entrants.get, numbers))

    def _begin_publish(self, now: int) -> None:
        """A larger tournament is published less often, so its traffic stays in proportion."""
        ranking = self._pages.ranking
        if self._pages.index.is_busy:
            return
        if self.state.matches is not None:
            ranking.compute_slice(self.state.matches.tournament)
        if ranking.is_busy:
            return
        size = max(len(self.state.entrants.listed), len(self._presence.subscribers))
        self._next_publish = now + min(max(size, _SHORTEST_PUBLISH_GAP_MS), _LONGEST_PUBLISH_GAP_MS)
        self._publisher.begin_publish(self._pages.header(self._journal.unix_s(now)))
        self._status.begin_publish()
