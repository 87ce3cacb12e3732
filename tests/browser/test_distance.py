"""Play over a slow line, over one that breaks, and in a tab that is out of sight."""

import pytest
from playwright.async_api import expect

from tests.support.duel import SEED, Duel
from tests.support.slow_line import SlowLine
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
async def line(url, stack):
    return await stack.enter_async_context(SlowLine.to(url, round_trip_s=0.3))


async def test_ten_quick_pairs_over_300_ms_show_at_once_and_all_count(line, open_tab, connect, url):
    rules = Link(rows=8, columns=6, patterns=12, gravity="down")
    # With no motion, a tile is on its new cell as soon as the page knows of the fall.
    duel = await Duel.begin(
        open_tab, await connect(url), rules, by=line.url, reduced_motion="reduce"
    )
    page, centres = duel.tab.page, await duel.centres()
    await page.evaluate(NOTE_PRESSES)
    # Or a slow moment of the node would cover the board.
    async with duel.tab.lingering():
        for move in rules.solution(SEED)[:10]:
            duel.board.play(*move)
            for cell in move:
                await page.mouse.click(*centres[cell])
    shown = [(press["tiles"], press["selected"]) for press in await page.evaluate("presses")]
    assert shown == [pair for left in range(48, 28, -2) for pair in ((left, 1), (left - 2, 0))]
    await duel.agrees(moves=10)
    await expect(page.locator('.ping[data-bars="1"]')).to_contain_text("ms")


def unmoved_swap(board, columns):
    """The highest legal swap of two tiles that stand where they were dealt."""
    return min(
        move
        for move in board.moves()
        if all(board.find(row * columns + column) == (row, column) for row, column in move)
    )


async def test_ten_quick_swaps_over_300_ms_all_count(line, open_tab, connect, url):
    rules = Match3(rows=12, columns=12, colours=6, seconds=600)
    duel = await Duel.begin(open_tab, await connect(url), rules, by=line.url)
    page, centres = duel.tab.page, await duel.centres()
    (row, column), target = unmoved_swap(duel.board, 12)
    await page.evaluate(f"window.watched = {row * 12 + column}")
    await page.evaluate(NOTE_PRESSES)
    async with duel.tab.lingering():
        for _ in range(10):
            move = unmoved_swap(duel.board, 12)
            duel.board.play(*move)
            for cell in move:
                await page.mouse.click(*centres[cell])
    assert await page.evaluate("presses[1].first") == "{},{}".format(*target)
    await duel.agrees(moves=10)


async def test_a_cut_loses_no_move_and_repeats_none(line, open_tab, connect, url):
    rules = Link(rows=8, columns=6, patterns=12)
    duel = await Duel.begin(open_tab, await connect(url), rules, by=line.url)
    tab, rival, centres = duel.tab, duel.rival, await duel.centres()
    unanswered, unheard, last = rules.solution(SEED)[:3]
    await duel.stop_timers()
    line.loses = {"down"}
    for cell in unanswered:
        await tab.page.mouse.click(*centres[cell])
    await rival.until(lambda: rival.game.racers[1].moves == 1)
    line.loses = {"up", "down"}
    for cell in (*unheard, last[0]):
        await tab.page.mouse.click(*centres[cell])

    line.cut()
    await tab.sees("Your seat and your moves are safe.")
    await expect(tab.page.locator(".ping")).to_have_text("offline")
    await tab.page.clock.resume()
    await expect(tab.page.locator(".mine .played")).to_be_focused()
    await tab.click(last[1])
    for move in (unanswered, unheard, last):
        duel.board.play(*move)
    await duel.agrees(moves=3)
    assert rival.game.racers[1].next_n == 3


async def test_a_hidden_tab_calls_once_and_keeps_up_without_timers(open_tab, connect, url):
    duel = await Duel.meet(open_tab, await connect(url), Match3(seconds=600))
    tab, rival = duel.tab, duel.rival
    await tab.page.keyboard.press("Shift")
    await tab.page.evaluate(HIDE, True)
    await tab.press("Ready")
    await tab.sees_score(1, 0)
    called = await duel.seen("notes")
    assert called > 0

    await duel.stop_timers()
    await rival.until(lambda: rival.racing)
    for _ in range(8):
        move = next(duel.board.moves())
        duel.board.play(*move)
        await rival.move(*move)
    await tab.sees_score(0, rival.game.racers[0].score)
    await tab.page.evaluate(HIDE, False)
    assert await tab.board((8, 8), seat=0) == duel.board.rows()
    assert (await duel.seen("motions"), await duel.seen("notes")) == ([], called)
