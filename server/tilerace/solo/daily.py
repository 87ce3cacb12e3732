"""The daily board: opens a room for each try, records the first, and says how the day stands."""

from collections.abc import Callable
from datetime import date

from tilerace.domain.ids import log_of
from tilerace.domain.players import Player, Seat
from tilerace.domain.solo import DailyTry
from tilerace.fairplay.service import FairPlay
from tilerace.players.guests import Guests
from tilerace.players.holds import holds
from tilerace.protocol.daily_replies import DailyBoard, OwnDaily
from tilerace.protocol.requests import PlayDaily
from tilerace.replays.record import MatchRecord, read_match_record
from tilerace.rooms.control.service import Rooms
from tilerace.rooms.state import facts
from tilerace.solo.daily_boards import Board, Boards, end_of
from tilerace.solo.daily_leaders import DailyLeaders, run_view
from tilerace.solo.daily_tries import Tries, first_tries, run_of
from tilerace.store.interface import Store, final_record_key
from tilerace_engine.games import PRESETS
from tilerace_engine.race.pace import is_inhuman


class Daily:
    def __init__(
        self, store: Store, rooms: Rooms, fair_play: FairPlay, clock: Callable[[], float]
    ) -> None:
        self._store = store
        self._rooms = rooms
        self._fair_play = fair_play
        self._clock = clock
        self._guests = Guests(store)
        self._boards = Boards(store, clock)
        self._tries = {game: first_tries(store, game) for game in PRESETS}
        self._leaders = DailyLeaders(store, clock)

    async def open(self, room: str, player: Player, request: PlayDaily) -> str:
        """Gives the room to enter: this new one, or that of a first try which is not over."""
        board = await self._boards.find(request.game, request.date)
        first = None if board.is_over else await self._first_try(board, player.id, room)
        # A try that began before midnight may still be in play.
        unfinished = await self._unfinished(board, player.id) if board.is_over else first
        if unfinished is not None and await self._is_open(unfinished):
            return unfinished
        secret_until = 0 if board.is_over else end_of(board.day)
        daily = DailyTry(board.day.isoformat(), first is not None, secret_until)
        seats = [Seat(player, ready=True)]
        opened = facts.OpenedDaily(board.settings, board.seed, None, None, seats, daily=daily)
        with self._rooms.reserved_space():
            await self._rooms.open(first or room, opened)
        return first or room

    async def record(self, match: MatchRecord) -> None:
        """Hears of every result. Each step is safe to repeat."""
        if match.daily is None or not match.daily.counts:
            return
        replay, player_id = match.replay, match.seats[0].player.id
        if await self._guests.find([player_id]) == [None]:
            return
        if is_inhuman(replay.games[0], 0, replay.settings):
            await self._fair_play.hold(match, 0)
            await self._leaders.update(player_id)
        game, day = replay.settings.rules.game, date.fromisoformat(match.daily.date)
        run = run_of(replay)
        # The leaderboard first: whoever finds the run among the tries takes both for done.
        await self._leaders.enter(game, day, player_id, run)
        await self._tries[game].change(player_id, lambda it: it.finished(day, replay.room, run))

    async def view(
        self, game: str, typed_date: str | None, reader: str | None, leaders: int
    ) -> DailyBoard:
        board = await self._boards.find(game, typed_date)
        # Settling may enter the reader's run, and listing may take out guests who ranked above.
        tries = Tries() if reader is None else (await self._settled(board, reader))[0]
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

    async def _first_try(self, board: Board, player_id: str, new_room: str) -> str | None:
        """Its room, which is noted before it opens. None once the try has been played."""
        _, void_room = await self._settled(board, player_id)

        def begun(latest: Tries) -> Tries:
            is_free = board.day not in latest.days or latest.days[board.day].room == void_room
            return latest.begun(board.day, new_room) if is_free else latest

        tries = await self._tries[board.game].change(player_id, begun)
        return None if tries.run_on(board.day) else tries.days[board.day].room

    async def _unfinished(self, board: Board, player_id: str) -> str | None:
        tries, _ = await self._settled(board, player_id)
        first = tries.days.get(board.day)
        return first.room if first and first.run is None else None

    async def _settled(self, board: Board, player_id: str) -> tuple[Tries, str | None]:
        """The guest's tries, and the first try's room if that closed with no result.

        It then dealt no board, or the server gave it up. Neither uses up the try.
        """
        tries = await self._tries[board.game].get(player_id)
        if (first := tries.days.get(board.day)) is None or first.run is not None:
            return tries, None
        if (final_record := await self._store.get(final_record_key(log_of(first.room)))) is None:
            return tries, None
        if (match := read_match_record(final_record)) is None or match.replay.fault:
            return tries, first.room
        # Its player may be here before its room has told the listeners.
        await self.record(match)
        return await self._tries[board.game].get(player_id), None

    async def _is_open(self, room: str) -> bool:
        return bool(await self._store.read(log_of(room)))
