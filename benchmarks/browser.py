"""Touch-to-paint and frame times on a phone-sized screen, with the CPU slowed fourfold.

python -m benchmarks.browser

Touch-to-paint is the browser's Event Timing for each press, which is rounded to 8 ms and is never
under 16. Frames are timed from each move's last touch until the board is still. A rival plays too.
The moves that only lead up to a prism are not timed.
"""

import asyncio
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from statistics import median
from typing import NamedTuple

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.support.arguments import new_parser
from benchmarks.support.rig import Server, temporary_folder
from tilerace.client import Client
from tilerace_engine import Board, Link, Match3, Settings
from tilerace_engine.diff import Move, Step

SEED = "feel"
FRAME_MS = 17
SHORTEST_REPORTED_MS = 16

WATCH = f"""() => {{
  window.timings = {{ presses: [], frames: [], isOn: false }};
  new PerformanceObserver((list) => {{
    for (const {{ name, duration }} of list.getEntries()) {{
      if (name === "pointerdown" && timings.isOn) timings.presses.push(duration);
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
      if (last !== null && timings.isOn) timings.frames.push(now - last);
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


class Turn(NamedTuple):
    move: Move
    clearings: int
    """How many of its steps clear tiles."""
    is_timed: bool


def outcomes(rules: Link | Match3, played: Sequence[Move]) -> Iterator[tuple[Move, list[Step]]]:
    """Each move that can follow these, with its steps."""
    dealt = rules.deal(SEED)

    def replayed() -> Board:
        board = rules.board(SEED, dealt)
        for earlier in played:
            board.play(*earlier)
        return board

    return ((move, replayed().play(*move)) for move in replayed().moves())


def clearings(steps: Sequence[Step]) -> int:
    return sum(bool(step.groups) for step in steps)


def longest_turn(rules: Link | Match3, played: Sequence[Move]) -> Turn:
    turns = (Turn(move, clearings(steps), True) for move, steps in outcomes(rules, played))
    return max(turns, key=lambda turn: turn.clearings)


def prism_turn(rules: Link | Match3, played: Sequence[Move]) -> Turn:
    """The longest cascade that fires a prism, or else an untimed move towards making one."""

    def fires(steps: Sequence[Step]) -> bool:
        return any(group.power in ("prism", "board") for step in steps for group in step.groups)

    def makes(steps: Sequence[Step]) -> bool:
        return any(power == "prism" for step in steps for *_, power in step.made)

    def prepares(move: Move) -> bool:
        return any(makes(steps) for _, steps in outcomes(rules, [*played, move]))

    options = dict(outcomes(rules, played))
    if firing := [Turn(move, clearings(it), True) for move, it in options.items() if fires(it)]:
        return max(firing, key=lambda turn: turn.clearings)
    making = (move for move, steps in options.items() if makes(steps))
    move = next(chain(making, filter(prepares, options), options))
    return Turn(move, clearings(options[move]), False)


Chooser = Callable[[Link | Match3, Sequence[Move]], Turn]
CASES: dict[str, tuple[Link | Match3, Chooser]] = {
    "match-3": (Match3(seconds=600), longest_turn),
    "link, 10 x 20, gravity": (Link(gravity="down"), longest_turn),
    "match-3, a prism's cascade": (Match3(seconds=600, powers=True), prism_turn),
}


async def play(page: Page, rival: Client, turns: Sequence[Turn]) -> None:
    for move, _, is_timed in turns:
        await page.evaluate("isOn => { timings.isOn = isOn; }", is_timed)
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
    rules, choose = CASES[name]
    turns: list[Turn] = []
    while len(timed := [turn for turn in turns if turn.is_timed]) < count:
        turns.append(choose(rules, [turn.move for turn in turns]))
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
        await rival.create(Settings(rules), SEED)
        await rival.ready()
        page = await context.new_page()
        await page.goto(str(rival.invite_link))
        await page.get_by_role("button", name="Ready", exact=True).tap()
        await page.wait_for_selector(".mine .tile")
        tools = await context.new_cdp_session(page)
        await tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        await asyncio.sleep(1)
        await page.evaluate(WATCH)
        await play(page, rival, turns)
        # A touch that was lost would have left nothing to time.
        await rival.until(lambda: bool(rival.game and rival.game.racers[1].moves == len(turns)))
        presses, frames = await page.evaluate("[timings.presses, timings.frames]")
    presses += [SHORTEST_REPORTED_MS] * (2 * count - len(presses))
    in_time = sum(frame < FRAME_MS for frame in frames) / len(frames)
    print(f"{name}: {count} moves, cascades of up to {max(turn.clearings for turn in timed)}")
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
        for name in CASES:
            await measure(browser, url, name, count, slowdown)


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--moves", type=int, default=15)
    parser.add_argument("--slowdown", type=float, default=4)
    options = parser.parse_args()
    with temporary_folder() as folder, Server(folder / "node.log", "--data", folder) as server:
        asyncio.run(run(server.url, options.moves, options.slowdown))


if __name__ == "__main__":
    main()
