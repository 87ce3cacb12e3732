"""This node's sockets at one log, wherever its owner is."""

import asyncio
from collections.abc import Iterable

from tilerace.protocol.codec import frame
from tilerace.protocol.messages import Paused
from tilerace.protocol.requests import Request
from tilerace.runtime.crowd import Crowd, Peer
from tilerace.runtime.envelopes import (
    CROWD,
    Admit,
    Broadcast,
    Command,
    Dismiss,
    Enter,
    Exit,
    Output,
    RollCall,
    Tell,
    Visitor,
)
from tilerace.runtime.relay import Relay

_PAUSED = frame(Paused())


class Visit:
    """A socket's place at a log."""

    __slots__ = ("audience", "entered", "hub", "peer", "request", "visitor")

    def __init__(self, hub: "Hub", peer: Peer, visitor: Visitor, request: Request) -> None:
        self.hub = hub
        self.peer = peer
        self.visitor = visitor
        self.request = request
        self.audience: str | None = None
        self.entered: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    @property
    def over(self) -> bool:
        return self.visitor.number not in self.hub.visits

    def settle(self, admitted: bool) -> None:
        if not self.entered.done():
            self.entered.set_result(admitted)


class Hub:
    def __init__(self, log: str, relay: Relay) -> None:
        self.log = log
        self.owner: str | None = None
        self.visits: dict[int, Visit] = {}
        self._relay = relay
        self._crowd = Crowd()
        self._audiences: dict[str, dict[Peer, None]] = {CROWD: self._crowd.peers}
        self._paused = False

    def enter(self, visit: Visit) -> None:
        self.visits[visit.visitor.number] = visit
        if self.owner is not None:
            envelope = Enter(self.log, self._relay.node, visit.visitor, visit.request)
            self._relay.post(self.owner, envelope)

    def connect(self, owner: str) -> None:
        """Enter everyone again, which gets each of them a snapshot."""
        self.owner = owner
        self._paused = False
        for visit in list(self.visits.values()):
            self.enter(visit)

    def command(self, visit: Visit, request: Request) -> bool:
        if self.owner is not None:
            number = visit.visitor.number
            self._relay.post(self.owner, Command(self.log, self._relay.node, number, request))
            return True
        return False

    def exit(self, visit: Visit) -> None:
        self.remove(visit)
        if self.owner is not None:
            self._relay.post(self.owner, Exit(self.log, self._relay.node, visit.visitor.number))

    def remove(self, visit: Visit, last_frame: bytes | None = None) -> None:
        self.visits.pop(visit.visitor.number, None)
        self._seat(visit, None)
        visit.settle(False)
        if last_frame is not None:
            visit.peer.write(last_frame)

    def call_roll(self) -> None:
        if self.owner is not None:
            self._relay.post(self.owner, RollCall(self.log, self._relay.node, list(self.visits)))
            for visit in [visit for visit in self.visits.values() if not visit.entered.done()]:
                self.enter(visit)

    def pause(self) -> None:
        if not self._paused:
            self._paused = True
            # Not batched: this has no number, and must not arrive after the next snapshot.
            for peers in self._audiences.values():
                for peer in peers:
                    peer.write(_PAUSED)

    def deliver(self, outputs: Iterable[Output]) -> None:
        for output in outputs:
            if isinstance(output, Broadcast):
                self._broadcast(output.audiences, output.frame)
            elif (visit := self.visits.get(output.number)) is None:
                continue
            elif isinstance(output, Tell):
                visit.peer.write(output.frame)
            elif isinstance(output, Admit):
                self._seat(visit, output.audience)
                visit.peer.write(output.frame)
                visit.settle(True)
            elif isinstance(output, Dismiss):
                self.remove(visit, output.frame)
            else:
                self.enter(visit)

    def _broadcast(self, audiences: Iterable[str], data: bytes) -> None:
        for audience in audiences:
            if audience == CROWD:
                self._crowd.write(data)
            else:
                for peer in self._audiences.get(audience, ()):
                    peer.write(data)

    def _seat(self, visit: Visit, audience: str | None) -> None:
        if visit.audience is not None:
            del self._audiences[visit.audience][visit.peer]
        if audience is not None:
            self._audiences.setdefault(audience, {})[visit.peer] = None
        visit.audience = audience
