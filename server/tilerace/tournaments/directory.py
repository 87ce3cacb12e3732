"""Tournaments from the outside: opening one, loading one, listing them, and reading one."""

import asyncio
import secrets
import time
from collections.abc import Sequence

from tilerace.protocol.event_messages import EventFound
from tilerace.protocol.event_requests import CreateEvent
from tilerace.protocol.messages import Error, Message, Refusal
from tilerace.protocol.reports import ListedEvent
from tilerace.protocol.views import Player
from tilerace.rooms import ids
from tilerace.rooms.invites import Invites
from tilerace.rooms.policy import LONGEST_EVENT_DAYS
from tilerace.runtime.bulletin import Bulletin
from tilerace.runtime.machine import Start
from tilerace.runtime.outbox import Outbox
from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import DAY_S, Store, Summary, summary_key
from tilerace.tournaments import archive, facts, keys
from tilerace.tournaments.desk import clean_terms, require_future_start
from tilerace.tournaments.event import Event
from tilerace.tournaments.fold import apply, unfold
from tilerace.tournaments.policy import EventPolicy
from tilerace.tournaments.results import Reading
from tilerace.tournaments.venue import Venue

NO_SUCH_EVENT = Error("no_such_event", "there is no such event: it is gone, or the link is wrong")

_FACTS_A_TURN = 200


class Events:
    pause_notice: bytes | None = None

    def __init__(
        self, store: Store, runtime: Runtime, invites: Invites, venue: Venue, policy: EventPolicy
    ) -> None:
        self.running: dict[str, Event] = {}
        self.policy = policy
        self.listed = Bulletin(store, runtime, "events", list[ListedEvent], self._public, _interest)
        self._store = store
        self._ownership = runtime.ownership
        self._invites = invites
        self._venue = venue
        runtime.kinds[archive.LOG_KIND] = self
        runtime.metrics.watch("events", "Tournaments on this node.", lambda: len(self.running))

    def may_host(self, hosting_key: str | None) -> bool:
        required = self.policy.hosting_key
        return required is None or keys.is_same((hosting_key or "").strip(), required)

    async def create(self, host: Player, request: CreateEvent) -> EventFound:
        if len(self.running) >= self.policy.events:
            raise Refusal("server_full", "this server has as many events as it can take")
        at, event_id = int(time.time()), ids.new_room_id()
        require_future_start(request.terms, at)
        terms, log = clean_terms(request.terms, at), archive.log_of(event_id)
        invite = await self._invites.issue(log, (LONGEST_EVENT_DAYS + 1) * DAY_S)
        opened = facts.Opened(at, terms, invite, secrets.token_hex(16), host.id)
        await self._ownership.create(log, facts.encode(opened))
        return EventFound(event_id, invite)

    async def closed(self, event_id: str) -> Reading | None:
        """None if the event is live, or never was."""
        if not ids.is_room_id(event_id):
            raise Refusal(NO_SUCH_EVENT.code, NO_SUCH_EVENT.message)
        if event_id in self.running:
            return None
        summary = await self._store.get(summary_key(archive.log_of(event_id)))
        return Reading(event_id, summary) if summary else None

    async def reading(self, event_id: str) -> Reading:
        if (closed := await self.closed(event_id)) is not None:
            return closed
        if not (entries := await self._store.read(archive.log_of(event_id))):
            raise Refusal(NO_SUCH_EVENT.code, NO_SUCH_EVENT.message)
        return Reading(event_id, entries)

    async def load(self, log: str, entries: Sequence[bytes]) -> Start:
        state, later = unfold(archive.event_of(log), entries)
        for position, fact in enumerate(later, 1):
            if position % _FACTS_A_TURN == 0:
                await asyncio.sleep(0)
            apply(state, fact)

        def start(outbox: Outbox, now: int) -> Event:
            self.running[state.id] = Event(state, self._venue, self.policy, _unix_ms, outbox, now)
            return self.running[state.id]

        return start

    def unload(self, log: str) -> None:
        self.running.pop(archive.event_of(log), None)

    def wreck(self, log: str, entries: Sequence[bytes]) -> Summary:
        return archive.summarise(entries, self._venue.room_policy)

    def farewell(self, summary: bytes | None) -> Message:
        return (
            Error("unavailable", "the event has closed: follow it again")
            if summary
            else NO_SUCH_EVENT
        )

    def _public(self) -> list[ListedEvent]:
        states = [event.state for event in self.running.values() if event.state.terms.public]
        return [ListedEvent(it.id, it.terms, it.phase, len(it.field.listed)) for it in states]


def _interest(event: ListedEvent) -> tuple[int, ...]:
    return event.phase != "finished", event.entrants


def _unix_ms() -> int:
    return time.time_ns() // 1_000_000
