"""Who is paired, and under what name."""

import time

import pytest
from msgspec.structs import replace

from tests.operations.test_renaming import admin
from tests.tournaments.conftest import ONE_PAIR, Hosted, beat
from tests.tournaments.simulation import HOST, entered, fold, guest, opened, started
from tilerace.protocol import actions
from tilerace.protocol.tournament_requests import CheckIn, SignUp
from tilerace.tournaments.state import actions as stored_actions
from tilerace.tournaments.state import facts
from tilerace_engine.tournament import Arena, Result, Single, Swiss

WIN = Result(0, (1, 0))


def names(state):
    return [entrant.name for entrant in state.entrants.listed]


async def test_a_break_just_after_a_result_is_respected():
    simulation = await started(Arena(), 2)
    simulation.effects.ended[simulation.room_of("A1-1")] = WIN
    await simulation.steps(2)
    simulation.send(guest(0), CheckIn(present=False))
    await simulation.steps(10)
    assert [row.state for row in simulation.rows("arena")] == ["done"]
    simulation.send(guest(0), CheckIn())
    await simulation.steps(2)
    assert [row.state for row in simulation.rows("arena")] == ["live", "done"]


async def test_two_who_have_just_met_wait_for_others_who_are_resting():
    simulation = await started(Arena(), 4)
    for match in "A1-1", "A1-2":
        simulation.effects.ended[simulation.room_of(match)] = WIN
        await simulation.step()
    await simulation.steps(4)
    pairs = [frozenset(side.name for side in row.sides) for row in simulation.rows("arena")]
    assert len(pairs) == len(set(pairs)) == 4


async def test_a_break_while_the_pairing_is_worked_out_is_respected():
    simulation = entered(Arena(), 2)
    simulation.manage(actions.Start())
    await simulation.step()
    simulation.now += 4000
    simulation.machine.wake(simulation.now)
    simulation.send(guest(0), CheckIn(present=False))
    await simulation.steps(3)
    assert simulation.rows("arena") == []


async def test_a_new_owner_withdraws_a_banned_guest_once_and_after_their_withheld_result():
    simulation = await started(Swiss(rounds=3), 4, delay_s=10)
    room = simulation.room_of("S1-1")
    simulation.effects.ended[room], simulation.effects.withheld[room] = WIN, 10
    simulation.effects.banned.add(guest(0).player.id)
    simulation.take_over()
    await simulation.steps(4)
    assert simulation.state.entrants[0].status == "playing"
    simulation.effects.withheld.clear()
    for _ in range(2):
        await simulation.steps(4)
        simulation.take_over()
    [line] = [row for row in simulation.rows("standings") if row.entrant == 0]
    assert (line.status, line.wins) == ("withdrawn", 1)
    assert [row.kind for row in simulation.rows("log")].count("operator_withdrew") == 1


@pytest.mark.parametrize("command", ["ban", "erase"])
async def test_a_banned_or_erased_guest_is_withdrawn_and_their_result_stands(
    start_server, store_options, connect, command
):
    url = start_server(*store_options).url
    host = await connect(url, name="Host")
    event = await host.host_event("Cup", ONE_PAIR, "swiss", rounds=3, seeding="listed", delay_s=0)
    cup = Hosted(url, connect, host, event)
    rude, _, cy, _ = await cup.enter("Rude", "Bo", "Cy", "Di")
    await cup.manage("start")
    await beat(rude, cy)
    await rude.__aexit__(None, None, None)
    await cup.rows("entrants", lambda rows: not rows[0].here)
    await admin(command, rude.player.id, *store_options)
    first, *_ = await cup.rows("standings", lambda rows: rows[0].status == "withdrawn")
    assert (first.entrant, first.wins) == (0, 1)


@pytest.mark.parametrize(
    "typed", ["A\u200dnn", "Ann\ufe0f", "Ann\u034f", "An\U000e0100n", "Ann \u180b", "\uff21nn"]
)
def test_a_name_that_only_looks_the_same_gets_a_number(typed):
    simulation = entered(Single(), 0)
    simulation.manage(actions.Add(["Ann", typed, "Bo", "Cy"]))
    simulation.connect(guest(0))
    simulation.send(guest(0), SignUp(name=typed))
    simulation.manage(actions.Rename(2, typed))
    simulation.manage(actions.Substitute(3, typed))
    assert names(simulation.state) == ["Ann", "Ann (2)", "Ann (4)", "Ann (5)", "Ann (3)"]


def test_a_host_can_respell_a_name():
    simulation = entered(Single(), 0)
    simulation.manage(actions.Add(["A\u200dnn"]))
    simulation.manage(actions.Rename(0, "Ann"))
    assert names(simulation.state) == ["Ann"]


def test_names_that_an_older_log_holds_load_as_they_were():
    added = facts.Acted(0, HOST.player, "1", stored_actions.Add(["Ann", "A\u200dnn", "ann"]))
    state = fold([facts.encode(opened(Single())), facts.encode(added)])
    assert names(state) == ["Ann", "A\u200dnn", "ann (2)"]


async def test_a_start_time_may_have_a_fraction(hosted):
    at = int(time.time()) + 600
    cup = await hosted(starts_at=at + 0.5)
    assert cup.event.state.terms.starts_at == at
    await cup.manage("edit", terms=replace(cup.event.state.terms, starts_at=at + 60.5))
    await cup.rows("entrants", lambda _: cup.event.state.terms.starts_at == at + 60)
