"""A tournament tells hosts, entrants and spectators what it changed, and why."""

import csv

import pytest

from tests.tournaments.simulation import entered, guest, started
from tilerace.protocol import actions
from tilerace.protocol.tournament_requests import CheckIn, DropOut, SignUp, UseKey
from tilerace.tournaments.state import keys
from tilerace.tournaments.views.export import ResultsExport
from tilerace_engine.tournament import Arena, Groups, Result, Single, Swiss

WIN = Result(0, (1, 0))


def sheet(content):
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize(
    ("chosen", "entrants", "played"),
    [
        (Swiss(rounds=5), 4, Swiss(rounds=3)),
        (Swiss(rounds=3), 4, Swiss(rounds=3)),
        (Groups(groups=4, third_place=True), 7, Groups(groups=3, third_place=True)),
        (Groups(groups=4, advance=1), 5, Groups(groups=2, advance=1)),
        (Groups(groups=4, advance=1), 3, Groups(groups=1, advance=2)),
        (Groups(advance=8, third_place=True), 5, Groups(advance=5, third_place=True)),
    ],
)
async def test_a_timed_start_announces_and_plays_the_nearest_format(chosen, entrants, played):
    simulation = entered(chosen, entrants, starts_at=10)
    await simulation.step()
    assert simulation.header().starting_format == played
    await simulation.steps(3)
    assert (simulation.header().format, simulation.header().terms.format) == (played, chosen)


@pytest.mark.parametrize(
    ("action", "kind"),
    [
        (actions.Forfeit("F1", 1), "forfeit"),
        (actions.Correct("F1", WIN), "correct"),
        (actions.PlayAgain("F1"), "replay"),
        (actions.Withdraw(0), "withdraw"),
        (actions.Disqualify(0), "disqualify"),
        (actions.Substitute(0, "Sub"), "substitute"),
        (actions.Reissue(0), "reissue"),
        (actions.End(), "end"),
    ],
)
async def test_a_rooms_view_names_the_action_that_ended_its_match(action, kind):
    simulation = await started(Single(), 2)
    view = f"room:{simulation.room_of('F1')}"
    assert simulation.rows(view) == []
    simulation.manage(action)
    simulation.manage(actions.Announce("Later"))
    simulation.commit()
    simulation.take_over()
    assert [(row.kind, row.by) for row in simulation.rows(view)] == [(kind, "Host")]


@pytest.mark.parametrize(
    ("result", "action", "kinds"),
    [
        (WIN, actions.Disqualify(1), []),
        (WIN, actions.Correct("F1", Result(1, (0, 1))), ["correct"]),
        (WIN, actions.PlayAgain("F1"), ["replay"]),
        (None, actions.Pause(), ["voided"]),
    ],
)
async def test_a_finished_rooms_view_tells_whether_its_result_stands(result, action, kinds):
    simulation = await started(Single(), 2)
    room = simulation.room_of("F1")
    simulation.effects.ended[room] = result
    await simulation.step()
    simulation.manage(action)
    assert [row.kind for row in simulation.rows(f"room:{room}")] == kinds


async def test_an_arena_says_that_it_awaits_results_and_which_match_is_too_late():
    simulation = await started(Arena(minutes=1), 4, delay_s=120)
    in_time, late = simulation.room_of("A1-1"), simulation.room_of("A1-2")
    simulation.effects.ended[in_time], simulation.effects.withheld[in_time] = WIN, 120
    assert not simulation.header().awaits_results

    def kinds():
        return [[row.kind for row in simulation.rows(f"room:{it}")] for it in (in_time, late)]

    await simulation.steps(15)
    assert (simulation.header().awaits_results, kinds()) == (True, [[], ["time_up"]])
    simulation.effects.withheld.clear()
    await simulation.steps(20)
    assert (simulation.header().awaits_results, kinds()) == (False, [[], ["time_up"]])
    assert (simulation.header().phase, simulation.header().done) == ("finished", 1)


async def test_no_page_or_status_changes_while_a_result_is_withheld():
    simulation = await started(Single(), 4, delay_s=60)
    room = simulation.room_of("W1-1")
    simulation.effects.ended[simulation.room_of("W1-2")] = WIN
    await simulation.steps(2)

    def shown():
        views = "entrants", "standings", "winners", "live", "done", "log", f"room:{room}"
        statuses = [simulation.you(guest(number)) for number in range(4)]
        return (
            [simulation.header(), *map(simulation.rows, views)],
            [(you.standing, you.match, you.last, you.expected_by) for you in statuses],
        )

    before = shown()
    simulation.effects.ended[room], simulation.effects.withheld[room] = WIN, 60
    await simulation.steps(5)
    assert shown() == before
    opened_at = simulation.state.matches.live["W1-1"].at
    longest_s = simulation.state.terms.rules.seconds + 60
    assert simulation.you(guest(1)).expected_by > opened_at + longest_s


@pytest.mark.parametrize(
    ("has_started", "action", "reason", "rank"),
    [
        (False, actions.Withdraw(0), "withdrawn", None),
        (False, DropOut(), "dropped_out", None),
        (True, actions.Withdraw(0), "withdrawn", 2),
        (True, DropOut(), "dropped_out", 2),
        (True, actions.Disqualify(0), "disqualified", None),
        (True, actions.Substitute(0, "Sub"), "substituted", 1),
        (True, actions.Reissue(0), "link_replaced", 1),
    ],
)
async def test_an_entrant_is_told_why_they_no_longer_play(has_started, action, reason, rank):
    simulation = await started(Single(), 2) if has_started else entered(Single(), 2)
    if isinstance(action, DropOut):
        simulation.send(guest(0), action)
    else:
        simulation.manage(action)
    simulation.commit()
    simulation.take_over()
    change = simulation.you(guest(0)).status_change
    assert (change.reason, change.rank) == (reason, rank)
    assert simulation.you(guest(1)).status_change is None


def test_a_link_that_is_accepted_elsewhere_is_explained_until_the_guest_enters_again():
    simulation = entered(Single(), 2)
    simulation.connect(guest(5))
    key = keys.entrant_key(simulation.state, simulation.state.entrants[0])
    simulation.send(guest(5), UseKey(key))
    assert simulation.you(guest(0)).status_change.reason == "link_used"
    simulation.send(guest(0), SignUp())
    assert simulation.you(guest(0)).status_change is None


async def test_an_arena_says_why_it_put_an_entrant_on_a_break():
    simulation = await started(Arena(), 2)
    room = simulation.room_of("A1-1")
    simulation.effects.ended[room], simulation.effects.idle[room] = WIN, [1]
    await simulation.step()
    assert simulation.you(guest(1)).status_change.reason == "missed_match"
    simulation.send(guest(1), CheckIn())
    assert simulation.you(guest(1)).status_change is None


async def test_a_paused_arena_tells_when_its_clock_stopped():
    simulation = await started(Arena(minutes=1), 2)
    simulation.manage(actions.Pause())
    await simulation.steps(3)
    # It started 4 s after it opened, and was paused at 16 s.
    assert (simulation.header().ends_at, simulation.header().paused_at) == (64, 16)


@pytest.mark.parametrize(("entrants", "more"), [(4, 0), (5, 1), (6, 2)])
async def test_the_header_counts_those_on_the_podium_whom_it_does_not_list(entrants, more):
    simulation = await started(Arena(), entrants)
    simulation.effects.ended[simulation.room_of("A1-1")] = WIN
    await simulation.steps(2)
    assert simulation.header().more_on_podium == more


async def test_the_sheets_name_the_champion_and_mark_a_bye():
    simulation = await started(Swiss(rounds=1), 3)
    running = sheet(ResultsExport("cup", simulation.log).standings_csv())
    assert {line["status"] for line in running} == {"playing"}
    simulation.effects.ended[simulation.room_of("S1-1")] = WIN
    await simulation.step()
    export = ResultsExport("cup", simulation.log)
    statuses = [line["status"] for line in sheet(export.standings_csv())]
    assert statuses == ["champion", "finished", "finished"]
    assert [line["bye"] for line in sheet(export.matches_csv())] == ["", "yes"]
