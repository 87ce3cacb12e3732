"""Spectators, the watch page and stream views."""

import asyncio
import base64
import re
from dataclasses import replace

import pytest
from playwright.async_api import expect

from tests.conftest import BRISK
from tests.support.matches import finished, play, start, status_of
from tests.support.tab import PHONE
from tilerace.protocol.views import Access
from tilerace_engine import Link, Match3, Settings

MARKUP = "<img src=x onerror=a()>"
BLITZ = Match3(seconds=300)
SHORT = Match3(mode="moves", moves=2, seconds=120)
PUBLIC = Access(public=True)

ALPHA_AT = """async ([png, points]) => {
  const bytes = Uint8Array.from(atob(png), (each) => each.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  pen.drawImage(picture, 0, 0);
  return points.map(([x, y]) => pen.getImageData(x, y, 1, 1).data[3]);
}"""


@pytest.fixture
def pair(connect):
    async def connected(url, names=("Ada", "Bo")):
        return [await connect(url, name=name) for name in names]

    return connected


async def sees_boards(tab, player):
    for seat, racer in enumerate(player.game.racers):
        await tab.sees_board(player.board(seat), seat)
        await tab.sees_score(seat, racer.score)


async def test_a_spectator_comes_in_mid_cascade_and_stays_to_the_result(url, pair, open_tab):
    ada, bo = await pair(url, ("Ada", MARKUP))
    await start(ada, bo, Settings(BLITZ, first_to=2, paced=False), seed="cascades")
    has_come = asyncio.Event()

    async def keep_cascading():
        while not has_come.is_set():
            await asyncio.gather(play(ada, 1), play(bo, 1), asyncio.sleep(0.2))

    cascading = asyncio.create_task(keep_cascading())
    tab = await open_tab(f"{url}/room/{ada.room.id}")
    await tab.page.wait_for_selector('[data-seat="1"] .flourishes > *', state="attached")
    has_come.set()
    await cascading
    await play(ada, 1)
    await sees_boards(tab, ada)
    await expect(tab.page.locator('[data-seat="1"] bdi')).to_have_text(MARKUP)
    await expect(tab.page.get_by_role("timer")).to_have_text(re.compile(r"4:\d\d"))
    await expect(tab.page.get_by_role("img", name="Chart of the lead")).to_be_visible()
    await tab.sees("1 watching")
    await tab.audit("spectator")

    await tab.page.set_viewport_size(PHONE)
    await tab.press("Enlarge the board of Ada")
    large, small = [await tab.page.locator(f'[data-seat="{n}"]').bounding_box() for n in (0, 1)]
    assert large["width"] > 1.5 * small["width"]
    await tab.page.get_by_label("Share").click()
    await expect(tab.page.get_by_label("Link to watch")).to_have_value(tab.page.url)
    await tab.audit("spectator-sharing")
    await tab.page.keyboard.press("Escape")

    await bo.resign()
    await tab.sees("Game 2 · 1\N{EN DASH}0")
    await bo.until(lambda: bo.racing and bo.game.number == 1)
    await bo.resign()
    await expect(tab.page.get_by_role("heading", name="Ada wins")).to_be_visible()
    await tab.page.get_by_text("Check that it was fair").click()
    for game in (await finished(ada)).games:
        await tab.sees(game.commitment)
    await tab.sees("cascades/2")
    await tab.audit("spectator-result")


async def test_a_spectator_watches_through_the_death_of_the_owner(
    start_server, redis, connect, open_tab
):
    owner, other = [start_server("--redis", redis.url) for _ in range(2)]
    async with connect_host(owner.url) as (token, link):
        pass
