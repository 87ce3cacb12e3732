"""Plays or watches one room at a time, through drops, restarts and takeovers."""

import asyncio
from collections.abc import Callable
from typing import Self

from tilerace.client.address import Address
from tilerace.client.room_sync import Listener, RoomSync
from tilerace.client.tournament import Tournament, terms_from
from tilerace.domain.levels import LEVEL
from tilerace.domain.refusal import Refusal
from tilerace.protocol import messages, requests
from tilerace.protocol.tournament_requests import CreateTournament
from tilerace.protocol.views import Access, GameView, Phase, Player, RacerView, RoomView
from tilerace_engine.diff import Cell, Layout, View
from tilerace_engine.errors import IllegalMove
from tilerace_engine.games import AnyRules
from tilerace_engine.race.settings import Settings

_ANSWER_S = 10


class Client:
    """Use as `async with Client(url, name="Ada") as client`.

    A method raises `Refusal` if the server turns it down, and `ServerUnreachable` if the server
    stays away for `patience_s`. `on_message` sees each message after the client has applied it.
    """

    def __init__(
        self,
        url: str,
        *,
        name: str | None = None,
        token: str | None = None,
        bot: bool = False,
        patience_s: float = 60,
        on_message: "Listener | None" = None,
    ) -> None:
        self._address = Address.parse(url)
        hello = requests.Hello(token, name, bot, feature_level=LEVEL)
        self._sync = RoomSync(self._address, hello, self._receive)
        self._patience_s = patience_s
        self._on_message = on_message
        self.event: Tournament | None = None
        """The tournament that this client follows."""
        self._tournament_task: asyncio.Task[None] | None = None
        self._refusals: dict[int, messages.Refused] = {}

    async def __aenter__(self) -> Self:
        await self._sync.start(self._patience_s)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._sync.stop()

    @property
    def player(self) -> Player:
        return self._sync.welcome.player

    @property
    def token(self) -> str | None:
        """Keep it secret. A client with the same token is the same player."""
        return self._sync.socket.hello.token

    @property
    def room(self) -> RoomView:
        return self._sync.replica.room

    @property
    def game(self) -> GameView | None:
        """Scores, meters and the clock are current. For the tiles, use `board` or `layout`."""
        return self._sync.replica.game

    @property
    def seat(self) -> int | None:
        """None for a spectator."""
        ids = [seat.player.id for seat in self.room.seats]
        return ids.index(self.player.id) if self.player.id in ids else None

    @property
    def racing(self) -> bool:
        """Whether this player may move now."""
        game, seat = self.game, self.seat
        if self.room.phase != "playing" or game is None or seat is None:
            return False
        return game.racers[seat].racing

    @property
    def place(self) -> int | None:
        """This player's in the result, or in a large room as the race stands."""
        result, seat = self.room.result, self.seat
        return self._sync.replica.place if result is None or seat is None else result.places[seat]

    @property
    def waiting_ice(self) -> int:
        """What is in this player's meter. 0 outside a battle."""
        game, seat = self.game, self.seat
        meter = None if game is None or seat is None else game.racers[seat].meter
        return sum(ice for ice, _ in meter.waiting) if meter else 0

    @property
    def invite_link(self) -> str | None:
        invite = self._sync.replica.invite
        return invite and f"{self._origin()}/join/{invite}"

    def board(self, seat: int | None = None) -> list[str]:
        """The rows of a seat's board, by default this player's."""
        return self._view(seat).rows()

    def layout(self, seat: int | None = None) -> Layout:
        """Like `board`, with each tile's id, and the tiles that have a power or ice."""
        return self._view(seat).layout()

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for the room to reach some state."""
        await self._sync.until(condition)

    async def create(
        self,
        settings: Settings,
        seed: str | None = None,
        *,
        public: bool = False,
        delay_s: int = 0,
        watch: bool = False,
    ) -> None:
        """Opens a room as its host, as in `create(Settings(preset("link"), seats=4))`.

        A room of more than 8 seats is large: its host may only `watch`, and calls `start`.
        """
        await self._sync.enter(requests.Create(settings, seed, Access(public, delay_s), watch))

    async def join(self, link: str) -> None:
        """An invite link takes a free seat. A room's link watches, or returns to a seat.

        A tournament's links set `event`. Its invite signs up, and a personal link takes that place.
        """
        address = Address.parse(link)
        if address.event is not None:
            tournament = await self._follow(address.event, None)
            if address.key is not None:
                await tournament.use_key(address.key)
        elif found := await self._sync.enter(requests.Join(address.room, address.invite)):
            await (await self._follow(found.event, found.invite)).sign_up()

    async def host_event(
        self,
        name: str,
        rules: AnyRules,
        kind: str,
        *,
        hosting_key: str | None = None,
        list_from: str | None = None,
        **terms: object,
    ) -> Tournament:
        """`kind` is a format, such as "single" or "swiss".

        The keywords are any of a tournament's terms, and any of its format's options.
        """
        request = CreateTournament(terms_from(name, rules, kind, terms), hosting_key, list_from)
        found = await self._sync.enter(request)
        assert found is not None
        return await self._follow(found.event, found.invite)

    async def seek(self, game: str, preset: str | None = None) -> None:
        """Wait to be paired with a client that asks for the same: bots meet only bots."""
        while True:
            room = await self._sync.seek(requests.Seek(game, preset))
            try:
                await self._sync.enter(requests.Join(room))
                await self.until(lambda: self.room.phase != "lobby")
            except Refusal as refusal:
                if refusal.code not in ("no_show", "no_such_room"):
                    raise
            else:
                return

    async def race_ghost(self, replay: str, seat: int, game: int = 0) -> None:
        """Play the board of a recorded game against one of its players."""
        await self._sync.enter(requests.RaceGhost(replay, game, seat))

    async def play_daily(self, game: str, date: str | None = None) -> None:
        """Play today's daily board, or that of an earlier day such as "2026-03-31"."""
        await self._sync.enter(requests.PlayDaily(game, date))

    async def play_solo(self, game: str, preset: str | None = None) -> None:
        """Play a preset alone. During such a run, this starts again on a new board."""
        await self._sync.enter(requests.PlaySolo(game, preset))

    async def add_bot(self, level: int) -> None:
        seated = len(self._in_phase("lobby").seats)
        try:
            # Sending it again could seat two.
            async with asyncio.timeout(_ANSWER_S):
                await self._sync.send_once(
                    requests.AddBot(level), lambda: len(self.room.seats) > seated
                )
        except TimeoutError:
            raise Refusal("unavailable", "the room does not answer: try again") from None

    async def pick_team(self, team: int, seat: int | None = None) -> None:
        """Join team 0 or 1. The host may move another seat."""
        moved = self._in_phase("lobby").seats[self._own_seat() if seat is None else seat].player.id

        def is_settled() -> bool:
            teams = [it.team for it in self.room.seats if it.player.id == moved]
            return self.room.phase != "lobby" or teams in ([team], [None], [])

        await self._sync.send_until(requests.PickTeam(team, moved), is_settled)
        if not self.room.settings.teams:
            raise Refusal("out_of_place", "this room has no teams")

    async def ready(self) -> None:
        await self._sync.send_until(
            requests.Ready(),
            lambda: self.room.phase != "lobby" or self.room.seats[self._own_seat()].ready,
        )

    async def start(self) -> None:
        """For a large room's host."""
        await self._ask_large_room(requests.Start(), lambda: self.room.phase != "lobby")

    async def stop(self) -> None:
        """For a large room's host: ends the race now, or as soon as its countdown is over."""
        await self.until(lambda: self.room.phase != "countdown")
        await self._ask_large_room(requests.Stop(), lambda: self.room.phase == "finished")

    async def move(self, a: Cell, b: Cell) -> bool:
        """Move the tiles on two cells, or raise `IllegalMove`.

        False if the game ended first, this player was knocked out, or the store lost earlier moves.
        """
        game, seat = self.game, self._own_seat()
        if game is None or not self.racing:
            return False
        number, n, moves = game.number, game.racers[seat].next_n, game.racers[seat].moves
        tiles = self._sync.replica.board(seat).tiles(((a[0], a[1]), (b[0], b[1])))
        self._refusals.clear()

        def racer() -> RacerView | None:
            return self.game.racers[seat] if self.game and self.game.number == number else None

        await self._sync.send_until(
            requests.Move(number, n, tiles),
            lambda: not self._is_playing(number) or (now := racer()) is None or now.next_n != n,
        )
        if (refusal := self._refusals.get(seat)) is not None and refusal.n == n:
            if refusal.reason not in ("too_late", "not_racing"):
                raise IllegalMove(refusal.reason)
            await self.until(lambda: not self._is_playing(number) or not self.racing)
        return (now := racer()) is not None and now.moves > moves

    async def resign(self) -> None:
        number = len(self._in_phase("playing").games)
        await self._sync.send_until(
            requests.Resign(number), lambda: not self._is_playing(number) or not self.racing
        )

    async def rematch(self) -> None:
        """Ask for a rematch, and enter its room once the others have answered.

        In a large room only the host asks, and the others wait for that.
        """

        def is_settled() -> bool:
            return self.room.closed or self.room.rematch is not None

        if self._in_phase("finished").settings.is_large and self.room.host != self.player.id:
            await self.until(is_settled)
        await self._sync.send_until(requests.Rematch(), is_settled)
        if self.room.rematch is None:
            raise Refusal("no_such_room", "the room closed before a rematch was agreed")
        await self._sync.enter(requests.Join(self.room.rematch, self._sync.replica.invite))

    async def leave(self) -> None:
        await self._sync.leave()

    async def _ask_large_room(self, request: requests.Request, done: Callable[[], bool]) -> None:
        if not self.room.settings.is_large:
            raise Refusal("out_of_place", "that is only for a room of more than 8 seats")
        await self._sync.send_until(request, done)

    async def _follow(self, tournament_id: str, invite: str | None) -> Tournament:
        if self._tournament_task is not None:
            self._tournament_task.cancel()
        self.event = tournament = Tournament(self._sync, self._origin(), tournament_id, invite)
        await tournament.look()
        self._tournament_task = self._sync.start_task(tournament.keep_in_sync())
        return tournament

    def _origin(self) -> str:
        return self._sync.welcome.invite_origin or self._address.origin

    def _view(self, seat: int | None) -> View:
        if self.game is None:
            raise Refusal("out_of_place", "there is no board until a game starts")
        return self._sync.replica.board(self._own_seat() if seat is None else seat)

    def _own_seat(self) -> int:
        if (seat := self.seat) is None:
            raise Refusal("not_seated", "only a seated player may do that")
        return seat

    def _in_phase(self, phase: Phase) -> RoomView:
        if self.room.phase != phase:
            raise Refusal("out_of_place", f"the room is in {self.room.phase!r}, not {phase!r}")
        return self.room

    def _is_playing(self, number: int) -> bool:
        return self.room.phase == "playing" and len(self.room.games) == number

    def _receive(self, message: messages.Message) -> None:
        if isinstance(message, messages.Refused):
            self._refusals[message.seat] = message
        if self.event is not None:
            self.event.receive(message)
        if self._on_message is not None:
            self._on_message(message)
