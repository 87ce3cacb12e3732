"""Draws the pictures of links' previews, and the home screen's icons, into client_web/public.

Run it after adding a game, or changing its art or icon.svg. It needs Chromium, as the tests do.
"""

import os
import shutil
import subprocess
from base64 import b64decode
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tilerace.sharing.tags import PICTURES, picture_name
from tilerace_engine.games import PRESETS, preset

CLIENT = Path(__file__).parents[1] / "client_web"
ROWS, COLUMNS = 7, 5
ICONS = {
    "icon-192.png": (192, 1),
    "icon-512.png": (512, 1),
    # Android may cut this one down to a circle of 80% of its width, and iOS rounds the next.
    "icon-maskable.png": (512, 0.72),
    "apple-touch-icon.png": (180, 0.9),
}
"""Each icon's width, and the share of it that icon.svg takes. Any margin has the svg's colour."""


def corner_of_board(game: str) -> dict[str, object]:
    rows = preset(game).deal("preview")
    return {"game": game, "rows": [row[:COLUMNS] for row in rows[:ROWS]]}


def draw_icon(page: Page, name: str, width: int, share: float) -> None:
    svg = (CLIENT / "public/icon.svg").read_text("utf-8")
    page.set_viewport_size({"width": width, "height": width})
    page.set_content(f'<!doctype html><body style="margin: 0; scale: {share}; display: grid">{svg}')
    if share < 1:
        colour = page.locator("rect").first.get_attribute("fill")
        page.add_style_tag(content=f"html {{ background: {colour} }}")
    page.screenshot(path=CLIENT / "public" / name, omit_background=True)


def main() -> None:
    esbuild = CLIENT / "node_modules/.bin/esbuild"
    options = ["--bundle", "--global-name=pictures", "--loader:.css=empty"]
    script = subprocess.check_output([esbuild, CLIENT / "src/app/previewPictures.ts", *options])
    chromium = shutil.which(os.environ.get("TILERACE_CHROMIUM", "chromium"))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.add_script_tag(content=script.decode())
        for kind, game in PICTURES:
            sides = map(corner_of_board, [game, game] if game else list(PRESETS)[:2])
            address = page.evaluate("(all) => pictures.draw(...all)", [kind, *sides])
            file = CLIENT / "public" / picture_name(kind, game)
            file.write_bytes(b64decode(address.partition(",")[2]))
        for name, (width, share) in ICONS.items():
            draw_icon(page, name, width, share)


if __name__ == "__main__":
    main()
