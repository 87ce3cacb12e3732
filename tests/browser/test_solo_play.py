"""Playing alone: a run with its restart and its best, the ladder, and a recording."""

import re

from playwright.async_api import expect

from tests.support.club import Club
from tests.support.matches import eventually, skip_ahead
from tests.support.solo import heard, recorded
from tests.support.tab import DESKTOP, PHONE


async def room_on_screen(tab, node):
    await expect(tab.page.locator(".mine .played")).to_be_focused()
    return node.rooms.running[tab.page.url.rpartition("/")[2]].state


async def link_pairs(tab, room, count):
    """The rest of the board's own solution, up to this score."""
    score = room.game.race.racers[0].score
    for pair in room.settings.rules.solution(room.seed)[score:count]:
        await tab.click(*pair)
    await tab.sees_score(0, count)


async def run_out(tab, node, room):
    skip_ahead(node, seconds=room.settings.rules.seconds)
    await expect(tab.page.locator(".result")).to_be_visible()
    await heard(node, room.id)


async def test_a_run_restarts_with_one_key_and_races_the_best_so_far(open_tab, start_node):
    node, url = await start_node()
    tab = await open_tab(f"{url}/solo/link/quick", PHONE)
    page, title = tab.page, tab.page.locator(".result h1")
    await link_pairs(tab, await room_on_screen(tab, node), 1)
    async with page.expect_navigation():
        await tab.press("Restart")
    room = await room_on_screen(tab, node)
    await tab.sees_score(0, 0)
    await eventually(lambda: list(node.rooms.running) == [room.id])
    await link_pairs(tab, room, 2)
    await run_out(tab, node, room)
    await expect(title).to_have_text("New best!")

    async with page.expect_navigation():
        await tab.press("Play again")
    room = await room_on_screen(tab, node)
    await tab.sees("Best 2 pairs")
    await expect(page.locator(".gap")).to_contain_text("−2")
    await link_pairs(tab, room, 3)
    await expect(page.locator(".gap")).to_contain_text("+1")
    await tab.audit("solo-run-phone")
    await run_out(tab, node, room)
    await expect(page.locator(".won .run-result")).to_have_text("3 pairs +1Old best: 2 pairs")
    await tab.audit("solo-best-phone")

    await expect(page.get_by_role("button", name="Restart")).to_have_count(0)
    async with page.expect_navigation():
        await page.keyboard.press("r")
    await link_pairs(tab, room := await room_on_screen(tab, node), 1)
    await run_out(tab, node, room)
    await expect(title).to_have_text("Ended")
    await page.reload()
    await tab.sees("Your best: 3 pairs")

    await page.go_back()
    await expect(page.get_by_role("region", name="Link")).to_contain_text("Best 3 pairs")
    await tab.audit("solo-phone")
    await tab.press("Race your best run on its own board")
    await tab.sees_score(1, 3)


async def test_a_win_offers_the_next_bot_here_at_home_and_in_a_battle(open_tab, start_node):
    node, url = await start_node()
    tab = await open_tab(f"{url}/solo/link/constructor")
    await tab.sees("This server has no such board.")
    await tab.press("1 Beginner", within="Link")
    await link_pairs(tab, room := await room_on_screen(tab, node), 5)
    await run_out(tab, node, room)
    await expect(tab.page.get_by_role("button", name="Beginner beaten")).to_be_visible()
    await tab.audit("ladder-result")
    await tab.page.set_viewport_size(PHONE)
    await tab.audit("ladder-result-phone")
    await tab.press("Next: level 2 · Casual")
    await expect(tab.page).to_have_title(re.compile("level 2"))
    await tab.resign()

    await tab.follow("Home")
    await tab.press("Play a bot", within="Link")
    await expect(tab.page).to_have_title(re.compile("^Link · .*level 2"))
    await tab.resign()
    await tab.page.set_viewport_size(DESKTOP)
    await tab.follow("Home")
    await tab.page.get_by_role("region", name="Match-3").get_by_role("link", name="Solo").click()
    await expect(tab.page.locator(".solo h2")).to_have_text(["Match-3", "Link"])
    await expect(tab.page.get_by_role("region", name="Match-3")).to_contain_text("level 1 bot")
    await tab.audit("solo")
    await tab.press("you play the level 2 bot", within="Link")
    await expect(tab.page).to_have_title(re.compile("^Link battle · .*level 2"))


async def test_an_empty_queue_offers_a_recording_that_is_marked_throughout(open_tab, start_node):
    node, url = await start_node()
    [ada] = await Club(node.runtime.store).join("<b>Ada")
    match = await recorded(node.runtime.store, ada, gap_ms=3000)
    for listener in node.rooms.result_listeners:
        await listener(match)
    tab = await open_tab(f"{url}/solo", PHONE, locale="zh-CN")
    await tab.sees("机器人天梯")
    await tab.audit("solo-zh")
    await tab.page.clock.install()
    await tab.page.goto(f"{url}/seek/link")
    await tab.sees("你排在第一位。")
    await tab.page.clock.fast_forward(10_000)
    await tab.sees("挑战 <b>Ada（1500）之前对局的幽灵")
    await tab.audit("recording-offer-zh")
    await tab.press("挑战幽灵")
    room = await room_on_screen(tab, node)
    assert (room.seed, room.rated) == ("recorded", False)
    banner = tab.page.locator(".recording-banner")
    await expect(banner).to_have_text("幽灵 这是 <b>Ada 之前的对局，不计等级分。")
    await tab.sees_score(1, 1)
    await tab.audit("recording-race-zh")
    await run_out(tab, node, room)
    await expect(banner).to_be_visible()
    await tab.audit("recording-result-zh")
    await tab.follow("寻找在线对手")
    await tab.sees("你排在第一位。")
