"""A browser page, used as a player would use it."""

import asyncio
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import expect

from tests.support import plain

DESKTOP = {"width": 1280, "height": 760}
PHONE = {"width": 360, "height": 640}

expect.set_options(timeout=20_000)

READ_BOARD = """lane => {
  const board = document.querySelector(`${lane} .board`);
  if (!board || board.querySelector(".flourishes > *, .sent")) return null;
  return [...board.querySelectorAll(".tile")].map(({ dataset }) => [dataset.cell, dataset.kind]);
}"""

AXE = Path(__file__).parents[2] / "client_web/node_modules/axe-core/axe.min.js"
FIND_FAULTS = """async () => {
  const ending = document.getAnimations().filter((it) => it.effect.getTiming().iterations < 9);
  await Promise.allSettled(ending.map((it) => it.finished));
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  const faults = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth > clientWidth ? [...faults, "the page scrolls sideways"] : faults;
}"""


class Tab:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.hosts = set()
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

    async def invite(self):
        return await self.page.get_by_label("Invite link").input_value()

    def tile(self, cell):
        return self.page.locator(f'.mine [data-cell="{cell[0]},{cell[1]}"]')

    async def click(self, *cells):
        for cell in cells:
            await self.tile(cell).click()

    async def board(self, size, seat=None):
        """The rows on screen, at a moment when no tile is vanishing."""
        lane = ".mine" if seat is None else f'[data-seat="{seat}"]'
        tiles = await (await self.page.wait_for_function(READ_BOARD, arg=lane)).json_value()
        kinds = {tuple(map(int, cell.split(","))): kind for cell, kind in tiles}
        return plain.painted(["." * size[1]] * size[0], kinds)

    async def sees_board(self, rows, seat=None):
        async with asyncio.timeout(20):
            while await self.board((len(rows), len(rows[0])), seat) != rows:
                await asyncio.sleep(0.05)

    async def sees_score(self, seat, score):
        await expect(self.page.locator(f'[data-seat="{seat}"] .score b')).to_have_text(str(score))

    async def follow(self, label):
        await self.page.get_by_role("link", name=label).first.click()

    async def resign(self):
        await self.press("Resign")
        await self.press("Really resign?")

    async def audit(self, name, themes=("dark", "light")):
        """In both themes: axe finds nothing serious, and nothing sticks out. Takes photographs."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text(encoding="utf-8"))
        for theme in themes:
            await self.page.emulate_media(color_scheme=theme)
            await expect(self.page.locator("html")).to_have_attribute("data-theme", theme)
            faults = await self.page.evaluate(FIND_FAULTS)
            await self.photograph(f"{name}-{theme}", full_page=True)
            assert faults == [], f"{name}, {theme}"

    async def photograph(self, name, **options):
        if folder := os.environ.get("TILERACE_SCREENSHOTS"):
            await self.page.screenshot(path=Path(folder) / f"{name}.png", **options)

    def forgive_missing(self):
        """For a test that asks for something that is not there."""
        self.errors[:] = [error for error in self.errors if "404" not in error]

    def _note(self, message):
        if message.type == "error" and not re.search(
            "WebSocket connection|ERR_CONNECTION", message.text
        ):
            self.errors.append(message.text)
