"""What admins did, on the page and by command. It holds ids, and no names."""

import time

from msgspec.structs import replace

from tilerace.clubs.service import Clubs
from tilerace.players.guests import Guests
from tilerace.protocol.replies.admin import AdminLogPage, LoggedAction
from tilerace.store.interface import DAY_S, Store
from tilerace.store.records import Records

_KEPT_S = 365 * DAY_S
_MOST = 1000


class AdminLog:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._record = Records(store, "admin-log", list[LoggedAction], _KEPT_S)

    async def add(self, kind: str, subject: str, address: str | None) -> None:
        action = LoggedAction(int(time.time()), kind, subject, address)
        await self._record.change("", lambda old: [action, *_recent(old)][:_MOST])

    async def read(self) -> AdminLogPage:
        actions = _recent(await self._record.get(""))
        subjects = list({it.id for it in actions})
        guests = await Guests(self._store).find(subjects)
        names = {it.player.id: it.player.name for it in guests if it}
        clubs = await Clubs(self._store).lists.with_clubs(subjects)
        return AdminLogPage(actions, names | {key: it.name for key, it in clubs.items() if it.name})

    async def about(self, player_id: str) -> list[dict[str, object]]:
        """For that guest, so without the admin's address."""
        actions = _recent(await self._record.get(""))
        return [{"at": it.at, "kind": it.kind} for it in actions if it.id == player_id]

    async def erase(self, player_id: str) -> None:
        """The actions stay, without their subject."""
        await self._record.change(
            "", lambda old: [replace(it, id="") if it.id == player_id else it for it in old]
        )


def _recent(actions: list[LoggedAction]) -> list[LoggedAction]:
    oldest = time.time() - _KEPT_S
    return [it for it in actions if it.at > oldest]
