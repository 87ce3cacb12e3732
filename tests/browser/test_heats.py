"""A class races heats, with real pages for its teacher, the projector and one child's phone."""

import asyncio

from msgspec.structs import replace
from playwright.async_api import expect

from tests.support.hosting import MARKUP, in_dialog, match_card, open_view, until
from tests.support.tab import PHONE
from tilerace_engine import Link

FOUR_PAIRS = Link(rows=2, columns=4, patterns=1, seconds=600)
WALL = {"width": 1920, "height": 1080}
CLASS = ["王芳", MARKUP, "Maximiliana Featherstone", *(f"Pupil {n}" for n in range(5, 31))]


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
    await host.fill("Break in seconds", 600)
    await host.sees("3 rounds: about")
    await host.audit("heats-form")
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
        await until(pupils[0], lambda: pupils[0].place and pupils[0].place.racing == len(pupils))
        return room

    async def finish_in_order():
        for index, pupil in enumerate(pupils):
            await clear(pupil, range(1 + index % 3, 4))
            # Two who finished in the same millisecond would share a place.
            await asyncio.sleep(0.02)

    async def next_round():
        await host.press("Pause")
        await host.press("Resume")

    room = await race(None, 1)
    await finish_in_order()
    await phone.sees("Place 1 in round 1")
    await phone.sees("+1000 points")
    await phone.audit("heats-phone-break")
    await latecomer.join(event.invite_link)
    pupils.append(latecomer)
    await expect(wall.page.locator(".heats-table tbody tr")).to_have_count(30)
    await wall.sees("Next round in")
    await next_round()

    room = await race(room, 2)
    await host.audit("heats-host-live", themes=["light"])
    await finish_in_order()
    await expect(wall.page.locator(".heats-table .gain")).to_have_count(30)
    await expect(wall.page.locator(".heats-table tbody tr").last).to_be_in_viewport(ratio=1)
    await wall.audit("heats-wall-table")
    await next_round()

    await race(room, 3)
    await host.press("End this race now")
    await in_dialog(host, "End this race now")
    await expect(wall.page.locator(".projector .podium")).to_contain_text("Ada")
    await wall.audit("heats-wall-podium")
    await phone.sees("You won the event!")
    await expect(phone.page.locator(".heats-table .own td")).to_have_text([*"1111", "3000"])
    await phone.audit("heats-phone-podium")

    await open_view(host, "Matches")
    await expect(match_card(host, "H3-1")).to_contain_text("30 racers")
    await host.audit("heats-host-rounds")
    await match_card(host, "H3-1").get_by_role("button").click()
    await host.audit("heats-host-dialog", themes=["light"])
    await in_dialog(host, "Annul it")
    await in_dialog(host, "Annul it")
    await expect(phone.page.locator(".heats-table .own .tally")).to_have_text("2000")
    await expect(host.page.locator(".podium bdi")).to_have_text(["Ada", "王芳", MARKUP])
