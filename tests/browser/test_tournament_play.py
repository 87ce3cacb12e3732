"""A tournament as its players and its spectators see it."""

import asyncio
import re

from msgspec.structs import replace
from playwright.async_api import expect

from tests.support.hosting import (
    MARKUP,
    ONE_PAIR,
    beat,
    clear_board,
    entered,
    host_tab,
    hosted,
    in_dialog,
    join_next_match,
    match_card,
    open_view,
    resign_next,
    until,
)
from tests.support.matches import json_at
from tests.support.outage import Outage
from tests.support.tab import PHONE

CLASS = ["Ada", "王芳", "Cleo", MARKUP, "Eve", "Finn", "Gus", "Hana"]


async def test_a_pasted_list_of_eight_ends_on_the_podium(url, open_tab, connect):
    host = await open_tab(f"{url}/events", permissions=["clipboard-read"])
    await host.follow("Host an event")
    await host.press("Create the event")
    await host.sees("Give the event a name.")
    await host.fill("Name of the event", "Friday Cup")
    await host.fill("Entrants expected", 8)
    await host.sees("3 rounds, 7 matches")
    await host.page.get_by_text("Who meets whom").click()
    pairs = [re.compile(f"^{a}.{b}$") for a, b in ("18", "45", "27", "36", "14", "23", "12")]
    await expect(host.page.locator(".planned-rounds span")).to_have_text(pairs)
    await host.more()
    await host.choose("Seeding", "listed")
    await host.fill("Delay for spectators (s)", 0)
    await host.audit("host-form")
    await host.press("Create the event")
    await host.press("Add a list")
    pasted = "\n".join(f"{number}. {name}" for number, name in enumerate(CLASS, 1))
    await host.page.get_by_label("Paste or type the names").fill(pasted)
    await host.press("Preview")
    await expect(host.page.locator(".roster li")).to_have_text(CLASS)
    await host.press("Add 8 entrants")
    await expect(host.page.locator(".entrants bdi")).to_have_text(CLASS)
    await host.audit("event-signup", themes=["light"])

    # The form offers no board as small as this.
    token = await host.page.evaluate("localStorage['tilerace.token']")
    same_host = await connect(url, token=token)
    await same_host.join(host.page.url)
    event = same_host.event
    await event.manage("edit", terms=replace(event.state.terms, rules=ONE_PAIR))

    await host.follow("Personal links")
    await host.press("Copy all")
    await host.audit("event-links", themes=["light"])
    assert len(re.findall(rb"/Type /Page\b", await host.page.pdf())) == 1
    copied = await host.page.evaluate("navigator.clipboard.readText()")
    links = dict(line.split("\t") for line in copied.splitlines())
    assert links == await event.personal_links()
    await host.follow("Back to the event")

    ada, fang = await open_tab(links["Ada"], PHONE), await open_tab(links["王芳"])
    await ada.sees("Play as Ada?")
    assert ada.page.url == event.link
    await ada.audit("event-key", themes=["light"])
    for tab in ada, fang:
        await tab.press("Yes, that is me")
        await tab.sees("You are in")
    cleo, marked, eve, finn, gus, hana = await entered(connect, url, event, *CLASS[2:])
    await host.sees("8 here")
    await host.press("Start the event")
    await in_dialog(host, "Start the event")

    async def wins(tab, loser):
        await join_next_match(loser)
        await expect(tab.page).to_have_url(loser.event.room_link)
        await clear_board(tab)
        await until(loser, lambda: loser.event.room_link is None)

    async with ada.holding_timers():
        await asyncio.gather(wins(ada, hana), wins(fang, gus), beat(cleo, finn))
        await ada.follow("Back to the event")
    await ada.sees("Next opponent: Winner of W1-2")
    await ada.audit("event-between-matches")
    await host.audit("event-bracket")
    await beat(marked, eve)
    await asyncio.gather(wins(ada, marked), wins(fang, cleo))
    await expect(match_card(host, "F1")).to_have_class(re.compile("live"))
    await clear_board(ada)

    await expect(host.page.locator(".podium bdi")).to_have_text(["Ada", "王芳", "Cleo", MARKUP])
    await host.audit("event-podium")
    await ada.sees("You won the event!")
    await fang.sees("You finished in place 2")
    async with host.page.expect_download() as download:
        await host.follow("Standings (CSV)")
    assert "2,王芳" in (await (await download.value).path()).read_text(encoding="utf-8-sig")
    await host.follow("Replay of Ada vs 王芳")
    await expect(host.page.locator(".replay-viewer")).to_be_visible()
    await ada.follow("Events")
    await expect(ada.page.get_by_role("region", name="Your events")).to_contain_text("Friday Cup")
    await ada.audit("events")


async def test_a_player_is_called_from_wherever_they_are(url, open_tab, connect):
    _, event = await hosted(connect, url, "swiss", ["Bo", "Cy"], rounds=2)
    _, other = await hosted(connect, url, "single", public=True)
    bo, cy = await entered(connect, url, event, "Bo", "Cy")
    tab = await open_tab(url, PHONE)
    outage = await Outage.around(tab)
    await tab.fill("Have a code?", event.you.invite.lower())
    name = tab.page.get_by_label("Your name in this event")
    await expect(name).not_to_be_empty()
    assert tab.page.url == event.link
    await tab.audit("event-sign-up", themes=["light"])
    await tab.fill("Your name in this event", "Ada")
    await tab.sees("Playing as Ada")
    await event.manage("start")
    await tab.sees("You have a bye")
    await tab.audit("event-swiss", themes=["light"])

    # Neither another tournament, nor a reload, nor an outage makes the player absent.
    await tab.page.goto(f"{url}/events")
    await tab.page.get_by_role("region", name="Public events").get_by_role("link").click()
    await expect(tab.page).to_have_url(other.link)
    await tab.sees("Take part")
    await outage.cut()
    await until(bo, lambda: bo.event.state.here == 2)
    outage.end()
    await until(bo, lambda: bo.event.state.here == 3)
    await tab.page.get_by_role("complementary", name="Cup").get_by_role("link").click()
    await open_view(tab, "Now")
    await asyncio.gather(join_next_match(bo), join_next_match(cy))
    await tab.follow("Watch Bo vs Cy")
    await expect(tab.page.locator(".spectator")).to_be_visible()
    await tab.audit("event-watching", themes=["light"])
    projector = await open_tab(f"{event.link}/projector", beside=tab)
    await projector.sees("Round 1 of 2")
    await tab.page.evaluate(
        """() => { window.titles = []; new MutationObserver(() => titles.push(document.title))
             .observe(document.querySelector("title"), { childList: true }); }"""
    )
    await resign_next(cy)
    await until(bo, lambda: (match := bo.event.you.match) and match.key == "S2-1" and match.room)
    await join_next_match(bo)
    await expect(tab.page.locator(".mine .tile")).to_have_count(2)
    assert any("Your match is ready" in title for title in await tab.page.evaluate("titles"))

    await tab.page.goto(f"{url}/leaderboard")
    await expect(tab.page).to_have_url(bo.event.room_link)
    second = await open_tab(event.link, beside=tab)
    await second.sees("Your match against Bo is on")
    async with tab.holding_timers():
        await clear_board(tab)
        await tab.sees("Back to the event")
        await expect(tab.page.get_by_role("button", name="Rematch")).to_have_count(0)
    await expect(projector.page.locator(".podium .step-1")).to_contain_text("Ada")
    assert second.page.url == event.link


async def test_a_shared_computer_checks_in_takes_a_break_and_drops_out(url, open_tab, connect):
    host, event = await hosted(connect, url, "arena", ["Ada", "Bo", "Cy"], check_in=True)
    links = await event.personal_links()
    tab = await open_tab(f"{event.link}#1-wrong", PHONE)
    await tab.sees("This link is wrong")
    await tab.page.goto(links["Ada"])
    await tab.press("Yes, that is me")
    await tab.sees("Playing as Ada")
    await tab.page.goto(links["Bo"])
    await tab.press("Yes, that is me")
    await tab.sees("This browser already plays as Ada")
    await tab.press("Not me")
    await tab.sees("Playing as Bo")
    await event.manage("start")
    await tab.sees("Finding your next opponent")
    await expect(tab.page.get_by_role("timer")).to_have_text(re.compile(r"^(30:0|29:\d)\d$"))
    await tab.press("Take a break")
    await until(host, lambda: event.state.checked_in == 1)
    await tab.audit("event-arena", themes=["light"])
    await tab.press("Play on")
    await until(host, lambda: event.state.checked_in == 2)

    late = await open_tab(links["Cy"], locale="zh-TW")
    await tab.press("Drop out")
    await in_dialog(tab, "Drop out")
    await tab.sees("You have withdrawn")
    await late.press("是我，確認參賽")
    await late.sees("正在為你尋找對手")
    standings = (await json_at(f"{url}/api/events/{event.id}"))["standings"]
    assert {it["name"]: it["status"] for it in standings} == {
        "Ada": "playing",
        "Bo": "withdrawn",
        "Cy": "playing",
    }


async def test_the_projector_shows_the_code_and_a_stream_spoils_nothing(url, open_tab, connect):
    host, event = await hosted(connect, url, "single", ["Ada", MARKUP], delay_s=2)
    wall = await host_tab(open_tab, event, viewport={"width": 1920, "height": 1080})
    await wall.follow("Projector view")
    await expect(wall.page.locator(".join-code")).to_have_text(event.you.invite)
    ada, marked = await entered(connect, url, event, "Ada", MARKUP)
    await expect(wall.page.locator(".entrant-names .here")).to_have_text(["Ada", MARKUP])
    await wall.audit("event-projector")
    stream = await open_tab(f"{url}/stream/event/{event.id}", {"width": 1920, "height": 1080})
    await stream.sees("2 entrants")
    await stream.page.evaluate(
        """() => { window.seen = []; new MutationObserver(() => {
             for (const part of [".stream-boards .tile", ".status-card .scoreboard", ".podium"])
               if (document.querySelector(part) && !seen.includes(part)) seen.push(part);
           }).observe(document.body, { childList: true, subtree: true }); }"""
    )
    await event.manage("start")
    await asyncio.gather(join_next_match(ada), join_next_match(marked))
    await expect(match_card(wall, "F1")).to_have_class(re.compile("live"))
    await expect(stream.page.locator(".stream-boards .tile")).to_have_count(4)
    await resign_next(marked)
    await expect(wall.page.locator(".podium .step-1")).to_contain_text("Ada")
    await expect(stream.page.locator(".podium .step-1")).to_contain_text("Ada")
    assert await stream.page.evaluate("seen") == [
        ".stream-boards .tile",
        ".status-card .scoreboard",
        ".podium",
    ]
    assert event.you.invite not in await stream.page.content()
    await expect(stream.page.locator(":is(a, button, .qr):visible")).to_have_count(0)
    await expect(stream.page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    await stream.audit("event-stream", themes=["dark"])

    # The server has withheld what it must, so a view that has just been opened holds nothing back.
    await event.manage("edit", terms=replace(event.state.terms, delay_s=120))
    await until(host, lambda: event.state.terms.delay_s == 120)
    await stream.page.reload()
    await expect(stream.page.locator(".podium .step-1")).to_contain_text("Ada")
