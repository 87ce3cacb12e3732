"""Undoing a withdrawal, and annulling the results of someone who left."""

import pytest

from tests.support.simulation import unframed
from tests.tournaments.simulation import HOST, guest, started
from tilerace.domain.refusal import Refusal
from tilerace.protocol import actions
from tilerace.protocol.levels import level_of_request
from tilerace.protocol.tournament_requests import DropOut, Manage, PreviewAction
from tilerace.tournaments.views.export import ResultsExport
from tilerace_engine.tournament import Arena, Groups, Result, RoundRobin, Single, Swiss


def preview(simulation, action):
    simulation.send(HOST, PreviewAction(action))
    answer = unframed(simulation.outbox.outputs[-1].frame)
    return [row.key for row in answer.matches], answer.reopened


async def play(simulation, winner_of=min):
    """Ends the live matches. By default the better seed wins."""
    matches = simulation.state.matches
    for match, assignment in matches.live.items():
        sides = matches.fixture(match).sides
        simulation.effects.ended[assignment.room] = Result(sides.index(winner_of(sides)))
    await simulation.steps(6)


def live(simulation):
    matches = simulation.state.matches
    return sorted(matches.fixture(match).sides for match in matches.live)


def table(simulation):
    return [(row.rank, row.name, row.points) for row in simulation.rows("standings")]


async def test_reinstating_in_a_bracket_reopens_the_walkover_and_undoes_what_followed():
    simulation = await started(Single(), 4)
    simulation.send(guest(3), DropOut())
    await play(simulation)
    assert live(simulation) == [(0, 1)]
    final = simulation.room_of("F1")
    assert preview(simulation, actions.Reinstate(3)) == (["F1"], 1)
    simulation.manage(actions.Reinstate(3))
    simulation.commit()
    simulation.take_over()
    await simulation.steps(3)
    assert live(simulation) == [(0, 3)]
    assert final in simulation.effects.ended
    you = simulation.you(guest(3))
    assert (you.entrant.status, you.status_change, you.match.state) == ("playing", None, "live")
    assert simulation.rows(f"room:{final}")[0].kind == "reinstate"


async def test_in_a_swiss_the_rounds_paired_meanwhile_stand_and_they_join_the_next():
    simulation = await started(Swiss(rounds=3), 6)
    simulation.manage(actions.Withdraw(5))
    assert preview(simulation, actions.Reinstate(5)) == ([], 1)
    await play(simulation)
    second_round = live(simulation)
    assert preview(simulation, actions.Reinstate(5)) == ([], 0)
    simulation.manage(actions.Reinstate(5))
    await simulation.steps(2)
    assert live(simulation) == second_round
    await play(simulation)
    assert sorted(seed for sides in live(simulation) for seed in sides) == [*range(6)]
    assert (6, "P5", 0) in table(simulation)


async def test_in_an_arena_they_are_paired_again_until_it_is_stopped():
    simulation = await started(Arena(), 2)
    simulation.manage(actions.Withdraw(1))
    await simulation.steps(3)
    assert live(simulation) == []
    simulation.manage(actions.Reinstate(1))
    await simulation.steps(4)
    assert live(simulation) == [(0, 1)]
    simulation.manage(actions.Withdraw(1))
    simulation.manage(actions.End())
    for attempt in simulation.manage, lambda action: preview(simulation, action):
        with pytest.raises(Refusal, match="stopped, so nobody can come back"):
            attempt(actions.Reinstate(1))


async def test_someone_who_is_still_banned_is_withdrawn_again():
    simulation = await started(RoundRobin(), 4)
    simulation.effects.banned.add("p2")
    simulation.machine.bans.check(["p2"])
    await simulation.steps(2)
    simulation.manage(actions.Reinstate(2))
    await simulation.steps(2)
    kinds = [row.kind for row in simulation.rows("log")[:3]]
    assert kinds == ["operator_withdrew", "reinstate", "operator_withdrew"]


async def test_annulled_matches_count_for_nobody_until_they_are_restored():
    simulation = await started(RoundRobin(), 4)
    # P3 beats P0 and leaves, so only P0 does not get a point from them.
    await play(simulation, lambda sides: 3 if 3 in sides else min(sides))
    simulation.manage(actions.Withdraw(3))
    await simulation.steps(4)
    while simulation.state.phase == "running":
        await play(simulation)
    counted = [(1, "P0", 2), (2, "P1", 2), (3, "P2", 1), (4, "P3", 1)]
    assert table(simulation) == counted
    simulation.manage(actions.Annul(3))
    await simulation.steps(2)
    assert table(simulation) == [(1, "P0", 2), (2, "P1", 1), (3, "P2", 0), (None, "P3", 0)]
    assert [row.annulled for row in simulation.rows("entrant:0")] == [True, False, False]
    export = ResultsExport("cup", simulation.log)
    assert export.standings_csv().splitlines()[-1].startswith(b",P3,4,annulled,0,0,0,0")
    assert export.matches_csv().count(b",annulled,") == 3
    simulation.manage(actions.RestoreResults(3))
    await simulation.steps(2)
    assert table(simulation) == counted


async def test_annulling_in_a_group_warns_of_the_playoff_match_that_it_undoes():
    simulation = await started(Groups(groups=1, advance=2), 4)
    # P1 beats P2 but loses to P0 and P3, and P2 beats P0 and P3.
    upsets = {(1, 3): 3, (0, 2): 2}
    for _ in range(3):
        await play(simulation, lambda sides: upsets.get(sides, min(sides)))
    assert live(simulation) == [(2, 0)]
    simulation.manage(actions.Withdraw(3))
    assert preview(simulation, actions.Annul(3)) == (["F1"], 0)
    simulation.manage(actions.Annul(3))
    await simulation.steps(4)
    # The other three now have one win each, so their seeds decide.
    assert live(simulation) == [(0, 1)]


@pytest.mark.parametrize(
    ("chosen", "action", "words"),
    [
        (Single(), actions.Annul(3), "only the results of a round robin or a group"),
        (RoundRobin(), actions.Annul(0), "someone who has left"),
        (RoundRobin(), actions.RestoreResults(3), "count already"),
        (RoundRobin(), actions.Reinstate(0), "has not left"),
        (RoundRobin(), actions.Reinstate(9), "no such entrant"),
    ],
)
async def test_what_cannot_be_done_is_refused_with_the_reason(chosen, action, words):
    simulation = await started(chosen, 4)
    simulation.manage(actions.Withdraw(3))
    for request in Manage("ref", action), PreviewAction(action):
        assert level_of_request(request) == 2
        with pytest.raises(Refusal, match=words):
            simulation.send(HOST, request)
        with pytest.raises(Refusal, match="only a host"):
            simulation.send(guest(0), request)
