"""Timeouts that are long enough for a busy machine. A test that passes is no slower for them."""

import sys

from tilerace.client import client, reconnecting_socket
from tilerace.gateway.http import sharing
from tilerace.runtime.log import committer
from tilerace.store import redis, redis_scripts, redis_writer
from tilerace.store.interface import LIFETIME_MS

PATIENCE_S = 60
PATIENT_NODE = [sys.executable, "-m", "tests.support.patient_node"]
"""The `command` of a `start_server` whose test expects no outage."""


def expect_no_outage(patch):
    """Nodes in this process do not mistake a slow answer for a failure of the store or a node."""
    patch(committer, "_STALL_S", PATIENCE_S)
    patch(sharing, "_LONGEST_WAIT_S", PATIENCE_S)
    wait_for_slow_answers(patch)
    for name in "BEAT", "CLAIM":
        before, after = getattr(redis_scripts, name).split(f"<= {LIFETIME_MS} ")
        patch(redis_scripts, name, f"{before}<= {1000 * PATIENCE_S} {after}")


def wait_for_slow_answers(patch):
    for module in redis, redis_writer:
        patch(module, "ANSWER_S", PATIENCE_S)
    patch(reconnecting_socket, "_OPEN_S", PATIENCE_S)
    patch(client, "_ANSWER_S", PATIENCE_S)
