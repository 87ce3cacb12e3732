"""A tournament's I/O outside its own log. Each call is safe to repeat."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from tilerace.domain import ids
from tilerace.domain.clubs import ClubList, TournamentReport
from tilerace.domain.names import ERASED_NAME
from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.invites import Invites
from tilerace.players.guests import Guests
from tilerace.players.name_filter import NameFilter
from tilerace.players.skill import Skill
from tilerace.process.job_pool import JobPool
from tilerace.protocol.requests import Remove, RenamePlayer, Stop
from tilerace.replays.record import read_match_record
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.closing import close_rooms, erase_rooms
from tilerace.rooms.control.seats import Seats
from tilerace.rooms.control.service import Rooms
from tilerace.rooms.state import facts
from tilerace.store.interface import FinalRecord, Store, final_record_key, require_level
from tilerace.tournaments.control.closing import EMPTY_RECORD, LIFETIME_S, final_record_of
from tilerace.tournaments.control.own_tournaments import OwnTournaments
from tilerace.tournaments.state.log import log_of
from tilerace.tournaments.state.matches import Matches
from tilerace.tournaments.state.tournament import TournamentState
from tilerace_engine.race.replay import Replay
from tilerace_engine.tournament import AnyFormat, Pairing, PairingJob, Result
from tilerace_engine.tournament.fixtures import Places

_RETRY_S = 1.0
_RESULTS_A_POLL = 100


class RoomResult(NamedTuple):
    room: str
    result: Result | Places | None
    """None if a fault ended the match."""
    idle: list[int]
    """The sides that neither moved nor won a game."""
    withheld_s: int = 0
    """The spectators' delay, if they have not seen the end yet."""


class ClubRecords(Protocol):
    async def list_for(self, club_id: str, tournament_id: str) -> ClubList | None: ...

    async def report(self, club_id: str, report: TournamentReport) -> None: ...


class TournamentEffects:
    def __init__(
        self,
        store: Store,
        rooms: Rooms,
        guests: Guests,
        seats: Seats,
        own_tournaments: OwnTournaments,
        clubs: ClubRecords,
        config: RoomConfig,
        name_filter: NameFilter,
    ) -> None:
        self.clubs = clubs
        self.room_config = config
        self.name_filter = name_filter
        self.pool = JobPool()
        """Its own, so that a pairing never waits behind uploaded files."""
        self._store = store
        self._rooms = rooms
        self._guests = guests
        self._seats = seats
        self._own_tournaments = own_tournaments

    async def add_role(self, player_id: str, tournament: str) -> None:
        await self._own_tournaments.add(player_id, tournament)

    async def remove_role(self, player_id: str, tournament: str) -> None:
        await self._own_tournaments.remove(player_id, tournament)

    async def renew_invite(self, invite: str, tournament: str) -> None:
        await Invites(self._store).redirect(invite, log_of(tournament), LIFETIME_S)

    async def assign_seats(self, room: str, player_ids: list[str]) -> None:
        await self._seats.assign(room, player_ids)

    async def change_player(self, room: str, request: RenamePlayer | Remove) -> None:
        """While a node of release 1 runs, the room keeps the old name."""
        if await self.raise_level(2) is None:
            await self._rooms.tell(room, request)

    async def open_room(self, room: str, opened: facts.Opened, near: str | None) -> None:
        await self._rooms.open(room, opened, near)

    async def close_rooms(self, rooms: Sequence[str]) -> None:
        await close_rooms(self._store, rooms, self.room_config)

    async def stop_race(self, room: str) -> None:
        await self._rooms.tell(room, Stop())

    async def prepare_close(self, state: TournamentState) -> FinalRecord:
        """Returns the record to keep. A deleted tournament's replays are erased."""
        if state.deleted or state.matches is None:
            await erase_rooms(self._store, state.matches.rooms if state.matches else [])
            return EMPTY_RECORD
        entries = await self._store.read(log_of(state.id))
        return final_record_of(entries, self.room_config)

    async def fetch_results(self, rooms: Sequence[str]) -> list[RoomResult]:
        """For the rooms that have ended. Polling also finds a room that a fault has closed."""
        records = await self._store.get_many([final_record_key(ids.log_of(room)) for room in rooms])
        ended = [(room, it) for room, it in zip(rooms, records, strict=True) if it is not None]
        return [_room_result(room, final_record) for room, final_record in ended[:_RESULTS_A_POLL]]

    async def fetch_skills(self, player_ids: Sequence[str], game: str) -> dict[str, float]:
        found = filter(None, await self._guests.find(player_ids))
        return {guest.player.id: guest.skills.get(game, Skill()).mu for guest in found}

    async def draw(self, chosen: AnyFormat, entrants: int, secret: str) -> Matches:
        """In a thread, so that rooms go on. A job's answer would be unpickled in one turn."""
        return await asyncio.to_thread(Matches, chosen, entrants, secret)

    async def raise_level(self, level: int) -> Refusal | None:
        """Returns the refusal, while a node of an older release runs."""
        try:
            await require_level(self._store, level)
        except Refusal as refusal:
            return refusal
        return None

    async def fetch_banned(self, players: Sequence[Player]) -> list[str]:
        """The ids of the banned and the erased. A bot that only expired may return by its link."""
        guests = await self._guests.find([player.id for player in players])
        return [
            player.id
            for player, guest in zip(players, guests, strict=True)
            if (guest.banned if guest else player.name == ERASED_NAME)
        ]

    async def run_pairing(self, job: PairingJob) -> Pairing:
        while True:
            try:
                return await self.pool.run(job)
            except Refusal:
                await asyncio.sleep(_RETRY_S)


def _room_result(room: str, final_record: bytes) -> RoomResult:
    if (record := read_match_record(final_record)) is None or record.replay.fault:
        return RoomResult(room, None, [])
    withheld_s = record.access.delay_s if record.withheld else 0
    if record.replay.settings.is_large:
        return RoomResult(room, _places_in(record.replay), [], withheld_s)
    return RoomResult(room, *_result_of(record.replay), withheld_s)


def _places_in(replay: Replay) -> Places:
    """Someone who never moved was not there, and so has no place."""
    active = {move.seat for game in replay.games for move in game.moves}
    return tuple(place if seat in active else None for seat, place in enumerate(replay.places))


def _result_of(replay: Replay) -> tuple[Result, list[int]]:
    active = {move.seat for game in replay.games for move in game.moves}
    active |= {resignation.seat for game in replay.games for resignation in game.resignations}
    games = replay.wins[0], replay.wins[1]
    idle = [side for side in (0, 1) if side not in active and not games[side]]
    # After two void games a lead still counts. Only if nobody ever played do both lose.
    if replay.outcome == "drawn" or (replay.outcome == "void" and games[0] == games[1] and active):
        return Result(None, games), idle
    if games[0] == games[1]:
        return Result(None, forfeit=True), idle
    return Result(0 if games[0] > games[1] else 1, games), idle
