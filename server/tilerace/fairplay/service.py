"""Opens cases: for a run that no person could make, for signs of a program, and for a report."""

import time

from msgspec.structs import replace

from tilerace.domain.refusal import Refusal
from tilerace.fairplay.cases import Case, Cases, new_case
from tilerace.fairplay.refunds import Refunds
from tilerace.players.holds import Hold, holds
from tilerace.players.ratings import Ratings
from tilerace.protocol.replies.fairplay import OwnReport, OwnStanding, ReportReason
from tilerace.replays.record import MatchRecord
from tilerace.store.interface import DAY_S, Store
from tilerace.store.records import Records
from tilerace_engine.race.pace import pace_of

_HELD_RUNS = 20
_CASES_A_DAY_OF_A_GUEST = 10
_CASES_A_DAY = 1000
"""For each kind, so that a flood of one does not stop another."""
_MOST_MOVES = 5000


class FairPlay:
    def __init__(self, store: Store) -> None:
        self.cases = Cases(store)
        self.refunds = Refunds(store)
        self._ratings = Ratings(store)
        self._holds = holds(store)
        self._guests_today = Records(store, "{guest:ID}:cases-today", dict[str, int], DAY_S)
        self._server_today = Records(store, "cases-today:ID", dict[str, int], DAY_S)

    async def hold(self, record: MatchRecord, seat: int) -> None:
        """Hide a seat's player until the operator has looked at this run.

        A declared bot is not held. It is safe to repeat, also after the run has been cleared.
        """
        player, room = record.seats[seat].player, record.replay.room
        if player.bot or not record.seats[seat].is_guest:
            return
        hold = await self._holds.get(player.id)
        if hold.marked or (len(hold.rooms) >= _HELD_RUNS and room not in hold.rooms):
            return

        def held(case: Case) -> Case:
            if seat in case.held + case.released:
                return case
            return replace(case.suspecting([seat]), held=[*case.held, seat])

        def with_room(old: Hold) -> Hold:
            return old if room in old.rooms else replace(old, rooms=[*old.rooms, room])

        # The case comes first, so that nobody is hidden with nothing for the operator to see.
        case = await self.cases.change(room, held, new_case(record, int(time.time())))
        if case is not None and seat in case.held and case.players[seat]:
            await self._holds.change(player.id, with_room)
            await self._ratings.update_places(player.id)

    async def check_result(self, record: MatchRecord) -> None:
        """A result listener. It reads the times of the moves, and plays nothing again."""
        if not is_watched(record):
            return
        replay, suspects = record.replay, []
        games = [game.by_seat() for game in replay.games]
        for seat, entrant in enumerate(replay.players):
            paces = [pace_of(it[seat], seat, replay.settings) for it in games if not entrant.bot]
            if signs := {sign for pace in paces for sign in pace.signs}:
                if record.event is None and "inhuman" in signs:
                    await self.hold(record, seat)
                else:
                    suspects.append(seat)
        if suspects:
            await self.note_signs(record, suspects)
        if record.rated:
            await self._refund_if_marked([seat.player.id for seat in record.seats])

    async def report(self, record: MatchRecord, player_id: str, reason: ReportReason) -> None:
        """A player's second report of a match changes nothing."""
        if (refusal := _why_no_report(record, player_id)) is not None:
            raise refusal
        new = new_case(record, int(time.time()))
        seat = new.players.index(player_id)
        others = [it for it, other in enumerate(new.players) if other and it != seat]
        if (case := await self.cases.find(new.room)) is not None and seat in case.reports:
            return
        if not await self.spend_daily_limit("reports", player_id):
            raise Refusal("rate_limited", "too many reports for one day: try again tomorrow")
        await self.cases.change(
            new.room,
            lambda it: replace(it.suspecting(others), reports={seat: reason} | it.reports),
            new,
        )

    async def own_report(self, record: MatchRecord, player_id: str) -> OwnReport:
        if _why_no_report(record, player_id) is not None:
            return OwnReport(may_send=False, sent=False)
        case = await self.cases.find(record.replay.room)
        senders = case.ids_of(case.reports) if case else []
        return OwnReport(may_send=True, sent=player_id in senders)

    async def standing(self, player_id: str) -> OwnStanding:
        """For that guest alone."""
        needs, limits = await self._ratings.needs(player_id)
        hold = await self._holds.get(player_id)
        return OwnStanding(needs, limits, await self.refunds.of(player_id), hold.rooms, hold.marked)

    async def erase(self, player_id: str) -> None:
        """A case stays, without their id, only if it is about someone else too."""

        def without_them(case: Case) -> Case:
            return replace(case, players=["" if it == player_id else it for it in case.players])

        async for case in self.cases.scan(player_id):
            if without_them(case).ids_of(case.suspects):
                await self.cases.change(case.room, without_them)
            else:
                await self.cases.delete(case.room)
        await self.refunds.erase(player_id)
        await self._guests_today.delete(player_id)

    async def note_signs(self, record: MatchRecord, seats: list[int]) -> None:
        """Opens a case that hides nobody. It is safe to repeat, also after a `clear`."""

        def noted(case: Case) -> Case:
            return case if set(seats) <= set(case.suspects) else case.suspecting(seats)

        new = new_case(record, int(time.time()))
        if await self.cases.change(new.room, noted) is not None or _is_too_long(record):
            return
        for player_id in new.ids_of(seats):
            if await self.spend_daily_limit("signs", player_id):
                await self.cases.change(new.room, noted, new)
                return

    async def _refund_if_marked(self, pair: list[str]) -> None:
        """For a match that was rated after the operator's `mark` had looked for victims."""
        for seat, hold in enumerate(await self._holds.get_many(pair)):
            if hold.marked:
                await self.refunds.pay(victim=pair[1 - seat], cheat=pair[seat])

    async def spend_daily_limit(self, kind: str, player_id: str) -> bool:
        """Counts one against the guest's limit, and then the server's. False if it is over one."""
        today = str(int(time.time()) // DAY_S)
        name = f"{today}/{kind}"

        def counted(counts: dict[str, int]) -> dict[str, int]:
            of_today = {it: count for it, count in counts.items() if it.startswith(today)}
            return of_today | {name: counts.get(name, 0) + 1}

        if (await self._guests_today.change(player_id, counted))[name] > _CASES_A_DAY_OF_A_GUEST:
            return False
        return (await self._server_today.change(kind, counted))[name] <= _CASES_A_DAY


def is_watched(record: MatchRecord) -> bool:
    """Whether the match counts for a leaderboard or a tournament."""
    return record.rated or record.event is not None or bool(record.daily and record.daily.counts)


def _why_no_report(record: MatchRecord, player_id: str) -> Refusal | None:
    guests = {seat.player.id for seat in record.seats if seat.is_guest}
    if player_id not in guests:
        return Refusal("not_seated", "you can report only a match that you played")
    if not guests - {player_id, ""}:
        return Refusal("out_of_place", "no other guest played in this match")
    if record.replay.settings.is_large:
        return Refusal("out_of_place", "a report would accuse the whole room: tell its host")
    if _is_too_long(record):
        return Refusal("too_large", f"a report can keep up to {_MOST_MOVES:,} moves")
    return None


def _is_too_long(record: MatchRecord) -> bool:
    return sum(len(game.moves) for game in record.replay.games) > _MOST_MOVES
