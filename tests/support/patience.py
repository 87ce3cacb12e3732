"""Timeouts that are long enough for a busy machine. A test that passes is no slower for them."""

import sys

from tilerace.client import client, reconnecting_socket
from tilerace.gateway.http import sharing
from tilerace.runtime.log import committer
from tilerace.store.interface import LIFETIME_MS
from tilerace.store.redis import pipeline, replicated, scripts

PATIENCE_S = 60
PATIENT_NODE = [sys.executable, "-m", "tests.support.patient_node"]
"""The `command` of a `start_server` whose test expects no outage."""


def expect_no_outage(patch):
    """Nodes in this process do not mistake a slow answer for a failure of the store or a node."""
    patch(committer, "_STALL_S", PATIENCE_S)
    patch(sharing, "_LONGEST_WAIT_S", PATIENCE_S)
    wait_for_slow_answers(patch)
    for name in "BEAT", "MAY_DISPLACE":
        before, after = getattr(scripts, name).split(f"<= {LIFETIME_MS} ")
        patch(scripts, name, f"{before}<= {1000 * PATIENCE_S} {after}")


def wait_for_slow_answers(patch):
    patch(pipeline, "ANSWER_S", PATIENCE_S)
    patch(replicated, "WAIT_MS", 1000 * PATIENCE_S)
    patch(reconnecting_socket, "_OPEN_S", PATIENCE_S)
    patch(client, "_ANSWER_S", PATIENCE_S)
