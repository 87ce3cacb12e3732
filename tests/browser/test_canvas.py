"""What a board's canvas shows, and what its grid says of powers and ice."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser_match import SEED, TOUCH, BrowserMatch
from tests.support.matches import skip_ahead
from tests.support.tab import DESKTOP, PHONE
from tilerace_engine import Link, Match3, Settings, points, preset

RIVAL = '[data-seat="0"]'
PATH_CORE = (0xFF, 0xFB, 0xE8, 255)
WHITE = (255, 255, 255, 255)

HAS_A_PIXEL_FOR_EACH_OF_THE_SCREEN = """density => {
  const canvas = document.querySelector(".mine .board canvas");
  const { width } = canvas.getBoundingClientRect();
  const fills = Math.abs(width - canvas.parentElement.getBoundingClientRect().width) < 1;
  return devicePixelRatio === density && fills && Math.abs(canvas.width - width * density) < 0.1;
}"""

# No gem has any black in it, and the points have a black outline.
SHOWS_POINTS = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.some((_, at) => at % 4 === 3 && data[at] > 190 && data[at - 1] + data[at - 3] < 9);
}"""


async def test_a_watched_pair_shows_its_path_and_leaves_nothing(open_tab, connect, url):
    rules = Link(rows=8, columns=6, patterns=12)
    match = await BrowserMatch.begin(open_tab, await connect(url), rules)
    tab, clock = match.tab, match.tab.page.clock
    a, b = next(move for move in match.board.moves() if move[0][0] == move[1][0])
    middle = (a[0], (a[1] + b[1]) / 2)
    await match.stop_timers()
    await match.rival.move(a, b)
    await tab.sees_score(0, 1)
    await clock.run_for(240)
    assert await tab.pixel(middle, RIVAL) == pytest.approx(PATH_CORE, abs=24)
    await clock.run_for(600)
    assert [(await tab.pixel(cell, RIVAL))[3] for cell in (a, middle, b)] == [0, 0, 0]


async def test_a_watched_swap_shows_its_points(open_tab, connect, url):
    match = await BrowserMatch.begin(open_tab, await connect(url), Match3(seconds=600))
    canvas = match.tab.page.locator(f"{RIVAL} .board canvas")
    move = next(match.board.moves())
    await match.stop_timers()
    assert not await canvas.evaluate(SHOWS_POINTS)
    await match.rival.move(*move)
    await match.tab.sees_score(0, points(match.board.play(*move)))
    await match.tab.page.clock.run_for(300)
    assert await canvas.evaluate(SHOWS_POINTS)


async def test_a_board_follows_the_screens_density_and_keeps_its_colours(open_tab, connect, url):
    match = await BrowserMatch.begin(
        open_tab, await connect(url), Match3(seconds=600), forced_colors="active"
    )
    tab, page = match.tab, match.tab.page
    await expect(page.locator(".mine .board")).to_have_css("background-color", "rgb(27, 35, 64)")
    red = divmod("".join(match.board.rows()).index("1"), 8)
    tools = await page.context.new_cdp_session(page)
    for density, theme in ((2.625, "dark"), (1.25, "light")):
        screen = {**DESKTOP, "deviceScaleFactor": density, "mobile": False}
        await tools.send("Emulation.setDeviceMetricsOverride", screen)
        # An emulated density reaches media queries only with some other change.
        await page.emulate_media(color_scheme=theme)
        await page.wait_for_function(HAS_A_PIXEL_FOR_EACH_OF_THE_SCREEN, arg=density)
        assert await tab.pixel(red) == (0xFF, 0x52, 0x5E, 255)


def way_to_a_beam(rules):
    """Moves up to one whose first clearing fires a row or column gem, and that gem's group."""

    def after(moves):
        board = rules.board(SEED)
        return board, [board.play(*move) for move in moves]

    played = []
    while True:
        options = {move: after([*played, move])[1][-1] for move in after(played)[0].moves()}
        for move, steps in options.items():
            for group in steps[1].groups:
                if group.power in ("row", "column"):
                    return [*played, move], group
        played.append(max(options, key=lambda move: sum(len(it.made) for it in options[move])))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_a_gem_is_named_fires_its_beam_and_leaves_no_trace(open_tab, connect, url, motion):
    rules = Match3(powers=True, seconds=600)
    match = await BrowserMatch.begin(
        open_tab, await connect(url), rules, PHONE, reduced_motion=motion, **TOUCH
    )
    tab, page = match.tab, match.tab.page
    (*before, firing), beam = way_to_a_beam(rules)

    async def play_out():
        await expect(page.locator(".sent")).to_have_count(0)
        await page.clock.run_for(6000)

    await match.stop_timers()
    for move in before:
        match.board.play(*move)
        await tab.click(*move)
        await play_out()
    gem = page.get_by_role("button", name=f"clears its {beam.power}, row")
    await expect(gem.first).to_have_attribute("data-power", beam.power)

    await tab.click(*firing)
    match.board.play(*firing)
    await page.clock.run_for(110 + 200)
    row, column = beam.at
    on_edge = (row, 0.5) if beam.power == "row" else (0.5, column)
    assert await tab.pixel(on_edge) == WHITE
    await tab.screenshot(f"beam-{motion}")
    await play_out()
    assert (await match.seen("motions") == 0) == (motion == "reduce")

    # Frames repaint only what changed, and a new page paints everything.
    repainted = await tab.picture()
    await page.clock.resume()
    await page.reload()
    await tab.sees_board(match.board.rows())
    assert await tab.picture() == repainted


@pytest.mark.parametrize(
    ("locale", "frozen", "why"),
    [
        ("en-US", ", frozen, row", "That tile is frozen"),
        ("zh-CN", "，已冰冻，第", "被冰冻住了"),
        ("zh-TW", "，已冰凍，第", "被冰凍住了"),
    ],
)
async def test_ice_is_drawn_and_named_and_a_touch_on_it_says_why(
    open_tab, connect, start_node, locale, frozen, why
):
    node, url = await start_node()
    rules = preset("link", "battle")
    match = await BrowserMatch.in_lobby(
        open_tab, await connect(url), Settings(rules, paced=False), PHONE, locale=locale, **TOUCH
    )
    tab, page, rival = match.tab, match.tab.page, match.rival
    await page.get_by_role("button", name=re.compile("^(Ready|准备|準備)$")).click()
    await rival.until(lambda: rival.racing)
    rivals_board = rules.board(SEED)
    while not rival.game.racers[1].meter.waiting:
        rivals_board.play(*(move := next(rivals_board.moves())))
        await rival.move(*move)
    skip_ahead(node, seconds=5)
    marked = {divmod(tile, rules.columns) for tile, _ in match.board.layout().powers}
    await tab.click(*next(move for move in match.board.moves() if marked.isdisjoint(move)))
    await rival.until(lambda: rival.game.racers[1].meter.iced)
    iced = rival.game.racers[1].meter.iced
    await expect(page.get_by_role("button", name=frozen)).to_have_count(len(iced))

    async with tab.holding_timers():
        await tab.tile(iced[0]).tap()
        await tab.sees(why)
    await expect(page.locator('.mine [aria-pressed="true"]')).to_have_count(0)
    await page.reload()
    await tab.sees_board(rival.board(1))
    # A face is ivory, and blue under ice.
    for cell in rival.layout(1).cells()[:: rules.columns + 1] + iced:
        red, _, blue, _ = await tab.pixel((cell[0] - 0.44, cell[1]))
        assert (blue > red) == (cell in iced)
    await tab.audit(f"ice-{locale}", themes=["light"])
