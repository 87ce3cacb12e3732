"""This node's sockets at one log, wherever its owner is."""

import asyncio
from collections.abc import Iterable

from msgspec.structs import replace

from tilerace.protocol.requests import Request
from tilerace.runtime.audience import Audience, Crowd, Peer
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
    def __init__(self, log: str, relay: Relay, pause_notice: bytes | None) -> None:
        self._pause_notice = pause_notice
        self.log = log
        self.owner: str | None = None
        self.visits: dict[int, Visit] = {}
        self._relay = relay
        self._audiences: dict[str, Audience] = {}
        self._paused = False

    def enter(self, visit: Visit) -> None:
        self.visits[visit.visitor.number] = visit
        if self.owner is not None:
            visitor = replace(visit.visitor, returning=visit.entered.done())
            self._relay.post(self.owner, Enter(self.log, self._relay.node, visitor, visit.request))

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
        if not self._paused and self._pause_notice is not None:
            self._paused = True
            # Not batched: this has no number, and must not arrive after the next snapshot.
            for audience in self._audiences.values():
                audience.write_now(self._pause_notice)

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

    def _broadcast(self, names: Iterable[str], data: bytes) -> None:
        for name in names:
            if (audience := self._audiences.get(name)) is not None:
                audience.write(data)

    def _seat(self, visit: Visit, name: str | None) -> None:
        if (old := visit.audience) is not None:
            del self._audiences[old].peers[visit.peer]
            if not self._audiences[old].peers:
                del self._audiences[old]
        if name is not None:
            if name not in self._audiences:
                self._audiences[name] = Crowd() if name.startswith(CROWD) else Audience()
            self._audiences[name].peers[visit.peer] = None
        visit.audience = name
