"""Every format, with everything that can go wrong at random."""

from collections import Counter, defaultdict
from contextlib import suppress
from operator import methodcaller
from random import Random

import msgspec
import pytest

from tilerace_engine.errors import BadInput
from tilerace_engine.tournament import (
    NOBODY,
    Arena,
    Double,
    Fixture,
    Groups,
    Result,
    RoundRobin,
    Single,
    Swiss,
)

FORMATS = {
    "single": lambda n, random: Single(third_place=random.random() < 0.5),
    "double": lambda n, random: Double(),
    "round-robin": lambda n, random: RoundRobin(twice=n < 12 and random.random() < 0.5),
    "groups": lambda n, random: Groups(advance=random.randint(1, 4) if n > 3 else 2),
    "swiss": lambda n, random: Swiss(rounds=random.randint(1, min(n - 1, 7))),
    "arena": lambda n, random: Arena(),
}
RESULTS = [
    *[Result(0, (2, 1)), Result(1, (0, 2))] * 5,
    *(Result(None), Result(None, forfeit=True), Result(0, forfeit=True), Result(1, forfeit=True)),
]


class Run:
    """Makes calls as a server would, and keeps a copy of the fixtures from the changes alone."""

    def __init__(self, tournament, random):
        self.tournament, self.random = tournament, random
        self.calls, self.gone, self.copied, self.attempts = [], set(), {}, set()
        self.check()

    def call(self, name, *arguments):
        try:
            getattr(self.tournament, name)(*arguments)
        except BadInput:
            assert name in ("admit", "withdraw", "correct", "reinstate", "annul")
            assert (self.tournament.take_changed(), self.tournament.fixtures) == ([], self.copied)
        else:
            self.calls.append((name, arguments))
            if name in ("withdraw", "disqualify"):
                self.gone.add(arguments[0])
            elif name == "reinstate":
                self.gone.remove(arguments[0])
            self.check()

    def check(self):
        for name in self.tournament.take_changed():
            self.copied.pop(name, None)
            if fixture := self.tournament.fixtures.get(name):
                self.copied[name] = fixture
                if fixture.state == "ready":
                    assert (name, fixture.attempt) not in self.attempts
                    self.attempts.add((name, fixture.attempt))
        seated = [
            (side, fixture) for fixture in self.tournament.playable() for side in fixture.sides
        ]
        assert all(self.tournament.playing(entrant) is fixture for entrant, fixture in seated)
        assert self.gone.isdisjoint(entrant for entrant, _ in seated)
        assert self.tournament.annulled <= self.gone

    def step(self):
        """False if there is nothing to do."""
        if playable := self.tournament.playable():
            self.call("record", self.random.choice(playable).id, self.random.choice(RESULTS))
        free = [
            entrant for entrant in range(self.tournament.entrants) if self.random.random() < 0.8
        ]
        if job := self.tournament.pairing_job(free):
            self.call("pair", job())
        return bool(playable or job)

    def disrupt(self):
        name = self.random.choice(["withdraw", "disqualify", "admit", *["correct"] * 3])
        if self.gone and self.random.random() < 0.4:
            self.change_leaver(self.random.choice(sorted(self.gone)))
        elif name == "admit":
            self.call(name)
        elif name != "correct":
            self.call(name, self.random.randrange(self.tournament.entrants))
        elif begun := [fixture for fixture in self.copied.values() if fixture.begun]:
            self.correct(self.random.choice(begun).id, begun)

    def change_leaver(self, entrant):
        is_annulled = entrant in self.tournament.annulled
        call = self.random.choice([("reinstate", entrant), ("annul", entrant, not is_annulled)])
        before, warned = dict(self.copied), []
        with suppress(BadInput):
            warned = self.tournament.dry_run(methodcaller(*call)).undone
        assert self.tournament.fixtures == before
        self.call(*call)
        undone = [old for old in before.values() if old.begun and self.copied[old.id] != old]
        assert set(warned) == set(undone)

    def correct(self, name, begun):
        pair_again = self.random.random() < 0.3 and self.tournament.ending != "stopped"
        replays = [None] * (self.tournament.ending != "stopped")
        arguments = name, self.random.choice([*replays, *RESULTS[-6:]]), pair_again
        table = self.tournament.standings()
        warned = {fixture.id for fixture in self.tournament.would_undo(*arguments)}
        assert (self.tournament.standings(), self.tournament.fixtures) == (table, self.copied)
        self.call("correct", *arguments)
        assert warned == {old.id for old in begun if self.copied.get(old.id) != old} - {name}


def run_to_its_end(chosen, entrants, random):
    run = Run(chosen.start(entrants), random)
    for _ in range(2 + entrants // 6):
        for _ in range(random.randrange(min(2 * entrants, 24))):
            run.step()
        run.disrupt()
    if isinstance(chosen, Arena) or random.random() < 0.1:
        run.call("stop")
    for _ in range(2):
        run.disrupt()
        while not run.tournament.finished:
            assert run.step(), "the event hangs"
    return run


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.slow
def test_every_tournament_ends_and_its_calls_rebuild_it(kind):
    random = Random(kind)
    for entrants in [*range(2, 33 if kind == "round-robin" else 66), *[2, 3, 4, 5, 6, 7] * 8]:
        chosen = FORMATS[kind](entrants, random)
        run = run_to_its_end(chosen, entrants, random)
        tournament, table = run.tournament, run.tournament.standings()
        assert run.copied == tournament.fixtures
        assert not any(fixture.open for fixture in tournament.fixtures.values())
        assert sorted(line.entrant for line in table) == [*range(tournament.entrants)]
        unranked = {line.entrant for line in table if line.status == "disqualified"}
        assert {
            line.entrant for line in table if line.rank is None
        } == unranked | tournament.annulled
        rebuilt = chosen.start(entrants)
        for name, arguments in run.calls:
            getattr(rebuilt, name)(*arguments)
        assert (rebuilt.standings(), rebuilt.fixtures) == (table, tournament.fixtures)
        sent = msgspec.msgpack.encode(list(tournament.fixtures.values()))
        assert msgspec.msgpack.decode(sent, type=list[Fixture]) == list(
            tournament.fixtures.values()
        )
        check_the_format(kind, tournament, table)
        check_leavers(kind, tournament, table)


def check_the_format(kind, tournament, table):
    if kind == "swiss":
        meetings = Counter(frozenset(fixture.sides) for fixture in tournament.fixtures.values())
        assert set(meetings.values()) <= {1}, "a rematch, or a second bye"
    if kind in ("single", "double", "groups") and tournament.ending == "played_out":
        finals = [f for f in tournament.fixtures.values() if f.section == "final" and f.result]
        champions = {final.winner for final in finals[-1:]} - {None}
        if not any(line.entrant in champions and line.rank is None for line in table):
            assert {line.entrant for line in table if line.rank == 1} == champions
    if kind == "arena":
        for line in table:
            assert (line.points, line.streak) == plain_arena_score(tournament, line.entrant)
    if kind == "double":
        defeats = Counter(
            entrant
            for fixture in tournament.fixtures.values()
            if fixture.result and NOBODY not in fixture.sides
            for entrant in fixture.entrants
            if entrant != fixture.winner
        )
        assert max(defeats.values(), default=0) <= 2


def check_leavers(kind, tournament, table):
    if kind in ("round-robin", "groups"):
        for line in table:
            assert line.points == plain_group_points(tournament, line.entrant)
    if kind not in ("swiss", "arena") and tournament.ending == "played_out":
        left = {line.entrant for line in table if line.status in ("withdrawn", "disqualified")}
        for fixture in tournament.fixtures.values():
            if fixture.automatic and fixture.result.forfeit:
                assert left.intersection(fixture.sides), "a walkover against someone who is back"


def plain_group_points(tournament, entrant):
    return sum(
        fixture.result.points(fixture.sides.index(entrant))
        for fixture in tournament.fixtures.values()
        if fixture.group and fixture.result and entrant in fixture.sides
        if not {NOBODY, *tournament.annulled}.intersection(fixture.sides)
    )


def plain_arena_score(tournament, entrant):
    points = streak = 0
    for fixture in tournament.fixtures.values():
        if entrant in fixture.sides and fixture.result:
            score = fixture.result.points(fixture.sides.index(entrant))
            points += score * (4 if streak >= 2 else 2)
            streak = streak + 1 if score == 1 else 0
    return points, streak


@pytest.mark.parametrize("kind", ["single", "double", "round-robin", "groups", "swiss"])
@pytest.mark.parametrize("leave", ["withdraw", "disqualify"])
def test_leaving_and_coming_straight_back_changes_no_result(kind, leave):
    random = Random(kind)
    for entrants in [*range(2, 18)] * 3:
        chosen = FORMATS[kind](entrants, random)
        results = defaultdict(lambda: random.choice(RESULTS))
        steady, disturbed = chosen.start(entrants), chosen.start(entrants)
        for tournament in steady, disturbed:
            while not tournament.finished:
                if tournament is disturbed:
                    getattr(tournament, leave)(entrant := random.randrange(entrants))
                    tournament.reinstate(entrant)
                if job := tournament.pairing_job():
                    tournament.pair(job())
                for fixture in tournament.playable()[:1]:
                    tournament.record(fixture.id, results[fixture.id])
        assert (disturbed.ending, disturbed.standings()) == (steady.ending, steady.standings())
