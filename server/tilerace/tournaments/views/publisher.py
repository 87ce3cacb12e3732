"""Sends each page's subscribers what has changed on it, encoded once for all of them."""

from collections import deque
from dataclasses import dataclass

from tilerace.protocol.codec import frame
from tilerace.protocol.tournament_messages import TournamentChanged, TournamentSnapshot
from tilerace.protocol.tournament_views import Row, TournamentView
from tilerace.runtime.log.envelopes import SPECTATORS, Subscriber
from tilerace.runtime.log.outbox import Outbox
from tilerace.tournaments.views.pages import PageBuilder

_PAGES_A_TURN = 8
_PULSE_MS = 4000
"""An unchanged page gets an empty diff this often, so that a client notices a lost one."""


@dataclass(slots=True, eq=False)
class _Page:
    view: str
    number: int
    header: TournamentView
    rows: list[Row]
    pages: int
    sent_at: int
    version: int = 0
    subscribers: int = 0
    snapshot: bytes | None = None

    @property
    def group(self) -> str:
        return f"{SPECTATORS} {self.number} {self.view}"


class Publisher:
    def __init__(self, builder: PageBuilder, header: TournamentView, outbox: Outbox) -> None:
        self._builder = builder
        self._header = header
        self._outbox = outbox
        self._pages: dict[tuple[str, int], _Page] = {}
        self._page_of: dict[tuple[str, int], _Page] = {}
        self._due: deque[_Page] = deque()

    @property
    def is_busy(self) -> bool:
        return bool(self._due)

    def subscribe(self, subscriber: Subscriber, view: str, number: int, now: int) -> None:
        if (page := self._pages.get((view, number))) is None:
            rows, pages = self._builder.page(view, number)
            page = self._pages[view, number] = _Page(view, number, self._header, rows, pages, now)
        page.subscribers += 1
        self.unsubscribe(subscriber)
        self._page_of[subscriber.key] = page
        if page.snapshot is None:
            page.snapshot = frame(
                TournamentSnapshot(*self._page_fields(page), page.header, page.rows)
            )
        self._outbox.accept(subscriber, page.group, page.snapshot)

    def unsubscribe(self, subscriber: Subscriber) -> None:
        if (page := self._page_of.pop(subscriber.key, None)) is not None:
            page.subscribers -= 1
            if not page.subscribers:
                del self._pages[page.view, page.number]

    def begin_publish(self, header: TournamentView) -> None:
        self._header = header
        self._due = deque(self._pages.values())

    def wake(self, now: int) -> None:
        for _ in range(min(_PAGES_A_TURN, len(self._due))):
            if (page := self._due.popleft()).subscribers:
                self._publish(page, now)

    def _publish(self, page: _Page, now: int) -> None:
        rows, pages = self._builder.page(page.view, page.number)
        known = {row.key: row for row in page.rows}
        changed = [row for row in rows if known.get(row.key) != row]
        keys = [row.key for row in rows]
        order = None if keys == list(known) else keys
        header = None if self._header == page.header else self._header
        is_same = not changed and order is None and header is None and pages == page.pages
        if is_same and now < page.sent_at + _PULSE_MS:
            return
        page.header, page.rows, page.pages, page.sent_at = self._header, rows, pages, now
        page.version, page.snapshot = page.version + 1, None
        message = TournamentChanged(*self._page_fields(page), header, changed, order)
        self._outbox.broadcast((page.group,), message)

    def _page_fields(self, page: _Page) -> tuple[str, str, int, int, int, int]:
        return page.header.id, page.view, page.number, self._outbox.epoch, page.version, page.pages
