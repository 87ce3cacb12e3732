"""`serve`: run a node, or several workers, until told to stop."""

import asyncio
import os
import signal
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tilerace.cli.many_sockets import allow_many_files, run_fast
from tilerace.cli.serve import network
from tilerace.cli.serve.announcement import announce
from tilerace.cli.serve.backup_options import BackupFolder, chosen_backups
from tilerace.cli.serve.json_logging import start_logging
from tilerace.cli.serve.key_options import (
    AdminKey,
    HostingKey,
    chosen_admin_key,
    chosen_hosting_key,
)
from tilerace.cli.serve.limit_options import LimitOption, chosen_limits
from tilerace.cli.serve.name_options import (
    AllowedWords,
    BlockedWords,
    UsesNameFilter,
    chosen_name_filter,
)
from tilerace.cli.serve.tls_options import TlsCert, TlsKey, chosen_certificate
from tilerace.cli.serve.workers import WorkerCount, check_workers, run_workers
from tilerace.cli.store_options import (
    DataFolder,
    RedisUrl,
    ReplayDays,
    WaitReplicas,
    is_new_folder,
    opened_store,
    with_advice,
)
from tilerace.cli.terminal import AsJson, note
from tilerace.gateway.limits.proxies import Proxies
from tilerace.node import NodeConfig, running_node
from tilerace.process.garbage import GarbageCollector
from tilerace.process.job_pool import CHILD_ENVIRONMENT
from tilerace.rooms.config import RoomConfig
from tilerace.store.interface import StoreError
from tilerace.workers.messages import Started
from tilerace_engine.errors import BadInput


def serve(
    host: Annotated[
        str | None,
        typer.Option(metavar="H", envvar="TILERACE_HOST", help="Listen here, not on 127.0.0.1."),
    ] = None,
    lan: Annotated[
        bool,
        typer.Option(
            "--lan",
            envvar="TILERACE_LAN",
            help="Listen on every interface, and put this computer's LAN address in invites.",
        ),
    ] = False,
    port: Annotated[
        int,
        typer.Option(metavar="P", min=0, max=65535, envvar="TILERACE_PORT", help="0 is any port."),
    ] = 8000,
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="TILERACE_PUBLIC_URL",
            help="The address in invites, previews and calendar files, if not the page's own. "
            "Pages from it may connect.",
        ),
    ] = None,
    tls_cert: TlsCert = None,
    tls_key: TlsKey = None,
    redis: RedisUrl = None,
    wait_replicas: WaitReplicas = 0,
    data: DataFolder = None,
    workers: WorkerCount = 1,
    backup_dir: BackupFolder = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS",
            envvar="TILERACE_TRUSTED_PROXY",
            help="Believe X-Forwarded-For from this address or network. Repeatable.",
        ),
    ] = None,
    limit: LimitOption = None,
    replay_days: ReplayDays = RoomConfig.replay_days,
    hosting_key: HostingKey = None,
    admin_key: AdminKey = None,
    name_filter: UsesNameFilter = True,
    blocked_words: BlockedWords = None,
    allowed_words: AllowedWords = None,
    as_json: AsJson = False,
) -> None:
    """Run a node, with the web client, and print its address."""
    if lan and host is not None:
        raise BadInput("give --host (TILERACE_HOST) or --lan (TILERACE_LAN), not both")
    hosting_key = chosen_hosting_key(hosting_key)
    check_workers(workers, redis)
    limits, rooms, events = chosen_limits(limit or [], workers)
    limits = replace(limits, open_files=allow_many_files() or limits.open_files)
    config = NodeConfig(
        host="0.0.0.0" if lan else network.listening_host(host or "127.0.0.1"),
        port=port,
        public_url=network.public_origin(public_url) if public_url else None,
        lan_address=network.lan_address() if lan else None,
        certificate=chosen_certificate(tls_cert, tls_key, public_url),
        proxies=Proxies(trusted_proxy or []),
        limits=limits,
        rooms=replace(rooms, replay_days=replay_days),
        events=replace(events, hosting_key=hosting_key),
        name_filter=chosen_name_filter(name_filter, blocked_words, allowed_words),
        backups=chosen_backups(backup_dir),
        admin_key=chosen_admin_key(admin_key, hosting_key),
    )
    if lan and config.lan_address is None:
        note("This computer has no network address, so only it can play.")
    start_logging()
    os.environ.update(CHILD_ENVIRONMENT)
    if config.certificate and hasattr(signal, "SIGHUP"):
        # A renewal's script may send it, though each node watches the files by itself.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    def run_node(config: NodeConfig, on_start: Callable[[Started], None]) -> None:
        run_fast(_run(config, on_start, redis, wait_replicas, data))

    if workers == 1:
        run_node(config, partial(announce, config, as_json))
    else:
        run_workers(workers, config, run_node, lambda nodes: announce(config, as_json, *nodes))


async def _run(
    config: NodeConfig,
    on_start: Callable[[Started], None],
    redis: str | None,
    wait_replicas: int,
    data: Path | None,
) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def on_signal(*_: object) -> None:
        # A second one may come as the process exits.
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    # Not `loop.add_signal_handler`, which Windows lacks.
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), on_signal)
    is_new_store = redis is None and is_new_folder(data)
    async with AsyncExitStack() as stack:
        try:
            store = await stack.enter_async_context(
                opened_store(redis, data, wait_replicas=wait_replicas)
            )
            node = await stack.enter_async_context(running_node(store, config))
        except StoreError as error:
            raise with_advice(error, redis) from None
        except (OSError, UnicodeError) as error:
            raise network.cannot_listen(config.host, config.port, error) from None
        origin, risks = node.info.invite_origin, await store.risks()
        on_start(Started(node.runtime.node, node.port, origin, store.name, is_new_store, risks))
        GarbageCollector().keep_collecting()
        endings = [asyncio.create_task(it.wait()) for it in (stop, node.runtime.failed)]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        if node.runtime.failed.is_set():
            raise typer.Exit(1)
