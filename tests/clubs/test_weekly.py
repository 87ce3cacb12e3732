"""The weekly tournament: its times, and that each opens exactly once."""

import asyncio
from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import count

import msgspec
import pytest

from tests.conftest import SHORT_WAITS, open_store
from tests.server.test_seats import becomes
from tests.support.clubs import terms
from tests.support.daily import Calendar
from tests.support.hosting import join_next_match, until
from tests.support.patience import PATIENCE_S
from tests.support.sockets import wire
from tilerace.clubs import schedule
from tilerace.clubs.club import Weekly
from tilerace.clubs.service import Clubs
from tilerace.domain.ids import new_id
from tilerace.operations.finding import live_tournaments
from tilerace.players.guests import Guests
from tilerace.protocol.club_requests import ClubSettings, ManageClub, RepeatWeekly
from tilerace.store.interface import DAY_S, Score, StoreError, require_level
from tilerace_engine.games import preset

BY_HAND = replace(SHORT_WAITS.events, weekly_poll_s=3600)


def utc(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


@pytest.mark.parametrize(
    ("zone", "minute", "now", "starts"),
    [
        ("Europe/London", 19 * 60, "2027-03-20", ["2027-03-21 19:00", "2027-03-28 18:00"]),
        # 02:30 is skipped on 14 March, and 01:30 comes twice on 7 November.
        ("America/New_York", 150, "2027-03-08", ["2027-03-14 07:30", "2027-03-21 06:30"]),
        ("America/New_York", 90, "2027-11-01", ["2027-11-07 05:30", "2027-11-14 06:30"]),
        # There it is Sunday already, and the start has just passed.
        ("Pacific/Auckland", 9 * 60, "2027-03-27 20:00", ["2027-04-03 21:00", "2027-04-10 21:00"]),
    ],
)
def test_a_sundays_start_follows_the_local_clocks(zone, minute, now, starts):
    weekly = Weekly(None, 6, minute, zone, 0, 0, "")
    days = schedule.coming_days(weekly, utc(now))[:2]
    assert [schedule.starts_at(weekly, day) for day in days] == list(map(utc, starts))


@pytest.fixture
def calendar():
    return Calendar()


def in_two_days(calendar, **changes):
    weekday = date.fromisoformat(calendar.date(2)).weekday()
    return {"terms": terms(), "weekday": weekday, "minute": 12 * 60, "zone": "UTC", **changes}


async def opened_for(node, calendar, club):
    """In how many days each of the club's tournaments starts."""
    found = [state async for state, _ in live_tournaments(node.runtime.store)]
    own = [it for it in found if it.club == club and not it.deleted]
    return sorted((it.terms.starts_at - calendar.now) / DAY_S for it in own)


async def test_a_node_opens_each_week_by_itself_and_no_backlog(run_node, person, calendar):
    events = replace(SHORT_WAITS.events, weekly_poll_s=0.05)
    async with run_node(wall_clock=calendar, events=events) as (node, url):
        host = await (await person(url)).found("Ann", "Bo")
        await host.manage("repeat", **in_two_days(calendar))
        [first] = (await host.page(lambda page: page["coming"]))["coming"]
        assert (await host.follow(first["id"])).state.terms.starts_at == calendar.now + 2 * DAY_S
        await host.entrants_become("Ann", "Bo")
        await until(host.client, lambda: host.client.event.you.host)
        calendar.skip(2)
        await host.page(lambda page: len(page["coming"]) == 2)
    calendar.skip(29)
    async with run_node(wall_clock=calendar, events=events) as (node, url):
        await host.page(lambda page: len(page["coming"]) == 3)
        assert await opened_for(node, calendar, host.club) == [-29, -22, 6]


@pytest.mark.parametrize("is_written", [False, True])
async def test_a_crash_at_any_step_opens_it_once(start_node, person, calendar, is_written):
    (dying, url), *others = [await start_node(wall_clock=calendar, events=BY_HAND) for _ in "abc"]
    host = await (await person(url)).found()
    await host.manage("repeat", **in_two_days(calendar))
    calendar.skip(-5)
    store, opener = dying.runtime.store, asyncio.current_task()

    def crashing(write, writes, last):
        async def write_until_last(*arguments):
            if asyncio.current_task() is not opener or next(writes) < last:
                return await write(*arguments)
            if is_written:
                await write(*arguments)
            raise StoreError

        return write_until_last

    for week in count(1):
        calendar.skip(7)
        with pytest.MonkeyPatch.context() as patch:
            writes = count(1)
            for name in "swap", "create", "put", "put_scores":
                patch.setattr(store, name, crashing(getattr(store, name), writes, last=week))
            try:
                await dying.club_hosting.open_due()
                break
            except StoreError:
                pass
        await asyncio.gather(*(node.club_hosting.open_due() for node, _ in others))
        assert await opened_for(dying, calendar, host.club) == list(range(7 - 7 * week, 8, 7))
    assert week > 5, "the invite, the log, the club and two reminders are written"


async def test_a_host_skips_a_week_moves_the_time_and_stops(start_node, person, calendar):
    node, url = await start_node(wall_clock=calendar, events=BY_HAND)
    host = await (await person(url)).found()

    async def coming(*days):
        starts = [calendar.now + day * DAY_S for day in days]
        page = await host.page(lambda page: [it["at"] for it in page["coming"]] == starts)
        return page["coming"]

    await host.manage("repeat", **in_two_days(calendar))
    [first] = await coming(2)
    await host.manage("repeat", **in_two_days(calendar, terms=terms(name="Later")))
    assert await coming(2) == [first]
    await host.manage("skip", date=calendar.date(9))
    await host.manage("skip", date=calendar.date(2))
    assert await host.refusal("skip", date=calendar.date(2), skip=False) == "not_now"
    assert await host.refusal("skip", date=calendar.date(3)) == "not_now"
    await coming()
    async with wire(url) as socket:
        assert await socket.refusal("follow_event", event=first["id"]) in (
            "no_such_event",
            "unavailable",
        )
    for _ in range(2):
        assert await opened_for(node, calendar, host.club) == []
        calendar.skip(7 if _ else 2)
        await node.club_hosting.open_due()
    assert [it["name"] for it in await coming(7)] == ["Later"]
    await host.manage("repeat", **in_two_days(calendar))
    await coming(2)
    await host.manage("stop")
    await coming()
    calendar.skip(7)
    await node.club_hosting.open_due()
    assert await node.runtime.store.size("clubs:due") == 0
    for zone in "Mars/Olympus", "Europe", "", "../x", "tzdata.zi":
        assert await host.refusal("repeat", **in_two_days(calendar, zone=zone)) == "bad_settings"


async def test_a_battle_that_started_early_follows_its_club_after_the_repeat_stops(
    start_node, person, calendar
):
    _, url = await start_node(wall_clock=calendar, events=BY_HAND)
    host = await (await person(url)).found("Ann", "Bo")
    battle = terms(rules=preset("match3", "battle"))
    await host.manage("repeat", **in_two_days(calendar, terms=battle))
    [first] = (await host.page(lambda page: page["coming"]))["coming"]
    tournament = await host.follow(first["id"])
    await tournament.manage("start")
    await until(host.client, lambda: tournament.state.phase == "running")
    await host.manage("stop")
    pupils = [await person(url, host.club) for _ in range(2)]
    for pupil, name in zip(pupils, ("Ann", "Bo"), strict=True):
        await pupil.code_of("use_club_key", key=await host.key_of(name))
        await pupil.follow(tournament.id)
    await asyncio.gather(*(join_next_match(it.client) for it in pupils))
    ann = pupils[0].client
    await until(ann, lambda: ann.racing)
    assert ann.room.settings.rules.battle
    await ann.resign()
    await host.table_becomes((1, "Bo", 10), (2, "Ann", 8))


async def test_the_hosting_key_bans_and_the_nodes_limit_hold(start_node, person, calendar):
    async def node_with(**changes):
        return await start_node(wall_clock=calendar, events=replace(BY_HAND, **changes))

    async def after_a_week(node):
        calendar.skip(7)
        await node.club_hosting.open_due()
        return (await host.page())["weekly"]["stopped"], len(
            await opened_for(node, calendar, host.club)
        )

    node, url = await node_with(hosting_key="old")
    host = await person(url)
    assert (await host.ask("create_club", settings={"name": "A"}))["code"] == "bad_key"
    await host.found(hosting_key="old")
    assert await host.refusal("repeat", **in_two_days(calendar)) == "bad_key"
    weekly = in_two_days(calendar, hosting_key="old")
    await host.manage("repeat", **weekly)
    assert await after_a_week((await node_with(hosting_key="old", events=0))[0]) == (None, 1)
    calendar.now += 60
    await node.club_hosting.open_due()
    assert await after_a_week((await node_with(hosting_key="new"))[0]) == ("hosting_key", 2)
    await host.manage("repeat", **weekly)
    for _ in range(15):
        stopped, _ = await after_a_week(node)
    assert (stopped, await after_a_week(node)) == (None, ("unplayed", 18))
    await host.manage("repeat", **weekly)
    await node.guests.set_banned(host.id, True)
    assert await after_a_week(node) == ("no_host", 19)


async def test_a_node_killed_while_it_opens_many_clubs_weeks_leaves_each_once(
    start_server, redis, stack, calendar
):
    nodes = [start_server("--redis", redis.url) for _ in range(2)]
    store = await stack.enter_async_context(open_store(["--redis", redis.url]))
    await require_level(store, 2)
    host, clubs = (await Guests(store).create("Host", False)).player.id, Clubs(store)
    weekly = msgspec.convert(in_two_days(calendar, kind="repeat"), RepeatWeekly)
    club_ids = sorted(new_id() for _ in range(30))
    for club in club_ids:
        await clubs.create(club, host, ClubSettings("Club"))
        await clubs.manage(host, ManageClub(ref="1", club=club, action=weekly))
    await store.put_scores(*(Score("clubs:due", f"0:{club}", 0) for club in club_ids))

    async def reminders():
        return set(await store.top("clubs:due", 100))

    async with asyncio.timeout(PATIENCE_S):
        while not (owners := await store.owners()):
            await asyncio.sleep(0.002)
    next(it for it in nodes if it.node in owners.values()).kill()
    start = int(calendar.now) + 2 * DAY_S
    await becomes(reminders, {f"{start}:{club}" for club in club_ids})
    opened = [state async for state, _ in live_tournaments(store)]
    assert sorted(it.club for it in opened) == club_ids

    async def listed():
        return [list((await clubs.require(it.club)).tournaments) for it in opened]

    await becomes(listed, [[it.id] for it in opened])
