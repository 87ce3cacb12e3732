"""Follows one tournament, as its host, an entrant or a spectator."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec

from tilerace.client.follower import Follower
from tilerace.protocol import actions, event_messages, event_requests, messages
from tilerace.protocol.event_views import EventView, Row
from tilerace.protocol.messages import Refusal
from tilerace.protocol.requests import Request
from tilerace_engine.errors import BadInput

_Answer = TypeVar("_Answer")

_SILENCE_S = 10.0


class Event:
    """Get one from `Client.host_event` or `Client.join`."""

    def __init__(self, follower: Follower, origin: str, event_id: str, invite: str | None) -> None:
        self.id = event_id
        self.you: event_messages.You | None = None
        """None in a closed event."""
        self._follower = follower
        self._origin = origin
        self._invite = invite
        self._wish = event_requests.FollowEvent(event_id)
        self._page: event_messages.EventSnapshot | None = None
        self._answer: messages.Message | None = None
        self._heard = asyncio.Event()
        self._is_behind = False

    @property
    def state(self) -> EventView:
        return self._held().event

    @property
    def rows(self) -> list[Row]:
        """Of the page that `look` chose, at first the standings."""
        return self._held().rows

    @property
    def link(self) -> str:
        return f"{self._origin}/event/{self.id}"

    @property
    def invite_link(self) -> str | None:
        invite = self._invite or (self.you.invite if self.you else None)
        return invite and f"{self._origin}/join/{invite}"

    @property
    def room_link(self) -> str | None:
        """The room in which this entrant is to play now."""
        match = self.you.match if self.you else None
        return f"{self._origin}/room/{match.room}" if match and match.state == "live" else None

    async def look(self, view: str = "standings", page: int = 0) -> None:
        self._wish, self._page = event_requests.FollowEvent(self.id, view, page), None
        await self._follower.insist(
            self._wish, lambda: self._page and (self.you or self.state.closed)
        )

    async def sign_up(self, name: str | None = None) -> None:
        request = event_requests.SignUp(self._invite, name)
        await self._insist(request, lambda: self.you and self.you.entrant)

    async def use_key(self, key: str) -> None:
        def is_taken() -> bool:
            you, holder = self.you, key.partition("-")[0]
            if you is None or not holder.isdecimal():
                return you is not None and you.host
            return you.entrant is not None and you.entrant.key == holder

        await self._ask(event_requests.UseKey(key, peek=True), event_messages.KeyHolder)
        await self._insist(event_requests.UseKey(key), is_taken)

    async def check_in(self, present: bool = True) -> None:
        await self._insist(
            event_requests.CheckIn(present),
            lambda: self.you and self.you.entrant and self.you.entrant.checked_in == present,
        )

    async def add(self, names: Sequence[str]) -> None:
        for start in range(0, len(names), actions.MAX_NAMES_AT_ONCE):
            await self.manage("add", names=names[start : start + actions.MAX_NAMES_AT_ONCE])

    async def manage(self, kind: str, **fields: object) -> None:
        """One of a host's actions, such as `manage("rename", entrant=3, name="Ada")`."""
        try:
            action = msgspec.convert(msgspec.to_builtins({"kind": kind, **fields}), actions.Action)
        except msgspec.ValidationError as error:
            raise BadInput(str(error)) from None
        done = event_messages.Managed(secrets.token_hex(8))
        await self._insist(event_requests.Manage(done.ref, action), lambda: self._answer == done)

    async def personal_links(self) -> dict[str, str]:
        """By name."""
        answer = await self._ask(event_requests.ListLinks(), event_messages.Links)
        return {link.name: f"{self.link}#{link.key}" for link in answer.links}

    def receive(self, message: messages.Message) -> None:
        match message:
            case event_messages.You() if message.id == self.id:
                self.you = message
            case event_messages.EventSnapshot() if self._is_wanted(message):
                self._page, self._is_behind = message, False
                self._heard.set()
            case event_messages.EventChanged() if self._is_wanted(message) and self._page:
                self._is_behind |= not _follow(self._page, message)
                self._heard.set()
            case event_messages.Managed() | event_messages.Links() | event_messages.KeyHolder():
                self._answer = message
            case messages.Welcome():
                self._is_behind = True
                self._heard.set()

    async def keep_up(self) -> None:
        """Follow again after a reconnect, a gap or a silence."""
        while not (self._page and self.state.closed):
            try:
                async with asyncio.timeout(1 if self._is_behind else _SILENCE_S):
                    await self._heard.wait()
            except TimeoutError:
                self._is_behind = True
            self._heard.clear()
            if self._is_behind:
                await self._follower.line.send(self._wish)

    async def _insist(self, request: Request, done: Callable[[], object]) -> None:
        await self._follower.insist(request, lambda: done() or (self._page and self.state.closed))
        if not done():
            raise Refusal("not_now", "this event has closed, and can only be read")

    async def _ask(self, request: Request, kind: type[_Answer]) -> _Answer:
        self._answer = None
        await self._insist(request, lambda: isinstance(self._answer, kind))
        assert isinstance(self._answer, kind)
        return self._answer

    def _is_wanted(self, page: event_messages.EventSnapshot | event_messages.EventChanged) -> bool:
        return (page.id, page.view, page.page) == (self.id, self._wish.view, self._wish.page)

    def _held(self) -> event_messages.EventSnapshot:
        if self._page is None:
            raise Refusal("unavailable", "the event's page has not arrived yet")
        return self._page


def _follow(page: event_messages.EventSnapshot, change: event_messages.EventChanged) -> bool:
    """False if something was missed."""
    expected = page.epoch, page.version + 1
    if (change.epoch, change.version) != expected:
        return (change.epoch, change.version) < expected
    rows = {row.key: row for row in (*page.rows, *change.rows)}
    page.rows = [rows[key] for key in (rows if change.order is None else change.order)]
    page.version, page.pages, page.event = change.version, change.pages, change.event or page.event
    return True
