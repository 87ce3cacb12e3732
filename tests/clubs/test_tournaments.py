"""A club's tournaments: who is in them, and what they do to the season."""

import asyncio
import csv
import json
import re
import time
from dataclasses import replace
from datetime import datetime
from functools import partial
from types import SimpleNamespace

import msgspec
import pytest

from tests.conftest import SHORT_WAITS
from tests.server.test_seats import becomes
from tests.support.clubs import table_of, terms
from tests.support.hosting import join_next_match, until
from tests.support.matches import eventually, play
from tests.support.processes import get
from tests.support.sockets import wire
from tests.tournaments.test_roles import tournaments_of
from tilerace.domain.clubs import Place, TournamentReport
from tilerace.domain.ids import new_id
from tilerace.domain.refusal import Refusal
from tilerace.gateway.limits import Limits
from tilerace.operations.admin import Admin
from tilerace.operations.closing import delete_tournament
from tilerace.protocol.tournament_views import Terms
from tilerace.store.interface import DAY_S, final_record_key
from tilerace.tournaments.control import service
from tilerace.tournaments.control.commands import stored_terms
from tilerace.tournaments.state.facts import CLUB
from tilerace_engine import Link


async def member(person, host, name):
    pupil = await person(host.url, host.club)
    assert await pupil.code_of("use_club_key", key=await host.key_of(name)) is None
    return pupil


async def plays_as(pupil, tournament, name):
    own = await pupil.follow(tournament.id)
    await until(pupil.client, lambda: own.you.entrant and own.you.entrant.checked_in)
    assert own.you.entrant.name == name


async def report_finished(node, club, at, places):
    """For a tournament outside the club, which sends no reports of its own."""
    chosen = stored_terms(msgspec.convert(terms(), Terms))
    await node.tournaments.create(tournament_id := new_id(), CLUB, chosen)
    await node.clubs.report(club, TournamentReport(tournament_id, 1, "Cup", at, "finished", places))


async def test_results_follow_the_member_and_corrections_reach_the_table(run_node, person):
    async with run_node() as (_, url):
        host = await (await person(url)).found("Ann", "=Bo", "Cy")
        await host.host(name='Week 1, "A"')
        await host.decide("Ann", "=Bo", "Cy")
        await host.table_becomes((1, "Ann", 10), (2, "=Bo", 8), (3, "Cy", 6))
        second = await host.host(name="Week 2", check_in=True)
        await plays_as(await member(person, host, "Cy"), second, "Cy")
        await plays_as(await member(person, host, "=Bo"), second, "=Bo")
        [match] = (await host.decide("Cy", "=Bo")).values()
        await host.table_becomes((1, "=Bo", 16), (1, "Cy", 16), (3, "Ann", 10))
    async with run_node():
        await second.manage("correct", match=match, result={"winner": 0})
        await host.table_becomes((1, "=Bo", 18), (2, "Cy", 14), (3, "Ann", 10))
        header, *lines = csv.reader(
            (await host.get("/season.csv"))[1].decode("utf-8-sig").splitlines()
        )
        assert re.fullmatch(r'place: [\d-]{10} \d\d:\d\d Week 1, "A"', header[3])
        assert lines[::2] == [
            ["1", "'=Bo", "18", "2", "8", "1", "10"],
            ["3", "Ann", "10", "1", "10", "", ""],
        ]
        await second.manage("disqualify", entrant=1)
        await host.table_becomes((1, "Cy", 16), (2, "Ann", 10), (3, "=Bo", 8))
        await second.manage("delete")
        await host.table_becomes((1, "Ann", 10), (2, "=Bo", 8), (3, "Cy", 6))
        await host.manage("start_season", name="Spring")
        assert table_of(await host.page()) == []
        await host.manage("edit_season", season=1, name="", points=[3, 0], best=1)
        assert table_of(await host.page(query="?season=1"))[:2] == [(1, "Ann", 3), (2, "=Bo", 0)]
        assert (
            await host.refusal("edit_season", season=1, name="", points=[1, 2], best=1)
            == "bad_settings"
        )


async def test_a_member_has_no_link_but_the_clubs(url, person):
    host = await (await person(url)).found("Ann", "Bo")
    tournament = await host.host()
    await tournament.manage("add", names=["A visitor"])
    async with wire(url, token=host.client.token) as socket:
        await socket.ask("follow_event", "you", event=tournament.id)
        links = (await socket.ask("list_links", "links"))["links"]
    assert [it["name"] for it in links] == ["A visitor"]


async def test_the_table_outlives_a_tournament_that_closes_at_once(start_node, person):
    node, url = await start_node(events=replace(SHORT_WAITS.events, club_correctable_s=0))
    host = await (await person(url)).found("Ann", "Bo")
    tournament = await host.host()
    await tournament.manage("start")
    await tournament.look("live")
    await until(host.client, lambda: tournament.rows)
    await tournament.manage("forfeit", match=tournament.rows[0].key, winner=1)
    await until(host.client, lambda: tournament.state.closed)
    await node.runtime.store.delete(final_record_key(f"event:{tournament.id}"))
    # Ann never came, and the host gave her match away.
    assert table_of(await host.page()) == [(1, "Bo", 10)]


async def test_one_that_never_started_stays_off_the_lists_once_its_record_expires(
    start_node, person
):
    node, url = await start_node()
    host = await (await person(url)).found()
    tournament = await host.host()
    await host.page(lambda page: page["coming"])
    await becomes(partial(tournaments_of, url, host.client), [tournament.id])
    await delete_tournament(node.runtime.store, tournament.id)
    await node.runtime.store.delete(final_record_key(f"event:{tournament.id}"))
    assert (await host.page())["coming"] == []
    assert await tournaments_of(url, host.client) == []


async def test_last_weeks_tournament_can_be_corrected_and_closes_after_eight_days(
    start_node, person, monkeypatch
):
    node, url = await start_node()
    host = await (await person(url)).found("Ann", "Bo")
    tournament = await host.host()
    [match] = (await host.decide("Ann", "Bo")).values()

    async def days_later(days):
        reads = []

        def later_ns():
            reads.append(1)
            return time.time_ns() + days * DAY_S * 10**9

        monkeypatch.setattr(service, "time", SimpleNamespace(time=time.time, time_ns=later_ns))
        await eventually(lambda: reads)

    await days_later(7)
    await tournament.manage("correct", match=match, result={"winner": 1})
    await host.table_becomes((1, "Bo", 10), (2, "Ann", 8))
    await days_later(7 + 8)
    await eventually(lambda: not node.tournaments.running)


async def test_the_csv_dates_a_tournament_by_the_clubs_own_clocks(start_node, person):
    node, url = await start_node()
    host = await (await person(url)).found("Ann")
    await host.manage("repeat", terms=terms(), weekday=0, minute=450, zone="Asia/Taipei")
    at = int(datetime.fromisoformat("2026-03-02T07:30+08:00").timestamp())
    await report_finished(node, host.club, at, {})
    assert b"place: 2026-03-02 07:30 Cup" in (await host.get("/season.csv"))[1]


async def test_the_table_waits_for_the_spectators(url, person):
    host = await (await person(url)).found("Ann", "Bo")
    tournament = await host.host(delay_s=120)
    ann, bo = await member(person, host, "Ann"), await member(person, host, "Bo")
    await plays_as(ann, tournament, "Ann")
    await plays_as(bo, tournament, "Bo")
    await tournament.manage("start")
    await join_next_match(ann.client)
    await join_next_match(bo.client)
    await until(bo.client, lambda: bo.client.racing)
    await bo.client.resign()
    await until(ann.client, lambda: ann.client.room.phase == "finished")
    page = await host.page(lambda page: page["coming"][0]["running"])
    assert (page["season"]["events"], table_of(page)) == ([], [])
    await tournament.manage("disqualify", entrant=1)
    await host.table_becomes((1, "Ann", 10))


async def test_a_tournament_follows_the_clubs_list_and_keeps_its_hosts_changes(url, person):
    host = await (await person(url)).found("Ann", "Bo", "Cy", "Di")
    tournament = await host.host()
    await host.entrants_become("Ann", "Bo", "Cy", "Di")
    await tournament.manage("rename", entrant=0, name="Annie")
    await tournament.manage("withdraw", entrant=3)
    await host.manage("rename", member=1, name="Bob")
    await host.manage("remove", member=2)
    await host.manage("add", names=["Ed"])
    await host.entrants_become("Annie", "Bob", "Ed")
    await tournament.add(["Di", "Visitor"])

    await plays_as(lost := await member(person, host, "Ann"), tournament, "Annie")
    await host.manage("reissue", member=0)
    await plays_as(shared := await member(person, host, "Ann"), tournament, "Annie")
    await until(lost.client, lambda: lost.client.event.you.entrant is None)
    await shared.code_of("use_club_key", key=await host.key_of("Di"))
    await until(shared.client, lambda: getattr(shared.client.event.you.entrant, "name", "") == "Di")

    await host.decide("Visitor", "Di", "Annie", "Bob", "Ed")
    await host.table_becomes((1, "Di", 8), (2, "Ann", 6), (3, "Bob", 5), (4, "Ed", 4))


async def test_heats_give_season_points_that_follow_a_correction(url, person):
    host = await (await person(url)).found("Ann", "Bo", "Cy", "Ill")
    rules = Link(rows=2, columns=4, patterns=1)
    heats = await host.host(format={"kind": "heats", "rounds": 1}, rules=rules, check_in=True)
    pupils = [await member(person, host, name) for name in ("Ann", "Bo", "Cy")]
    for pupil, name in zip(pupils, ("Ann", "Bo", "Cy"), strict=True):
        await plays_as(pupil, heats, name)
    await heats.manage("start")
    clients = [pupil.client for pupil in pupils]
    await asyncio.gather(*map(join_next_match, clients))
    for pairs, client in enumerate(clients, 1):
        await until(client, lambda it=client: it.racing)
        await play(client, pairs)
    await heats.manage("stop_heat", match="H1-1")
    await host.table_becomes((1, "Cy", 10), (2, "Bo", 8), (3, "Ann", 6))
    await heats.manage("disqualify", entrant=2)
    await host.table_becomes((1, "Bo", 10), (2, "Ann", 8))
    await heats.manage("correct", match="H1-1", result={"winner": None, "forfeit": True})
    await host.table_becomes()


async def test_a_club_too_large_for_the_format_enters_those_who_come(url, person):
    host = await (await person(url)).found(*(f"P{number}" for number in range(40)))
    tournament = await host.host()
    await plays_as(await member(person, host, "P39"), tournament, "P39")
    await host.entrants_become("P39")


async def test_a_chosen_name_is_generated_and_a_second_run_lists_nobody_twice(url, person):
    host = await (await person(url)).found("Ann", listed=True)
    first = await host.host(generated_names=True)
    await first.add(["Visitor"])
    pupil = await person(url, host.club)
    await pupil.code_of("join_club", name="Mine")
    own = await pupil.follow(first.id)
    await until(pupil.client, lambda: own.you.entrant)
    generated = own.you.entrant.name
    assert generated not in ("Mine", "Someone")
    await host.decide(generated, "Visitor", "Ann")
    await host.table_becomes((1, "Mine", 10), (2, "Ann", 6))
    again = await host.ask("create_event", club=host.club, terms=terms(), list_from=first.id)
    await plays_as(pupil, await host.follow(again["event"]), "Mine")
    await host.entrants_become("Visitor", "Ann", "Mine")


async def test_a_member_who_comes_late_joins_a_swiss(url, person):
    host = await (await person(url)).found("Ann", "Bo", "Cy", "Di")
    tournament = await host.host(format={"kind": "swiss"}, open=False)
    await tournament.manage("start")
    await until(host.client, lambda: tournament.state.phase == "running")
    await host.manage("add", names=["Ed", "Flo"])
    await plays_as(ed := await member(person, host, "Ed"), tournament, "Ed")
    assert ed.client.event.you.entrant.seed == 5
    await host.entrants_become("Ann", "Bo", "Cy", "Di", "Ed")


async def test_a_clubs_hosts_host_its_tournaments_until_they_are_revoked(url, person):
    founder = await (await person(url)).found("Ann")
    second = await person(url, founder.club)
    await second.code_of("use_club_key", key=(await founder.page())["host_key"])
    tournament = await second.host()
    own = await founder.follow(tournament.id)
    await tournament.manage("revoke_hosts")
    seen_key = tournament.you.host_key
    await founder.manage("revoke_hosts")
    await tournament.look()
    with pytest.raises(Refusal, match="only a host"):
        await tournament.manage("delete")
    with pytest.raises(Refusal, match="link is wrong"):
        await tournament.use_key(seen_key)
    await own.manage("revoke_hosts")
    await tournament.look()
    assert (tournament.you.host, tournament.state.club) == (False, founder.club)


async def test_a_former_host_of_the_club_is_no_host_of_its_closed_tournaments(start_node, person):
    node, url = await start_node(events=replace(SHORT_WAITS.events, club_correctable_s=0))
    founder = await (await person(url)).found("Ann", "Bo")
    second = await person(url, founder.club)
    await second.code_of("use_club_key", key=(await founder.page())["host_key"])
    tournament = await second.host()
    await becomes(partial(tournaments_of, url, second.client), [tournament.id])
    await second.decide("Ann", "Bo")
    await eventually(lambda: not node.tournaments.running)

    async def rights(guest):
        bearer = {"Authorization": f"Bearer {guest.client.token}"}
        evidence = f"{url}/api/events/{tournament.id}/evidence"
        _, own = await asyncio.to_thread(get, f"{url}/api/account/events", **bearer)
        async with wire(url, token=guest.client.token) as socket:
            page = await socket.ask("follow_event", "event", event=tournament.id)
        return (
            (await asyncio.to_thread(get, evidence, **bearer))[0],
            (await guest.ask("create_event", terms=terms(), list_from=tournament.id)).get("code"),
            page.get("hosted", False),
            any(it["is_host"] for it in json.loads(own)["events"] if it["id"] == tournament.id),
        )

    assert await rights(second) == (200, None, True, True)
    await founder.manage("revoke_hosts")
    assert await rights(second) == (403, "not_host", False, False)
    assert (await rights(founder))[:3] == (200, None, True)


async def test_a_banned_member_is_left_out_until_the_ban_is_lifted(start_node, person):
    node, url = await start_node()
    host = await (await person(url)).found("Ann", "Bo", "Cy")
    ann, bo = await member(person, host, "Ann"), await member(person, host, "Bo")
    await ann.code_of("use_club_key", key=(await host.page())["host_key"])
    await host.host()
    await host.decide("Ann", "Bo", "Cy")
    await host.table_becomes(*(whole := [(1, "Ann", 10), (2, "Bo", 8), (3, "Cy", 6)]))

    await (admin := Admin(node.runtime.store)).ban(ann.id, lift=False)
    for reader, listed in (bo, ["Bo", "Cy"]), (host, ["Ann", "Bo", "Cy"]):
        page = await reader.page()
        assert ([it["name"] for it in page["members"]], len(page["hosts"])) == (listed, 1)
        assert table_of(page) == [(1, "Bo", 8), (2, "Cy", 6)]
    assert b"Ann" not in (await host.get("/season.csv"))[1]
    await host.host()
    await host.entrants_become("Bo", "Cy")

    await admin.ban(ann.id, lift=True)
    assert table_of(await bo.page()) == whole


async def test_the_largest_table_is_worked_out_in_the_job_process_and_counts_as_a_job(
    start_node, person
):
    node, url = await start_node(limits=Limits(jobs_per_address=9))
    host = await (await person(url)).found()
    for start in range(0, 300, 60):
        await host.manage("add", names=[f"P{number}" for number in range(start, start + 60)])
    for week in range(60):
        places = {member: Place(1 + (member + week) % 300, 1) for member in range(300)}
        await report_finished(node, host.club, week, places)
    # P278 has had each of the first seven places once, and 53 lower ones.
    assert (1, "P278", 38 + 53) in table_of(await host.page())
    assert len((await host.get("/season.csv"))[1].splitlines()) == 301
    statuses = [(await host.get())[0] for _ in range(8)]
    assert 429 in statuses


async def test_a_clubs_rename_and_removal_reach_a_heat_that_is_being_raced(url, person):
    host = await (await person(url)).found("Ann", "Bo", "Cy")
    tournament = await host.host(format={"kind": "heats", "rounds": 1})
    pupils = [await member(person, host, name) for name in ("Ann", "Bo", "Cy")]
    for pupil, name in zip(pupils, ("Ann", "Bo", "Cy"), strict=True):
        await plays_as(pupil, tournament, name)
    await tournament.manage("start")
    await asyncio.gather(*(join_next_match(it.client) for it in pupils))
    ann = pupils[0].client
    await until(ann, lambda: ann.racing)
    await host.manage("rename", member=1, name="Bob")
    await host.manage("remove", member=2)
    await tournament.look()
    await until(ann, lambda: {it.player.name for it in ann.room.seats} & {"Bob", "Cy"} == {"Bob"})
