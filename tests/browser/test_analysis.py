"""From a lost game, through its analysis, to the retry."""

import pytest
from playwright.async_api import expect

from benchmarks.analysis import race_of
from benchmarks.support.bot_race import replay_of
from tests.server.test_analysis_route import opened, solo_replay
from tests.support.browser_match import TOUCH, BrowserMatch
from tests.support.matches import json_at, strike
from tests.support.tab import DESKTOP, PHONE
from tilerace_engine import Link, Match3, Settings, cascade, preset

MARKUP = "<b onclick=a()>Bo</b>"


async def pick(tab, move, by="click"):
    for row, column in move[:2], move[2:]:
        tile = f'dialog .cell-grid:not([data-moving]) .tile[data-cell="{row},{column}"]'
        await getattr(tab.page.locator(tile), by)()


async def pick_by_keys(tab, move):
    await expect(tab.page.get_by_role("application")).to_be_focused()
    for row, column in move[:2], move[2:]:
        keys = ["Home", "PageUp", *["ArrowDown"] * row, *["ArrowRight"] * column, "Enter"]
        for key in keys:
            await tab.page.keyboard.press(key)


async def answers(tab, words):
    await expect(tab.page.locator("dialog .answer")).to_contain_text(words)


async def sees_position(tab, rows):
    """In the dialog, at rest."""
    await tab.page.wait_for_function(
        """kinds => !document.querySelector("dialog [data-moving]") && kinds ===
          [...document.querySelectorAll("dialog .tile")].map((it) => it.dataset.kind).join("")""",
        arg="".join(rows).replace(".", ""),
    )


async def marked(tab, within, kind):
    marks = await tab.boxes(f"{within} .move-marks .{kind}")
    return [[int(number) for number in mark["move"].split(",")] for mark in marks]


async def test_a_lost_game_leads_through_its_analysis_to_the_better_move(url, connect, open_tab):
    rival = await connect(url, name=MARKUP)
    match = await BrowserMatch.begin(open_tab, rival, Match3(mode="moves", moves=5, seconds=600))
    tab, page, board = match.tab, match.tab.page, match.board
    for made in range(1, 6):
        await strike(rival, lambda moves, key: max(moves, key=lambda it: it.score))
        lowest_first = sorted(board.moves(), reverse=True)
        worst = min(lowest_first, key=lambda move: cascade(board.rows(), swap=move).points)
        await tab.click(*worst)
        board.play(*worst)
        if made < 5:
            await match.agrees(made)
    await tab.sees(f"{MARKUP} wins")
    assert not await page.evaluate(
        "performance.getEntriesByType('resource').some((it) => /analysis/i.test(it.name))"
    )
    await tab.follow("Analysis")

    [game] = (await json_at(f"{url}/api/replays/{rival.room.id}/analysis"))["games"]
    own = game["seats"][1]
    await tab.sees(f"got {own['accuracy']:.0f}% of what the best moves in sight were worth")
    await tab.sees(f"the same moves score {rival.room.games[0].scores[1] - own['luck']} points")
    await expect(page.locator(".lead-chart .moment")).to_have_count(len(own["costliest"]))
    first, second, *_ = own["costliest"]
    card = ".costly-positions > :first-child"
    await expect(page.locator(f"{card} .move-marks .played")).to_be_visible()
    [played] = await marked(tab, card, "played")
    assert (played, await marked(tab, card, "best")) == (first["played"], [])

    await page.locator(card).get_by_role("button", name="Try this position").click()
    rows, best = first["board"]["rows"], first["options"][0]
    await sees_position(tab, rows)
    legal = [option["move"] for option in first["options"]]
    async with tab.holding_timers():
        await pick(tab, next(it for c in range(7) if (it := [0, c, 0, c + 1]) not in legal))
        await answers(tab, "three")
    await pick(tab, played)
    await answers(tab, "That is the move from the game")
    await expect(page.locator("dialog .move-marks .played")).to_be_visible()
    await sees_position(tab, rows)
    await tab.audit("analysis-retry")
    await pick_by_keys(tab, best["move"])
    await answers(tab, f"That is the best move: {best['points']} points in sight")
    swap = tuple(best["move"][:2]), tuple(best["move"][2:])
    await sees_position(tab, cascade(rows, swap=swap).board)
    await tab.audit("analysis-solved", ["light"])

    await tab.press("Next position")
    await sees_position(tab, second["board"]["rows"])
    await tab.press("Show me")
    await answers(tab, "The best move is framed")
    assert second["options"][0]["move"] in await marked(tab, "dialog", "best")
    await page.get_by_role("application").press("Escape")
    await expect(page.locator(f"{card} .button.primary")).to_be_focused()
    assert best["move"] in await marked(tab, card, "best")
    await tab.audit("analysis-match3")

    await page.get_by_role("radio", name=MARKUP).check()
    await page.reload()
    await tab.sees(f"{MARKUP} got {game['seats'][0]['accuracy']:.0f}%")
    await tab.follow("Replay")
    await tab.follow("Analysis")
    await tab.sees(f"got {own['accuracy']:.0f}% of what the best moves in sight were worth")
    await expect(page.get_by_role("radio").last).to_be_checked()


async def page_of(url, settings, *levels):
    """The analysis of a match of bots, as a page and as data."""
    races = [race_of(settings, level, f"analysed {level}") for level in levels]
    route = await opened(url, replay_of(settings, *races))
    games = (await json_at(f"{route}/analysis"))["games"]
    return f"{route.replace('/api/replays/', '/replay/')}/analysis", games


async def test_links_searches_can_be_tried_again_on_a_phone(url, open_tab):
    address, [game] = await page_of(url, Settings(Link(rows=6, columns=10, around=True)), 2)
    tab = await open_tab(address, PHONE, reduced_motion="reduce", **TOUCH)
    own, rival = game["seats"]
    search = own["costliest"][0]
    await tab.sees(f"The board had {len(search['options'])} pairs to find")
    gap = (own["splits"][0] - rival["splits"][0]) / 1000
    await expect(tab.page.get_by_role("row", name="7 pairs").first).to_contain_text(
        f"{gap:+.1f} s".replace("-", "\N{MINUS SIGN}")
    )
    await expect(tab.page.locator(".move-marks")).to_have_count(3)
    await expect(tab.page.locator(".move-marks g")).to_have_count(0)
    await tab.page.get_by_role("button", name="Show pairs").first.tap()
    card = ".costly-positions > :first-child"
    drawn = await marked(tab, card, "best")
    assert drawn
    assert all(move in [it["move"] for it in search["options"]] for move in drawn)
    # The board is turned on this screen, and a mark must turn with it.
    row, column = drawn[0][:2]
    [tile] = await tab.boxes(f'{card} .tile[data-cell="{row},{column}"]')
    mark = (await tab.boxes(f"{card} .move-marks .best"))[0]
    assert mark["left"] < tile["x"] + tile["width"] / 2 < mark["right"]
    assert mark["top"] < tile["y"] + tile["height"] / 2 < mark["bottom"]
    await tab.audit("analysis-link-phone")

    await tab.page.get_by_role("button", name="Try this position").first.tap()
    await answers(tab, "Find a pair")
    assert await marked(tab, "dialog", "best") == []
    await pick(tab, drawn[0], "tap")
    await answers(tab, f"The search in the game lasted {search['think_ms'] / 1000:.1f} s")
    await tab.audit("analysis-link-retry-phone", ["light"])


@pytest.mark.parametrize(
    ("settings", "viewport", "locale", "heading"),
    [
        (Settings(preset("match3", "battle"), 4, teams=True), PHONE, "zh-CN", "实力与运气"),
        (Settings(preset("link", "qq"), seats=1, first_to=2), DESKTOP, "zh-TW", "準確率與用時"),
    ],
)
async def test_battles_and_series_are_analysed_in_chinese(
    url, open_tab, settings, viewport, locale, heading
):
    address, games = await page_of(url, settings, *[3, 4][: settings.first_to])
    tab = await open_tab(address, viewport, locale=locale)
    await tab.sees(heading)
    if len(games) > 1:
        await tab.page.locator(".game-tabs button").last.click()
    accuracies = [f"{int(seat['accuracy'] + 0.5)}%" for seat in games[-1]["seats"]]
    await expect(tab.page.locator("td.accuracy")).to_have_text(accuracies)
    await tab.page.locator(".costly-positions .button:not(.primary)").first.click()
    await tab.audit(f"analysis-{locale}", ["light"])


async def test_a_match_that_is_too_long_names_the_command(url, open_tab):
    route = await opened(url, solo_replay(Match3(rows=12, columns=12, colours=4), 1500))
    page = route.replace("/api/replays/", "/replay/")
    tab = await open_tab(f"{page}/analysis")
    await tab.sees(f"tilerace analyse {page}")
    tab.errors[:] = [error for error in tab.errors if "422" not in error]
