"""A browser page, used as a player would use it.

No test may depend on being quick. `holding_timers` keeps a passing notice on screen, `skip_timers`
spares the wait for one, `expect_appearance` catches a brief one, and `boxes` measures at rest.

A board is a canvas, so tests read its grid. Each `.tile` has `data-cell`, `data-tile` and
`data-kind`, and `data-power` and `data-iced` where they apply. The grid has `data-moving` while
steps play, and `tile` and `board` wait for that to end.

For what only the canvas shows, call `stop_timers` before the first move, since it sets the page's
clock back. Then run the clock to the moment, and read `pixel` or `picture`. After a touch, the rest
of the page changes only after `run_a_frame`.
"""

import asyncio
import os
import re
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import expect

from tests.support import plain
from tests.support.audit import FINISH_ANIMATIONS, problems_of
from tests.support.patience import PATIENCE_S

DESKTOP = {"width": 1280, "height": 760}
PHONE = {"width": 360, "height": 640}

expect.set_options(timeout=1000 * PATIENCE_S)

READ_BOARD = """panel => {
  const board = document.querySelector(`${panel} .board`);
  if (!board || board.querySelector("[data-moving], .sent")) return null;
  return [...board.querySelectorAll(".tile")].map(({ dataset }) => [dataset.cell, dataset.kind]);
}"""

READ_PIXEL = """(board, [row, column]) => {
  const canvas = board.querySelector("canvas");
  const length = (name) => parseFloat(board.style.getPropertyValue(name));
  const [tile, edge] = [length("--tile"), length("--edge")];
  const [x, y] = [column, row].map((at) => (edge + (at + 0.5) * tile) * devicePixelRatio);
  return [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];
}"""

# A node that is killed, or pauses on a busy machine, is no fault of the page.
OUTAGE = re.compile("WebSocket connection|ERR_CONNECTION|ERR_EMPTY_RESPONSE|status of 503")

INIT_SCRIPT = Path(__file__).with_name("init_script.js")

WATCH_FOR = """([selector, text]) => {
  const result = { seen: false };
  new MutationObserver((_, observer) => {
    result.seen = [...document.querySelectorAll(selector)]
      .some((part) => (part.innerText ?? "").includes(text));
    if (result.seen) observer.disconnect();
  }).observe(document.body, { childList: true, characterData: true, subtree: true });
  return result;
}"""

BOXES = f"""parts => {{
  {FINISH_ANIMATIONS}
  return parts.map((part) => ({{ ...part.getBoundingClientRect().toJSON(), ...part.dataset }}));
}}"""


class Tab:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(1000 * PATIENCE_S)
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.hosts = set()
        self.has_stopped_timers = False
        page.on("console", self._note)
        for event in ("request", "websocket"):
            page.on(event, lambda sent: self.hosts.add(urlsplit(sent.url).netloc))

    async def press(self, label, within=None):
        place = self.page.get_by_role("region", name=within) if within else self.page
        await place.get_by_role("button", name=label, exact=label == "Ready").click()

    async def fill(self, label, value):
        box = self.page.get_by_label(label, exact=True)
        await box.fill(str(value))
        await box.press("Enter")

    async def choose(self, label, value):
        await self.page.get_by_role("combobox", name=label).select_option(value)

    async def more(self):
        await self.page.get_by_text("More", exact=True).click()

    async def sees(self, text):
        await expect(self.page.get_by_text(text).first).to_be_visible()

    @asynccontextmanager
    async def holding_timers(self):
        """What the page shows for a few seconds stays: its long timers start afresh afterwards."""
        await self.page.evaluate("holdTimers(1)")
        yield
        await self.page.evaluate("holdTimers(-1)")

    @asynccontextmanager
    async def expect_appearance(self, text="", selector="body"):
        """This appears during the block or after it, however briefly."""
        result = await self.page.evaluate_handle(WATCH_FOR, [selector, text])
        yield
        await self.page.wait_for_function("result => result.seen", arg=result)

    async def skip_timers(self, *lengths_ms):
        """Until the page is loaded again, its timers of exactly these lengths fire at once."""
        await self.page.evaluate("lengths => skippedTimers.push(...lengths)", list(lengths_ms))

    async def stop_timers(self):
        """From now on the page's timers run only by `clock.run_for`."""
        # After a touch, the page renders nothing until a frame and a timer have run.
        await self.page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
        # The clock could neither stop nor clear those that are older than itself.
        await self.page.evaluate("holdTimers(1)")
        await self.page.clock.set_fixed_time(0)
        await self.page.clock.pause_at(0)
        self.has_stopped_timers = True

    async def run_a_frame(self):
        """While timers are stopped, the page shows what a touch did only after this."""
        await self.page.clock.run_for(20)

    async def reconnects_to(self, node):
        """The node drops every socket, and the page connects again."""
        async with self.page.expect_websocket():
            for connection in list(node.gateway.connections):
                connection.abort()
        await expect(self.page.get_by_text("Reconnecting…")).to_have_count(0)

    async def boxes(self, selector):
        """Where these parts come to rest, with their `data-` attributes."""
        return await self.page.locator(selector).evaluate_all(BOXES)

    async def overlap(self, one, other):
        """Whether a part that one selector finds covers any of a part that the other finds."""
        for selector in one, other:
            await self.page.wait_for_selector(selector, state="attached")
        ones, others = await self.boxes(one), await self.boxes(other)
        assert ones
        assert others
        return any(
            max(a["left"], b["left"]) < min(a["right"], b["right"])
            and max(a["top"], b["top"]) < min(a["bottom"], b["bottom"])
            for a in ones
            for b in others
        )

    async def invite(self):
        return await self.page.get_by_label("Invite link").input_value()

    def tile(self, cell):
        """The player's tile on this cell, once no tile is on its way anywhere."""
        grid = ".cell-grid" if self.has_stopped_timers else ".cell-grid:not([data-moving])"
        return self.page.locator(f'.mine {grid} .tile[data-cell="{cell[0]},{cell[1]}"]')

    async def click(self, *cells):
        for cell in cells:
            await self.tile(cell).click()

    async def board(self, size, seat=None):
        """The rows on screen, at a moment when no tile is moving."""
        panel = ".mine" if seat is None else f'[data-seat="{seat}"]'
        tiles = await (await self.page.wait_for_function(READ_BOARD, arg=panel)).json_value()
        kinds = {tuple(map(int, cell.split(","))): kind for cell, kind in tiles}
        return plain.painted(["." * size[1]] * size[0], kinds)

    async def sees_board(self, rows, seat=None):
        async with asyncio.timeout(PATIENCE_S):
            while await self.board((len(rows), len(rows[0])), seat) != rows:
                await asyncio.sleep(0.05)

    async def picture(self, panel=".mine"):
        """All that a board's canvas shows."""
        return await self.page.locator(f"{panel} .board canvas").evaluate("it => it.toDataURL()")

    async def pixel(self, cell, panel=".mine"):
        """The red, green, blue and alpha on an unturned board. Whole numbers are cells' middles."""
        return tuple(await self.page.locator(f"{panel} .board").evaluate(READ_PIXEL, cell))

    async def sees_score(self, seat, score):
        await expect(self.page.locator(f'[data-seat="{seat}"] .score b')).to_have_text(str(score))

    async def follow(self, label):
        await self.page.get_by_role("link", name=label).first.click()

    async def resign(self):
        async with self.holding_timers():
            await self.press("Resign")
            await self.press("Give up?")

    async def audit(self, name, themes=("dark", "light")):
        """In both themes: axe finds nothing serious, and nothing sticks out. Takes screenshots."""
        async with self.holding_timers():
            for theme in themes:
                await self.page.emulate_media(color_scheme=theme)
                await expect(self.page.locator("html")).to_have_attribute("data-theme", theme)
                problems = await problems_of(self.page)
                await self.screenshot(f"{name}-{theme}", full_page=True)
                assert problems == [], f"{name}, {theme}"

    async def screenshot(self, name, **options):
        if folder := os.environ.get("TILERACE_SCREENSHOTS"):
            await self.page.screenshot(path=Path(folder) / f"{name}.png", **options)

    def ignore_404s(self):
        """For a test that asks for something that is not there."""
        self.errors[:] = [error for error in self.errors if "404" not in error]

    def _note(self, message):
        if message.type == "error" and not OUTAGE.search(message.text):
            self.errors.append(message.text)
