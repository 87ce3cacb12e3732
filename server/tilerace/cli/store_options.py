"""The options that choose a store, and how long it keeps replays."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from tilerace.operations.backup import require_whole
from tilerace.store.interface import Store, StoreError, TooFewReplicas
from tilerace.store.redis import RedisStore
from tilerace.store.sqlite import SqliteStore
from tilerace.store.sqlite.store import FILE_NAME
from tilerace_engine.errors import BadInput

RedisUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="TILERACE_REDIS",
        help="Keep state in this redis://, redis+sentinel:// or redis+cluster://.",
    ),
]
WaitReplicas = Annotated[
    int,
    typer.Option(
        metavar="N",
        min=0,
        max=100,
        envvar="TILERACE_WAIT_REPLICAS",
        help="Acknowledge nothing until N of Redis's replicas have it.",
    ),
]
DataFolder = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        envvar="TILERACE_DATA",
        readable=False,
        help="The embedded store's folder, for one node at a time. By default, `tilerace` in "
        "your user data folder, such as ~/.local/share.",
    ),
]
ReplayDays = Annotated[
    int,
    typer.Option(
        metavar="N",
        min=1,
        max=36_500,
        envvar="TILERACE_REPLAY_DAYS",
        help="How long a finished match or tournament is kept.",
    ),
]


@asynccontextmanager
async def opened_store(
    redis: str | None,
    data: Path | None,
    beside_node: bool = False,
    *,
    for_import: bool = False,
    wait_replicas: int = 0,
) -> AsyncIterator[Store]:
    if wait_replicas and redis is None:
        raise BadInput("--wait-replicas needs --redis (TILERACE_REDIS)")
    if redis is not None and data is not None:
        raise BadInput("give --redis (TILERACE_REDIS) or --data (TILERACE_DATA), not both")
    store: Store = await (
        SqliteStore.open(_folder(data), beside_node=beside_node)
        if redis is None
        else RedisStore.open(redis, beside_node=beside_node, wait_replicas=wait_replicas)
    )
    try:
        if not for_import:
            await require_whole(store)
        yield store
    finally:
        await store.close()


def is_new_folder(data: Path | None) -> bool:
    """Whether opening the embedded store would create it."""
    # `Path.exists` raises for a folder that may not be read, which opening explains better.
    return not os.path.exists(_folder(data) / FILE_NAME)  # noqa: PTH110


def with_advice(error: StoreError, redis: str | None) -> StoreError:
    """A failure that the system or Redis reported says what is wrong, but not what to do."""
    if error.__cause__ is None:
        return error
    if isinstance(error, TooFewReplicas):
        advice = "start more replicas, or ask for fewer"
    elif redis is not None:
        advice = "check that Redis runs and takes writes, and the address and password in --redis"
    else:
        advice = "mend that, or give --data another folder"
    return StoreError(f"{str(error).rstrip('.')}; {advice}")


def home_expanded(folder: str | Path) -> Path:
    try:
        return Path(folder).expanduser()
    except RuntimeError:
        raise BadInput(f"cannot find the home folder in {folder}: give the whole path") from None


def _folder(data: Path | None) -> Path:
    return home_expanded(data) if data else user_data_path("tilerace", appauthor=False)
