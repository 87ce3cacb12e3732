"""`admin`: the operator's view of rooms and guests. It works on the store, beside running nodes."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, get_args

import typer

from tilerace.cli.drawing import counted
from tilerace.cli.limit_options import ReplayDays
from tilerace.cli.store_options import DataFolder, RedisUrl, opened_store
from tilerace.cli.terminal import AsJson, print_json
from tilerace.operations import moderation
from tilerace.players.guests import Guests
from tilerace.protocol.views import Phase
from tilerace.rooms.closing import close_rooms
from tilerace.rooms.policy import RoomPolicy
from tilerace.store.interface import Store
from tilerace_engine.errors import BadInput

app = typer.Typer(
    help="List and close rooms and events; list, rename, ban or erase guests.",
    rich_markup_mode=None,
)


def _printable(text: str) -> str:
    if not text.isprintable():
        raise BadInput("an id must be printable text")
    return text


_Guest = Annotated[str, typer.Argument(help="An id from `admin guests`.", callback=_printable)]
_ERASED = "Erased guest"


def _on_store(
    redis: str | None, data: Path | None, work: Callable[[Store], Awaitable[None]]
) -> None:
    async def run() -> None:
        async with opened_store(redis, data, beside_node=True) as store:
            await work(store)

    asyncio.run(run())


def _say(as_json: bool, line: str, **fields: object) -> None:
    if as_json:
        print_json(fields)
    else:
        print(line)


@app.command(epilog="Example: tilerace admin rooms")
def rooms(redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False) -> None:
    """List the live rooms, with their players."""

    async def work(store: Store) -> None:
        async for state, node in moderation.live_rooms(store):
            game, players = state.settings.rules.game, [seat.player for seat in state.seats]
            names = ", ".join(f"{player.name} ({player.id})" for player in players)
            line = f"{state.id}  {game:<7} {state.phase:<10} node {node}  {names}"
            _say(
                as_json,
                line,
                room=state.id,
                game=game,
                phase=state.phase,
                node=node,
                players=players,
            )

    _on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin close ROOM")
def close(
    room: Annotated[str, typer.Argument(help="An id from `admin rooms`.", callback=_printable)],
    redis: RedisUrl = None,
    data: DataFolder = None,
    replay_days: ReplayDays = RoomPolicy.replay_days,
    as_json: AsJson = False,
) -> None:
    """Close a room. A match that is not decided ends void."""

    async def work(store: Store) -> None:
        if not await close_rooms(store, [room], RoomPolicy(replay_days=replay_days)):
            raise BadInput(f"there is no live room {room}")
        _say(as_json, f"Closed {room}.", room=room)

    _on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin events")
def events(redis: RedisUrl = None, data: DataFolder = None, as_json: AsJson = False) -> None:
    """List the tournaments that have not closed."""

    async def work(store: Store) -> None:
        async for state, node in moderation.live_events(store):
            name, entrants = state.terms.name, len(state.field.listed)
            line = f"{state.id}  {state.phase:<9} {entrants:>5}  host {state.founder}  {name}"
            fields = {"phase": state.phase, "entrants": entrants, "host": state.founder}
            _say(as_json, line, event=state.id, name=name, node=node, **fields)

    _on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin delete-event EVENT")
def delete_event(
    event: Annotated[str, typer.Argument(help="The id in its link.", callback=_printable)],
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Close a tournament and delete it, with its replays."""

    async def work(store: Store) -> None:
        if not await moderation.delete_event(store, event):
            raise BadInput(f"there is no event {event}")
        _say(as_json, f"Deleted {event}.", event=event)

    _on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin guests otter")
def guests(
    name: Annotated[str, typer.Argument(help="Only names that hold this text.")] = "",
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """List the guests."""

    async def work(store: Store) -> None:
        async for guest in Guests(store).everyone():
            player = guest.player
            if name.casefold() in player.name.casefold():
                line = f"{player.id}  {'banned' if guest.banned else '':<7} {player.name}"
                _say(
                    as_json,
                    line,
                    id=player.id,
                    name=player.name,
                    bot=player.bot,
                    banned=guest.banned,
                )

    _on_store(redis, data, work)


@app.command(epilog='Example: tilerace admin rename GUEST "Quiet Otter"')
def rename(
    guest: _Guest,
    name: str,
    redis: RedisUrl = None,
    data: DataFolder = None,
    replay_days: ReplayDays = RoomPolicy.replay_days,
    as_json: AsJson = False,
) -> None:
    """Rename a guest, also in the replays of their finished matches."""

    async def work(store: Store) -> None:
        player = (await Guests(store).rename(guest, name)).player
        await Guests(store).announce_change(guest)
        policy = RoomPolicy(replay_days=replay_days)
        await moderation.close_rooms_of(store, guest, ["finished"], policy)
        replays = await moderation.rename_in_replays(store, guest, player.name, new_id=guest)
        line = f"{guest} is now {player.name}, also in {counted(replays, 'replay')}."
        _say(as_json, line, id=guest, name=player.name, replays=replays)

    _on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin ban GUEST")
def ban(
    guest: _Guest,
    lift: Annotated[bool, typer.Option("--lift", help="End the ban.")] = False,
    redis: RedisUrl = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Disconnect a guest, and refuse their token."""

    async def work(store: Store) -> None:
        player = (await Guests(store).set_banned(guest, not lift)).player
        await Guests(store).announce_change(guest)
        line = f"{player.name} is {'no longer ' if lift else ''}banned."
        _say(as_json, line, id=guest, banned=not lift)

    _on_store(redis, data, work)


@app.command(epilog="Example: tilerace admin erase GUEST")
def erase(
    guest: _Guest,
    redis: RedisUrl = None,
    data: DataFolder = None,
    replay_days: ReplayDays = RoomPolicy.replay_days,
    as_json: AsJson = False,
) -> None:
    """Delete a guest, close the rooms that they sit in, and take their name out of all replays."""

    async def work(store: Store) -> None:
        existed = await moderation.erase_guest(store, guest)
        await Guests(store).announce_change(guest)
        policy = RoomPolicy(replay_days=replay_days)
        await moderation.close_rooms_of(store, guest, get_args(Phase), policy)
        replays = await moderation.rename_in_replays(store, guest, _ERASED, new_id="")
        if not existed and not replays:
            raise BadInput("there is no such guest")
        _say(
            as_json,
            f"Erased {guest}, also from {counted(replays, 'replay')}.",
            id=guest,
            replays=replays,
        )

    _on_store(redis, data, work)
