"""A page in Firefox or WebKit, used as a player would use it. `Tab` is the same for Chromium."""

import asyncio
import gzip
import json
import os
import time
from base64 import b64decode
from pathlib import Path

from tests.support import plain
from tests.support.audit import FINISH_ANIMATIONS
from tests.support.patience import PATIENCE_S
from tests.support.tab import DESKTOP, PHONE, READ_BOARD, READ_PIXEL
from tilerace.gateway.http.assets import StaticAssets

KEYS = {"Enter": "\ue007", "Home": "\ue011"}

SHOWS = """(selector, text) => [...document.querySelectorAll(selector)]
  .some((part) => part.innerText.includes(text))"""

# The middle of the first such part, if it is enabled and nothing covers it. `aim` follows it.
LOCATE = """(selector, name) => {
  const part = [...document.querySelectorAll(selector)].find((it) => it.getClientRects().length
    && (it.getAttribute("aria-label") ?? it.innerText).includes(name));
  if (!part || part.matches(":disabled, [aria-disabled=true]")) return null;
  const middle = () => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  };
  const point = middle();
  const aim = (window.aim = { hasMoved: () => String(middle()) !== String(point) });
  part.addEventListener("click", () => { aim.isHit = true; }, { once: true });
  if (part.contains(document.elementFromPoint(...point))) return point;
  part.scrollIntoView({ block: "center" });
}"""


def note_errors_of_pages(patch):
    """Nodes that start in this process put note_errors.js before each page's own scripts."""
    load = StaticAssets.__init__

    def load_with_script(assets):
        load(assets)
        script = Path(__file__).with_name("note_errors.js")
        assets._gzipped[script.name] = gzip.compress(script.read_bytes())
        assets._before_tags += f'<script src="/{script.name}"></script>'.encode()

    patch(StaticAssets, "__init__", load_with_script)


class Window:
    def __init__(self, engine):
        self.engine, self.pointer = engine, "mouse"

    async def open(self, address, viewport=DESKTOP):
        """At a phone's size, an engine that has touch is used by touch."""
        self.pointer = "touch" if viewport == PHONE and self.engine.has_touch else "mouse"
        await self.engine.resize(viewport)
        await self.engine.go(address)

    async def run(self, function, *arguments):
        call = f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"
        return json.loads(await self.engine.evaluate(call))

    async def until(self, function, *arguments, holds=bool):
        """Gives the function's value, once `holds` is true of it."""
        deadline = time.monotonic() + PATIENCE_S
        while not holds(value := await self.run(function, *arguments)):
            if time.monotonic() > deadline:
                shown = await self.run("() => document.body.innerText")
                raise TimeoutError(f"{arguments} gives {value}, on a page that says {shown!r}")
            await asyncio.sleep(0.1)
        return value

    async def sees(self, text, selector="body"):
        await self.until(SHOWS, selector, text)

    async def press(self, name, selector="button, a, summary"):
        """News from the server may move the part from under the pointer. It is then found anew."""
        while True:
            await self._stroke(await self.until(LOCATE, selector, name))
            await self.until("() => aim.isHit || aim.hasMoved()")
            if await self.run("() => aim.isHit"):
                return

    async def fill(self, label, text):
        await self.press(label, "label")
        await self.run("() => document.activeElement.select()")
        await self.type(*text, "Enter")

    async def type(self, *keys):
        actions = [
            {"type": kind, "value": KEYS.get(key, key)}
            for key in keys
            for kind in ("keyDown", "keyUp")
        ]
        await self.engine.perform({"type": "key", "id": "keys", "actions": actions})

    async def click(self, *cells):
        for cell in cells:
            await self._stroke(await self._tile(cell))

    async def drag(self, start, end):
        await self._stroke(await self._tile(start), await self._tile(end))

    async def sees_board(self, rows, panel=".mine"):
        """The grid has these rows, and the canvas has a tile in the first cell if the rows do."""
        empty = ["." * len(rows[0])] * len(rows)

        def is_same(tiles):
            kinds = {tuple(map(int, cell.split(","))): kind for cell, kind in tiles or ()}
            return tiles is not None and plain.painted(empty, kinds) == rows

        await self.until(READ_BOARD, panel, holds=is_same)
        pixel = f"(panel) => ({READ_PIXEL})(document.querySelector(`${{panel}} .board`), [0, 0])"
        await self.until(pixel, panel, holds=lambda it: (it[3] == 255) == (rows[0][0] != "."))

    async def take_errors(self):
        errors = await self.run("() => sessionStorage.errors")
        await self.run("() => delete sessionStorage.errors")
        return json.loads(errors or "[]")

    async def audit(self, name):
        """Nothing sticks out sideways. Takes a screenshot."""
        await self.run(f"() => {{ {FINISH_ANIMATIONS} }}")
        if folder := os.environ.get("TILERACE_SCREENSHOTS"):
            file = Path(folder) / f"{type(self.engine).__name__.lower()}-{name}.png"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(b64decode(await self.engine.screenshot()))
        overflow = "(page = document.documentElement) => page.scrollWidth - page.clientWidth"
        assert await self.run(overflow) <= 0, name

    async def _tile(self, cell):
        tile = f'.mine .cell-grid:not([data-moving]) .tile[data-cell="{cell[0]},{cell[1]}"]'
        return await self.until(LOCATE, tile, "")

    async def _stroke(self, *points):
        """Presses at the first point, and lets go at the last."""
        first, *rest = [{"type": "pointerMove", "x": x, "y": y} for x, y in points]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        source = {"type": "pointer", "id": self.pointer, "actions": [first, down, *rest, up]}
        await self.engine.perform({**source, "parameters": {"pointerType": self.pointer}})
