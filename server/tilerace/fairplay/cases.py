"""A case: a match that somebody should look at, and why."""

from collections.abc import AsyncIterator, Callable, Collection

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tilerace.players.holds import HOLD_S
from tilerace.protocol.replies.fairplay import ReportReason
from tilerace.replays.record import MatchRecord
from tilerace.store.interface import DAY_S, Store, Swap
from tilerace.store.records import Records
from tilerace_engine.race.replay import Replay

_CASE_S = 90 * DAY_S
_CASES_OF_A_TOURNAMENT = 100
_PREFIX, _SUFFIX = "{case:", "}"


class Case(Struct, frozen=True):
    """It holds ids and no names."""

    at: int
    replay: Replay
    """A copy, since the match's own record may expire first."""
    players: list[str]
    """By seat. Empty for a seat that the server played, and for an erased guest."""
    event: str | None
    suspects: list[int] = []
    held: list[int] = []
    """The seats whose runs are held."""
    released: list[int] = []
    """The seats whose runs were held, until the operator cleared them."""
    reports: dict[int, ReportReason] = {}
    """By the seat that sent each."""
    is_open: bool = True
    accuracies: list[list[float | None]] | None = None
    """By game and seat, once somebody has looked."""

    @property
    def room(self) -> str:
        return self.replay.room

    def ids_of(self, seats: Collection[int]) -> list[str]:
        return [self.players[seat] for seat in seats if self.players[seat]]

    def suspecting(self, seats: Collection[int]) -> "Case":
        return replace(self, suspects=sorted({*self.suspects, *seats}), is_open=True)

    def cleared(self) -> "Case":
        return replace(self, held=[], released=self.released + self.held, is_open=False)


def new_case(record: MatchRecord, at: int) -> Case:
    nameless = [replace(it, name="") for it in record.replay.players]
    players = [seat.player.id if seat.is_guest else "" for seat in record.seats]
    return Case(at, replace(record.replay, players=nameless), players, record.event)


_read = msgspec.msgpack.Decoder(Case).decode


class Cases:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._of_tournaments = Records(store, "{event:ID}:cases", list[str], _CASE_S)

    async def find(self, room: str) -> Case | None:
        record = await self._store.get(_key(room))
        return _read(record) if record else None

    async def change(
        self, room: str, change: Callable[[Case], Case], if_absent: Case | None = None
    ) -> Case | None:
        """None, with nothing written, if there is no case to change."""
        if if_absent is not None and if_absent.event is not None:
            await self._of_tournaments.change(
                if_absent.event,
                lambda rooms: rooms if room in rooms else [room, *rooms][:_CASES_OF_A_TOURNAMENT],
            )
        while True:
            record = await self._store.get(_key(room))
            if (case := _read(record) if record else if_absent) is None:
                return None
            case = change(case)
            value = msgspec.msgpack.encode(case)
            ttl_s = HOLD_S if case.held else _CASE_S
            if value == record or await self._store.swap(Swap(_key(room), record, value, ttl_s)):
                return case

    async def rooms_of(self, tournament_id: str) -> list[str]:
        """The newest first."""
        return await self._of_tournaments.get(tournament_id)

    async def scan(self, player_id: str = "") -> AsyncIterator[Case]:
        """All of them, or those of one guest. In no order, and perhaps more than once."""
        async for record in self._store.records(_PREFIX):
            if player_id.encode() in record.value:
                case = _read(record.value)
                if not player_id or player_id in case.players:
                    yield case

    async def delete(self, room: str) -> None:
        await self._store.delete(_key(room))

    async def delete_tournament(self, tournament_id: str) -> None:
        async for case in self.scan():
            if case.event == tournament_id:
                await self.delete(case.room)
        await self._of_tournaments.delete(tournament_id)


def _key(room: str) -> str:
    return _PREFIX + room + _SUFFIX
