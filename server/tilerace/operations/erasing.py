"""Deletes a guest, and all that each feature keeps of them. It is safe to repeat."""

from tilerace.clubs import people
from tilerace.clubs.service import Clubs
from tilerace.domain.names import ERASED_NAME
from tilerace.fairplay.service import FairPlay
from tilerace.history.erasing import erase_history
from tilerace.operations.admin_log import AdminLog
from tilerace.operations.renaming import Changed, change_clubs, rename_in_replays
from tilerace.operations.room_names import erase_from_rooms
from tilerace.operations.tournament_names import rename_in_tournaments
from tilerace.players.guests import Guests, guest_key
from tilerace.players.ratings import Ratings
from tilerace.players.tokens import Tokens
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.seats import Seats
from tilerace.solo.daily_leaders import DailyLeaders
from tilerace.solo.progress import Progress
from tilerace.solo.recordings import Recordings
from tilerace.store.interface import Store
from tilerace.tournaments.control.own_tournaments import OwnTournaments


async def erase(store: Store, player_id: str, config: RoomConfig) -> Changed | None:
    """None if the store has no trace of them."""
    guests = Guests(store)
    [guest] = await guests.find([player_id])
    await store.delete(guest_key(player_id))
    await Tokens(store).erase(player_id)
    await OwnTournaments(store).erase(player_id)
    await guests.announce_change(player_id)
    await change_clubs(store, player_id, people.erase_guest)
    await Clubs(store).lists.erase_own(player_id)
    # Before the rooms, or a tournament would open its closed match again under the old name.
    events = await rename_in_tournaments(store, player_id, ERASED_NAME)
    await erase_from_rooms(store, player_id, config)
    await Ratings(store).erase(player_id)
    await FairPlay(store).erase(player_id)
    # After the tournaments, which assign seats to the guest until they know.
    await Seats(store).erase(player_id)
    await erase_history(store, player_id)
    await DailyLeaders(store).erase(player_id)
    await Progress(store).erase(player_id)
    await Recordings(store).erase(player_id)
    await AdminLog(store).erase(player_id)
    changed = Changed(await rename_in_replays(store, player_id, ERASED_NAME, new_id=""), events)
    return changed if guest is not None or any(changed) else None
