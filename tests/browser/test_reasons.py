"""Players, spectators, streams and replays are all told why a game ended as it did."""

import asyncio
import re

from playwright.async_api import expect

from tests.support.browser_match import SEED, BrowserMatch
from tests.support.hosting import ONE_PAIR, clear_board
from tests.support.matches import finished, play, skip_ahead, start
from tests.support.outage import Outage
from tests.support.tab import DESKTOP
from tilerace_engine import Link, Match3, Settings

NARROW = {"width": 320, "height": 568}
SMALL = Link(rows=4, columns=4, patterns=4, seconds=600)


async def three_racing(url, connect, open_tab):
    """Ada and Bo are clients, and the page has the last seat."""
    ada, bo = await connect(url, name="Ada"), await connect(url, name="Bo")
    await ada.create(Settings(SMALL, seats=3), SEED)
    await bo.join(ada.invite_link)
    tab = await open_tab(ada.invite_link, NARROW)
    await tab.fill("Your name", "Cy")
    await ada.until(lambda: ada.room.seats[-1].player.name == "Cy")
    await asyncio.gather(ada.ready(), bo.ready(), tab.press("Ready"))
    await asyncio.gather(ada.until(lambda: ada.racing), bo.until(lambda: bo.racing))
    return ada, bo, tab


async def sees_crown(tab, seat):
    crowned = tab.page.locator("[data-seat]", has=tab.page.get_by_label("In the lead"))
    await expect(crowned).to_have_attribute("data-seat", str(seat))


async def test_three_equal_scores_are_explained_on_every_screen(start_node, connect, open_tab):
    node, url = await start_node()
    ada, bo, tab = await three_racing(url, connect, open_tab)
    await play(bo, 1)
    await tab.click(*SMALL.solution(SEED)[0])
    await ada.until(lambda: ada.game.racers[2].score == 1)
    skip_ahead(node, seconds=5)
    await play(ada, 1)
    skip_ahead(node, seconds=600)
    told = re.compile(
        r"The time ran out\. Bo reached 1 pair first, [\d.]+ s before Cy\. "
        r"Cy reached 1 pair first, [\d.]+ s before Ada\."
    )
    await expect(tab.page.locator(".reasons")).to_have_text(told)
    await tab.audit("result-tie", themes=["light"])

    other = await open_tab("about:blank", NARROW)
    for page in "room", "stream/room", "replay":
        await other.page.goto(f"{url}/{page}/{ada.room.id}")
        if page == "replay":
            await other.page.get_by_role("slider").press("End")
            await sees_crown(other, 1)
        await expect(other.page.locator(".reasons")).to_have_text(told)
        await other.screenshot(f"tie-{page[:6]}")
    for name, viewport in ("narrow", NARROW), ("desktop", DESKTOP):
        await other.page.set_viewport_size(viewport)
        await other.audit(f"replay-ending-{name}", themes=["light"])
        assert not await other.overlap(".ending-card", ".board-slots, .timeline")


async def test_a_leader_who_resigns_loses_the_crown(url, connect, open_tab):
    ada, bo, tab = await three_racing(url, connect, open_tab)
    await play(ada, 2)
    await play(bo, 1)
    await sees_crown(tab, 0)
    await ada.resign()
    watcher = await open_tab(f"{url}/room/{ada.room.id}", reduced_motion="reduce")
    for page in tab, watcher:
        await sees_crown(page, 1)
        await expect(page.page.locator('[data-seat="0"]')).to_contain_text("resigned")

    await play(bo, 7)
    await expect(tab.page.locator(".reasons")).to_have_text(
        re.compile(r"Bo finished in \d:\d\d\.\d\. Players who resigned rank last\.")
    )
    await expect(tab.page.locator(".result .state").first).to_have_text(
        re.compile(r"8 pairs · \d:\d\d\.\d")
    )

    await watcher.follow("Replay")
    await watcher.press("Next change of lead")
    await watcher.sees("Move 4 of 10")
    await sees_crown(watcher, 1)
    await expect(watcher.page.get_by_label("Next change of lead")).to_be_disabled()
    await watcher.page.keyboard.press("]")
    await watcher.press("Previous move")
    await watcher.sees("Move 3 of 10")


async def test_a_series_names_the_game_that_its_scores_are_from(url, connect, open_tab):
    ada, bo = [await connect(url, name=name) for name in ("Ada", "Bo with a very long name")]
    await start(ada, bo, Settings(SMALL, first_to=3))
    for number, loser in enumerate([bo, ada, bo, ada, bo]):
        for player in ada, bo:
            await player.until(lambda it=player, n=number: it.racing and it.game.number == n)
        await play(ada, 1)
        await loser.resign()
    tab = await open_tab(f"{url}/room/{(await finished(ada)).id}", NARROW)
    await expect(tab.page.locator(".result .state")).to_have_text(
        ["3 wins Game 5: 1 pair", "2 wins Game 5: resigned"]
    )
    await tab.sees("Ada was the first to win 3 games.")
    await tab.audit("result-series", themes=["light"])

    await tab.follow("Replay")
    await tab.press("Game 5")
    await tab.page.get_by_role("slider").press("End")
    await tab.sees("Ada was the first to win 3 games.")
    await tab.audit("replay-narrow", themes=["light"])
    for box in await tab.boxes(".playback button, .playback select, .game-tabs button"):
        assert min(box["width"], box["height"]) >= 44


async def test_losing_to_your_own_ghost_says_that_the_ghost_won(url, connect, open_tab):
    match = await BrowserMatch.in_lobby(open_tab, await connect(url), ONE_PAIR)
    tab = match.tab
    await tab.fill("Your name", "Ada")
    await match.rival.until(lambda: match.rival.room.seats[1].player.name == "Ada")
    await tab.press("Ready")
    await clear_board(tab)
    await tab.follow("Replay")
    await tab.press("Start the race")
    await expect(tab.page.locator(".result h1")).to_have_text(
        "Ada\N{RIGHT SINGLE QUOTATION MARK}s ghost wins"
    )


async def test_the_clock_runs_on_while_the_player_is_offline(url, connect, open_tab):
    match = await BrowserMatch.begin(open_tab, await connect(url), Match3(seconds=600))
    tab = match.tab
    await tab.page.clock.install()
    outage = await Outage.around(tab)
    await expect(tab.page.locator(".mine .played")).to_be_visible()
    await outage.cut()
    await tab.sees("Reconnecting")
    await tab.page.clock.fast_forward(300_000)
    await expect(tab.page.get_by_role("timer")).to_have_text(re.compile(r"^[34]:"))
    await tab.sees("The clock runs on")


async def test_resigning_survives_a_double_click_and_escape_cancels_it(url, connect, open_tab):
    match = await BrowserMatch.begin(open_tab, await connect(url), Match3(seconds=600))
    tab = match.tab
    async with tab.holding_timers():
        await tab.page.get_by_role("button", name="Resign").dblclick()
        await tab.sees("Give up?")
        await tab.page.keyboard.press("Escape")
        await expect(tab.page.get_by_text("Give up?")).to_have_count(0)
    await play(match.rival, 1)
    assert match.rival.game.racers[1].racing
