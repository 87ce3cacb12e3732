"""Whole events on a simulated clock, with people who vanish and a host who meddles."""

from contextlib import suppress
from itertools import count
from random import Random

import pytest

from tilerace.protocol import actions, event_requests
from tilerace.protocol.event_views import Terms
from tilerace.protocol.messages import Refusal
from tilerace.protocol.views import Player
from tilerace.runtime.envelopes import Visitor
from tilerace.runtime.outbox import Outbox
from tilerace.tournaments import facts
from tilerace.tournaments.event import Event
from tilerace.tournaments.fold import apply, unfold
from tilerace.tournaments.policy import EventPolicy
from tilerace.tournaments.ranking import Ranking
from tilerace.tournaments.report import Report
from tilerace.tournaments.results import Reading
from tilerace_engine import Link
from tilerace_engine.tournament import Arena, Double, Groups, Result, RoundRobin, Single, Swiss

RESULTS = [Result(0, (1, 0)), Result(1, (0, 1))] * 4 + [Result(None), Result(None, forfeit=True)]
HOST = Visitor("node", -1, Player("host", "Host"))


def fold(event_id, log):
    state, later = unfold(event_id, log)
    for fact in later:
        apply(state, fact)
    return state


class World:
    """The event's venue, its clock and its log. Rooms end at random."""

    def __init__(self, chosen, entrants, random):
        terms = Terms(name="Cup", rules=Link(), format=chosen, public=True, wait_s=20)
        self.log = [facts.encode(facts.Opened(0, terms, "ABC234", "secret", "host"))]
        self.now, self.random, self.refs = 0, random, count()
        self.rooms, self.ended = {}, {}
        self.present = [Visitor("node", n, Player(f"p{n}", f"P{n}")) for n in range(entrants)]
        self.take_over()
        for visitor in self.present:
            self.event.receive(visitor, event_requests.SignUp(), 0)
        self.manage(actions.Start())

    def take_over(self):
        self.outbox = Outbox(1, len(self.log))
        state = fold("cup", self.log)
        self.event = Event(state, self, EventPolicy(), lambda: self.now, self.outbox, self.now)
        for visitor in HOST, *self.present:
            view = self.random.choice(["standings", "live", "winners", "swiss:2", "log", "groups"])
            self.event.enter(visitor, event_requests.FollowEvent("cup", view), self.now)

    def manage(self, action):
        self.event.receive(HOST, event_requests.Manage(str(next(self.refs)), action), self.now)

    async def step(self):
        self.now += 4000
        self.event.wake(self.now)
        errands, self.outbox.errands = self.outbox.errands, []
        for errand in errands:
            errand.done(await errand.run(), self.now)
        self.log += self.outbox.entries
        self.outbox.entries, self.outbox.outputs = [], []

    def meddle(self):
        random, state = self.random, self.event.state
        entrant = random.choice(state.field.listed).number
        match = random.choice(list(state.draw.tournament.fixtures) or ["none"])
        action = random.choice(
            [
                actions.Withdraw(entrant),
                actions.Disqualify(entrant),
                actions.Substitute(entrant, "Sub", level=1),
                actions.Add(["Late"]),
                actions.Correct(match, random.choice(RESULTS), pair_again=random.random() < 0.5),
                actions.Correct(match, random.choice(RESULTS)),
                actions.Replay(match),
                actions.Forfeit(match, random.choice([0, 1, None])),
                actions.Extend(match, 10),
            ]
        )
        with suppress(Refusal):
            self.manage(action)
        if self.present and random.random() < 0.3:
            self.event.exit(self.present.pop(random.randrange(len(self.present))), self.now)

    async def strengths(self, player_ids, game):
        return {}

    async def work_out(self, job):
        return job()

    async def open_room(self, room, opened, near):
        self.rooms[room] = [seat.player.id for seat in opened.seats]

    async def close_rooms(self, rooms):
        self.ended.update({room: None for room in rooms if room not in self.ended})

    async def reports(self, rooms):
        for room in rooms:
            if room not in self.ended and self.random.random() < 0.7:
                is_fault = self.random.random() < 0.03
                self.ended[room] = None if is_fault else self.random.choice(RESULTS)
        return [Report(room, self.ended[room], []) for room in rooms if room in self.ended]


@pytest.mark.parametrize(
    "chosen",
    [Single(third_place=True), Double(), RoundRobin(), Groups(), Swiss(), Arena(minutes=2)],
    ids=lambda chosen: chosen.kind,
)
@pytest.mark.parametrize("entrants", [2, 3, 7, 16, 65])
async def test_an_event_ends_with_nobody_in_two_rooms_and_its_log_gives_its_standings(
    chosen, entrants
):
    random = Random(f"{chosen}{entrants}")
    world = World(chosen, entrants if entrants <= chosen.capacity else 20, random)
    for step in range(3000):
        await world.step()
        state = world.event.state
        if state.phase == "finished":
            break
        if state.draw is None:
            continue
        seated = [who for call in state.draw.live.values() for who in world.rooms[call.room]]
        assert len(seated) == len(set(seated))
        if random.random() < 0.05:
            world.take_over()
        elif step < 40 and random.random() < 0.5:
            world.meddle()
        for match, attempt in list(world.event.state.draw.referred):
            fixture = world.event.state.draw.tournament.fixtures.get(match)
            if fixture and (fixture.state, fixture.attempt) == ("ready", attempt):
                world.manage(actions.Forfeit(match, 0))
        world.log += world.outbox.entries
        world.outbox.entries = []
    assert state.phase == "finished"
    await world.step()
    assert not state.draw.abandoned
    assert fold("cup", world.log).draw.tournament.standings() == state.draw.tournament.standings()
    lines = Reading("cup", world.log).standings_csv().splitlines()
    assert len(lines) == 1 + len(state.field.by_seed)


@pytest.mark.parametrize("chosen", [Double(), Groups(), Swiss(rounds=3)], ids=lambda it: it.kind)
def test_a_large_table_takes_several_turns_and_the_last_one_is_never_stale(chosen):
    tournament, ranking = chosen.start(600), Ranking()
    if job := tournament.pairing_job():
        tournament.pair(job())
    before = tournament.standings()
    ranking.work(tournament)
    assert (ranking.is_busy, ranking.table) == (True, [])
    first, second, *_ = tournament.playable()
    tournament.record(first.id, RESULTS[1])
    while ranking.is_busy:
        ranking.work(tournament)
    assert ranking.table == before != tournament.standings()

    ranking.work(tournament)
    tournament.record(second.id, RESULTS[1])
    tournament.stop()
    while ranking.is_busy:
        ranking.work(tournament)
    assert ranking.table == tournament.standings()
