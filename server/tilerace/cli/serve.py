"""`serve`: run a node until it is told to stop."""

import asyncio
import logging
import os
import signal
import sys
from contextlib import AsyncExitStack
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import segno
import typer

from tilerace.cli import network
from tilerace.cli.backup_options import BackupFolder, chosen_backups
from tilerace.cli.json_logging import start_logging
from tilerace.cli.key_options import AdminKey, chosen_admin_key
from tilerace.cli.limit_options import LimitOption, ReplayDays, chosen_limits
from tilerace.cli.name_options import AllowedWords, BlockedWords, UsesNameFilter, chosen_name_filter
from tilerace.cli.store_options import DataFolder, RedisUrl, opened_store, with_advice
from tilerace.cli.terminal import AsJson, note, print_json
from tilerace.cli.tls_options import TlsCert, TlsKey, chosen_certificate
from tilerace.gateway.limits import Limits
from tilerace.gateway.limits.proxies import Proxies
from tilerace.node import Node, NodeConfig, running_node
from tilerace.process.garbage import GarbageCollector
from tilerace.process.worker import CHILD_ENVIRONMENT
from tilerace.rooms.config import RoomConfig
from tilerace.store.interface import StoreError
from tilerace_engine.errors import BadInput

logger = logging.getLogger(__name__)


def serve(
    host: Annotated[
        str | None,
        typer.Option(metavar="H", envvar="TILERACE_HOST", help="Listen here, not on 127.0.0.1."),
    ] = None,
    lan: Annotated[
        bool,
        typer.Option("--lan", envvar="TILERACE_LAN", help="Let others on your network connect."),
    ] = False,
    port: Annotated[
        int,
        typer.Option(metavar="P", min=0, max=65535, envvar="TILERACE_PORT", help="0 is any port."),
    ] = 8000,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", envvar="TILERACE_PUBLIC_URL", help="The address in invites."),
    ] = None,
    tls_cert: TlsCert = None,
    tls_key: TlsKey = None,
    redis: RedisUrl = None,
    data: DataFolder = None,
    backup_dir: BackupFolder = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS",
            envvar="TILERACE_TRUSTED_PROXY",
            help="Believe X-Forwarded-For from this address or network.",
        ),
    ] = None,
    limit: LimitOption = None,
    replay_days: ReplayDays = RoomConfig.replay_days,
    hosting_key: Annotated[
        str | None,
        typer.Option(
            metavar="KEY", envvar="TILERACE_HOSTING_KEY", help="Ask for this to host a tournament."
        ),
    ] = None,
    admin_key: AdminKey = None,
    name_filter: UsesNameFilter = True,
    blocked_words: BlockedWords = None,
    allowed_words: AllowedWords = None,
    as_json: AsJson = False,
) -> None:
    """Run a node, with the web client, and print its address."""
    if lan and host is not None:
        raise BadInput("give --host (TILERACE_HOST) or --lan (TILERACE_LAN), not both")
    if hosting_key is not None and not (hosting_key := hosting_key.strip()):
        raise BadInput("--hosting-key must not be blank")
    limits, rooms, events = chosen_limits(limit or [])
    limits = replace(limits, open_files=network.allow_many_files() or limits.open_files)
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
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_run(config, redis, data, as_json))


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform != "win32" and find_spec("uvloop"):
        import uvloop

        return uvloop.new_event_loop()
    return asyncio.new_event_loop()


async def _run(config: NodeConfig, redis: str | None, data: Path | None, as_json: bool) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    # Not `loop.add_signal_handler`, which Windows lacks.
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    async with AsyncExitStack() as stack:
        try:
            store = await stack.enter_async_context(opened_store(redis, data))
            node = await stack.enter_async_context(running_node(store, config))
        except StoreError as error:
            raise with_advice(error, redis) from None
        except (OSError, UnicodeError) as error:
            raise network.cannot_listen(config.host, config.port, error) from None
        for risk in await store.risks():
            logger.warning(risk)
        _warn_of_few_files(config.limits)
        url = network.local_url(config.scheme, config.host, node.port)
        if as_json:
            print_json(
                {"url": url, "node": node.runtime.node, "invite_origin": node.info.invite_origin}
            )
        else:
            _announce(config, node, url, store.name)
        GarbageCollector().keep_collecting()
        endings = [asyncio.create_task(it.wait()) for it in (stop, node.runtime.failed)]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        if node.runtime.failed.is_set():
            raise typer.Exit(1)


def _warn_of_few_files(limits: Limits) -> None:
    # Against what one network may use, since few systems allow the whole node's default.
    if limits.served_sockets < min(limits.connections, limits.connections_per_address):
        logger.warning(
            "with %d open files, this node can serve only %d connections: raise ulimit -n",
            limits.open_files,
            limits.served_sockets,
        )


def _announce(config: NodeConfig, node: Node, url: str, store_name: str) -> None:
    print(f"tilerace is running at {url}")
    print(f"Matches are kept in {store_name}")
    if config.backups is not None:
        print(f"Daily backups go to {config.backups.folder}")
    if config.admin_key is not None:
        print(f"The admin page is at {config.public_url or url}/admin")
    if node.info.invite_origin is not None:
        print(f"Others can join at {node.info.invite_origin}")
        if config.lan_address is not None:
            is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
            segno.make_qr(node.info.invite_origin).terminal(compact=is_unicode, border=2)
    elif config.host in ("127.0.0.1", "localhost", "::1"):
        print("Only this computer can connect. Add --lan to play with others on your network.")
    print("Press Ctrl-C to stop.", flush=True)
