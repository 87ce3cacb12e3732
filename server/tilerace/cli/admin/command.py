"""`admin`: the operator's view of rooms and guests. It works on the store, beside running nodes."""

from datetime import UTC, datetime
from typing import Annotated

import typer
from msgspec.structs import asdict

from tilerace.cli.admin import cases, clubs
from tilerace.cli.admin.options import GuestId, LinkId, on_store, print_result, typed_id
from tilerace.cli.drawing import counted
from tilerace.cli.store_options import DataFolder, RedisUrl, ReplayDays
from tilerace.cli.terminal import AsJson, note
from tilerace.operations import finding, renaming
from tilerace.operations.admin import Admin
from tilerace.operations.admin_log import AdminLog
from tilerace.rooms.config import RoomConfig
from tilerace.store.interface import Store
from tilerace_engine.errors import BadInput
from tilerace_engine.race.settings import Settings

app = typer.Typer(
    help="Moderate rooms, tournaments, clubs, guests and cases of cheating.",
    rich_markup_mode=None,
)
app.add_typer(clubs.app)
app.add_typer(cases.app)


@app.command(epilog="Example: tilerace admin rooms")
def rooms(redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False) -> None:
    """List the live rooms, with their players."""

    async def work(store: Store) -> None:
        if not (found := await finding.rooms(store)):
            note(f"There is no live room in {store.name}.")
        for it in found:
            game = _game_in_words(it.settings)
            names = ", ".join(f"{player.name} ({player.id})" for player in it.players)
            line = f"{it.room}  {game:<20} {it.phase:<10} node {it.node}  {names}"
            print_result(as_json, line, **asdict(it))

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
        await Admin(store, RoomConfig(replay_days=replay_days)).close_room(room)
        print_result(as_json, f"Closed {room}.", room=room)

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin events")
def events(redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False) -> None:
    """List the tournaments that have not closed."""

    async def work(store: Store) -> None:
        if not (found := await finding.tournaments(store)):
            note(f"There is no open tournament in {store.name}.")
        for it in found:
            line = f"{it.event}  {it.phase:<9} {it.entrants:>4} entrants  host {it.host}  {it.name}"
            print_result(as_json, line, **asdict(it))

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin delete-event EVENT")
def delete_event(
    event: LinkId,
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Close a tournament and delete it, with its replays."""

    async def work(store: Store) -> None:
        await Admin(store).delete_tournament(event)
        print_result(as_json, f"Deleted {event}.", event=event)

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin guests otter")
def guests(
    name: Annotated[str, typer.Argument(help="Only this id, or names that hold this text.")] = "",
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """List the guests."""

    async def work(store: Store) -> None:
        if not (found := await finding.guests(store, name)):
            note(f"There is no {'such ' if name else ''}guest in {store.name}.")
        for it in found:
            status = "banned" if it.banned else "marked" if it.marked else ""
            names = ", in a club ".join([it.name, *it.club_names])
            print_result(as_json, f"{it.id}  {status:<7} {names}", **asdict(it))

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
        shown, changed = await Admin(store, RoomConfig(replay_days=replay_days)).rename(guest, name)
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
        player = await Admin(store).ban(guest, lift=lift)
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
        changed = await Admin(store, RoomConfig(replay_days=replay_days)).erase(guest)
        print_result(
            as_json, f"Erased {guest}, also from {_places(changed)}.", id=guest, **changed._asdict()
        )

    on_store(redis, data, work)


def _places(changed: renaming.Changed) -> str:
    return f"{counted(changed.replays, 'replay')} and {counted(changed.events, 'tournament')}"


@app.command(epilog='Example: tilerace admin notice "We restart at 18:00." --minutes 30')
def notice(
    text: Annotated[str | None, typer.Argument(help="Up to 200 characters.")] = None,
    minutes: Annotated[int, typer.Option(metavar="N", help="How long it is shown.")] = 60,
    clear: Annotated[bool, typer.Option("--clear", help="Take the notice down.")] = False,
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Show a notice to everyone."""
    if clear == (text is not None):
        raise BadInput("give the notice's text, or --clear")

    async def work(store: Store) -> None:
        if text is None:
            await Admin(store).clear_notice()
            print_result(as_json, "There is no notice now.", text=None, until=None)
        else:
            shown = await Admin(store).post_notice(text, minutes)
            print_result(as_json, f"It is shown until {_time(shown.until)}.", **asdict(shown))

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin log")
def log(redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False) -> None:
    """List what admins did, on the page and by command. The newest is first."""

    async def work(store: Store) -> None:
        page = await AdminLog(store).read()
        if not page.actions:
            note(f"No admin has done anything in {store.name}.")
        for it in page.actions:
            subject = f"{it.id}  {page.names.get(it.id, '')}"
            line = f"{_time(it.at)}  {it.address or 'command':<15}  {it.kind:<12}  {subject}"
            print_result(as_json, line.rstrip(), **asdict(it))

    on_store(redis, data, work)


def _time(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC"
