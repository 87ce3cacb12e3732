"""Tells a player whose requests are relayed how to connect to this node, which owns their room.

Load stays even: a room opens on one of its players' nodes, each new connection draws a new key,
and spectators stay where they are.
"""

from tilerace.process.cpu_load import CpuLoad
from tilerace.runtime.log.envelopes import Subscriber


class ViaKey:
    def __init__(self, node: str, cpu_load: CpuLoad) -> None:
        self._node = node
        self._cpu_load = cpu_load
        self._via: str | None = None

    def note_arrival(self, via: str) -> None:
        """Only the latest key is kept. An older one may have come while its own node was down."""
        self._via = via

    def via_for(self, subscriber: Subscriber, cpu_limit: int) -> str | None:
        """`cpu_limit` is the load at which this node refuses new rooms.

        It takes players up to halfway from there to a full core. A relayed move costs much more,
        so if nodes stopped at their limit, busy ones would make each other busier.
        """
        if subscriber.node == self._node or self._cpu_load.percent > (cpu_limit + 100) / 2:
            return None
        return self._via
