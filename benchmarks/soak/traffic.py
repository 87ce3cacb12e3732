"""Keeps parties playing, and audits each once its logs have closed. Then it forgets them."""

import asyncio
import time
import traceback
from collections import Counter
from collections.abc import Container, Sequence
from contextlib import suppress
from http.client import HTTPException
from random import Random
from typing import TypeVar

import msgspec

from benchmarks.soak.audit import Damage, audit_room
from benchmarks.soak.audit_results import audit_history, audit_ratings, audit_tournament
from benchmarks.soak.parties import Activity, Party
from benchmarks.soak.players import Player, PlayerRecord, by_room
from benchmarks.support.rig import PATIENCE_S, get
from tilerace.protocol.replies.api import Profile, TournamentResults
from tilerace.protocol.replies.history import HistoryPage
from tilerace_engine.race.replay import Replay

_Reply = TypeVar("_Reply")


class Traffic:
    def __init__(self, random: Random) -> None:
        self.damage = Damage()
        self.audited = Counter[str]()
        self.errors: list[str] = []
        self._random = random
        self._stopping = asyncio.Event()
        self._playing: list[asyncio.Task[None]] = []
        self._audits: list[asyncio.Task[None]] = []
        self._parties: dict[Party, bool] = {}
        """Those that are not audited yet, and whether each is over."""
        self._histories_due_at = 0.0

    def start(self, activity: Activity, urls: Sequence[str]) -> None:
        random = Random(self._random.random())
        self._playing.append(asyncio.create_task(self._keep_playing(activity, urls, random)))

    def records(self) -> list[PlayerRecord]:
        return [record for party in self._parties for record in party.records()]

    async def audit(self, url: str, live_logs: Container[str]) -> None:
        """Starts on the parties that are over, once the last audit has ended.

        One with a live log is left for later, since a new owner could still count its result again.
        """
        due = [
            party
            for party, is_over in self._parties.items()
            if is_over and not any(log in live_logs for log in party.logs())
        ]
        await asyncio.gather(*self._audits)
        for party in due:
            del self._parties[party]
        self._audits = [asyncio.create_task(self._audit_party(url, party)) for party in due]

    async def finish(self, url: str) -> None:
        """After the last fault. It lets all play to their end, and audits them."""
        self._stopping.set()
        await asyncio.gather(*self._playing, *self._audits)
        self._histories_due_at = time.monotonic() + PATIENCE_S
        await self.audit(url, live_logs=())
        await asyncio.gather(*self._audits)

    async def cancel(self) -> None:
        # A party that is failing at this moment raises its error in place of the cancellation.
        self._stopping.set()
        for task in (tasks := self._playing + self._audits):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _keep_playing(self, activity: Activity, urls: Sequence[str], random: Random) -> None:
        while not self._stopping.is_set():
            self._parties[party := Party(urls, random, self._stopping)] = False
            try:
                await party.play(activity)
            except Exception as error:  # noqa: BLE001 - it is reported, and fails the soak
                where = activity.__name__, party.tournament, *by_room(party.records())
                self.errors.append(f"{where}\n{''.join(traceback.format_exception(error))}")
                await asyncio.sleep(1)
            self._parties[party] = True

    async def _audit_party(self, url: str, party: Party) -> None:
        for room, records in by_room(party.records()).items():
            audit_room(records, await _read(f"{url}/api/replays/{room}", Replay), self.damage)
            self._count(records)
        # A stuck room is counted, and the result that nobody heard would look like a second one.
        if not all(record.ending for record in party.records()):
            return
        for player in party.players:
            await self._audit_guest(url, player)
        if party.tournament is not None:
            self.audited["tournaments"] += 1
            if results := await _read(f"{url}/api/events/{party.tournament}", TournamentResults):
                by_name = {it.client.player.name: it.records for it in party.players}
                audit_tournament(by_name, results, self.damage)
            else:
                self.damage.results_lost += 1

    async def _audit_guest(self, url: str, player: Player) -> None:
        client, records = player.client, player.records
        address = f"{url}/api/players/{client.player.id}"
        while True:
            page = await _read(f"{address}/matches", HistoryPage, client.token)
            rows = page.matches if page else []
            # A room that is still open may be writing it.
            if len(rows) >= len(records) or time.monotonic() > self._histories_due_at:
                break
            await asyncio.sleep(0.1)
        audit_history(records, rows, self.damage)
        if not client.player.bot and (profile := await _read(address, Profile)):
            audit_ratings(records, profile, self.damage)

    def _count(self, records: Sequence[PlayerRecord]) -> None:
        ending = records[0].ending
        self.audited.update(
            {
                "acknowledged moves": sum(it.acknowledged_moves() for it in records),
                "matches": 1,
                "battles": any(it.last_meters and it.last_meters[0] for it in records),
                "attacks": len({attack for it in records for attack in it.attacks_seen}),
                "mass races": len(records) > 2,
                "rated matches": ending is not None and ending.rating is not None,
            }
        )


async def _read(url: str, kind: type[_Reply], token: str | None = None) -> _Reply | None:
    """None for a 404. It asks again through a fault."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    deadline = time.monotonic() + 3 * PATIENCE_S
    while time.monotonic() < deadline:
        with suppress(OSError, HTTPException):
            status, body = await asyncio.to_thread(get, url, **headers)
            if status in (200, 404):
                return msgspec.json.decode(body, type=kind) if status == 200 else None
        await asyncio.sleep(0.5)
    raise TimeoutError(f"cannot read {url}")
