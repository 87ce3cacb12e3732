"""Views cache their rows and update them in small steps. They must still show the present state."""

from random import Random

import pytest

from tests.tournaments.simulation import RESULTS, Simulation, guest
from tilerace.protocol import actions
from tilerace.protocol.tournament_requests import UseKey
from tilerace.tournaments.state import keys
from tilerace.tournaments.views.ranking import Ranking
from tilerace_engine.tournament import Double, Groups, Single, Swiss


@pytest.mark.parametrize("paused", [False, True])
async def test_a_waiting_match_shows_who_is_absent_as_people_come_and_go(paused):
    simulation, ada = Simulation(Single(), 0, Random(0), seeding="listed", wait_s=600), guest(0)
    simulation.manage(actions.Add(["Ada", "Bo"]))
    simulation.manage(actions.Start())
    await simulation.step()
    if paused:
        simulation.manage(actions.Pause())

    async def absent():
        await simulation.step()
        [match] = simulation.rows("live")
        return match.absent

    def claim(subscriber):
        key = keys.entrant_key(simulation.state, simulation.state.entrants[0])
        simulation.machine.receive(subscriber, UseKey(key), simulation.now)

    simulation.connect(ada)
    assert await absent() == [0, 1]
    claim(ada)
    assert await absent() == [1]
    simulation.disconnect(ada)
    assert await absent() == [0, 1]
    simulation.connect(ada)
    assert await absent() == [1]
    simulation.manage(actions.Reissue(0))
    assert await absent() == [0, 1]


@pytest.mark.parametrize("chosen", [Double(), Groups(), Swiss(rounds=3)], ids=lambda it: it.kind)
def test_a_large_table_takes_several_turns_and_the_last_one_is_never_stale(chosen):
    tournament, ranking = chosen.start(600), Ranking()
    if job := tournament.pairing_job():
        tournament.pair(job())
    before = tournament.standings()
    ranking.compute_slice(tournament)
    assert (ranking.is_busy, ranking.table) == (True, [])
    first, second, *_ = tournament.playable()
    tournament.record(first.id, RESULTS[1])
    while ranking.is_busy:
        ranking.compute_slice(tournament)
    assert ranking.table == before != tournament.standings()

    ranking.compute_slice(tournament)
    tournament.record(second.id, RESULTS[1])
    tournament.stop()
    while ranking.is_busy:
        ranking.compute_slice(tournament)
    assert ranking.table == tournament.standings()
