"""A tournament as the runtime sees it."""

from collections.abc import Callable
from functools import partial

from tilerace.protocol import event_requests
from tilerace.protocol.messages import Refusal
from tilerace.protocol.requests import Request
from tilerace.rooms.policy import LONGEST_EVENT_DAYS
from tilerace.runtime.envelopes import Visitor
from tilerace.runtime.outbox import Errand, Outbox
from tilerace.store.interface import DAY_S, Summary
from tilerace.tournaments import facts
from tilerace.tournaments.desk import Desk
from tilerace.tournaments.journal import Journal
from tilerace.tournaments.marshal import Marshal
from tilerace.tournaments.policy import EventPolicy
from tilerace.tournaments.programme import Programme
from tilerace.tournaments.publisher import Publisher
from tilerace.tournaments.starter import Starter
from tilerace.tournaments.state import EventState
from tilerace.tournaments.turnout import Turnout
from tilerace.tournaments.usher import Usher
from tilerace.tournaments.venue import Venue

_BUSY_MS = 20
_TICK_MS = 100
_IDLE_MS = 2000
_SHORTEST_EDITION_MS = 200
_LONGEST_EDITION_MS = 3000


class Event:
    def __init__(
        self,
        state: EventState,
        venue: Venue,
        policy: EventPolicy,
        unix_ms: Callable[[], int],
        outbox: Outbox,
        now: int,
    ) -> None:
        self.state = state
        self._outbox = outbox
        self._venue = venue
        self._policy = policy
        self._journal = journal = Journal(state, outbox, unix_ms)
        journal.set_watch(now)
        self._turnout = turnout = Turnout()
        self._programme = programme = Programme(state, turnout)
        self._usher = Usher(journal, programme, turnout)
        self._desk = Desk(journal, programme)
        self._starter = Starter(journal, turnout, venue, policy, now)
        self._marshal = Marshal(journal, turnout, venue, policy)
        self._refresh()
        self._publisher = Publisher(programme, programme.heading(journal.unix_s(now)), outbox)
        self._next_tick = self._next_edition = self._next_slice = now
        self._is_closing = False

    def enter(self, visitor: Visitor, request: Request, now: int) -> None:
        assert isinstance(request, event_requests.FollowEvent)
        self._refresh()
        self._publisher.admit(visitor, request.view, request.page, now)
        self._turnout.arrive(visitor)
        self._usher.tell(visitor.player.id, now, always=True)
        self._next_tick = min(self._next_tick, now + _TICK_MS)

    def exit(self, visitor: Visitor, now: int) -> None:
        self._publisher.release(visitor)
        self._turnout.depart(visitor)
        self._usher.forget_if_gone(visitor.player.id)

    def receive(self, visitor: Visitor, request: Request, now: int) -> None:
        at = self._journal.unix_s(now)
        if self._is_closing or self.state.deleted:
            raise Refusal("not_now", "this event is closing")
        if isinstance(request, event_requests.EntrantCommand):
            self._desk.serve_entrant(visitor, request, at)
            self._refresh()
            self._usher.tell(visitor.player.id, now, always=True)
        elif isinstance(request, event_requests.HostCommand):
            self._desk.serve_host(visitor, request, at)

    def resume(self, now: int) -> None:
        self._marshal.waits.restart()

    def wake(self, now: int) -> None:
        self._journal.set_watch(now)
        if now >= self._next_tick:
            is_idle = not self._turnout.visitors and self.state.phase != "running"
            self._next_tick = now + (_IDLE_MS if is_idle else _TICK_MS)
            self._run(now)
        self._refresh()
        if now >= self._next_edition and not self._publisher.is_busy:
            self._prepare_edition(now)
        self._publisher.wake(now)
        self._usher.wake(now)
        self._next_slice = now + _BUSY_MS

    def wake_at(self) -> int:
        is_busy = self._publisher.is_busy or self._usher.is_busy or self._programme.ranking.is_busy
        return min(self._next_tick, self._next_slice) if is_busy else self._next_tick

    def _run(self, now: int) -> None:
        state, at = self.state, self._journal.unix_s(now)
        if self._is_closing:
            return
        if state.phase == "running" and at >= state.opened_at + LONGEST_EVENT_DAYS * DAY_S:
            self._journal.record(facts.TimeUp(at))
        if state.deleted or at >= self._closes_at():
            self._is_closing = True
            farewell = partial(self._venue.wind_up, state)
            self._outbox.errands.append(Errand(farewell, self._close))
            return
        self._starter.wake(now)
        if state.draw is not None:
            self._marshal.wake(state.draw, now)

    def _closes_at(self) -> int:
        state = self.state
        if state.phase == "finished":
            return state.changed_at + self._policy.correctable_s
        latest = state.opened_at + LONGEST_EVENT_DAYS * DAY_S
        if state.phase == "running":
            return latest + DAY_S
        return min(
            latest, max(state.changed_at, state.terms.starts_at or 0) + self._policy.signup_s
        )

    def _close(self, summary: Summary, now: int) -> None:
        self._outbox.close(summary)

    def _refresh(self) -> None:
        numbers = self._programme.calendar.update()
        self._usher.hurry(map(self.state.field.get, numbers))

    def _prepare_edition(self, now: int) -> None:
        """A larger event is published less often, so its traffic stays in proportion to it."""
        ranking = self._programme.ranking
        if self.state.draw is not None:
            ranking.work(self.state.draw.tournament)
        if ranking.is_busy:
            return
        size = max(len(self.state.field.listed), len(self._turnout.visitors))
        self._next_edition = now + min(max(size, _SHORTEST_EDITION_MS), _LONGEST_EDITION_MS)
        self._publisher.begin_edition(self._programme.heading(self._journal.unix_s(now)))
        self._usher.begin_edition()
