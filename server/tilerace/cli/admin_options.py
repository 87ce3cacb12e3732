"""What the `admin` commands share."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated

import typer

from tilerace.cli.store_options import opened_store
from tilerace.cli.terminal import print_json, print_line, printable
from tilerace.players.guests import Guest, Guests
from tilerace.store.interface import Store
from tilerace_engine.errors import BadInput


def typed_id(typed: str) -> str:
    return printable(typed, "an id")


GuestId = Annotated[str, typer.Argument(help="An id from `admin guests`.", callback=typed_id)]
NO_SUCH_GUEST = "there is no such guest: give an id from `tilerace admin guests`"


def on_store(
    redis: str | None, data: Path | None, work: Callable[[Store], Awaitable[None]]
) -> None:
    async def run() -> None:
        async with opened_store(redis, data, beside_node=True) as store:
            await work(store)

    asyncio.run(run())


def print_result(as_json: bool, line: str, **fields: object) -> None:
    if as_json:
        print_json(fields)
    else:
        print_line(line)


async def require_guest(store: Store, player_id: str) -> Guest:
    [guest] = await Guests(store).find([player_id])
    if guest is None:
        raise BadInput(NO_SUCH_GUEST)
    return guest
