"""What surrounds the board: rivals, emotes, sound, and the how-to."""

import pytest
from playwright.async_api import expect

from tests.support.browser_match import SEED, TOUCH, BrowserMatch
from tests.support.tab import DESKTOP, PHONE
from tilerace_engine import Link, Match3, Settings

CUT_SHORT = """parts => parts
  .filter((part) => {
    const { x, right, bottom } = part.getBoundingClientRect();
    const sticksOut = x < 0 || right > innerWidth || bottom > innerHeight;
    return sticksOut || part.scrollWidth > part.clientWidth;
  })
  .map((part) => part.outerHTML)"""
HOLD_ANIMATIONS = """selector => {
  const sheet = new CSSStyleSheet();
  sheet.insertRule(`${selector} { animation-play-state: paused !important }`);
  document.adoptedStyleSheets = [sheet];
}"""


async def test_emotes_streaks_sounds_and_a_mute_that_is_remembered(open_tab, connect, url):
    rules, heard = Link(rows=8, columns=6, patterns=12), []
    match = await BrowserMatch.begin(open_tab, await connect(url, on_message=heard.append), rules)
    tab, page, solution = match.tab, match.tab.page, rules.solution(SEED)
    await tab.press("Send an emote")
    await tab.audit("emotes")
    async with tab.holding_timers():
        await tab.press("Good luck!")
        await expect(page.get_by_role("log")).to_contain_text("Good luck!")
    await match.rival.until(lambda: any(getattr(one, "emote", "") == "good_luck" for one in heard))
    await expect(page.get_by_role("application")).to_be_focused()

    await match.stop_timers()
    before = await match.seen("notes")
    await tab.click(*solution[0])
    await tab.run_a_frame()
    audible = await match.seen("notes")
    assert audible > before
    await page.keyboard.press("m")
    await tab.click(*solution[1], *solution[2])
    await tab.run_a_frame()
    assert await match.seen("notes") == audible
    await expect(page.locator(".streak")).to_have_text("Streak 3")
    await expect(page.locator(".mine").get_by_role("img", name="In the lead")).to_be_visible()

    await page.clock.resume()
    await page.reload()
    await expect(page.get_by_role("button", name="Mute")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(("screen", "options"), [(DESKTOP, {}), (PHONE, TOUCH)])
async def test_eight_seats_show_every_board_and_the_moves_left(
    open_tab, connect, url, screen, options
):
    settings = Settings(Match3(mode="moves", moves=200, seconds=600), seats=8, first_to=2)
    match = await BrowserMatch.begin(
        open_tab, await connect(url), settings, screen, bots=6, **options
    )
    page = match.tab.page
    await expect(page.locator(".rival .board")).to_have_count(7)
    await expect(page.locator('[data-seat="0"] .notes')).to_contain_text("200")
    await expect(page.locator(".mine .notes")).to_contain_text("200 moves left")
    thumbnail = page.locator('[data-seat="0"] canvas')
    dealt = await thumbnail.evaluate("canvas => canvas.toDataURL()")
    # A score swells when it changes, and has to fit at its largest.
    await page.evaluate(HOLD_ANIMATIONS, ".score b")
    rival = match.rival
    while (score := rival.game.racers[0].score) < 1000:
        await rival.move(*next(settings.rules.board(SEED, rival.board()).moves()))
    await match.tab.sees_score(0, score)
    assert await page.locator(".notes, .board, .seat-panel").evaluate_all(CUT_SHORT) == []
    await page.evaluate("document.adoptedStyleSheets = []")
    await page.wait_for_function(
        "([canvas, dealt]) => canvas.toDataURL() !== dealt",
        arg=[await thumbnail.element_handle(), dealt],
    )
    await match.tab.audit(f"eight-seats-{screen['width']}")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_a_tap_meant_for_a_tile_presses_nothing_on_the_result(open_tab, connect, url, motion):
    match = await BrowserMatch.begin(
        open_tab, await connect(url), Match3(seconds=600), PHONE, reduced_motion=motion, **TOUCH
    )
    page = match.tab.page
    await page.evaluate(HOLD_ANIMATIONS, ".result, .result > .card")
    await match.rival.resign()
    home = page.locator(".result").get_by_role("link", name="Home")
    box = await home.bounding_box()
    await page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert "/room/" in page.url
    await page.evaluate("document.adoptedStyleSheets = []")
    await home.tap()
    await expect(page).to_have_url(f"{url}/")


async def test_a_rated_rival_shows_a_score_and_no_tiles(open_tab, url):
    ada, bo = await open_tab(url), await open_tab(url, PHONE, **TOUCH)
    for tab in (ada, bo):
        await tab.press("Quick match", within="Match-3")
    await bo.click(*next(Match3().board("any", await bo.board((8, 8))).moves()))
    await expect(ada.page.locator(".rival .hidden-board")).to_contain_text("1 move")
    await expect(ada.page.locator(".rival .score b")).not_to_have_text("0")
    await expect(ada.page.locator(".rival .tile")).to_have_count(0)
    await ada.audit("rated-match3")
    await bo.audit("rated-match3-phone")


async def test_the_how_to_plays_pauses_and_is_still_on_request(open_tab, url):
    page = (await open_tab(url)).page
    await page.clock.install()
    await page.reload()
    link, gems = (page.get_by_role("figure", name=game) for game in ("Link", "Match-3"))
    await gems.get_by_role("button", name="Pause").click()
    # A move that was under way still plays out.
    await page.clock.run_for(2500)
    paused = await gems.inner_html()
    await page.clock.run_for(4500)
    await expect(link.get_by_text("It cannot cross other tiles.")).to_be_visible()
    await expect(link.locator(".tile")).to_have_count(10)
    assert await gems.inner_html() == paused

    await page.emulate_media(reduced_motion="reduce")
    await page.reload()
    await expect(link.get_by_role("listitem")).to_have_count(3)
    await page.clock.run_for(7000)
    await expect(link.locator(".tile")).to_have_count(14)
