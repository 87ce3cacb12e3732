"""A race between a page and a Python client, on a board that the test knows."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from playwright.async_api import expect

from tests.support.tab import DESKTOP, Tab
from tilerace.client import Client
from tilerace_engine import Board, Settings

SEED = "duel"
TOUCH = {"has_touch": True, "is_mobile": True}

SPY = """() => {
  window.seen = { motions: 0, notes: 0 };
  // A motion is a tile that is drawn between cells, or larger or smaller than its sprite.
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (sprite, x, y, width, height) {
    const board = this.canvas.closest(".race .board");
    if (board && sprite.width === sprite.height) {
      const edge = parseFloat(board.style.getPropertyValue("--edge")) * devicePixelRatio;
      const pitch = parseFloat(board.style.getPropertyValue("--tile")) * devicePixelRatio;
      const isOff = (at) => Math.abs(at - edge - pitch * Math.round((at - edge) / pitch)) > 1;
      if (isOff(x) || isOff(y) || width !== sprite.width) seen.motions++;
    }
    return drawImage.apply(this, arguments);
  };
  const { createOscillator } = AudioContext.prototype;
  AudioContext.prototype.createOscillator = function () {
    seen.notes++;
    return createOscillator.call(this);
  };
}"""


@dataclass
class BrowserMatch:
    tab: Tab
    rival: Client
    board: Board
    """The page's board, for the test to keep in step."""

    @classmethod
    async def in_lobby(
        cls, open_tab, rival, settings, viewport=DESKTOP, by=None, bots=0, **options
    ):
        """In the lobby. `by` is another address of the same server."""
        settings = settings if isinstance(settings, Settings) else Settings(settings)
        await rival.create(settings, SEED)
        for _ in range(bots):
            await rival.add_bot(3)
        link = by + urlsplit(rival.invite_link).path if by else rival.invite_link
        tab = await open_tab(link, viewport, **options)
        await tab.page.evaluate(SPY)
        await rival.ready()
        return cls(tab, rival, settings.rules.board(SEED))

    @classmethod
    async def begin(cls, *arguments, **options):
        match = await cls.in_lobby(*arguments, **options)
        await match.tab.press("Ready")
        await expect(match.tab.page.locator(".mine .played")).to_be_focused()
        await match.rival.until(lambda: match.rival.racing)
        return match

    async def centres(self):
        """Where each cell is on screen, while every cell has a tile."""
        return {
            tuple(map(int, tile["cell"].split(","))): (
                tile["x"] + tile["width"] / 2,
                tile["y"] + tile["height"] / 2,
            )
            for tile in await self.tab.boxes(".mine .tile")
        }

    async def seen(self, what):
        return await self.tab.page.evaluate(f"seen.{what}")

    async def stop_timers(self):
        await self.tab.stop_timers()

    async def agrees(self, moves):
        """The server has accepted this many moves, and all three boards are the same."""
        seat = len(self.rival.room.seats) - 1
        await self.rival.until(lambda: self.rival.game.racers[seat].moves >= moves)
        racer = self.rival.game.racers[seat]
        assert (racer.moves, self.rival.board(seat)) == (moves, self.board.rows())
        await self.tab.sees_board(self.board.rows())
        await self.tab.sees_score(seat, racer.score)
