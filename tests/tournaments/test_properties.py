"""Whole tournaments on a simulated clock, with disconnections, takeovers and random actions."""

from contextlib import suppress
from random import Random

import pytest

from tests.tournaments.simulation import RESULTS, Simulation, fold
from tilerace.domain.refusal import Refusal
from tilerace.protocol import actions
from tilerace.tournaments.views.export import ResultsExport
from tilerace_engine.tournament import Arena, Double, Groups, Heats, RoundRobin, Single, Swiss


def disturb(simulation):
    random, state = simulation.random, simulation.state
    entrant = random.choice(state.entrants.listed).number
    match = random.choice(list(state.matches.tournament.fixtures) or ["none"])
    leaver = random.choice(
        [it.number for it in state.entrants.listed if it.status != "playing"] or [0]
    )
    action = random.choice(
        [
            actions.Reinstate(leaver),
            actions.Annul(leaver),
            actions.RestoreResults(leaver),
            actions.Withdraw(entrant),
            actions.Disqualify(entrant),
            actions.Substitute(entrant, "Sub", level=1),
            actions.Add(["Late"]),
            actions.Correct(match, random.choice(RESULTS), pair_again=random.random() < 0.5),
            actions.Correct(match, random.choice(RESULTS)),
            actions.PlayAgain(match),
            actions.Forfeit(match, random.choice([0, 1, None])),
            actions.Extend(match, 10),
        ]
    )
    with suppress(Refusal):
        simulation.manage(action)
    if simulation.present and random.random() < 0.3:
        simulation.disconnect(random.choice(simulation.present))


@pytest.mark.parametrize(
    "chosen",
    [
        Single(third_place=True),
        Double(),
        RoundRobin(),
        Groups(),
        Swiss(),
        Arena(minutes=2),
        Heats(seats=9),
        Heats(knockout=True, seats=9),
    ],
    ids=lambda chosen: chosen.kind,
)
@pytest.mark.parametrize("entrants", [2, 3, 7, 16, 65])
async def test_a_tournament_ends_with_nobody_in_two_rooms_and_its_log_gives_its_standings(
    chosen, entrants
):
    random = Random(f"{chosen}{entrants}")
    simulation = Simulation(
        chosen, entrants if entrants <= chosen.capacity else 20, random, wait_s=20
    )
    simulation.manage(actions.Start())
    for step in range(3000):
        await simulation.step()
        state = simulation.state
        if state.phase == "finished":
            break
        if state.matches is None:
            continue
        rooms = [assignment.room for assignment in state.matches.live.values()]
        seated = [who for room in rooms for who in simulation.effects.seated[room]]
        assert len(seated) == len(set(seated))
        if random.random() < 0.05:
            simulation.take_over()
        elif step < 40 and random.random() < 0.5:
            disturb(simulation)
        for match, attempt in list(simulation.state.matches.referred):
            fixture = simulation.state.matches.tournament.fixtures.get(match)
            if fixture and (fixture.state, fixture.attempt) == ("ready", attempt):
                simulation.manage(actions.Forfeit(match, None if fixture.is_race else 0))
        simulation.commit()
    assert state.phase == "finished"
    await simulation.step()
    assert not state.matches.abandoned
    standings = state.matches.tournament.standings()
    assert fold(simulation.log).matches.tournament.standings() == standings
    for line in standings:
        entrant = state.entrants.by_seed[line.entrant]
        assert (entrant.status, entrant.annulled) == (
            line.status.replace("out", "playing"),
            line.annulled,
        )
    lines = ResultsExport("cup", simulation.log).standings_csv().splitlines()
    assert len(lines) == 1 + len(state.entrants.by_seed)
