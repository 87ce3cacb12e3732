"""Play over a slow connection, over one that breaks, and in a hidden tab."""

import pytest
from playwright.async_api import expect

from tests.support.browser_match import SEED, BrowserMatch
from tests.support.latency_proxy import LatencyProxy
from tilerace_engine import Link, Match3

# On the window, so it runs after the board has handled the press and before any frame or message.
NOTE_PRESSES = """() => {
  window.presses = [];
  addEventListener("pointerdown", () => presses.push({
    tiles: document.querySelectorAll(".mine .tile").length,
    selected: document.querySelectorAll('.mine [aria-pressed="true"]').length,
    first: document.querySelector('.mine [data-tile="' + window.watched + '"]')?.dataset.cell,
  }));
}"""

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
async def proxy(url, stack):
    return await stack.enter_async_context(LatencyProxy.to(url, round_trip_s=0.3))


async def test_ten_quick_pairs_over_300_ms_show_at_once_and_all_count(
    proxy, open_tab, connect, url
):
    rules = Link(rows=8, columns=6, patterns=12, gravity="down")
    # With no motion, a tile is on its new cell as soon as the page knows of the fall.
    match = await BrowserMatch.begin(
        open_tab, await connect(url), rules, by=proxy.url, reduced_motion="reduce"
    )
    page, centres = match.tab.page, await match.centres()
    await page.evaluate(NOTE_PRESSES)
    # Or a slow moment of the node would cover the board.
    async with match.tab.holding_timers():
        await match.tab.tile((0, 0)).hover()
        for move in rules.solution(SEED)[:10]:
            match.board.play(*move)
            for cell in move:
                await page.mouse.click(*centres[cell])
    shown = [(press["tiles"], press["selected"]) for press in await page.evaluate("presses")]
    assert shown == [pair for left in range(48, 28, -2) for pair in ((left, 1), (left - 2, 0))]
    await match.agrees(moves=10)
    await expect(page.locator('.ping[data-bars="1"]')).to_contain_text("ms")


def unmoved_swap(board, columns):
    """The highest legal swap of two tiles that stand where they were dealt."""
    return min(
        move
        for move in board.moves()
        if all(board.find(row * columns + column) == (row, column) for row, column in move)
    )


async def test_ten_quick_swaps_over_300_ms_all_count(proxy, open_tab, connect, url):
    rules = Match3(rows=12, columns=12, colours=6, seconds=600)
    match = await BrowserMatch.begin(open_tab, await connect(url), rules, by=proxy.url)
    page, centres = match.tab.page, await match.centres()
    (row, column), target = unmoved_swap(match.board, 12)
    await page.evaluate(f"window.watched = {row * 12 + column}")
    await page.evaluate(NOTE_PRESSES)
    async with match.tab.holding_timers():
        for _ in range(10):
            move = unmoved_swap(match.board, 12)
            match.board.play(*move)
            for cell in move:
                await page.mouse.click(*centres[cell])
    assert await page.evaluate("presses[1].first") == "{},{}".format(*target)
    await match.agrees(moves=10)


async def test_a_cut_loses_no_move_and_repeats_none(proxy, open_tab, connect, url):
    rules = Link(rows=8, columns=6, patterns=12)
    match = await BrowserMatch.begin(open_tab, await connect(url), rules, by=proxy.url)
    tab, rival, centres = match.tab, match.rival, await match.centres()
    unanswered, unheard, last = rules.solution(SEED)[:3]
    await match.stop_timers()
    proxy.loses = {"down"}
    for cell in unanswered:
        await tab.page.mouse.click(*centres[cell])
    await rival.until(lambda: rival.game.racers[1].moves == 1)
    proxy.loses = {"up", "down"}
    for cell in (*unheard, last[0]):
        await tab.page.mouse.click(*centres[cell])
    await tab.run_a_frame()

    proxy.cut()
    await tab.sees("Your seat and your moves are safe.")
    await expect(tab.page.locator(".ping")).to_have_text("offline")
    await tab.page.clock.resume()
    await expect(tab.page.locator(".mine .played")).to_be_focused()
    await tab.click(last[1])
    for move in (unanswered, unheard, last):
        match.board.play(*move)
    await match.agrees(moves=3)
    assert rival.game.racers[1].next_n == 3


async def test_a_hidden_tab_chimes_once_and_keeps_up_without_timers(open_tab, connect, url):
    match = await BrowserMatch.in_lobby(open_tab, await connect(url), Match3(seconds=600))
    tab, rival = match.tab, match.rival
    await tab.page.keyboard.press("Shift")
    await tab.page.evaluate(HIDE, True)
    await tab.press("Ready")
    await tab.sees_score(1, 0)
    called = await match.seen("notes")
    assert called > 0

    await match.stop_timers()
    await rival.until(lambda: rival.racing)
    for _ in range(8):
        move = next(match.board.moves())
        match.board.play(*move)
        await rival.move(*move)
    await tab.sees_score(0, rival.game.racers[0].score)
    await tab.page.evaluate(HIDE, False)
    assert await tab.board((8, 8), seat=0) == match.board.rows()
    assert (await match.seen("motions"), await match.seen("notes")) == (0, called)
