"""The home page of a new server and of a busy one, and the history behind it."""

import asyncio
import time

from playwright.async_api import expect

from tests.support import plain
from tests.support.club import Club
from tests.support.matches import start
from tests.support.patience import PATIENCE_S
from tests.support.tab import PHONE
from tests.tournaments.conftest import ONE_PAIR
from tilerace.domain.ids import new_id
from tilerace.history.rows import Row
from tilerace.history.service import History
from tilerace.rooms.config import RoomConfig
from tilerace_engine import Link, Settings


async def smallest_tile(tab):
    await tab.board((8, 6))
    return min(min(it["width"], it["height"]) for it in await tab.boxes(".mine .tile"))


async def test_a_first_visit_alone_on_a_phone(open_tab, url, connect):
    ada = await open_tab(url, PHONE, has_touch=True, is_mobile=True)
    await expect(ada.page.locator(".activity")).to_be_attached()
    await expect(ada.page.locator(".activity")).to_be_empty()
    await ada.audit("home-new-phone")

    await ada.press("Play a bot", within="Link")
    for cell in next(iter(plain.pairs(await ada.board((8, 6)), around=False))):
        await ada.tile(cell).tap()
    await ada.sees_score(0, 1)
    assert await smallest_tile(ada) >= 44
    await ada.resign()
    await ada.follow("Home")

    last = ada.page.get_by_role("region", name="History").get_by_role("listitem")
    await expect(last).to_contain_text("LostBot, level")
    await last.get_by_role("link", name="Analysis").click()
    await ada.page.wait_for_url("**/replay/*/analysis")

    await ada.page.goto(url)
    await ada.follow("Daily board")
    await ada.press("Play")
    assert await smallest_tile(ada) >= 44
    await ada.click(*next(iter(plain.pairs(await ada.board((8, 6)), around=False))))
    await ada.sees_score(0, 1)
    await ada.resign()
    await ada.sees("1-day streak")
    await ada.page.goto(url)
    await expect(ada.page.get_by_role("region", name="Link")).to_contain_text("1-day streak ✓")
    await ada.audit("home-played-phone", themes=["dark"])

    await ada.press("Quick match", within="Link")
    await (await connect(url)).seek("link", "quick")
    assert await smallest_tile(ada) >= 44


async def test_a_busy_home_and_a_long_history(open_tab, start_node, connect):
    node, url = await start_node()
    bo, cy = await connect(url, name="<b>Bo"), await connect(url, name="Cy")
    for name, hours in ("Later cup", 9), ("Spring cup", 2):
        starts_at = int(time.time()) + 3600 * hours
        await cy.host_event(name, ONE_PAIR, "single", public=True, starts_at=starts_at)
    await start(bo, cy, Settings(Link()), public=True)
    ada = await open_tab(url)
    await expect(ada.page.locator(".activity")).to_be_attached()
    [ada_id] = {it.player.id async for it in node.guests.everyone()} - {bo.player.id, cy.player.id}
    now, store = int(time.time()), node.runtime.store
    rows = [
        Row(new_id(), now - 9**8, "link", "room", False, 2, 2, "lost", 0, bo.player.id, score=9)
        for _ in range(20)
    ]
    rows += [
        Row(new_id(), now, "link", "room", False, 4, 1, "won", 2 * now, score=24),
        Row(new_id(), now, "match3", "room", True, 8, 3, "lost", 2 * now, score=1250),
        Row(new_id(), now, "link", "room", False, 6, 2, "lost", 2 * now, score=9, teams=True),
        Row(new_id(), now, "link", "daily", False, 1, 1, None, 0, ms=41_300, secret_until=2 * now),
    ]
    await History(store, RoomConfig()).add(ada_id, rows)
    await Club(store).beat(ada_id, bo.player.id)
    async with asyncio.timeout(PATIENCE_S):
        while not await node.rooms.listed.read() or len(await node.tournaments.listed.read()) < 2:
            await asyncio.sleep(0.1)

    await ada.page.reload()

    def region(name):
        return ada.page.get_by_role("region", name=name)

    await expect(region("Playing now")).to_contain_text("<b>Bo · Cy")
    await expect(region("Next event")).to_contain_text("Spring cup")
    await expect(region("History")).to_contain_text("Replay when the day ends")
    await ada.audit("home-busy")

    await ada.page.set_viewport_size(PHONE)
    await ada.follow("Profile")
    await expect(region("History")).to_contain_text("25 matches")
    for name in "Won 4 players", "Lost 3rd of 8", "Lost 6 players":
        await expect(region("History").get_by_role("link", name=name)).to_be_visible()
    await ada.audit("history-phone")
    await ada.press("Older")
    await expect(region("History").get_by_role("listitem")).to_contain_text(["Replay expired"] * 5)
    await expect(region("History").get_by_role("link")).to_have_count(0)
    await region("Rivals").get_by_role("link", name="<b>Bo").click()
    await expect(region("You against <b>Bo")).to_contain_text("Won 1 Lost 20 Drew 0")
    await ada.page.go_back()
    await expect(region("History").get_by_role("listitem")).to_contain_text(["Replay expired"] * 5)
    await ada.press("Newer")
    replay = region("History").get_by_role("link", name="Lost 3rd of 8")
    await replay.evaluate("row => row.scrollIntoView()")
    left_at = await ada.page.evaluate("scrollY")
    assert left_at > 0
    await replay.click()
    await ada.page.wait_for_url("**/replay/*")
    await ada.page.go_back()
    await ada.page.wait_for_function("top => scrollY === top", arg=left_at)
    ada.ignore_404s()

    stranger = await open_tab(f"{url}/player/{ada_id}", PHONE, locale="zh-CN")
    await stranger.sees("共 2 场")
    await stranger.audit("history-stranger-zh", themes=["light"])
    await stranger.page.goto(url)
    await stranger.sees("下一场赛事")
    await stranger.audit("home-busy-phone-zh", themes=["dark"])
