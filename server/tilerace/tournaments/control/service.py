"""Creates, loads, lists and exports tournaments."""

import asyncio
import secrets
import time
from collections.abc import Sequence
from functools import partial

from tilerace.domain import ids
from tilerace.domain.players import Player
from tilerace.domain.refusal import Refusal
from tilerace.invites import Invites
from tilerace.process.job_pool import JobPool
from tilerace.protocol.messages import Error, Message
from tilerace.protocol.replies.api import ListedTournament
from tilerace.runtime.log.machine import Start
from tilerace.runtime.log.outbox import Outbox
from tilerace.runtime.routing.cluster_list import ClusterList
from tilerace.runtime.runtime import Runtime
from tilerace.store.interface import FinalRecord, Store, final_record_key, require_level
from tilerace.tournaments.config import TournamentConfig
from tilerace.tournaments.control.closing import LIFETIME_S, final_record_of, starts_far_ahead
from tilerace.tournaments.control.effects import TournamentEffects
from tilerace.tournaments.control.machine import TournamentMachine
from tilerace.tournaments.state import decide, facts, host_list, keys
from tilerace.tournaments.state.actions import Terms
from tilerace.tournaments.state.apply import apply
from tilerace.tournaments.state.host_list import Listed
from tilerace.tournaments.state.log import LOG_KIND, decode_log, log_of, tournament_of
from tilerace.tournaments.state.role import Role, role_in
from tilerace.tournaments.views.export import ResultsExport
from tilerace.tournaments.views.rows import terms_view

_FACTS_A_TURN = 200


class Tournaments:
    announces_pauses = False

    def __init__(
        self,
        store: Store,
        runtime: Runtime,
        invites: Invites,
        effects: TournamentEffects,
        config: TournamentConfig,
    ) -> None:
        self.running: dict[str, TournamentMachine] = {}
        self.config = config
        self.listed = ClusterList(
            store, runtime, "events", list[ListedTournament], self._public, _listing_priority
        )
        self._store = store
        self._ownership = runtime.ownership
        self._invites = invites
        self._effects = effects
        runtime.log_types[LOG_KIND] = self
        runtime.metrics.watch("events", "Tournaments on this node.", lambda: len(self.running))

    def may_host(self, hosting_key: str | None) -> bool:
        required = self.config.hosting_key
        return required is None or keys.is_same((hosting_key or "").strip(), required)

    async def create(
        self,
        tournament_id: str,
        host: Player,
        terms: Terms,
        listed: Sequence[Listed] = (),
        club: str | None = None,
    ) -> None:
        """Does nothing if the tournament exists or ever did."""
        if len(self.running) >= self.config.events:
            raise Refusal("server_full", "this server has as many events as it can take")
        at = int(time.time())
        terms, log = decide.opening_terms(terms, at), log_of(tournament_id)
        entering = list(map(facts.encode, host_list.entering(listed, terms, host, at)))
        if starts_far_ahead(terms, at):
            self._require_place_far_ahead(at)
            await require_level(self._store, 2)
        invite = await self._invites.issue(log, LIFETIME_S)
        fields = at, terms, invite, secrets.token_hex(16), host.id
        opened = facts.Opened(*fields) if club is None else facts.OpenedInClub(*fields, club)
        await self._ownership.create(log, facts.encode(opened), later=entering)

    async def invite_of(self, tournament_id: str) -> str:
        """From the log: of two nodes that create one tournament at once, only one writes it."""
        if not (entries := await self._store.read(log_of(tournament_id), 1)):
            raise _no_such_event()
        return facts.decode_first(entries[0]).invite

    async def closed(self, tournament_id: str) -> ResultsExport | None:
        """None if the tournament is live, or never was."""
        if not ids.is_id(tournament_id):
            raise _no_such_event()
        if tournament_id in self.running:
            return None
        final_record = await self._store.get(final_record_key(log_of(tournament_id)))
        return ResultsExport(tournament_id, final_record) if final_record else None

    async def export(self, tournament_id: str) -> ResultsExport:
        if (closed := await self.closed(tournament_id)) is not None:
            return closed
        log = log_of(tournament_id)
        # It may have closed just now, or on a node that has replaced this one as its owner.
        if not (
            stored := await self._store.read(log) or await self._store.get(final_record_key(log))
        ):
            raise _no_such_event()
        return ResultsExport(tournament_id, stored)

    async def role_of(self, tournament_id: str, player_id: str, pool: JobPool) -> Role:
        """Whether it runs on this node or on another, or has closed."""
        if (machine := self.running.get(tournament_id)) is not None:
            role = role_in(machine.state, player_id)
        else:
            export = await self.export(tournament_id)
            job = partial(_role_in_log, export, player_id)
            role = await pool.share((export.cache_key, "role", player_id), job)
        # An idle tournament seldom reads its club's list, and a closed one never does.
        if role.host_by_club and (
            club := await self._effects.clubs.list_for(role.host_by_club, tournament_id)
        ):
            return role._replace(is_host=player_id in club.hosts)
        return role

    def check_bans(self, player_ids: set[str]) -> None:
        for machine in self.running.values():
            machine.bans.check(player_ids)

    async def load(self, log: str, entries: Sequence[bytes]) -> Start:
        state, later = decode_log(tournament_of(log), entries)
        for position, fact in enumerate(later, 1):
            if position % _FACTS_A_TURN == 0:
                await asyncio.sleep(0)
            apply(state, fact)

        def start(outbox: Outbox, now: int) -> TournamentMachine:
            self.running[state.id] = TournamentMachine(
                state,
                self._effects,
                self.config,
                _unix_ms,
                self._require_place_far_ahead,
                outbox,
                now,
            )
            return self.running[state.id]

        return start

    def unload(self, log: str) -> None:
        self.running.pop(tournament_of(log), None)

    def final_record(self, log: str, entries: Sequence[bytes]) -> FinalRecord:
        return final_record_of(entries, self._effects.room_config)

    def closed_message(self, final_record: bytes | None) -> Message:
        if final_record:
            return Error("unavailable", "the event has closed: follow it again")
        return Error.of(_no_such_event(), ref=None)

    def _require_place_far_ahead(self, at: int) -> None:
        """They keep their places for months, so they may not take those of today's."""
        waiting = sum(starts_far_ahead(it.state.terms, at) for it in self.running.values())
        if 2 * waiting >= self.config.events:
            raise Refusal("server_full", "this server takes no more events that start so far ahead")

    def _public(self) -> list[ListedTournament]:
        states = [it.state for it in self.running.values() if it.state.terms.public]
        return [
            ListedTournament(it.id, terms_view(it), it.phase, len(it.entrants.listed))
            for it in states
        ]


def _role_in_log(export: ResultsExport, player_id: str) -> Role:
    return role_in(export.state(), player_id)


def _no_such_event() -> Refusal:
    return Refusal("no_such_event", "there is no such event: it is gone, or the link is wrong")


def _listing_priority(tournament: ListedTournament) -> tuple[int, ...]:
    is_soon = tournament.phase != "signup" or not starts_far_ahead(
        tournament.terms, int(time.time())
    )
    return tournament.phase != "finished", is_soon, tournament.entrants


def _unix_ms() -> int:
    return time.time_ns() // 1_000_000
