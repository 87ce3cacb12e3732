"""A real room on a simulated clock, with players at any distance from it."""

import heapq
from itertools import count
from types import SimpleNamespace

from msgspec.structs import replace
from websockets.frames import Frame
from websockets.streams import StreamReader

from tilerace.client.room_replica import RoomReplica
from tilerace.domain.levels import LEVEL
from tilerace.domain.players import Access, Player, Seat
from tilerace.domain.refusal import Refusal
from tilerace.protocol import messages, requests
from tilerace.protocol.codec import decode_message
from tilerace.rooms.config import RoomConfig
from tilerace.rooms.control.bot_seats import BotSeats
from tilerace.rooms.control.machine import RoomDeps, RoomMachine
from tilerace.rooms.state import facts
from tilerace.rooms.state.apply import apply, decode_log
from tilerace.rooms.views.delayed_state import delayed_with
from tilerace.runtime.log.envelopes import Accept, Broadcast, Subscriber
from tilerace.runtime.log.outbox import Outbox
from tilerace_engine import Bot

INVITE = "ABC234"


async def _run_no_effect(*_):
    raise AssertionError("a simulation runs no effects")


_NO_RATER = SimpleNamespace(preview=_run_no_effect, apply=_run_no_effect)


def unframed(data):
    reader = StreamReader()
    reader.feed_data(data)
    try:
        next(Frame.parse(reader.read_exact, mask=False))
    except StopIteration as parsed:
        return decode_message(parsed.value.data)


class SimulatedClient:
    """One player, whose messages take half a round trip in each direction."""

    def __init__(self, simulation, number, round_trip, echo_delay):
        self.subscriber = Subscriber("node", number, Player(f"id{number}", f"Player {number}"))
        self.one_way = round_trip // 2
        self.seen, self.seen_at = [], []
        self.received = b""
        self.group = None
        self.replica = None
        self.on_start = lambda: None
        self._simulation = simulation
        self._echo_delay = echo_delay

    @property
    def seat(self):
        return self._simulation.state.seat_of(self.subscriber.player.id)

    def send(self, request):
        self._simulation.after(self.one_way, lambda: self._simulation.receive(self, request))

    def move(self, n=None):
        """Send a legal move, on this client's copy of the board."""
        game, board = self.replica.game, self.replica.boards[self.seat]
        turn = Bot(self.replica.room.settings.rules, level=5).turn(board.layout())
        n = game.racers[self.seat].next_n if n is None else n
        self.send(requests.Move(game.number, n, board.tiles(turn.move)))

    def is_recipient_of(self, output):
        if isinstance(output, Broadcast):
            return self.group in output.groups
        if isinstance(output, Accept) and output.number == self.subscriber.number:
            self.group = output.group
        return output.number == self.subscriber.number

    def receive(self, message):
        self.seen.append(message)
        self.seen_at.append(self._simulation.now)
        if isinstance(message, messages.Probe):
            self._simulation.after(
                self._echo_delay, lambda: self.send(requests.Echo(message.nonce))
            )
        elif isinstance(message, messages.Snapshot):
            self.replica = RoomReplica(message)
        elif isinstance(message, messages.Numbered) and self.replica:
            assert self.replica.apply(message)
            if isinstance(message, messages.Started):
                self.on_start()

    def of_type(self, kind):
        return [message for message in self.seen if isinstance(message, kind)]

    def errors(self):
        return [error.code for error in self.of_type(messages.Error)]


class Simulation:
    def __init__(self, settings, seed=None, delay_s=0, **terms):
        host = Seat(Player("id0", "Player 0"))
        opened = facts.Opened(settings, seed, INVITE, "id0", [host], Access(delay_s=delay_s))
        self.log = [facts.encode(replace(opened, **terms))]
        self.now = 0
        self.clients = []
        self._scheduled = []
        self._order = count()
        self._epochs = count(1)
        self.take_over()

    def take_over(self):
        """A new owner, which has the log and nothing else."""
        (self.state, later), delayed = decode_log("room", self.log), None
        for seq, fact in enumerate(later, 1):
            delayed = delayed_with(delayed, self.state, seq, fact)
            apply(self.state, fact)
        self.outbox = Outbox(next(self._epochs), len(self.log))
        deps = RoomDeps(
            RoomConfig(), BotSeats(200), _run_no_effect, _NO_RATER, lambda: LEVEL, _run_no_effect
        )
        self.room = RoomMachine(self.state, delayed, deps, self.outbox, self.now)
        self._present = []

    def join(self, round_trip=0, echo_delay=0):
        self.clients.append(SimulatedClient(self, len(self.clients), round_trip, echo_delay))
        self.enter(self.clients[-1])
        return self.clients[-1]

    def enter(self, client):
        self._present = [*(other for other in self._present if other is not client), client]
        client.replica = client.group = None
        self.room.subscribe(client.subscriber, requests.Join(invite=INVITE), self.now)
        self._deliver()

    def drop(self, client):
        self._present.remove(client)
        self.room.unsubscribe(client.subscriber, self.now)
        self._deliver()

    def start(self, players=None):
        players = players or self.clients
        for client in players:
            client.send(requests.Ready())
        self.run_until(lambda: all(client.replica and client.replica.game for client in players))

    def after(self, ms, action):
        heapq.heappush(self._scheduled, (self.now + ms, next(self._order), action))

    def receive(self, client, request):
        wake_at = self.room.wake_at()
        try:
            if self.room.receive(client.subscriber, request, self.now):
                assert self.room.wake_at() >= wake_at
                assert not self.outbox.urgent
        except Refusal as refusal:
            self.outbox.send(client.subscriber, messages.Error.of(refusal, request.ref))

    def run(self, ms):
        done = []
        self.after(ms, lambda: self.after(0, lambda: done.append(True)))
        self.run_until(lambda: done or self.outbox.closed)

    def run_until(self, condition):
        for _ in range(100_000):
            if condition():
                return
            if self._scheduled and self._scheduled[0][0] <= self.room.wake_at():
                self.now, _, action = heapq.heappop(self._scheduled)
                action()
            else:
                self.now = max(self.now, self.room.wake_at())
                self.room.wake(self.now)
            self._deliver()
        raise AssertionError("the condition never became true")

    def finish(self):
        self.run_until(lambda: self.state.phase == "finished")
        return self.state.match

    def _deliver(self):
        box = self.outbox
        self.log += box.entries
        for output in box.urgent + box.outputs:
            for client in self._present:
                if client.is_recipient_of(output):
                    client.received += output.frame
                    message = unframed(output.frame)
                    self.after(client.one_way, lambda c=client, m=message: c.receive(m))
        box.entries, box.urgent, box.outputs = [], [], []
