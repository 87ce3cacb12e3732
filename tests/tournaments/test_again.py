"""Running a tournament again, and one that starts a year from now."""

import asyncio
import time

import pytest
from msgspec.structs import replace

from tests.support.matches import eventually
from tests.support.patience import PATIENCE_S
from tests.support.sockets import wire
from tests.tournaments.conftest import ONE_PAIR
from tests.tournaments.simulation import HOST, entered
from tilerace.domain.refusal import Refusal
from tilerace.operations.tournament_names import rename_in_tournaments
from tilerace.protocol import actions
from tilerace.store.interface import DAY_S
from tilerace.tournaments.config import TournamentConfig
from tilerace.tournaments.control.closing import closes_at, stops_at
from tilerace.tournaments.views.rows import terms_view
from tilerace_engine.tournament import Single

YEAR_S = 365 * DAY_S


@pytest.mark.parametrize("is_closed", [False, True])
async def test_the_hosts_list_is_copied_with_the_guests_who_accepted_their_links(
    start_node, hosted, connect, is_closed
):
    node, url = await start_node(events=TournamentConfig(correctable_s=0 if is_closed else 99))
    first = await hosted(at=url)
    await first.event.add(["Ann", "ann", "Bo"])
    await first.manage("add_bots", count=2, level=1)
    await first.event.add(["Cy"])
    [walk_in] = await first.enter("Walk-in")
    old_link = (await first.event.personal_links())["Bo"]
    bo = await connect(url)
    await bo.join(old_link)
    await first.manage("start")
    await first.host.until(lambda: first.event.state.phase == "running")
    await first.manage("withdraw", entrant=0)
    await first.manage("end")
    await eventually(lambda: (first.event.id not in node.tournaments.running) == is_closed)

    if is_closed:
        for guest, is_host in (first.host, True), (walk_in, False):
            async with wire(url, token=guest.token) as device:
                page = await device.ask("follow_event", "event", event=first.event.id)
                assert page["hosted"] == is_host
    with pytest.raises(Refusal, match="only a host"):
        await walk_in.host_event("Mine", ONE_PAIR, "single", list_from=first.event.id)
    again = await first.host.host_event(
        "Cup 2", ONE_PAIR, "swiss", list_from=first.event.id, check_in=True
    )
    await again.look("entrants")
    assert [(row.name, row.claimed, row.checked_in, row.status) for row in again.rows] == [
        ("Ann", False, False, "playing"),
        ("ann (2)", False, False, "playing"),
        ("Bo", True, False, "playing"),
        ("Bot 1", True, True, "playing"),
        ("Bot 2", True, True, "playing"),
        ("Cy", False, False, "playing"),
    ]
    await bo.join(again.link)
    assert bo.event.you.entrant.name == "Bo"
    assert (await again.personal_links())["Bo"].split("#")[1] != old_link.split("#")[1]
    assert await rename_in_tournaments(node.tournaments._store, bo.player.id, "Renamed") == 2


async def test_a_list_that_the_new_format_cannot_hold_opens_nothing(start_node, hosted):
    node, url = await start_node()
    first = await hosted(at=url)
    await first.event.add([f"P{number}" for number in range(33)])
    for source, words in (first.event.id, "at most 32"), ("../x", "no such event"):
        with pytest.raises(Refusal, match=words):
            await first.host.host_event("Cup 2", ONE_PAIR, "round-robin", list_from=source)
    assert list(node.tournaments.running) == [first.event.id]


async def test_a_start_a_year_ahead_keeps_its_invite_and_leaves_places_for_today(
    start_node, hosted
):
    node, url = await start_node(events=TournamentConfig(events=2))
    store, next_year = node.tournaments._store, time.time() + YEAR_S
    far = await hosted(at=url, starts_at=next_year)
    assert store.format == 2

    async def lifetimes(prefix):
        return [record.ttl_s async for record in store.records(prefix)]

    async with asyncio.timeout(PATIENCE_S):
        while not await lifetimes("events:"):
            await asyncio.sleep(0.05)
    assert min(await lifetimes("invite:") + await lifetimes("events:")) > YEAR_S + 31 * DAY_S
    with pytest.raises(Refusal, match="so far ahead"):
        await hosted(at=url, starts_at=next_year)
    today = await hosted(at=url)
    with pytest.raises(Refusal, match="so far ahead"):
        await today.manage("edit", terms=replace(today.event.state.terms, starts_at=next_year))
    await far.manage("edit", terms=replace(far.event.state.terms, starts_at=next_year - DAY_S))


@pytest.mark.not_on_cluster
async def test_postponing_one_of_release_1_raises_the_level_and_renews_its_invite(
    start_node, hosted
):
    node, url = await start_node()
    store, cup = node.tournaments._store, await hosted(at=url, starts_at=time.time() + 27 * DAY_S)
    assert store.format == 1
    [invite] = [record async for record in store.records("invite:")]
    await store.put(invite.key, invite.value, 31 * DAY_S)
    await cup.manage("edit", terms=replace(cup.event.state.terms, starts_at=time.time() + YEAR_S))
    assert store.format == 2
    async with asyncio.timeout(PATIENCE_S):
        while (await anext(store.records("invite:"))).ttl_s < YEAR_S:
            await asyncio.sleep(0.05)


async def test_it_waits_cheaply_for_a_year_then_starts_and_has_thirty_days():
    simulation = entered(Single(), 2, starts_at=YEAR_S)
    simulation.commit()
    for subscriber in HOST, *simulation.present:
        simulation.machine.unsubscribe(subscriber, 0)
    await simulation.steps(2)
    assert simulation.machine.wake_at() - simulation.now > 50_000
    simulation.now = 1000 * (YEAR_S - 100)
    simulation.take_over()
    await simulation.steps(2)
    assert simulation.state.phase == "signup"
    await simulation.steps(25)
    assert simulation.state.phase == "running"
    assert stops_at(simulation.state) == pytest.approx(YEAR_S + 30 * DAY_S, abs=10)


async def test_clearing_a_far_start_after_months_does_not_delete_it():
    simulation = entered(Single(), 2, starts_at=YEAR_S)
    simulation.now = 1000 * 100 * DAY_S
    simulation.manage(actions.Edit(replace(terms_view(simulation.state), starts_at=None)))
    assert closes_at(simulation.state, TournamentConfig()) == 107 * DAY_S
