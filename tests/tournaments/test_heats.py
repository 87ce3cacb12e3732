"""Heats on a simulated clock, and then in real rooms."""

import asyncio
import json
from contextlib import suppress
from random import Random

import msgspec
import pytest

from tests.tournaments.conftest import go_to_match
from tests.tournaments.simulation import Simulation, entered, fold, guest, started
from tilerace.domain.refusal import Refusal
from tilerace.protocol import actions
from tilerace.protocol import tournament_requests as requests
from tilerace.tournaments.views.export import ResultsExport
from tilerace_engine import Link
from tilerace_engine.games import preset
from tilerace_engine.tournament import Heats, Single


def seated(simulation, heat):
    return [int(player[1:]) for player in simulation.effects.seated[simulation.room_of(heat)]]


async def finish(simulation, heat, *order):
    """These guests finish in that order, and nobody else moves."""
    places = (order.index(it) + 1 if it in order else None for it in seated(simulation, heat))
    simulation.effects.ended[simulation.room_of(heat)] = tuple(places)
    await simulation.steps(2)


async def until_live(simulation, heat):
    for _ in range(12):
        if heat in simulation.state.matches.live:
            return
        await simulation.step()
    raise AssertionError(f"{heat} never began")


def table(simulation):
    return [(row.name, row.points) for row in simulation.rows("standings")]


async def test_the_break_shows_the_table_and_a_pause_holds_the_next_round():
    simulation = await started(Heats(break_s=30), 3)
    await finish(simulation, "H1-1", 2, 0, 1)
    assert table(simulation) == [("P2", 1000), ("P0", 550), ("P1", 100)]
    [heat] = simulation.rows("heat:1")
    assert ([side.name for side in heat.sides], heat.heat.places) == (["P2", "P0", "P1"], [1, 2, 3])
    assert simulation.header().next_round_at == simulation.now // 1000 + 30
    simulation.manage(actions.Pause())
    await simulation.steps(20)
    assert (simulation.header().views, simulation.header().next_round_at) == (["heat:1"], None)
    simulation.manage(actions.Resume())
    await simulation.steps(2)
    assert seated(simulation, "H2-1") == [2, 0, 1]


async def test_someone_who_is_reinstated_has_their_place_back_and_races_the_next_round():
    simulation = await started(Heats(break_s=60), 3)
    await finish(simulation, "H1-1", 2, 0, 1)
    before = table(simulation), simulation.rows("heat:1")
    simulation.manage(actions.Disqualify(2))
    await simulation.step()
    assert table(simulation)[0] == ("P0", 1000)
    assert simulation.rows("heat:1") != before[1]
    simulation.manage(actions.Reinstate(2))
    await simulation.step()
    assert (table(simulation), simulation.rows("heat:1")) == before
    await simulation.steps(5)
    await until_live(simulation, "H2-1")
    assert seated(simulation, "H2-1") == [2, 0, 1]


async def test_someone_who_is_away_keeps_a_seat_once_and_comes_back_as_a_latecomer_joins():
    simulation = await started(Heats(rounds=4), 3)
    await finish(simulation, "H1-1", 0, 1, 2)
    simulation.disconnect(guest(1))
    await until_live(simulation, "H2-1")
    assert seated(simulation, "H2-1") == [0, 2, 1]
    await finish(simulation, "H2-1", 0, 2)
    await until_live(simulation, "H3-1")
    simulation.connect(guest(1))
    simulation.connect(guest(7))
    simulation.send(guest(7), requests.SignUp())
    assert seated(simulation, "H3-1") == [0, 2]
    await finish(simulation, "H3-1", 0, 2)
    simulation.take_over()
    await until_live(simulation, "H4-1")
    assert seated(simulation, "H4-1") == [0, 1, 2, 7]


async def test_nothing_that_happens_to_one_racer_ends_a_heat_or_tells_its_result_early():
    simulation = await started(Heats(), 5)
    room = simulation.room_of("H1-1")
    simulation.effects.withheld[room] = 20
    await finish(simulation, "H1-1", 0, 1, 2, 3, 4)
    simulation.manage(actions.Reissue(1))
    simulation.manage(actions.Disqualify(0))
    simulation.send(guest(2), requests.DropOut())
    await simulation.step()
    assert simulation.room_of("H1-1") == room
    assert not any(points for _, points in table(simulation))
    del simulation.effects.withheld[room]
    await simulation.steps(5)
    assert table(simulation) == [("P1", 1000), ("P2", 700), ("P3", 400), ("P4", 100), ("P0", 0)]


async def test_those_who_are_out_play_along_unless_they_choose_to_watch():
    simulation = await started(Heats(rounds=2, knockout=True), 5)
    await finish(simulation, "H1-1", 0, 1, 2, 3, 4)
    simulation.send(guest(3), requests.CheckIn(present=False))
    await until_live(simulation, "H2-1")
    assert (seated(simulation, "H2-1"), seated(simulation, "P2-1")) == ([0, 1], [2, 4])
    friendly = simulation.room_of("P2-1")
    await finish(simulation, "H2-1", 1, 0)
    assert simulation.header().phase == "finished"
    assert friendly not in simulation.effects.ended, "they may finish their race"


async def test_a_room_of_one_whose_player_is_away_outlives_a_takeover():
    simulation = await started(Heats(rounds=2, knockout=True), 3)
    await finish(simulation, "H1-1", 0, 1, 2)
    await until_live(simulation, "H2-1")
    assert seated(simulation, "P2-1") == [2]
    simulation.disconnect(guest(2))
    simulation.take_over()
    await finish(simulation, "H2-1", 1, 0)
    assert simulation.header().phase == "finished"


async def test_a_friendly_that_ends_together_with_the_final_is_ignored():
    simulation = await started(Heats(rounds=2, knockout=True), 4)
    await finish(simulation, "H1-1", 0, 1, 2, 3)
    await until_live(simulation, "H2-1")
    simulation.effects.ended[simulation.room_of("P2-1")] = 1, 2
    await finish(simulation, "H2-1", 1, 0)
    assert [name for name, _ in table(simulation)] == ["P1", "P0", "P2", "P3"]


async def test_a_heat_is_raced_again_in_a_new_room_and_the_later_round_is_called_off():
    simulation = await started(Heats(), 3)
    first = simulation.room_of("H1-1")
    await finish(simulation, "H1-1", 0, 1, 2)
    await until_live(simulation, "H2-1")
    second = simulation.room_of("H2-1")
    simulation.manage(actions.PlayAgain("H1-1"))
    await simulation.steps(2)
    assert simulation.effects.ended[second] is None
    assert simulation.room_of("H1-1") != first
    assert simulation.header().views == ["heat:1"]
    await finish(simulation, "H1-1", 2, 1, 0)
    assert table(simulation)[0] == ("P2", 1000)


async def test_the_export_has_every_place_of_every_round():
    simulation = await started(Heats(rounds=2), 3)
    simulation.manage(actions.Rename(0, "=1+1"))
    rooms = [simulation.room_of("H1-1")]
    await finish(simulation, "H1-1", 0, 1, 2)
    await until_live(simulation, "H2-1")
    rooms.append(simulation.room_of("H2-1"))
    await finish(simulation, "H2-1", 1, 2)
    export = ResultsExport("cup", simulation.log)
    assert export.standings_csv().decode("utf-8-sig").splitlines() == [
        "rank,name,seed,status,points,wins,round_1,round_2",
        "1,P1,2,champion,1550,1,550,1000",
        "2,'=1+1,1,finished,1000,1,1000,",
        "3,P2,3,finished,200,0,100,100",
    ]
    assert export.matches_csv().decode("utf-8-sig").splitlines() == [
        "match,round,place,name,points,room",
        f"H1-1,1,1,'=1+1,1000,{rooms[0]}",
        f"H1-1,1,2,P1,550,{rooms[0]}",
        f"H1-1,1,3,P2,100,{rooms[0]}",
        f"H2-1,2,1,P1,1000,{rooms[1]}",
        f"H2-1,2,2,P2,100,{rooms[1]}",
    ]
    placings = json.loads(export.json())["standings"][1]["placings"]
    assert placings == [{"heat": "H1-1", "place": 1, "points": 1000, "out": False}, None]


async def test_a_racer_is_not_sent_the_whole_heat_and_other_formats_are_sent_nothing_new():
    simulation = await started(Heats(), 200)
    # The draw waits for the first standings, which take a few turns.
    await simulation.steps(4)
    you = simulation.you(guest(0))
    assert you.match.heat.racers == 200
    assert len(msgspec.msgpack.encode(you)) < 1000
    you = msgspec.to_builtins((await started(Single(), 2)).you(guest(0)))
    assert "heat" not in you["match"]
    assert "placings" not in you["standing"]


def test_a_knockout_with_few_entrants_has_fewer_rounds():
    simulation = entered(Heats(rounds=5, knockout=True), 3)
    assert simulation.state.starting_format() == Heats(rounds=2, knockout=True)


async def test_battles_and_longer_matches_are_refused_with_the_reason(hosted):
    with pytest.raises(Refusal, match="cannot be battles"):
        await hosted("heats", rules=preset("match3", "battle"))
    with pytest.raises(Refusal, match="add rounds instead"):
        await hosted("heats", first_to=2)
    with pytest.raises(Refusal, match="add rounds instead"):
        await hosted("heats", knockout=True, last_first_to=2)


async def test_people_and_bots_race_in_two_rooms_and_then_a_final(hosted):
    cup = await hosted("heats", rounds=2, knockout=True, seats=9, break_s=1)
    clients = await cup.enter(*(f"Kid {number}" for number in range(8)))
    await cup.manage("add_bots", count=2, level=5)
    await cup.manage("start")
    ranking = await asyncio.wait_for(cup.play_out(*clients), 120)
    assert len(ranking) == 10
    table = cup.event.rows
    assert all(row.placings[0] for row in table)
    heats = await cup.rows("heat:1")
    assert [(row.state, row.heat.racers, row.heat.advance) for row in heats] == [("done", 5, 1)] * 2
    winners = {row.name for row in table if row.placings[0].place == 1}
    assert {row.name for row in table if row.placings[1]} == winners


async def test_the_host_ends_a_race_that_someone_slow_holds_up_and_it_counts(hosted):
    cup = await hosted("heats", rules=Link(rows=2, columns=4, patterns=1), rounds=1)
    quick, slow, idle = clients = await cup.enter("Quick", "Slow", "Idle")
    await cup.manage("start")
    await asyncio.gather(*map(go_to_match, clients))
    await idle.until(lambda: idle.racing)
    for client, moves in (quick, 2), (slow, 1):
        await client.until(lambda client=client: client.racing)
        for column in range(moves):
            assert await client.move((0, column), (1, column))
    await cup.manage("stop_heat", match="H1-1")
    assert await cup.ranking() == [(1, "Quick"), (2, "Slow"), (None, "Idle")]
    assert [row.points for row in cup.event.rows] == [1000, 100, 0]
    with pytest.raises(Refusal, match="being raced"):
        await cup.manage("stop_heat", match="H1-1")


async def test_the_only_one_who_is_there_races_alone(hosted):
    cup = await hosted("heats", rounds=1)
    await cup.event.add(["Ill"])
    clients = await cup.enter("Ada")
    await cup.manage("start")
    assert await cup.play_out(*clients) == [(1, "Ada"), (None, "Ill")]


async def test_small_heats_outlive_takeovers_whoever_comes_and_goes_and_whatever_the_host_does():
    for seed in range(100):
        random = Random(seed)
        chosen = Heats(rounds=random.randint(1, 4), knockout=seed % 3 > 0, seats=9, break_s=1)
        size = random.choice([2, 3, 4, 5, 11])
        simulation = Simulation(chosen, size, random, seeding="listed")
        simulation.manage(actions.AddBots(1, 1))
        simulation.manage(actions.Start())
        for _ in range(25):
            await simulation.step()
            disrupt(simulation, random.randrange(size + 1), random)
        simulation.effects.ends_rooms = False
        await simulation.steps(3)
        shown = simulation.rows("standings")
        assert [(it.seed - 1, it.rank, it.points) for it in shown] == [
            (it.entrant, it.rank, it.points) for it in fold(simulation.log).heats.standings()
        ]


def disrupt(simulation, number, random):
    someone, heat = guest(number), f"{random.choice('HHP')}{random.randint(1, 2)}-1"
    for_one = actions.Withdraw, actions.Disqualify, actions.Reinstate, actions.Reissue
    with suppress(Refusal):
        match random.randrange(6):
            case 0:
                simulation.manage(random.choice(for_one)(number))
            case 1:
                simulation.manage(actions.PlayAgain(heat))
            case 2 if someone in simulation.present:
                simulation.send(someone, requests.SignUp())
            case 3:
                simulation.take_over()
            case _ if someone in simulation.present:
                simulation.disconnect(someone)
            case _:
                simulation.connect(someone)
    simulation.commit()
