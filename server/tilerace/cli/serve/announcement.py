"""What `serve` prints and logs once it is running."""

import logging
import sys

import segno

from tilerace.cli.serve import network
from tilerace.cli.terminal import print_json, print_line
from tilerace.gateway.limits import Limits
from tilerace.node import NodeConfig
from tilerace.workers.messages import Started

logger = logging.getLogger(__name__)


def announce(config: NodeConfig, as_json: bool, *nodes: Started) -> None:
    first = nodes[0]
    for risk in first.risks:
        logger.warning(risk)
    _warn_of_few_files(config.limits)
    url = network.local_url(config.scheme, config.host, first.port)
    if as_json:
        print_json({"url": url, "node": first.node, "invite_origin": first.invite_origin})
    else:
        workers = f", with {len(nodes)} workers" if nodes[1:] else ""
        print_line(f"tilerace is running at {url}{workers}")
        _print_places(config, first, url)


def _warn_of_few_files(limits: Limits) -> None:
    # Against what one network may use, since few systems allow the whole node's default.
    if limits.served_sockets < min(limits.connections, limits.connections_per_address):
        logger.warning(
            "with %d open files, this node can serve only %d connections: raise ulimit -n",
            limits.open_files,
            limits.served_sockets,
        )


def _print_places(config: NodeConfig, node: Started, url: str) -> None:
    print_line(f"Matches are kept in {node.store_name}")
    if node.is_new_store:
        print_line("That store is new. To go on with an earlier one, name its folder with --data.")
    if config.backups is not None:
        print_line(f"Daily backups go to {config.backups.folder}")
    if config.admin_key is not None:
        print_line(f"The admin page is at {config.public_url or url}/admin")
    if node.invite_origin is not None:
        print_line(f"Others can join at {node.invite_origin}")
        if config.lan_address is not None:
            is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
            segno.make_qr(node.invite_origin).terminal(compact=is_unicode, border=2)
    elif config.host in ("127.0.0.1", "localhost", "::1"):
        print_line("Only this computer can connect. Add --lan to play with others on your network.")
    print_line("Press Ctrl-C to stop.")
