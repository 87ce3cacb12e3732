"""A tournament's pages give the true reason for each ending, tie-break and change."""

import asyncio
import re
import time
from dataclasses import replace

from playwright.async_api import expect

from tests.conftest import SHORT_WAITS
from tests.support.hosting import (
    clear_board,
    entered,
    host_tab,
    hosted,
    in_dialog,
    join_next_match,
    match_card,
    open_view,
    until,
)
from tilerace.tournaments.control import service

NARROW = {"width": 320, "height": 640}
CUT_OFF = """parts => parts.filter((part) => {
  const box = part.getBoundingClientRect();
  const frame = (part.closest(".slide") ?? document.documentElement).getBoundingClientRect();
  const isTooLow = box.bottom > Math.min(frame.bottom, innerHeight);
  return isTooLow || part.scrollWidth > part.clientWidth + 1;
}).map((part) => part.textContent)"""


async def entrant_tab(open_tab, event, name):
    tab = await open_tab((await event.personal_links())[name], NARROW)
    await tab.press("Yes, that is me")
    await tab.sees(f"Playing as {name}")
    return tab


async def award(host, event, view, *winners):
    await event.look(view)
    await until(host, lambda: len(event.rows) >= len(winners))
    for row, winner in zip(list(event.rows), winners, strict=False):
        result = {"winner": winner, "games": [1 - winner, winner]}
        await event.manage("correct", match=row.key, result=result)


async def test_a_host_is_warned_of_fewer_rounds_and_the_table_explains_its_ties(
    url, open_tab, connect
):
    host, event = await hosted(connect, url, "swiss", ["Ada", "Bo", "Cy", "Di"], rounds=5)
    tab = await host_tab(open_tab, event, viewport=NARROW)
    await tab.sees("3 rounds instead of 5")
    await tab.audit("event-format-warning", themes=["light"])
    await tab.page.goto(f"{event.link}/edit")
    await tab.sees("does not suit 4 entrants")
    await tab.page.get_by_label("Entrants expected").fill("12")
    await tab.sees("5 rounds, 30 matches")
    await tab.follow("Cancel")
    await tab.press("Start the event")
    await expect(tab.page.get_by_role("dialog")).to_contain_text("3 rounds instead of 5")
    await in_dialog(tab, "Start the event")
    await expect(tab.page.locator(".tournament-heading")).to_contain_text("3 rounds instead of 5")

    # Ada and Bo win. Then Ada beats Bo, and Cy beats Di, which leaves one tie.
    await award(host, event, "swiss:1", 0, 0)
    await open_view(tab, "Standings")
    await expect(tab.page.locator(".tie-note")).to_have_text(["wins the tie: better seed"] * 2)
    await award(host, event, "swiss:2", 0, 0)
    await expect(tab.page.locator(".tie-note")).to_have_count(1)
    await tab.audit("event-tie-break", themes=["light"])


async def test_player_spectator_and_replay_are_told_who_ended_a_match(url, open_tab, connect):
    _, event = await hosted(connect, url, "single", ["Ada", "Bo"])
    ada = await entrant_tab(open_tab, event, "Ada")
    [bo] = await entered(connect, url, event, "Bo")
    await event.manage("start")
    await join_next_match(bo)
    spectator = await open_tab(bo.event.room_link)
    await expect(spectator.page.locator(".spectator")).to_be_visible()
    await expect(ada.page.locator(".mine .tile")).to_have_count(2)
    ruling = re.compile("Host. withdrew .Ada")
    async with ada.holding_timers():
        await event.manage("withdraw", entrant=0)
        for tab in ada, spectator:
            await expect(tab.page.locator(".result")).to_contain_text(ruling)
            await expect(tab.page.locator(".result h1")).to_have_text("Decided by forfeit")
            await expect(tab.page.get_by_text("The server ended")).to_have_count(0)
        await ada.audit("event-ruling", themes=["light"])
        await ada.follow("Back to the event")
    await spectator.follow("Replay")
    await expect(spectator.page.locator(".replay .warning")).to_contain_text(ruling)
    await ada.sees("The host has withdrawn you")
    await ada.sees("Final place: 2.")
    await expect(ada.page.locator(".podium li")).to_have_text(["Bo1", "Ada2"])


async def test_a_match_that_is_called_off_before_it_starts_leads_to_the_reason(
    start_node, open_tab, connect
):
    _, url = await start_node(rooms=replace(SHORT_WAITS.rooms, show_up_ms=600_000))
    _, event = await hosted(connect, url, "single", ["Ada", "Bo"])
    ada = await entrant_tab(open_tab, event, "Ada")
    await entered(connect, url, event, "Bo")
    await event.manage("start")
    await ada.sees("The race starts when both of you are here.")
    async with ada.holding_timers():
        await event.manage("withdraw", entrant=0)
        await ada.sees("The host has withdrawn you")
        await expect(ada.page).to_have_url(event.link)


async def test_an_arena_shows_its_clock_in_a_match_and_then_that_the_match_does_not_count(
    url, open_tab, connect, monkeypatch
):
    ahead_s = 0
    monkeypatch.setattr(service, "_unix_ms", lambda: int((time.time() + ahead_s) * 1000))
    _, event = await hosted(connect, url, "arena", ["Ada", "Bo"], minutes=10)
    ada = await entrant_tab(open_tab, event, "Ada")
    [bo] = await entered(connect, url, event, "Bo")
    await event.manage("start")
    await join_next_match(bo)
    await ada.sees(re.compile(r"Arena: \d+:\d\d left"))
    await ada.audit("event-arena-clock", themes=["light"])
    await event.manage("pause")
    wall = await open_tab(event.link)
    await wall.sees("Paused")
    await expect(wall.page.locator(".tournament-heading .time-left")).to_have_text(
        re.compile(r"\d:")
    )
    await event.manage("resume")
    await ada.stop_timers()
    ahead_s = 700
    await wall.sees("Matches that were still under way do not count.")
    await expect(ada.page.locator(".status-line")).to_contain_text("This match does not count")
    # The page leaves a result by itself, but never a game in play.
    await ada.page.clock.run_for(7000)
    await clear_board(ada)
    await ada.run_a_frame()
    await expect(ada.page.locator(".result h1")).to_have_text("This match does not count")
    await ada.sees("time was up")
    await ada.page.clock.resume()
    await ada.follow("Back to the event")
    await ada.sees("so it has no winner")


async def test_a_guest_whose_place_is_gone_is_told_why(url, open_tab, connect):
    _, event = await hosted(connect, url, "single", ["Ada", "Bo"])
    ada, bo = await asyncio.gather(*(entrant_tab(open_tab, event, it) for it in ("Ada", "Bo")))
    await entered(connect, url, event, "Ada")
    await ada.sees("Your personal link was accepted in another browser")
    await ada.audit("event-link-used", themes=["light"])
    await event.manage("withdraw", entrant=1)
    await bo.sees("The host has taken you off the list")


async def test_a_small_projector_keeps_names_and_the_code_whole(url, open_tab, connect):
    long, wide = "Alexandria Montgomery", "W" * 24
    names = [long, long, wide, wide, *(f"Maximilian Featherston{n}" for n in range(26))]
    _, event = await hosted(connect, url, "single", names)
    await event.manage("announce", text="The hall closes at nine, so please be on time. " * 6)
    wall = await host_tab(open_tab, event, viewport={"width": 1280, "height": 720})
    await wall.follow("Projector view")
    await wall.sees(long)
    await wall.screenshot("event-projector-small")
    parts = wall.page.locator(".entrant-names li, .entrant-names span, .join-code")
    assert await parts.evaluate_all(CUT_OFF) == []

    for number in range(4, len(names)):
        await event.manage("withdraw", entrant=number)
    await event.manage("start")
    await expect(match_card(wall, "W1-1")).to_be_visible()
    await wall.screenshot("event-projector-bracket")
    cut = await wall.page.locator(".side bdi, .side bdi > span").evaluate_all(CUT_OFF)
    assert cut == [wide, wide]
