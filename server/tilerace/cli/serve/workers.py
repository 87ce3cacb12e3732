"""`serve --workers`: checks the option, and runs a node in each worker."""

import asyncio
import gc
import os
import signal
import socket
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

import typer

from tilerace.cli.serve import network
from tilerace.cli.serve.json_logging import start_logging
from tilerace.gateway.listener import listening_sockets
from tilerace.node import NodeConfig
from tilerace.store.interface import StoreError
from tilerace.workers.link import WorkerLink
from tilerace.workers.messages import CannotStart, Started
from tilerace.workers.shared import Shared
from tilerace.workers.supervisor import Supervisor
from tilerace_engine.errors import BadInput

WorkerCount = Annotated[
    int,
    typer.Option(
        metavar="N",
        min=1,
        max=128,
        envvar="TILERACE_WORKERS",
        help="Run this many nodes behind the one port. It needs Redis.",
    ),
]


def check_workers(count: int, redis: str | None) -> None:
    if count == 1:
        return
    if not (hasattr(os, "fork") and hasattr(socket, "send_fds")):
        raise BadInput("this system cannot run --workers: run a node on each of several ports")
    if redis is None:
        raise BadInput("--workers needs --redis, since the embedded store serves only one node")


def run_workers(
    count: int,
    config: NodeConfig,
    run_node: Callable[[NodeConfig, Callable[[Started], None]], None],
    announce: Callable[[list[Started]], None],
) -> None:
    def run_worker(link: WorkerLink) -> None:
        start_logging(worker=link.index + 1)
        try:
            run_node(replace(config, worker=link), link.tell)
        except (BadInput, StoreError) as error:
            link.tell(CannotStart(str(error)))
            sys.exit(2)
        except typer.Exit as ending:
            sys.exit(ending.exit_code)

    try:
        listening = asyncio.run(listening_sockets(config.host, config.port))
    except (OSError, UnicodeError) as error:
        raise network.cannot_listen(config.host, config.port, error) from None
    supervisor = Supervisor(Shared(count, listening), run_worker)
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: supervisor.stop())
    # The workers share what is loaded by now, as long as no collection writes to it.
    config.name_filter.load()
    gc.freeze()
    if not supervisor.run(announce):
        raise typer.Exit(1)
