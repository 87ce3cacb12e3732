"""Follows one tournament, as its host, an entrant or a spectator."""

import asyncio
import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar, get_args

import msgspec

from tilerace.client.room_sync import RoomSync
from tilerace.domain.refusal import Refusal
from tilerace.protocol import actions, messages, tournament_messages, tournament_requests
from tilerace.protocol.requests import Request
from tilerace.protocol.tournament_views import Row, Terms, TournamentView
from tilerace_engine.errors import BadInput
from tilerace_engine.games import AnyRules
from tilerace_engine.tournament import FORMATS

_Answer = TypeVar("_Answer")

_SILENCE_S = 10.0


class Tournament:
    """Get one from `Client.host_event` or `Client.join`."""

    def __init__(self, sync: RoomSync, origin: str, tournament_id: str, invite: str | None) -> None:
        self.id = tournament_id
        self.you: tournament_messages.You | None = None
        """None in a closed tournament."""
        self._sync = sync
        self._origin = origin
        self._invite = invite
        self._follow_request = tournament_requests.FollowTournament(tournament_id)
        self._page: tournament_messages.TournamentSnapshot | None = None
        self._answer: messages.Message | None = None
        self._received = asyncio.Event()
        self._is_behind = False

    @property
    def state(self) -> TournamentView:
        return self._current_page().event

    @property
    def rows(self) -> list[Row]:
        """Of the page that `look` chose, at first the standings."""
        return self._current_page().rows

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
        """Fills `rows` with a view: "entrants", "live", "done", "log", or any of `state.views`."""
        self._follow_request = tournament_requests.FollowTournament(self.id, view, page)
        self._page = None
        await self._sync.send_until(
            self._follow_request, lambda: self._page and (self.you or self.state.closed)
        )

    async def sign_up(self, name: str | None = None) -> None:
        request = tournament_requests.SignUp(self._invite, name)
        await self._send_until(request, lambda: self.you and self.you.entrant)

    async def use_key(self, key: str) -> None:
        def is_taken() -> bool:
            you, holder = self.you, key.partition("-")[0]
            if you is None or not holder.isdecimal():
                return you is not None and you.host
            return you.entrant is not None and you.entrant.key == holder

        await self._ask(tournament_requests.UseKey(key, peek=True), tournament_messages.KeyHolder)
        await self._send_until(tournament_requests.UseKey(key), is_taken)

    async def check_in(self, present: bool = True) -> None:
        await self._send_until(
            tournament_requests.CheckIn(present),
            lambda: self.you and self.you.entrant and self.you.entrant.checked_in == present,
        )

    async def add(self, names: Sequence[str]) -> None:
        for start in range(0, len(names), actions.MAX_NAMES_AT_ONCE):
            await self.manage("add", names=names[start : start + actions.MAX_NAMES_AT_ONCE])

    async def manage(self, kind: str, **fields: object) -> None:
        """One of a host's actions, such as `manage("rename", entrant=3, name="Ada")`."""
        _require_kind(kind, [it.__struct_config__.tag for it in get_args(actions.Action)])
        action = _converted({"kind": kind, **fields}, actions.Action)
        done = tournament_messages.Managed(secrets.token_hex(8))
        await self._send_until(
            tournament_requests.Manage(done.ref, action), lambda: self._answer == done
        )

    async def personal_links(self) -> dict[str, str]:
        """By name."""
        answer = await self._ask(tournament_requests.ListLinks(), tournament_messages.Links)
        return {link.name: f"{self.link}#{link.key}" for link in answer.links}

    def receive(self, message: messages.Message) -> None:
        match message:
            case tournament_messages.You() if message.id == self.id:
                self.you = message
            case tournament_messages.TournamentSnapshot() if self._is_wanted(message):
                self._page, self._is_behind = message, False
                self._received.set()
            case tournament_messages.TournamentChanged() if self._is_wanted(message) and self._page:
                self._is_behind |= not _apply_change(self._page, message)
                self._received.set()
            case (
                tournament_messages.Managed()
                | tournament_messages.Links()
                | tournament_messages.KeyHolder()
            ):
                self._answer = message
            case messages.Welcome():
                self._is_behind = True
                self._received.set()

    async def keep_in_sync(self) -> None:
        """Follow again after a reconnect, a missed change or a timeout."""
        while not (self._page and self.state.closed):
            try:
                async with asyncio.timeout(1 if self._is_behind else _SILENCE_S):
                    await self._received.wait()
            except TimeoutError:
                self._is_behind = True
            self._received.clear()
            if self._is_behind:
                await self._sync.socket.send(self._follow_request)

    async def _send_until(self, request: Request, done: Callable[[], object]) -> None:
        await self._sync.send_until(request, lambda: done() or (self._page and self.state.closed))
        if not done():
            raise Refusal("not_now", "this tournament has closed, and can only be read")

    async def _ask(self, request: Request, kind: type[_Answer]) -> _Answer:
        self._answer = None
        await self._send_until(request, lambda: isinstance(self._answer, kind))
        assert isinstance(self._answer, kind)
        return self._answer

    def _is_wanted(
        self, page: tournament_messages.TournamentSnapshot | tournament_messages.TournamentChanged
    ) -> bool:
        asked = self._follow_request
        return (page.id, page.view, page.page) == (self.id, asked.view, asked.page)

    def _current_page(self) -> tournament_messages.TournamentSnapshot:
        if self._page is None:
            raise Refusal("unavailable", "the tournament's page has not arrived yet")
        return self._page


def terms_from(name: str, rules: AnyRules, kind: str, keywords: Mapping[str, object]) -> Terms:
    """A keyword that is not a term is an option of the format."""
    _require_kind(kind, FORMATS)
    terms = {key: value for key, value in keywords.items() if key in Terms.__struct_fields__}
    options = {key: value for key, value in keywords.items() if key not in terms}
    fields = {"name": name, "rules": rules, "format": {"kind": kind, **options}, **terms}
    converted: Terms = _converted(fields, Terms)
    return converted


def _require_kind(kind: str, known: Collection[str]) -> None:
    if kind not in known:
        raise BadInput(f"there is no kind {kind!r}: choose from {', '.join(known)}")


def _converted(fields: Mapping[str, object], kind: object) -> Any:  # noqa: ANN401
    try:
        return msgspec.convert(msgspec.to_builtins(fields), kind)
    except msgspec.ValidationError as error:
        raise BadInput(str(error)) from None


def _apply_change(
    page: tournament_messages.TournamentSnapshot, change: tournament_messages.TournamentChanged
) -> bool:
    """False if something was missed."""
    expected = page.epoch, page.version + 1
    if (change.epoch, change.version) != expected:
        return (change.epoch, change.version) < expected
    rows = {_key_of(row): row for row in (*page.rows, *change.rows)}
    page.rows = [rows[key] for key in (rows if change.order is None else change.order)]
    page.version, page.pages, page.event = change.version, change.pages, change.event or page.event
    return True


def _key_of(row: Row | dict[str, str]) -> str:
    """A kind of row that only a later server knows is passed on as a map."""
    return row["key"] if isinstance(row, dict) else row.key
