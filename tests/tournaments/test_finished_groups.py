"""A correction after a disqualification, in new logs and in those of release 1."""

from random import Random

import pytest

from tests.support.simulation import unframed
from tests.tournaments.simulation import HOST, Simulation, fold
from tilerace.domain.refusal import Refusal
from tilerace.protocol import actions as wire_actions
from tilerace.tournaments.state import actions, facts
from tilerace_engine.tournament import Groups, Result

WON = Result(0, forfeit=True)
CORRECTION = wire_actions.Correct("G1-1-1", Result(0, (2, 1)))


@pytest.fixture
async def cup():
    """Entrant 0 has won their group and the final, and is disqualified."""
    cup = Simulation(Groups(groups=2, advance=1), 4, Random(0), seeding="listed")
    cup.manage(wire_actions.Start())
    await cup.step()
    for match in "G1-1-1", "G2-1-1", "F1":
        cup.manage(wire_actions.Forfeit(match, 0))
    cup.manage(wire_actions.Disqualify(0))
    await cup.step()
    return cup


def final_in(log):
    final = fold(log).matches.fixture("F1")
    return final.sides, final.result


async def test_a_correction_to_the_same_result_logs_nothing(cup):
    before = list(cup.log)
    cup.manage(wire_actions.Correct("G1-1-1", WON))
    await cup.step()
    assert (cup.log, cup.effects.level) == (before, 1)
    assert [(row.name, row.group_rank) for row in cup.rows("groups")][:2] == [("P0", 1), ("P3", 2)]


async def test_a_corrected_score_leaves_the_final_and_raises_the_format_first(cup):
    cup.manage(CORRECTION)
    assert cup.outbox.entries == []
    await cup.step()
    assert fold(cup.log).matches.fixture("G1-1-1").result == CORRECTION.result
    assert (final_in(cup.log), cup.effects.level) == (((0, 1), WON), 2)


async def test_it_is_refused_while_release_1_could_take_the_log_over(cup):
    cup.effects.level_refusal = Refusal("upgrading", "try again soon")
    cup.manage(CORRECTION)
    [effect] = cup.outbox.effects
    effect.done(await effect.run(), cup.now)
    assert cup.outbox.entries == []
    assert unframed(cup.outbox.outputs[-1].frame).code == "upgrading"


async def test_a_correction_in_another_group_needs_no_new_format(cup):
    cup.manage(wire_actions.Correct("G2-1-1", CORRECTION.result))
    await cup.step()
    assert (type(facts.decode(cup.log[-1])), cup.effects.level) == (facts.Acted, 1)


async def test_a_log_of_release_1_goes_on_with_the_final_that_its_correction_made(cup):
    then = actions.Correct("G1-1-1", WON), actions.Forfeit("F1", 0)
    log = cup.log + [facts.encode(facts.Acted(9, HOST.player, it.kind, it)) for it in then]
    assert final_in(log) == ((3, 1), WON)


async def test_a_node_answers_the_correction_once_it_has_raised_the_format(hosted):
    cup = await hosted("groups", groups=2, advance=1)
    await cup.event.add(["Ann", "Bo", "Cy", "Di"])
    await cup.manage("start")
    await cup.rows("live", lambda rows: rows)
    for match in "G1-1-1", "G2-1-1", "F1":
        await cup.manage("forfeit", match=match, winner=0)
    await cup.manage("disqualify", entrant=0)
    await cup.manage("correct", match="G1-1-1", result={"winner": 0, "games": [2, 1]})
    await cup.rows("group:1", lambda rows: any(it.result and it.result.games[0] for it in rows))
    final = await cup.match("F1", "done")
    assert [side.name for side in final.sides] == ["Ann", "Bo"]
