"""Whole matches in real Chromium pages, on real Redis."""

import asyncio

from playwright.async_api import expect

from tests.support import plain
from tests.support.matches import replay_of, skip_ahead
from tests.support.patience import PATIENT_NODE
from tests.support.processes import tilerace
from tests.support.tab import PHONE
from tilerace_engine import Match3, points, preset


async def gather_three(open_tab, url, game, configure):
    ada = await open_tab(url)
    await ada.fill("Your name", "Ada")
    await ada.screenshot("home")
    await ada.press("Invite a friend", within=game)
    invite = await ada.invite()
    await ada.sees("works only on this computer")
    await ada.more()
    await configure(ada)
    await ada.fill("Seed", "browser")
    await ada.sees("The host chose the seed")
    bo = await open_tab(invite, PHONE, has_touch=True, is_mobile=True)
    await bo.sees("The host chooses the settings")
    await bo.fill("Your name", "<i>Bo</i>")
    await ada.sees("<i>Bo</i>")
    watcher = await open_tab(invite, color_scheme="dark")
    await watcher.sees("You are watching")
    assert invite.rpartition("/")[2] not in bo.page.url
    await ada.press("Ready")
    await screenshot(f"{game}-lobby", ada, bo, watcher)
    async with ada.expect_appearance("The board is sealed as"):
        await bo.press("Ready")
    await ada.screenshot(f"{game}-countdown")
    return ada, bo, watcher


async def screenshot(moment, *tabs):
    for tab, role in zip(tabs, ("desktop", "phone", "watcher"), strict=True):
        await tab.screenshot(f"{moment}-{role}")


async def check_replay(url, tab):
    room = tab.page.url.rpartition("/")[2]
    assert (await asyncio.to_thread(tilerace, "verify", tab.page.url)).returncode == 0
    return (await replay_of(url, room))["games"][0]


async def test_a_whole_link_match_with_a_reload_and_a_rematch(open_tab, start_server, redis):
    async def quick_with_time_to_spare(host):
        await host.press("Quick")
        await host.sees("within 90 seconds.")
        await host.fill("Time limit in seconds", 600)

    url = start_server("--redis", redis.url, "--limit", "cpu=100", command=PATIENT_NODE).url
    ada, bo, watcher = await gather_three(open_tab, url, "Link", quick_with_time_to_spare)
    rules, size = preset("link", "quick"), (8, 6)
    dealt, solution = rules.deal("browser"), rules.solution("browser")
    assert await ada.board(size) == await bo.board(size) == await watcher.board(size, 1) == dealt

    blocked = next(
        (a, b)
        for a in plain.cells(dealt)
        for b in plain.cells(dealt)
        if a < b and dealt[a[0]][a[1]] == dealt[b[0]][b[1]] and not plain.path(dealt, a, b, False)
    )
    async with ada.holding_timers():
        await ada.click(*blocked)
        await ada.sees("A path must stay inside the board")
    await ada.click(blocked[1])

    for move in solution[:5]:
        for cell in move:
            await bo.tile(cell).tap()
    for move in solution[:10]:
        await ada.click(*move)
    await screenshot("Link-game", ada, bo, watcher)
    await bo.sees_score(0, 10)
    await ada.page.reload()
    midway = plain.painted(dealt, {cell: "." for move in solution[:10] for cell in move})
    assert await ada.board(size) == midway
    await watcher.sees_board(midway, 0)
    await ada.sees_score(1, 5)

    for move in solution[10:]:
        await ada.click(*move)
    await ada.sees("You win!")
    await bo.sees("Ada wins")
    await watcher.sees("Ada wins")
    assert (await check_replay(url, ada))["scores"] == [24, 5]
    await expect(bo.page.locator(".proof")).to_contain_text("The seal is the one that this page")
    # Ada's page was loaded after the countdown.
    await expect(ada.page.locator(".proof")).not_to_contain_text("this page saw")

    first_room = ada.page.url
    await bo.press("Rematch")
    await ada.sees("<i>Bo</i> wants a rematch")
    await screenshot("Link-result", ada, bo, watcher)
    await ada.press("Rematch")
    for tab in (ada, bo, watcher):
        await tab.sees_score(0, 0)
    assert ada.page.url == bo.page.url == watcher.page.url != first_room
    assert await ada.board(size) == await bo.board(size) != dealt


async def test_a_whole_match3_blitz_with_a_reload(open_tab, start_node):
    async def longer(host):
        await host.fill("Time limit in seconds", 590)
        await host.sees("Most points in 590 seconds.")

    node, url = await start_node()
    ada, bo, watcher = await gather_three(open_tab, url, "Match-3", longer)
    size, boards, scores = (8, 8), [Match3().board("browser") for _ in "ab"], [0, 0]
    assert await ada.board(size) == await bo.board(size) == boards[0].rows()

    async def swap(tab, seat, drag=False):
        a, b = list(boards[seat].moves())[-seat]
        scores[seat] += points(boards[seat].play(a, b))
        await (tab.tile(a).drag_to(tab.tile(b)) if drag else tab.click(a, b))
        await watcher.sees_score(seat, scores[seat])
        await tab.sees_board(boards[seat].rows())
        await watcher.sees_board(boards[seat].rows(), seat)

    await swap(bo, 1)
    await swap(ada, 0, drag=True)
    await ada.page.reload()
    assert await ada.board(size) == boards[0].rows()
    await swap(ada, 0)
    await swap(ada, 0)
    await screenshot("Match-3-game", ada, bo, watcher)

    assert scores[0] > scores[1]
    skip_ahead(node, seconds=590)
    await ada.sees("You win!")
    await watcher.sees("Ada wins")
    assert (await check_replay(url, ada))["scores"] == scores


async def test_a_server_restart_covers_the_board_and_loses_nothing(
    open_tab, start_server, tmp_path
):
    server = start_server("--data", tmp_path / "data")
    ada = await open_tab(server.url)
    await ada.press("Play a bot", within="Link")
    first, *others = plain.pairs(await ada.board((10, 20)), around=False)
    second = next(pair for pair in others if not set(pair) & set(first))
    await ada.click(*first)
    await ada.sees_score(0, 1)
    [rivals] = await ada.boxes(".others .board")
    assert rivals["width"] > rivals["height"]
    await ada.screenshot("classic-desktop")
    server.kill()
    await expect(ada.page.get_by_role("heading", name="Reconnecting")).to_be_visible()
    await ada.screenshot("reconnecting")
    await asyncio.to_thread(server.start)
    await ada.click(*second)
    await ada.sees_score(0, 2)
