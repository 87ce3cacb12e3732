"""Opens the room of a run alone."""

from tilerace.domain import ids
from tilerace.domain.players import Player, Seat
from tilerace.domain.refusal import Refusal
from tilerace.domain.solo import SoloRun
from tilerace.protocol.requests import PlaySolo
from tilerace.rooms.control.service import Rooms
from tilerace.rooms.state import facts
from tilerace.solo.progress import Progress
from tilerace.store.interface import Store
from tilerace_engine.errors import BadInput
from tilerace_engine.games import PRESETS, preset_name
from tilerace_engine.race.settings import Settings


class SoloRuns:
    def __init__(self, store: Store, rooms: Rooms, progress: Progress) -> None:
        self._store = store
        self._rooms = rooms
        self._progress = progress

    async def open(self, room: str, player: Player, request: PlaySolo) -> None:
        try:
            preset = preset_name(request.game, request.preset)
            settings = Settings(PRESETS[request.game][preset], seats=1)
        except BadInput as error:
            raise Refusal("bad_settings", str(error)) from None
        run = SoloRun(preset, await self._progress.best(player.id, request.game, preset))
        opened = facts.OpenedSolo(settings, None, None, None, [Seat(player, ready=True)], solo=run)
        with self._rooms.reserved_space():
            await self._rooms.open(room, opened)

    async def is_run(self, log: str) -> bool:
        """Whether this log is the open room of a run alone."""
        entries = await self._store.read(log, 1) if log.startswith(f"{ids.LOG_KIND}:") else []
        return bool(entries) and isinstance(facts.decode_first(entries[0]), facts.OpenedSolo)
