"""`admin`: the operator's view of rooms and guests. It works on the store, beside running nodes."""

from typing import Annotated

import typer

from tilerace.cli import admin_cases
from tilerace.cli.admin_options import (
    NO_SUCH_GUEST,
    GuestId,
    on_store,
    print_result,
    require_guest,
    typed_id,
)
from tilerace.cli.drawing import counted
from tilerace.cli.limit_options import ReplayDays
from tilerace.cli.store_options import DataFolder, RedisUrl
from tilerace.cli.terminal import AsJson, note
from tilerace.clubs.service import Clubs
from tilerace.domain.names import clean_name
from tilerace.operations import cheating, moderation, renaming
from tilerace.players.guests import Guests
from tilerace.players.holds import holds
from tilerace.rooms.config import RoomConfig
from tilerace.store.interface import Store
from tilerace_engine.errors import BadInput
from tilerace_engine.race.settings import Settings

app = typer.Typer(
    help="Moderate rooms, tournaments, clubs, guests and cases of cheating.",
    rich_markup_mode=None,
)
app.add_typer(admin_cases.app)


@app.command(epilog="Example: tilerace admin rooms")
def rooms(redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False) -> None:
    """List the live rooms, with their players."""

    async def work(store: Store) -> None:
        found = [room async for room in moderation.live_rooms(store)]
        if not found:
            note(f"There is no live room in {store.name}.")
        for state, node in found:
            settings, players = state.settings, [seat.player for seat in state.seats]
            names = ", ".join(f"{player.name} ({player.id})" for player in players)
            line = (
                f"{state.id}  {_game_in_words(settings):<20} {state.phase:<10} node {node}  {names}"
            )
            print_result(
                as_json,
                line,
                room=state.id,
                game=settings.rules.game,
                settings=settings,
                phase=state.phase,
                node=node,
                players=players,
            )

    on_store(redis, data, work)


def _game_in_words(settings: Settings) -> str:
    rules = settings.rules
    variant = " battle" if rules.battle else " powers" if rules.powers else ""
    return f"{rules.game}{variant}{', teams' if settings.teams else ''}"


@app.command(epilog="Example: tilerace admin close ROOM")
def close(
    room: Annotated[str, typer.Argument(help="An id from `admin rooms`.", callback=typed_id)],
    redis: RedisUrl = None,
    data: DataFolder = None,
    replay_days: ReplayDays = RoomConfig.replay_days,
    as_json: AsJson = False,
) -> None:
    """Close a room. A match that is not decided ends void."""

    async def work(store: Store) -> None:
        if not await moderation.close_room(store, room, RoomConfig(replay_days=replay_days)):
            raise BadInput(f"there is no live room {room}: see `tilerace admin rooms`")
        print_result(as_json, f"Closed {room}.", room=room)

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin events")
def events(redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False) -> None:
    """List the tournaments that have not closed."""

    async def work(store: Store) -> None:
        found = [each async for each in moderation.live_tournaments(store)]
        if not found:
            note(f"There is no open tournament in {store.name}.")
        for state, node in found:
            name, entrants = state.terms.name, len(state.entrants.listed)
            line = f"{state.id}  {state.phase:<9} {entrants:>5}  host {state.founder}  {name}"
            fields = {"phase": state.phase, "entrants": entrants, "host": state.founder}
            print_result(as_json, line, event=state.id, name=name, node=node, **fields)

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin delete-event EVENT")
def delete_event(
    event: Annotated[str, typer.Argument(help="The id in its link.", callback=typed_id)],
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Close a tournament and delete it, with its replays."""

    async def work(store: Store) -> None:
        if not await moderation.delete_tournament(store, event):
            raise BadInput(f"there is no event {event}")
        print_result(as_json, f"Deleted {event}.", event=event)

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin clubs")
def clubs(redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False) -> None:
    """List the clubs, also the private ones."""

    async def work(store: Store) -> None:
        found = {club_id: club async for club_id, club in Clubs(store).scan()}
        if not found:
            note(f"There is no club in {store.name}.")
        for club_id, club in sorted(found.items(), key=lambda it: it[1].name.casefold()):
            kind, members = "listed" if club.listed else "private", len(club.members)
            line = f"{club_id}  {kind:<7} {members:>3}  hosts {','.join(club.hosts)}  {club.name}"
            fields = {"listed": club.listed, "members": members, "hosts": club.hosts}
            print_result(as_json, line, club=club_id, name=club.name, invite=club.invite, **fields)

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin delete-club CLUB")
def delete_club(
    club: Annotated[str, typer.Argument(help="The id in its link.", callback=typed_id)],
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Delete a club, with its members and seasons. The tournaments that it has played stay."""

    async def work(store: Store) -> None:
        if not await Clubs(store).delete(club):
            raise BadInput(f"there is no club {club}: see `tilerace admin clubs`")
        print_result(as_json, f"Deleted {club}.", club=club)

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin guests otter")
def guests(
    name: Annotated[str, typer.Argument(help="Only names that hold this text.")] = "",
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """List the guests."""

    async def work(store: Store) -> None:
        found = {
            guest.player.id: guest
            async for guest in Guests(store).everyone()
            if name.casefold() in guest.player.name.casefold()
        }
        if not found:
            note(f"There is no {'such ' if name else ''}guest in {store.name}.")
        marked = {it async for it, hold in holds(store).scan() if hold.marked}
        for guest in sorted(found.values(), key=lambda guest: guest.player.name.casefold()):
            player, banned = guest.player, guest.banned
            status = "banned" if banned else "marked" if player.id in marked else ""
            flags = {"bot": player.bot, "banned": banned, "marked": player.id in marked}
            line = f"{player.id}  {status:<7} {player.name}"
            print_result(as_json, line, id=player.id, name=player.name, **flags)

    on_store(redis, data, work)


@app.command(epilog='Example: tilerace admin rename GUEST "Quiet Otter"')
def rename(
    guest: GuestId,
    name: str,
    redis: RedisUrl = None,
    data: DataFolder = None,
    replay_days: ReplayDays = RoomConfig.replay_days,
    as_json: AsJson = False,
) -> None:
    """Rename a guest, also in replays and tournaments."""

    async def work(store: Store) -> None:
        await require_guest(store, guest)
        shown = clean_name(name)
        changed = await renaming.rename(store, guest, shown, RoomConfig(replay_days=replay_days))
        line = f"{guest} is now {shown}, also in {_places(changed)}."
        print_result(as_json, line, id=guest, name=shown, **changed._asdict())

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin ban GUEST")
def ban(
    guest: GuestId,
    lift: Annotated[bool, typer.Option("--lift", help="End the ban.")] = False,
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Ban a guest, and withdraw them from tournaments."""

    async def work(store: Store) -> None:
        await require_guest(store, guest)
        player = (await Guests(store).set_banned(guest, not lift)).player
        await cheating.update_places(store, guest)
        await Guests(store).announce_change(guest)
        line = f"{player.name} is {'no longer ' if lift else ''}banned."
        print_result(as_json, line, id=guest, banned=not lift)

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin erase GUEST")
def erase(
    guest: GuestId,
    redis: RedisUrl = None,
    data: DataFolder = None,
    replay_days: ReplayDays = RoomConfig.replay_days,
    as_json: AsJson = False,
) -> None:
    """Delete a guest. It closes their rooms, and erases their name in replays and tournaments."""

    async def work(store: Store) -> None:
        changed = await renaming.erase(store, guest, RoomConfig(replay_days=replay_days))
        if changed is None:
            raise BadInput(NO_SUCH_GUEST)
        print_result(
            as_json, f"Erased {guest}, also from {_places(changed)}.", id=guest, **changed._asdict()
        )

    on_store(redis, data, work)


def _places(changed: renaming.Changed) -> str:
    return f"{counted(changed.replays, 'replay')} and {counted(changed.events, 'tournament')}"
