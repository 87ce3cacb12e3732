"""A real room on a simulated clock, with players at any distance from it."""

import heapq
from itertools import count

from msgspec.structs import replace
from websockets.frames import Frame
from websockets.streams import StreamReader

from tilerace.client.mirror import Mirror
from tilerace.protocol import messages, requests
from tilerace.protocol.codec import decode_message
from tilerace.protocol.views import Access, Player, Seat
from tilerace.rooms import facts
from tilerace.rooms.bot_seats import BotSeats
from tilerace.rooms.policy import RoomPolicy
from tilerace.rooms.room import Facilities, Room
from tilerace.rooms.state import unfold
from tilerace.rooms.tape import tape_with
from tilerace.runtime.envelopes import Admit, Broadcast, Visitor
from tilerace.runtime.outbox import Outbox
from tilerace_engine import Bot

INVITE = "ABC234"


async def _run_no_errand(*_):
    raise AssertionError("a simulation runs no errands")


def unframed(data):
    reader = StreamReader()
    reader.feed_data(data)
    try:
        next(Frame.parse(reader.read_exact, mask=False))
    except StopIteration as parsed:
        return decode_message(parsed.value.data)


class Screen:
    """One player, who sees and is heard half a round trip late."""

    def __init__(self, simulation, number, round_trip, echo_delay):
        self.visitor = Visitor("node", number, Player(f"id{number}", f"Player {number}"))
        self.one_way = round_trip // 2
        self.seen, self.seen_at = [], []
        self.audience = None
        self.mirror = None
        self.on_start = lambda: None
        self._simulation = simulation
        self._echo_delay = echo_delay

    def send(self, request):
        self._simulation.after(self.one_way, lambda: self._simulation.receive(self, request))

    def move(self, n=None):
        """Send a legal move, as this screen has the board."""
        game, board = self.mirror.game, self.mirror.boards[self.visitor.number]
        turn = Bot(self.mirror.room.settings.rules, level=5).turn(board.rows())
        n = game.racers[self.visitor.number].next_n if n is None else n
        self.send(requests.Move(game.number, n, board.tiles(turn.move)))

    def hears(self, output):
        if isinstance(output, Broadcast):
            return self.audience in output.audiences
        if isinstance(output, Admit) and output.number == self.visitor.number:
            self.audience = output.audience
        return output.number == self.visitor.number

    def see(self, message):
        self.seen.append(message)
        self.seen_at.append(self._simulation.now)
        if isinstance(message, messages.Probe):
            self._simulation.after(
                self._echo_delay, lambda: self.send(requests.Echo(message.nonce))
            )
        elif isinstance(message, messages.Snapshot):
            self.mirror = Mirror(message)
        elif isinstance(message, messages.Numbered) and self.mirror:
            assert self.mirror.follow(message)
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
        self.screens = []
        self._agenda = []
        self._order = count()
        self._epochs = count(1)
        self.take_over()

    def take_over(self):
        """A new owner, which has the log and nothing else."""
        (self.state, later), tape = unfold("room", self.log), None
        for seq, fact in enumerate(later, 1):
            tape = tape_with(tape, self.state, seq, fact)
            self.state.apply(fact)
        self.outbox = Outbox(next(self._epochs), len(self.log))
        facilities = Facilities(RoomPolicy(), BotSeats(8), _run_no_errand, _run_no_errand)
        self.room = Room(self.state, tape, facilities, self.outbox, self.now)
        self._present = []

    def join(self, round_trip=0, echo_delay=0):
        self.screens.append(Screen(self, len(self.screens), round_trip, echo_delay))
        self.enter(self.screens[-1])
        return self.screens[-1]

    def enter(self, screen):
        self._present = [*(other for other in self._present if other is not screen), screen]
        screen.mirror = screen.audience = None
        self.room.enter(screen.visitor, requests.Join(invite=INVITE), self.now)
        self._deliver()

    def drop(self, screen):
        self._present.remove(screen)
        self.room.exit(screen.visitor, self.now)
        self._deliver()

    def start(self, players=None):
        players = players or self.screens
        for screen in players:
            screen.send(requests.Ready())
        self.run_until(lambda: all(screen.mirror and screen.mirror.game for screen in players))

    def after(self, ms, action):
        heapq.heappush(self._agenda, (self.now + ms, next(self._order), action))

    def receive(self, screen, request):
        try:
            self.room.receive(screen.visitor, request, self.now)
        except messages.Refusal as refusal:
            self.outbox.tell(screen.visitor, refusal.as_message())

    def run(self, ms):
        done = []
        self.after(ms, lambda: self.after(0, lambda: done.append(True)))
        self.run_until(lambda: done or self.outbox.closed)

    def run_until(self, condition):
        for _ in range(100_000):
            if condition():
                return
            if self._agenda and self._agenda[0][0] <= self.room.wake_at():
                self.now, _, action = heapq.heappop(self._agenda)
                action()
            else:
                self.now = max(self.now, self.room.wake_at())
                self.room.wake(self.now)
            self._deliver()
        raise AssertionError("the room never got there")

    def finish(self):
        self.run_until(lambda: self.state.phase == "finished")
        return self.state.match

    def _deliver(self):
        box = self.outbox
        self.log += box.entries
        for output in box.urgent + box.outputs:
            for screen in self._present:
                if screen.hears(output):
                    message = unframed(output.frame)
                    self.after(screen.one_way, lambda s=screen, m=message: s.see(m))
        box.entries, box.urgent, box.outputs = [], [], []
