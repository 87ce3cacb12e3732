"""The `admin` commands for clubs."""

from typing import Annotated

import typer
from msgspec.structs import asdict

from tilerace.cli.admin.options import LinkId, on_store, print_result
from tilerace.cli.store_options import DataFolder, RedisUrl
from tilerace.cli.terminal import AsJson, note
from tilerace.operations import finding
from tilerace.operations.admin import Admin
from tilerace.store.interface import Store

app = typer.Typer(rich_markup_mode=None)


@app.command(epilog="Example: tilerace admin clubs")
def clubs(redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False) -> None:
    """List the clubs, also the private ones."""

    async def work(store: Store) -> None:
        if not (found := await finding.clubs(store)):
            note(f"There is no club in {store.name}.")
        for it in found:
            kind = "hidden" if it.hidden else "public" if it.listed else "private"
            hosts = ",".join(it.hosts)
            line = f"{it.club}  {kind:<7} {it.members:>3} members  hosts {hosts}  {it.name}"
            print_result(as_json, line, **asdict(it))

    on_store(redis, data, work)


@app.command(epilog='Example: tilerace admin rename-club CLUB "Friday Club"')
def rename_club(
    club: LinkId,
    name: str,
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Rename a club."""

    async def work(store: Store) -> None:
        shown = await Admin(store).rename_club(club, name)
        print_result(as_json, f"{club} is now {shown}.", club=club, name=shown)

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin hide-club CLUB")
def hide_club(
    club: LinkId,
    lift: Annotated[bool, typer.Option("--lift", help="Let its hosts list it again.")] = False,
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Make a club private, and keep its hosts from listing it."""

    async def work(store: Store) -> None:
        await Admin(store).hide_club(club, lift=lift)
        line = f"{club} is {'no longer ' if lift else ''}hidden."
        print_result(as_json, line, club=club, hidden=not lift)

    on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin delete-club CLUB")
def delete_club(
    club: LinkId, redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False
) -> None:
    """Delete a club, with its members and seasons. The tournaments that it has played stay."""

    async def work(store: Store) -> None:
        await Admin(store).delete_club(club)
        print_result(as_json, f"Deleted {club}.", club=club)

    on_store(redis, data, work)
