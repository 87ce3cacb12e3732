"""A large or long tournament does little work at a time. Work is counted in calls, not timed."""

import sys
from functools import partial
from random import Random

import pytest

from tests.tournaments.simulation import Simulation, entered
from tilerace.protocol import actions
from tilerace_engine.tournament import Arena, Double, Groups, Single, Swiss

pytestmark = pytest.mark.slow


def calls_in(function):
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += event in ("call", "c_call")

    sys.setprofile(count)
    try:
        function()
    finally:
        sys.setprofile(None)
    return calls


async def turns(cup, duration_ms):
    """Wakes the machine when it asks, as its owner does. Gives the work of each turn."""
    work, end = [], cup.now + duration_ms
    while cup.now < end:
        cup.now = max(cup.now + 1, cup.machine.wake_at())
        work.append(calls_in(partial(cup.machine.wake, cup.now)))
        effects, cup.outbox.effects = cup.outbox.effects, []
        for effect in effects:
            work.append(calls_in(partial(effect.done, await effect.run(), cup.now)))
        cup.commit()
    return work


def starting(chosen, entrants):
    """Nobody comes, so every match waits."""
    cup = entered(chosen, 0, wait_s=300)
    cup.manage(actions.Add([f"Entrant {number}" for number in range(entrants)]))
    cup.manage(actions.Start())
    return cup


@pytest.mark.parametrize("chosen", [Single(), Double(), Groups(), Swiss()], ids=lambda it: it.kind)
async def test_a_large_tournament_starts_in_small_steps(chosen):
    cup = starting(chosen, 5000)
    work = await turns(cup, 6500)
    header = cup.header()
    assert header.held_up == header.waiting == len(cup.state.matches.tournament.playable()) > 1900
    assert max(work) < 20 * 5000


async def test_waiting_matches_cost_nothing_between_two_publishes():
    small, large = starting(Swiss(), 20), starting(Swiss(), 1000)
    for cup in small, large:
        await turns(cup, 3000)
    usual = [sorted(await turns(cup, 2000))[5] for cup in (small, large)]
    assert usual[0] == usual[1]


async def test_an_arenas_late_minutes_cost_no_more_than_its_first():
    cup = Simulation(Arena(minutes=720), 8, Random(0))
    cup.manage(actions.Start())
    await turns(cup, 30_000)
    early = sum(await turns(cup, 60_000))
    await cup.steps(3 * 900)
    late = sum(await turns(cup, 60_000))
    assert len(cup.state.matches.played) > 1500
    assert late < 1.3 * early
