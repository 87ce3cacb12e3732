"""A class races heats, with real pages for its teacher, the projector and one child's phone."""

import asyncio
import re

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from tests.support.hosting import MARKUP, hosted, in_dialog, match_card, open_view, until
from tests.support.tab import PHONE
from tilerace.tournaments.control import heat_scheduler
from tilerace_engine import Link

FOUR_PAIRS = Link(rows=2, columns=4, patterns=1, seconds=600)
WALL = {"width": 1920, "height": 1080}
SCREEN = {"width": 1280, "height": 720}
CLASS = ["王芳", MARKUP, "Maximiliana Featherstone", *(f"Pupil {n}" for n in range(5, 31))]
NAMES = re.compile("王芳|小明|Maximiliana")
RESULT_MS, TABLE_MS = 6000, 4000
"""How long a page shows a heat's result, and a projector then the table."""


@pytest.fixture(autouse=True)
def short_breaks(monkeypatch):
    monkeypatch.setattr(heat_scheduler, "_SHORT_BREAK_MS", 100)


async def take_seat(pupil, last_room):
    await until(pupil, lambda: pupil.event.room_link not in (None, last_room))
    await pupil.join(pupil.event.room_link)
    await until(pupil, lambda: pupil.racing)


async def clear(pupil, columns):
    for column in columns:
        assert await pupil.move((0, column), (1, column))


async def test_a_class_of_thirty_races_three_heats_to_the_podium(url, open_tab, connect):
    host = await open_tab(f"{url}/events")
    await host.follow("Host an event")
    await host.fill("Name of the event", "Class 5B")
    await host.page.get_by_role("button", name="Heats").click()
    await host.page.get_by_role("button", name=re.compile("^Battle")).click()
    await host.sees("Heats cannot be battles")
    await host.page.get_by_role("button", name=re.compile("^Quick")).click()
    await host.fill("Break in seconds", 600)
    await host.sees("3 rounds: about")
    await host.audit("heats-form", themes=["light"])
    await host.press("Create the event")
    await expect(host.page.locator(".host-bar")).to_be_visible()

    # The form offers no board as small as this.
    same_host = await connect(url, token=await host.page.evaluate("localStorage['tilerace.token']"))
    await same_host.join(host.page.url)
    event = same_host.event
    await event.manage("edit", terms=replace(event.state.terms, rules=FOUR_PAIRS))

    wall = await open_tab(f"{event.link}/projector", beside=host)
    await wall.page.set_viewport_size(WALL)
    phone = await open_tab(event.invite_link, PHONE)
    await expect(phone.page.get_by_label("Your name in this event")).not_to_be_empty()
    await phone.fill("Your name in this event", "Ada")
    await phone.sees("Playing as Ada")
    await wall.skip_timers(RESULT_MS, TABLE_MS)
    await phone.skip_timers(RESULT_MS)
    *pupils, latecomer = [await connect(url, name=name) for name in CLASS]
    for pupil in pupils:
        await pupil.join(event.invite_link)
    await host.sees("29 here")
    await host.press("Start the event")
    await in_dialog(host, "Start the event")

    async def race(last_room, number):
        """Ada finishes first, while the others have a pair or more to go."""
        await asyncio.gather(*(take_seat(pupil, last_room) for pupil in pupils))
        room = pupils[0].event.room_link
        await expect(phone.page).to_have_url(room)
        await asyncio.gather(*(clear(it, range(1 + n % 3)) for n, it in enumerate(pupils)))
        await wall.sees(f"Round {number} of 3")
        await expect(wall.page.locator(".stage")).to_contain_text("Maximiliana")
        await wall.screenshot(f"heats-wall-race-{number}")
        for column in range(4):
            await phone.click((0, column), (1, column))
        await wall.sees(f"1 of {1 + len(pupils)} finished")
        return room

    async def finish_in_order():
        for index, pupil in enumerate(pupils):
            await clear(pupil, range(1 + index % 3, 4))
            # Two who finished in the same millisecond would share a place.
            await asyncio.sleep(0.02)

    room = await race(None, 1)
    await finish_in_order()
    await phone.sees("Place 1 in round 1")
    await phone.sees("+1000 points")
    await phone.audit("heats-phone-break")
    await latecomer.join(event.invite_link)
    pupils.append(latecomer)
    await expect(wall.page.locator(".heats-table tbody tr")).to_have_count(30)
    await wall.sees("Next round in")
    await host.press("Pause")
    await host.press("Resume")

    room = await race(room, 2)
    await finish_in_order()
    await expect(wall.page.locator(".heats-table .gain")).to_have_count(30)
    await expect(wall.page.locator(".heats-table tbody tr").last).to_be_in_viewport(ratio=1)
    await wall.audit("heats-wall-table")
    await event.manage("pause")
    await expect(wall.page.locator(".phase.paused")).to_be_visible()
    await event.manage("resume")

    await race(room, 3)
    await host.press("End this race now")
    await in_dialog(host, "End this race now")
    await expect(wall.page.locator(".projector .podium")).to_contain_text("Ada")
    await wall.screenshot("heats-wall-podium")
    await phone.sees("You won the event!")
    await expect(phone.page.locator(".heats-table .own td")).to_have_text([*"1111", "3000"])
    await phone.screenshot("heats-phone-podium")

    await open_view(host, "Matches")
    await expect(match_card(host, "H3-1")).to_contain_text("30 racers")
    await host.audit("heats-host-rounds", themes=["dark"])
    await match_card(host, "H3-1").get_by_role("button").click()
    await host.screenshot("heats-host-dialog")
    await in_dialog(host, "Annul it")
    await in_dialog(host, "Annul it")
    await expect(phone.page.locator(".heats-table .own .tally")).to_have_text("2000")
    await expect(host.page.locator(".podium bdi")).to_have_text(["Ada", "王芳", MARKUP])


async def test_a_child_who_is_out_plays_along_while_the_wall_shows_the_final(
    url, open_tab, connect
):
    terms = {"rules": FOUR_PAIRS, "rounds": 2, "knockout": True, "break_s": 600}
    _, event = await hosted(connect, url, "heats", ["小明"], **terms)
    wall = await open_tab(f"{event.link}/projector", WALL, locale="zh-CN")
    phone = await open_tab((await event.personal_links())["小明"], PHONE, locale="zh-CN")
    stream = await open_tab(f"{url}/stream/event/{event.id}?names=none", SCREEN)
    await phone.press("是我，确认参赛")
    await phone.sees("报名成功")
    for tab in wall, stream:
        await tab.skip_timers(RESULT_MS, TABLE_MS)
    await phone.skip_timers(RESULT_MS)
    pupils = [await connect(url, name=name) for name in CLASS[:3]]
    for pupil in pupils:
        await pupil.join(event.invite_link)
    await event.manage("start")
    await asyncio.gather(*(take_seat(pupil, None) for pupil in pupils))
    first = pupils[0].event.room_link
    await wall.sees("前 2 名晋级")
    await expect(phone.page).to_have_url(first)
    await phone.click((0, 0), (1, 0))
    await phone.sees_score(0, 1)
    for pupil, pairs in zip(pupils, (3, 3, 2), strict=True):
        await clear(pupil, range(pairs))
    await expect(stream.page.locator(".stage")).to_contain_text("Player 4")
    await expect(stream.page.locator("main")).not_to_contain_text(NAMES)
    await stream.screenshot("heats-stream-race")
    await event.manage("stop_heat", match="H1-1")

    await phone.sees("你已被淘汰")
    await phone.press("只观战")
    await phone.press("参加友谊赛")
    await phone.sees("继续打友谊赛")
    await phone.audit("heats-phone-out", themes=["light"])
    await expect(wall.page.locator(".heats-table .gone")).to_have_count(2)
    await wall.screenshot("heats-wall-out")
    await expect(stream.page.locator(".heats-table .gone")).to_have_count(2)
    await expect(stream.page.locator("main")).not_to_contain_text(NAMES)
    await stream.screenshot("heats-stream-table")
    await stream.page.goto(f"{event.link}/embed")
    await expect(stream.page.locator(".heats-table tbody tr")).to_have_count(4)
    await event.manage("pause")
    await expect(wall.page.locator(".phase.paused")).to_be_visible()
    await event.manage("resume")

    await asyncio.gather(*(take_seat(pupil, first) for pupil in pupils))
    await expect(phone.page).to_have_url(pupils[2].event.room_link)
    await expect(wall.page.locator(".heats-projector h1")).to_have_text("决赛")
    await clear(pupils[0], [0])
    await clear(pupils[1], range(4))
    await event.manage("stop_heat", match="H2-1")
    await expect(wall.page.locator(".projector .step-1")).to_contain_text(MARKUP)
    for column in range(4):
        await phone.click((0, column), (1, column))
    await clear(pupils[2], range(4))
    await expect(phone.page).to_have_url(event.link)
    await expect(stream.page.locator(".embed .podium")).to_contain_text(MARKUP)
    await stream.screenshot("heats-embed")
