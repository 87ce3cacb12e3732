"""Sends each page's readers what has changed on it, encoded once for all of them."""

from collections import deque
from dataclasses import dataclass

from tilerace.protocol.codec import frame
from tilerace.protocol.event_messages import EventChanged, EventSnapshot
from tilerace.protocol.event_views import EventView, Row
from tilerace.runtime.envelopes import CROWD, Visitor
from tilerace.runtime.outbox import Outbox
from tilerace.tournaments.programme import Programme

_PAGES_A_TURN = 20
_PULSE_MS = 4000


@dataclass(slots=True, eq=False)
class _Page:
    view: str
    number: int
    heading: EventView
    rows: list[Row]
    pages: int
    sent_at: int
    version: int = 0
    readers: int = 0
    snapshot: bytes | None = None

    @property
    def audience(self) -> str:
        return f"{CROWD} {self.number} {self.view}"


class Publisher:
    def __init__(self, programme: Programme, heading: EventView, outbox: Outbox) -> None:
        self._programme = programme
        self._heading = heading
        self._outbox = outbox
        self._pages: dict[tuple[str, int], _Page] = {}
        self._reading: dict[tuple[str, int], _Page] = {}
        self._due: deque[_Page] = deque()

    @property
    def is_busy(self) -> bool:
        return bool(self._due)

    def admit(self, visitor: Visitor, view: str, number: int, now: int) -> None:
        if (page := self._pages.get((view, number))) is None:
            rows, pages = self._programme.page(view, number)
            page = self._pages[view, number] = _Page(view, number, self._heading, rows, pages, now)
        page.readers += 1
        self.release(visitor)
        self._reading[visitor.key] = page
        if page.snapshot is None:
            page.snapshot = frame(EventSnapshot(*self._place(page), page.heading, page.rows))
        self._outbox.admit(visitor, page.audience, page.snapshot)

    def release(self, visitor: Visitor) -> None:
        if (page := self._reading.pop(visitor.key, None)) is not None:
            page.readers -= 1
            if not page.readers:
                del self._pages[page.view, page.number]

    def begin_edition(self, heading: EventView) -> None:
        self._heading = heading
        self._due = deque(self._pages.values())

    def wake(self, now: int) -> None:
        for _ in range(min(_PAGES_A_TURN, len(self._due))):
            if (page := self._due.popleft()).readers:
                self._publish(page, now)

    def _publish(self, page: _Page, now: int) -> None:
        rows, pages = self._programme.page(page.view, page.number)
        known = {row.key: row for row in page.rows}
        changed = [row for row in rows if known.get(row.key) != row]
        keys = [row.key for row in rows]
        order = None if keys == list(known) else keys
        heading = None if self._heading == page.heading else self._heading
        is_same = not changed and order is None and heading is None and pages == page.pages
        if is_same and now < page.sent_at + _PULSE_MS:
            return
        page.heading, page.rows, page.pages, page.sent_at = self._heading, rows, pages, now
        page.version, page.snapshot = page.version + 1, None
        message = EventChanged(*self._place(page), heading, changed, order)
        self._outbox.announce((page.audience,), message)

    def _place(self, page: _Page) -> tuple[str, str, int, int, int, int]:
        return page.heading.id, page.view, page.number, self._outbox.epoch, page.version, page.pages
