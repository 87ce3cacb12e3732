"""Which board each game has on each day. A day runs from midnight to midnight in UTC."""

import hmac
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import NamedTuple

from tilerace.domain.refusal import Refusal
from tilerace.store.interface import DAY_S, Store, Swap
from tilerace_engine.games import PRESETS, preset, quick_preset
from tilerace_engine.race.settings import Settings, commitment
from tilerace_engine.race.versions import rules_version_for

_SECRET = "daily-secret"
_SECRET_S = 100 * 365 * DAY_S


class Board(NamedTuple):
    game: str
    day: date
    seed: str
    is_over: bool

    @property
    def settings(self) -> Settings:
        """The preset of quick matches is short, and fits a phone."""
        return Settings(preset(self.game, quick_preset(self.game)), seats=1)

    @property
    def commitment(self) -> str:
        return commitment(self.seed, self.settings, rules_version_for(self.settings))


def end_of(day: date) -> int:
    """In Unix time."""
    return ((day - date(1970, 1, 1)).days + 1) * DAY_S


class Boards:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store = store
        self._clock = clock

    def today(self) -> date:
        return datetime.fromtimestamp(self._clock(), UTC).date()

    async def find(self, game: str, typed_date: str | None) -> Board:
        """Today's, if no date is given."""
        if game not in PRESETS:
            raise Refusal("no_such_room", f"there are daily boards for {' and '.join(PRESETS)}")
        today = self.today()
        day = today if typed_date is None else _parse_date(typed_date)
        if day > today:
            raise Refusal("no_such_room", f"that day is still to come: it is {today} in UTC")
        # A seed that has been given out tells nothing of the secret, or of another day's seed.
        digest = hmac.digest(await self._secret(), f"{game}/{day}".encode(), "sha256")
        return Board(game, day, digest[:16].hex(), is_over=day < today)

    async def _secret(self) -> bytes:
        """Read each time, so that all nodes agree even after the store has lost a write."""
        while (secret := await self._store.get(_SECRET)) is None:
            await self._store.swap(Swap(_SECRET, None, secrets.token_bytes(32), _SECRET_S))
        return secret


def _parse_date(typed: str) -> date:
    # `fromisoformat` alone would take week dates too.
    if re.fullmatch(r"\d{4}-\d\d-\d\d", typed):
        with suppress(ValueError):
            return date.fromisoformat(typed)
    raise Refusal("bad_message", "that is not a date: write it as YYYY-MM-DD, such as 2026-03-31")
