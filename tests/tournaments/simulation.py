"""A real tournament on a simulated clock."""

from itertools import count
from random import Random

from tests.support.simulation import unframed
from tilerace.domain.players import Player
from tilerace.players.name_filter import NameFilter
from tilerace.protocol import actions
from tilerace.protocol import tournament_requests as requests
from tilerace.protocol.tournament_views import Terms
from tilerace.runtime.log.envelopes import Subscriber
from tilerace.runtime.log.outbox import Outbox
from tilerace.tournaments.config import TournamentConfig
from tilerace.tournaments.control.commands import stored_terms
from tilerace.tournaments.control.effects import RoomResult
from tilerace.tournaments.control.machine import TournamentMachine
from tilerace.tournaments.state import facts
from tilerace.tournaments.state.apply import apply
from tilerace.tournaments.state.log import decode_log
from tilerace.tournaments.state.matches import Matches
from tilerace_engine import Link
from tilerace_engine.tournament import Result

RESULTS = [Result(0, (1, 0)), Result(1, (0, 1))] * 4 + [Result(None), Result(None, forfeit=True)]
HOST = Subscriber("node", -1, Player("host", "Host"))
INVITE = "ABC234"

_SPECTATOR = Subscriber("node", -2, Player("spectator", "Spectator"))


def opened(chosen, **terms):
    wire_terms = Terms(name="Cup", rules=Link(), format=chosen, **terms)
    return facts.Opened(0, stored_terms(wire_terms), INVITE, "secret", HOST.player.id)


def guest(number):
    return Subscriber("node", number, Player(f"p{number}", f"P{number}"))


def fold(log):
    state, later = decode_log("cup", log)
    for fact in later:
        apply(state, fact)
    return state


class FakeEffects:
    """Takes the place of `TournamentEffects`. Rooms end at random, or when put in `ended`."""

    name_filter = NameFilter()

    def __init__(self, random, ends_rooms):
        self.random, self.ends_rooms = random, ends_rooms
        self.seated, self.ended, self.idle, self.withheld = {}, {}, {}, {}
        self.banned, self.heats = set(), set()
        self.level, self.level_refusal = 1, None

    async def raise_level(self, level):
        if self.level_refusal is None:
            self.level = level
        return self.level_refusal

    async def fetch_banned(self, players):
        return [player.id for player in players if player.id in self.banned]

    async def fetch_skills(self, player_ids, game):
        return {}

    async def draw(self, chosen, entrants, secret):
        return Matches(chosen, entrants, secret)

    async def run_pairing(self, job):
        return job()

    async def open_room(self, room, opened, near):
        self.seated[room] = [seat.player.id for seat in opened.seats]
        if opened.settings.is_large:
            self.heats.add(room)

    async def add_role(self, player_id, tournament):
        pass

    async def remove_role(self, player_id, tournament):
        pass

    async def renew_invite(self, invite, tournament):
        pass

    async def assign_seats(self, room, player_ids):
        self.seated[room] = player_ids

    async def change_player(self, room, request):
        pass

    async def close_rooms(self, rooms):
        self.ended.update({room: None for room in rooms if room not in self.ended})

    async def fetch_results(self, rooms):
        for room in rooms:
            if self.ends_rooms and room not in self.ended and self.random.random() < 0.7:
                is_fault = self.random.random() < 0.03
                self.ended[room] = None if is_fault else self._random_result(room)
        return [
            RoomResult(room, self.ended[room], self.idle.get(room, []), self.withheld.get(room, 0))
            for room in rooms
            if room in self.ended
        ]

    def _random_result(self, room):
        if room not in self.heats:
            return self.random.choice(RESULTS)
        return tuple(self.random.choice([None, *range(1, 9)]) for _ in self.seated[room])


class Simulation:
    def __init__(self, chosen, entrants, random, ends_rooms=True, **terms):
        self.log = [facts.encode(opened(chosen, public=True, **terms))]
        self.now, self.random, self.refs = 0, random, count()
        self.effects = FakeEffects(random, ends_rooms)
        self.present = [guest(number) for number in range(entrants)]
        self.take_over()
        for subscriber in self.present:
            self.machine.receive(subscriber, requests.SignUp(), 0)

    @property
    def state(self):
        return self.machine.state

    def take_over(self):
        """A new owner, which has the log and nothing else."""
        self.outbox = Outbox(1, len(self.log))
        self.machine = TournamentMachine(
            fold(self.log),
            self.effects,
            TournamentConfig(),
            lambda: self.now,
            lambda at: None,
            self.outbox,
            self.now,
        )
        for subscriber in HOST, *self.present:
            views = ["standings", "live", "winners", "swiss:2", "log", "groups"]
            self._follow(subscriber, self.random.choice(views))

    def connect(self, subscriber):
        self.present.append(subscriber)
        self._follow(subscriber, "none")

    def disconnect(self, subscriber):
        self.present.remove(subscriber)
        self.machine.unsubscribe(subscriber, self.now)

    def manage(self, action):
        self.machine.receive(HOST, requests.Manage(str(next(self.refs)), action), self.now)

    def send(self, subscriber, request):
        self.machine.receive(subscriber, request, self.now)

    def room_of(self, match):
        return self.state.matches.live[match].room

    def you(self, subscriber):
        self._follow(subscriber, "none")
        return unframed(self.outbox.outputs[-1].frame)

    def header(self):
        return self._snapshot("no rows").event

    def rows(self, view):
        return self._snapshot(view).rows

    def _snapshot(self, view):
        """What a spectator who opens that view now is sent."""
        sent = len(self.outbox.outputs)
        self._follow(_SPECTATOR, view)
        self.machine.unsubscribe(_SPECTATOR, self.now)
        return unframed(self.outbox.outputs[sent].frame)

    async def step(self):
        self.now += 4000
        self.machine.wake(self.now)
        effects, self.outbox.effects = self.outbox.effects, []
        for effect in effects:
            effect.done(await effect.run(), self.now)
        self.commit()

    async def steps(self, count):
        for _ in range(count):
            await self.step()

    def commit(self):
        self.log += self.outbox.entries
        self.outbox.entries, self.outbox.outputs = [], []

    def _follow(self, subscriber, view):
        self.machine.subscribe(subscriber, requests.FollowTournament("cup", view), self.now)


def entered(chosen, entrants, **terms):
    """Its rooms end only when the test says so."""
    return Simulation(chosen, entrants, Random(0), ends_rooms=False, seeding="listed", **terms)


async def started(chosen, entrants, **terms):
    simulation = entered(chosen, entrants, **terms)
    simulation.manage(actions.Start())
    await simulation.steps(4)
    return simulation
