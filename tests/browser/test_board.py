"""A board under a mouse, a finger and a keyboard."""

from playwright.async_api import expect

from tests.support import plain
from tests.support.browser_match import SEED, TOUCH, BrowserMatch
from tests.support.tab import PHONE
from tilerace_engine import Link, Match3, Settings

LANDSCAPE = {"width": 640, "height": 360}
SELECTED = '.mine [aria-pressed="true"]'

FITS = """() => {
  const inSight = [...document.querySelectorAll(".board, .race-bar button, .clock")]
    .map((part) => part.getBoundingClientRect())
    .every((at) => at.x >= 0 && at.y >= 0 && at.right <= innerWidth && at.bottom <= innerHeight);
  const { scrollWidth, scrollHeight } = document.documentElement;
  const still = scrollWidth <= innerWidth && scrollHeight <= innerHeight;
  return inSight && still && visualViewport.scale === 1 && scrollY === 0;
}"""


async def drag(page, start, by):
    await page.mouse.move(*start)
    await page.mouse.down()
    await page.mouse.move(start[0] + by[0], start[1] + by[1], steps=3)
    await page.mouse.up()


def illegal_swap(rows):
    legal = {frozenset(move) for move in plain.swaps(rows)}
    return next(move for n in range(7) if frozenset(move := ((4, n), (4, n + 1))) not in legal)


async def test_only_a_straight_swap_that_makes_a_run_is_a_move(open_tab, connect, url):
    match = await BrowserMatch.begin(open_tab, await connect(url), Match3(seconds=600))
    tab, page, centres = match.tab, match.tab.page, await match.centres()

    await drag(page, centres[3, 3], (60, 60))
    await drag(page, centres[3, 7], (90, 0))
    await tab.click((4, 0))
    await page.get_by_role("timer").drag_to(tab.tile((4, 1)))
    await expect(page.locator(SELECTED)).to_have_attribute("data-cell", "4,0")
    await tab.click((4, 0))
    assert await match.seen("motions") == 0

    await match.stop_timers()
    left, right = illegal_swap(match.board.rows())
    await tab.click(left, right)
    await expect(page.locator(SELECTED)).to_have_count(0)
    # Both tiles leave the middles of their cells, and spring back.
    for ms, alpha in ((90, 0), (300, 255)):
        await page.clock.run_for(ms)
        outer = [(4, left[1] - 0.15), (4, right[1] + 0.15)]
        assert [(await tab.pixel(point))[3] for point in outer] == [alpha, alpha]
    await tab.sees("That swap makes no line of three.")
    await page.clock.resume()

    a, b = next(match.board.moves())
    match.board.play(a, b)
    await drag(page, centres[a], (40 * (b[1] - a[1]), 40 * (b[0] - a[0])))
    await match.agrees(moves=1)
    assert match.rival.game.racers[1].next_n == 1


async def test_a_touch_in_a_fall_takes_the_tile_drawn_there_and_speeds_it_up(
    open_tab, connect, url
):
    rules = Match3(seconds=600)
    match = await BrowserMatch.begin(open_tab, await connect(url), rules)
    tab, page, centres = match.tab, match.tab.page, await match.centres()

    def outcome(move):
        board = rules.board(SEED)
        steps = board.play(*move)
        untouched = {tile for tile, *_ in steps[1].moved} - {tile for tile, *_ in steps[0].moved}
        return len(steps), move, sorted(filter(board.find, untouched))

    steps, move, (faller, *_) = max(one for one in map(outcome, match.board.moves()) if one[2])
    assert steps > 2
    await match.stop_timers()
    await tab.click(*move)
    match.board.play(*move)
    await expect(page.locator(".sent")).to_have_count(0)
    await page.clock.run_for(110 + 160)

    cell = divmod(faller, 8)
    await expect(page.locator(f'.mine [data-tile="{faller}"]')).not_to_have_attribute(
        "data-cell", "{},{}".format(*cell)
    )
    await page.mouse.click(*centres[cell])
    await expect(page.locator(SELECTED)).to_have_attribute("data-tile", str(faller))
    await page.clock.run_for(2 * 55 * (steps - 2))
    await expect(page.locator(".mine .chain-label")).to_have_text(f"Chain ×{steps - 1}")
    assert await page.locator(".mine .tile").count() == 64
    await expect(page.locator(SELECTED)).to_have_attribute(
        "data-cell", "{},{}".format(*match.board.find(faller))
    )


async def test_a_finger_swaps_without_moving_the_page_either_way_up(open_tab, connect, url):
    match = await BrowserMatch.begin(
        open_tab, await connect(url), Match3(seconds=600), PHONE, **TOUCH
    )
    page = match.tab.page
    tools = await page.context.new_cdp_session(page)
    for moves, screen in enumerate((PHONE, LANDSCAPE), 1):
        await page.set_viewport_size(screen)
        await page.wait_for_function(FITS)
        centres = await match.centres()
        move = next((a, b) for a, b in match.board.moves() if a[1] == b[1])
        match.board.play(*move)
        start, end = ({"x": centres[cell][0], "y": centres[cell][1]} for cell in move)
        for event, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            await tools.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": points})
        await match.agrees(moves)
        assert await page.evaluate(FITS)
        await match.tab.audit(f"match3-phone-{screen['width']}")


async def test_a_wide_board_turns_with_its_gravity_and_its_arrows(open_tab, connect, url):
    rules = Link(gravity="down")
    match = await BrowserMatch.begin(open_tab, await connect(url), rules, PHONE, **TOUCH)
    tab, page, centres = match.tab, match.tab.page, await match.centres()
    assert await page.evaluate(FITS)
    assert centres[0, 19][1] > centres[0, 0][1]

    move = next((a, b) for a, b in match.board.moves() if a[0] == b[0] > 0)
    above = f'.mine [data-tile="{(move[0][0] - 1) * 20 + move[0][1]}"]'
    [before] = await tab.boxes(above)
    match.board.play(*move)
    for cell in move:
        await tab.tile(cell).tap()
    await match.agrees(moves=1)
    [after] = await tab.boxes(above)
    assert (after["x"] - before["x"], after["y"]) == (before["width"], before["y"])

    for key in ("Home", "PageUp", "ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        await page.keyboard.press(key)
    await expect(page.locator(SELECTED)).to_have_attribute("data-cell", "1,2")
    assert (await page.locator(SELECTED).get_attribute("aria-label")).endswith("row 3, column 2")


async def pick_by_keys(page, *cells):
    for row, column in cells:
        for key in ("Home", "PageUp", *["ArrowDown"] * row, *["ArrowRight"] * column, "Space"):
            await page.keyboard.press(key)


async def test_a_whole_game_by_keyboard_with_no_motion(open_tab, connect, url):
    rules = Link(rows=3, columns=4, patterns=3)
    settings = Settings(rules, hints=2)
    match = await BrowserMatch.begin(
        open_tab, await connect(url), settings, reduced_motion="reduce"
    )
    tab, page, dealt = match.tab, match.tab.page, rules.deal(SEED)
    grid, spoken = page.get_by_role("application", name="Your board"), page.get_by_role("status")
    await page.keyboard.press("Shift+Tab")
    await expect(page.get_by_role("button", name="Resign")).to_be_focused()
    await page.keyboard.press("Tab")
    await expect(grid).to_be_focused()
    await expect(page.locator(".cursor")).to_have_css("opacity", "1")

    unlike = next(cell for cell in plain.cells(dealt) if dealt[cell[0]][cell[1]] != dealt[0][0])
    async with tab.holding_timers():
        await pick_by_keys(page, (0, 0), unlike)
        await expect(spoken.filter(has_text="Those patterns differ.")).to_be_visible()
    await expect(page.locator(SELECTED)).to_have_attribute("data-cell", "{},{}".format(*unlike))
    await expect(grid).to_have_attribute(
        "aria-activedescendant", await page.locator(SELECTED).get_attribute("id")
    )
    await page.keyboard.press("Escape")
    await expect(page.locator(SELECTED)).to_have_count(0)

    await page.keyboard.press("h")
    await expect(spoken.filter(has_text="Hint: ")).to_contain_text("column")
    await page.keyboard.press("h")
    await tab.audit("link-keyboard")
    first, *others = rules.solution(SEED)
    await pick_by_keys(page, *first)
    await expect(spoken.filter(has_text="1 pair")).to_have_count(1)
    await expect(spoken.filter(has_text="You lead.")).to_have_count(1)
    await expect(page.get_by_role("button", name="Hint (1)")).to_be_visible()
    await expect(grid.get_by_role("img", name="empty, row")).to_have_count(1)
    for move in others:
        await pick_by_keys(page, *move)
    await tab.sees("You win!")
    assert await match.seen("motions") == 0


async def test_shift_and_an_arrow_swaps(open_tab, connect, url):
    match = await BrowserMatch.begin(open_tab, await connect(url), Match3(seconds=600))
    a, b = sorted(next(match.board.moves()))
    match.board.play(a, b)
    await pick_by_keys(match.tab.page, a)
    await match.tab.page.keyboard.press("Shift+ArrowDown" if b[0] > a[0] else "Shift+ArrowRight")
    await match.agrees(moves=1)


async def test_a_long_name_and_both_buttons_fit_a_phone(open_tab, url):
    tab = await open_tab(url, PHONE)
    await tab.fill("Your name", "郑伟" * 12)
    await tab.press("Invite a friend", within="Match-3")
    await tab.press("Moves 8 × 8")
    await tab.more()
    await tab.fill("Players", 1)
    await tab.fill("Hints a game", 3)
    await tab.press("Ready")
    async with tab.holding_timers():
        await tab.press("Resign")
        await expect(tab.page.get_by_text("Give up?")).to_be_in_viewport(ratio=1)
        moves_left = tab.page.get_by_text("20 moves left")
        assert await moves_left.evaluate("box => box.scrollWidth <= box.clientWidth")
        await tab.screenshot("long-name-phone")
