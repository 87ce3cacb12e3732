"""What the `admin` commands share."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated

import typer

from tilerace.cli.store_options import opened_store
from tilerace.cli.terminal import print_json, print_line, printable
from tilerace.store.interface import Store


def typed_id(typed: str) -> str:
    return printable(typed, "an id")


GuestId = Annotated[str, typer.Argument(help="An id from `admin guests`.", callback=typed_id)]
LinkId = Annotated[str, typer.Argument(help="The id in its link.", callback=typed_id)]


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
