"""Finds what a link leads to, as far as a chat app may show it.

A whole chat sees a preview, and keeps it after a rename or an erasure. So none names a player. None
depends on how far play has come either, or it would tell that a delayed match is over.
"""

import re
from contextlib import suppress
from typing import Literal, NamedTuple

import msgspec
from async_lru import alru_cache

from tilerace.clubs.pages import ClubPages
from tilerace.domain import ids
from tilerace.domain.levels import TooNew
from tilerace.domain.refusal import Refusal
from tilerace.invites import Target
from tilerace.process.job_pool import JobPool
from tilerace.replays.record import read_match_record
from tilerace.replays.service import Replays
from tilerace.rooms.state import facts
from tilerace.rooms.state.apply import decode_log
from tilerace.store.interface import Store, final_record_key
from tilerace.tournaments.control.service import Tournaments
from tilerace.tournaments.state.actions import Terms
from tilerace_engine.race.settings import Settings

_LINK = re.compile(r"(join|room|replay|event|club)/([A-Za-z0-9]{1,32})")
"""What follows the id is ignored, as the web client does with a link that was copied carelessly."""
_LOBBY_ENTRIES = 1000
"""Settings change only in the lobby, so the moves of a long log need not be read."""
_SHORT_LOG = 2000
_SHORT_RECORD_BYTES = 32_768
_KEPT = 500
_KEPT_S = 5

Kind = Literal["site", "race", "replay", "tournament", "club"]


class Preview(NamedTuple):
    kind: Kind = "site"
    game: str | None = None
    title: str = ""
    """The host's own, like `description`."""
    description: str = ""
    starts_at: int | None = None


def target_of_link(path: str) -> Target | None:
    """For a path without its first slash. An invite has the kind `join`."""
    found = _LINK.match(path)
    return Target(*found.groups()) if found else None


class Previews:
    def __init__(
        self,
        store: Store,
        replays: Replays,
        tournaments: Tournaments,
        clubs: ClubPages,
        pool: JobPool,
    ) -> None:
        self._store = store
        self._replays = replays
        self._tournaments = tournaments
        self._clubs = clubs
        self._pool = pool
        # A link in a busy chat is opened by many at once.
        self.find = alru_cache(_KEPT, ttl=_KEPT_S)(self._find)

    async def _find(self, target: Target) -> Preview:
        finders = {
            "room": self._room,
            "replay": self._replay,
            "event": self._tournament,
            "club": self._club,
        }
        if target.kind in finders and ids.is_id(target.id):
            # It may be gone, or a later release may have written it.
            with suppress(Refusal, msgspec.DecodeError, TooNew):
                return await finders[target.kind](target.id) or Preview()
        return Preview()

    async def _room(self, room: str) -> Preview | None:
        settings = await self._settings_of(room)
        return Preview("race", settings.rules.game) if settings else None

    async def _settings_of(self, room: str) -> Settings | None:
        log = ids.log_of(room)
        if entries := await self._store.read(log, _LOBBY_ENTRIES):
            state, later = decode_log(room, entries)
            changed = [fact.settings for fact in later if isinstance(fact, facts.Configured)]
            return changed[-1] if changed else state.settings
        record = read_match_record(await self._store.get(final_record_key(log)))
        return record.replay.settings if record else None

    async def _replay(self, replay_id: str) -> Preview | None:
        record = await self._replays.find(replay_id)
        return Preview("replay", record.replay.settings.rules.game) if record else None

    async def _tournament(self, tournament_id: str) -> Preview:
        terms = await self._terms_of(tournament_id)
        game = terms.rules.game
        return Preview("tournament", game, terms.name, terms.description, terms.starts_at)

    async def _terms_of(self, tournament_id: str) -> Terms:
        """A short log does not wait for the job process, which may be busy or not have started."""
        if (machine := self._tournaments.running.get(tournament_id)) is not None:
            return machine.state.terms
        export = await self._tournaments.export(tournament_id)
        is_short = len(export.log) <= (_SHORT_RECORD_BYTES if export.closed else _SHORT_LOG)
        return export.terms() if is_short else await self._pool.run(export.terms)

    async def _club(self, club_id: str) -> Preview | None:
        if (club := await self._clubs.clubs.find(club_id)) is None:
            return None
        return Preview("club", title=club.name if self._clubs.is_public(club) else "")
