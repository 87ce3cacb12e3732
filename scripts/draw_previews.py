"""Draws the pictures of links' previews into client_web/public, with the games' own tiles.

Run it after adding a game or changing its art. It needs Chromium, as the browser tests do.
"""

import os
import shutil
import subprocess
from base64 import b64decode
from pathlib import Path

from playwright.sync_api import sync_playwright

from tilerace.sharing.tags import PICTURES, picture_name
from tilerace_engine.games import PRESETS, preset

CLIENT = Path(__file__).parents[1] / "client_web"
ROWS, COLUMNS = 7, 5


def corner_of_board(game: str) -> dict[str, object]:
    rows = preset(game).deal("preview")
    return {"game": game, "rows": [row[:COLUMNS] for row in rows[:ROWS]]}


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


if __name__ == "__main__":
    main()
