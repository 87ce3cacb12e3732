"""When a node decides that its store does not answer."""

import asyncio
import socket
import time

from tests.support.matches import eventually
from tilerace.runtime.log.clock import Watchdog


async def test_an_answer_that_a_busy_node_has_not_read_yet_is_no_outage():
    loop, stalls = asyncio.get_running_loop(), []
    watchdog = Watchdog(lambda: stalls.append("stall"))
    node, store = socket.socketpair()
    with node, store:
        node.setblocking(False)

        def answer_during_a_burst():
            store.send(b"+OK")
            time.sleep(0.02)

        watchdog.start(0.01)
        loop.call_soon(answer_during_a_burst)
        await loop.sock_recv(node, 9)
        watchdog.stop()
    assert stalls == []

    watchdog.start(0.01)
    await eventually(lambda: stalls)
