"""Every change that an admin can make, for the page and the commands alike. Each is logged."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from tilerace.clubs.actions import clean_club_name
from tilerace.clubs.service import Clubs
from tilerace.domain.names import clean_name
from tilerace.domain.players import Player
from tilerace.operations import cheating, closing, erasing, notices, renaming
from tilerace.operations.admin_log import AdminLog
from tilerace.players.guests import Guests, is_guest_id
from tilerace.protocol.replies.admin import ActionKind, AdminAction
from tilerace.protocol.views import Notice
from tilerace.rooms.config import RoomConfig
from tilerace.store.interface import Store
from tilerace_engine.errors import BadInput

_NO_SUCH_GUEST = "there is no such guest: give an id from `tilerace admin guests`"


@dataclass(frozen=True)
class Admin:
    """A method raises `BadInput` if its id names nothing."""

    store: Store
    config: RoomConfig = field(default_factory=RoomConfig)
    address: str | None = None
    """Where the admin page is used. None for a command."""

    async def perform(self, action: AdminAction) -> None:
        name = action.name
        methods: dict[ActionKind, Callable[[str], Awaitable[object]]] = {
            "close": self.close_room,
            "delete-event": self.delete_tournament,
            "rename-club": partial(self.rename_club, typed=name),
            "hide-club": partial(self.hide_club, lift=False),
            "unhide-club": partial(self.hide_club, lift=True),
            "delete-club": self.delete_club,
            "rename": partial(self.rename, typed=name),
            "ban": partial(self.ban, lift=False),
            "unban": partial(self.ban, lift=True),
            "mark": partial(self.mark, lift=False),
            "unmark": partial(self.mark, lift=True),
            "erase": self.erase,
            "clear": self.clear,
        }
        await methods[action.kind](action.id)

    async def close_room(self, room: str) -> None:
        if not await closing.close_room(self.store, room, self.config):
            raise BadInput(f"there is no live room {room}: see `tilerace admin rooms`")
        await self.log("close", room)

    async def delete_tournament(self, tournament_id: str) -> None:
        if not await closing.delete_tournament(self.store, tournament_id):
            raise BadInput(f"there is no event {tournament_id}")
        await self.log("delete-event", tournament_id)

    async def rename_club(self, club_id: str, typed: str) -> str:
        clubs, name = await self._clubs_with(club_id), clean_club_name(typed)
        await clubs.change(club_id, lambda old: replace(old, name=name))
        await self.log("rename-club", club_id)
        return name

    async def hide_club(self, club_id: str, *, lift: bool) -> None:
        """Lifting does not list the club again: its hosts may then do that."""
        clubs = await self._clubs_with(club_id)
        club = await clubs.change(
            club_id, lambda old: replace(old, hidden=not lift, listed=old.listed and lift)
        )
        await clubs.lists.update_listed(club_id, club, clubs.now())
        await self.log("unhide-club" if lift else "hide-club", club_id)

    async def delete_club(self, club_id: str) -> None:
        await (await self._clubs_with(club_id)).delete(club_id)
        await self.log("delete-club", club_id)

    async def rename(self, player_id: str, typed: str) -> tuple[str, renaming.Changed]:
        await self._player(player_id)
        name = clean_name(typed)
        changed = await renaming.rename(self.store, player_id, name, self.config)
        await self.log("rename", player_id)
        return name, changed

    async def ban(self, player_id: str, *, lift: bool) -> Player:
        player, guests = await self._player(player_id), Guests(self.store)
        await guests.set_banned(player_id, not lift)
        await cheating.update_places(self.store, player_id)
        await guests.announce_change(player_id)
        await self.log("unban" if lift else "ban", player_id)
        return player

    async def mark(self, player_id: str, *, lift: bool) -> tuple[Player, cheating.Refunded]:
        player, refunded = await self._player(player_id), cheating.Refunded(0, 0)
        if lift:
            await cheating.lift_mark(self.store, player_id)
        else:
            refunded = await cheating.mark(self.store, player_id)
        await self.log("unmark" if lift else "mark", player_id)
        return player, refunded

    async def erase(self, player_id: str) -> renaming.Changed:
        # Part of an id would be found in other guests' records.
        if not is_guest_id(player_id):
            raise BadInput(_NO_SUCH_GUEST)
        if (changed := await erasing.erase(self.store, player_id, self.config)) is None:
            raise BadInput(_NO_SUCH_GUEST)
        await self.log("erase")
        return changed

    async def clear(self, room: str) -> list[str]:
        """Gives the players whose runs were held."""
        if (released := await cheating.clear(self.store, room)) is None:
            raise BadInput(f"there is no case {room}: see `tilerace admin cases`")
        await self.log("clear", room)
        return released

    async def post_notice(self, typed: str, minutes: int) -> Notice:
        notice = await notices.post_notice(self.store, typed, minutes)
        await self.log("notice")
        return notice

    async def clear_notice(self) -> None:
        await notices.clear_notice(self.store)
        await self.log("clear-notice")

    async def log(self, kind: str, subject: str = "") -> None:
        await AdminLog(self.store).add(kind, subject, self.address)

    async def _player(self, player_id: str) -> Player:
        [guest] = await Guests(self.store).find([player_id])
        if guest is None:
            raise BadInput(_NO_SUCH_GUEST)
        return guest.player

    async def _clubs_with(self, club_id: str) -> Clubs:
        if await (clubs := Clubs(self.store)).find(club_id) is None:
            raise BadInput(f"there is no club {club_id}: see `tilerace admin clubs`")
        return clubs
