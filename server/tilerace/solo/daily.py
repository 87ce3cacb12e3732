"""The daily board: opens a room for each try, and says how the day stands."""

from collections.abc import Callable

from tilerace.domain.ids import log_of
from tilerace.domain.players import Player, Seat
from tilerace.domain.solo import DailyTry
from tilerace.players.holds import holds
from tilerace.protocol.replies.daily import DailyBoard, OwnDaily
from tilerace.protocol.requests import PlayDaily
from tilerace.rooms.control.service import Rooms
from tilerace.rooms.state import facts
from tilerace.solo.daily_boards import Board, Boards, end_of
from tilerace.solo.daily_leaders import DailyLeaders, run_view
from tilerace.solo.daily_results import DailyResults
from tilerace.solo.daily_tries import Tries, first_tries
from tilerace.store.interface import Store


class Daily:
    def __init__(self, store: Store, rooms: Rooms, clock: Callable[[], float]) -> None:
        self._store = store
        self._rooms = rooms
        self._clock = clock
        self._boards = Boards(store, clock)
        self._results = DailyResults(store, clock)
        self._leaders = DailyLeaders(store, clock)

    async def open(self, room: str, player: Player, request: PlayDaily) -> str:
        """Gives the room to enter: this new one, or that of a first try which is not over."""
        board = await self._boards.find(request.game, request.date)
        tries, void_room = await self._results.settled(board, player.id)

        def begun(latest: Tries) -> Tries:
            is_free = board.day not in latest.days or latest.days[board.day].room == void_room
            return latest.begun(board.day, room) if is_free else latest

        if not board.is_over:
            # A first try's room is noted before it opens, so that two devices get the same one.
            tries = await first_tries(self._store, board.game).change(player.id, begun)
        # Even on a past day's board, since a try that began before midnight may still be in play.
        if (unfinished := tries.unfinished_room(board.day)) and await self._is_open(unfinished):
            return unfinished
        first = None if board.is_over else unfinished
        secret_until = 0 if board.is_over else end_of(board.day)
        daily = DailyTry(board.day.isoformat(), first is not None, secret_until)
        seats = [Seat(player, ready=True)]
        opened = facts.OpenedDaily(board.settings, board.seed, None, None, seats, daily=daily)
        with self._rooms.reserved_space():
            await self._rooms.open(first or room, opened)
        return first or room

    async def view(
        self, game: str, typed_date: str | None, reader: str | None, leaders: int
    ) -> DailyBoard:
        board = await self._boards.find(game, typed_date)
        # Settling may enter the reader's run, and listing may take out guests who ranked above.
        tries = Tries() if reader is None else (await self._results.settled(board, reader))[0]
        top = await self._leaders.top(board, leaders)
        own = None if reader is None else await self._own(board, reader, tries)
        return DailyBoard(
            game,
            board.day.isoformat(),
            end_of(board.day),
            int(self._clock()),
            board.settings,
            board.commitment,
            board.seed if board.is_over else None,
            await self._leaders.size(board),
            top,
            own,
        )

    async def _own(self, board: Board, player_id: str, tries: Tries) -> OwnDaily:
        first, run = tries.days.get(board.day), tries.run_on(board.day)
        room = first.room if first and (run or await self._is_open(first.room)) else None
        is_held = run is not None and (await holds(self._store).get(player_id)).hides
        return OwnDaily(
            tries.streak(self._boards.today()),
            tries.best_streak,
            [day.isoformat() for day in tries.days if tries.run_on(day)],
            room,
            run_view(run) if run else None,
            None if is_held else await self._leaders.place(board, player_id),
            is_held,
        )

    async def _is_open(self, room: str) -> bool:
        return bool(await self._store.read(log_of(room), 1))
