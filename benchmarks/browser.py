"""Touch-to-paint and frame times on a phone-sized screen, with the CPU slowed fourfold.

python -m benchmarks.browser

Touch-to-paint is the browser's Event Timing for each press, which is rounded to 8 ms and is never
under 16. Frames are timed from each move's last touch until the board is still. A rival plays too.
"""

import argparse
import asyncio
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.rig import Server
from tilerace.client import Client
from tilerace_engine import Link, Match3, Settings
from tilerace_engine.diff import Move

SEED = "feel"
FRAME_MS = 17
SHORTEST_REPORTED_MS = 16
GAMES: dict[str, Link | Match3] = {
    "match-3": Match3(seconds=600),
    "link, 10 x 20, gravity": Link(gravity="down"),
}

WATCH = f"""() => {{
  window.timings = {{ presses: [], frames: [] }};
  new PerformanceObserver((list) => {{
    for (const {{ name, duration }} of list.getEntries()) {{
      if (name === "pointerdown") timings.presses.push(duration);
    }}
  }}).observe({{ type: "event", durationThreshold: {SHORTEST_REPORTED_MS} }});
}}"""

# The board is still once its canvas is no longer drawn on, and no answer or step is to come.
TIME_NEXT_MOVE = """() => {
  const board = document.querySelector(".mine .board");
  const context = board.querySelector("canvas").getContext("2d");
  let idleFrames = 0;
  context.clearRect = function (...area) {
    idleFrames = 0;
    CanvasRenderingContext2D.prototype.clearRect.apply(this, area);
  };
  timings.still = new Promise((done) => {
    let last = null;
    const frame = (now) => {
      if (idleFrames++ > 1 && !board.querySelector("[data-moving], .sent")) return done();
      if (last !== null) timings.frames.push(now - last);
      last = now;
      requestAnimationFrame(frame);
    };
    const begin = () => {
      idleFrames = 0;
      requestAnimationFrame(frame);
    };
    addEventListener("pointerdown", begin, { once: true });
  });
}"""


def longest_moves(rules: Link | Match3, count: int) -> list[tuple[Move, int]]:
    """At each turn, the move with the most steps, and how many of them clear tiles."""
    chosen: list[tuple[Move, int]] = []
    board, dealt = rules.board(SEED), rules.deal(SEED)

    def clearings(move: Move) -> int:
        trial = rules.board(SEED, dealt)
        for earlier, _ in chosen:
            trial.play(*earlier)
        return sum(bool(step.groups) for step in trial.play(*move))

    for _ in range(count):
        move = max(board.moves(), key=clearings)
        chosen.append((move, clearings(move)))
        board.play(*move)
    return chosen


async def play(page: Page, rival: Client, moves: Sequence[Move]) -> None:
    for move in moves:
        for cell in move:
            box = await page.locator(f'.mine [data-cell="{cell[0]},{cell[1]}"]').bounding_box()
            assert box is not None
            if cell == move[1]:
                await page.evaluate(TIME_NEXT_MOVE)
            await page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            await asyncio.sleep(0.15)
        await rival.move(*move)
        await page.evaluate("timings.still")


async def measure(browser: Browser, url: str, name: str, count: int, slowdown: float) -> None:
    turns = longest_moves(GAMES[name], count)
    async with (
        Client(url, name="Rival") as rival,
        await browser.new_context(
            viewport={"width": 360, "height": 640},
            device_scale_factor=2,
            has_touch=True,
            is_mobile=True,
            locale="en-US",
        ) as context,
    ):
        await rival.create(Settings(GAMES[name]), SEED)
        await rival.ready()
        page = await context.new_page()
        await page.goto(str(rival.invite_link))
        await page.get_by_role("button", name="Ready", exact=True).tap()
        await page.wait_for_selector(".mine .tile")
        tools = await context.new_cdp_session(page)
        await tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        await asyncio.sleep(1)
        await page.evaluate(WATCH)
        await play(page, rival, [move for move, _ in turns])
        presses, frames = await page.evaluate("[timings.presses, timings.frames]")
    presses += [SHORTEST_REPORTED_MS] * (2 * count - len(presses))
    in_time = sum(frame < FRAME_MS for frame in frames) / len(frames)
    print(f"{name}: {count} moves, cascades of up to {max(steps for _, steps in turns)}")
    print(f"  touch-to-paint  {spread(presses)}")
    print(f"  frames          {spread(frames)}; {in_time:.1%} of {len(frames)} under {FRAME_MS} ms")


def spread(times: Sequence[float]) -> str:
    p95 = sorted(times)[round(0.95 * (len(times) - 1))]
    return f"median {median(times):.1f} ms, p95 {p95:.1f} ms, worst {max(times):.1f} ms"


async def run(url: str, count: int, slowdown: float) -> None:
    program = shutil.which(os.environ.get("TILERACE_CHROMIUM", "chromium"))
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program) as browser,
    ):
        print(f"Chromium {browser.version}, 360 x 640 at 2x, CPU slowed {slowdown:g} times")
        for name in GAMES:
            await measure(browser, url, name, count, slowdown)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=15)
    parser.add_argument("--slowdown", type=float, default=4)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "node.log", "--data", Path(folder) / "data")
        try:
            asyncio.run(run(server.url, options.moves, options.slowdown))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
