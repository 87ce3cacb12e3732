"""The options that choose a store."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from tilerace.operations.backup import require_whole
from tilerace.store.interface import Store, StoreError
from tilerace.store.redis import RedisStore
from tilerace.store.sqlite import SqliteStore
from tilerace_engine.errors import BadInput

RedisUrl = Annotated[
    str | None,
    typer.Option(metavar="URL", envvar="TILERACE_REDIS", help="Keep state in this Redis."),
]
DataFolder = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        envvar="TILERACE_DATA",
        readable=False,
        help="The embedded store's folder. By default, in your user data folder.",
    ),
]


@asynccontextmanager
async def opened_store(
    redis: str | None, data: Path | None, beside_node: bool = False, *, for_import: bool = False
) -> AsyncIterator[Store]:
    if redis is not None and data is not None:
        raise BadInput("give --redis (TILERACE_REDIS) or --data (TILERACE_DATA), not both")
    store: Store = await (
        SqliteStore.open(_folder(data), beside_node=beside_node)
        if redis is None
        else RedisStore.open(redis, beside_node=beside_node)
    )
    try:
        if not for_import:
            await require_whole(store)
        yield store
    finally:
        await store.close()


def with_advice(error: StoreError, redis: str | None) -> StoreError:
    """A failure that the system or Redis reported says what is wrong, but not what to do."""
    if error.__cause__ is None:
        return error
    advice = (
        "check that Redis runs and takes writes, and the address and password in --redis"
        if redis is not None
        else "mend that, or give --data another folder"
    )
    return StoreError(f"{str(error).rstrip('.')}; {advice}")


def home_expanded(folder: str | Path) -> Path:
    try:
        return Path(folder).expanduser()
    except RuntimeError:
        raise BadInput(f"cannot find the home folder in {folder}: give the whole path") from None


def _folder(data: Path | None) -> Path:
    return home_expanded(data) if data else user_data_path("tilerace", appauthor=False)
