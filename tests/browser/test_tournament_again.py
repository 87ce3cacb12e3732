"""A host's own board, undoing a withdrawal, running it again, and finding a name."""

from dataclasses import replace
from datetime import datetime, timedelta

from playwright.async_api import expect

from tests.conftest import SHORT_WAITS
from tests.support.hosting import host_tab, hosted, in_dialog, match_card, open_view, until
from tests.support.tab import DESKTOP, PHONE


async def test_a_host_draws_a_board_and_runs_the_event_again(url, open_tab, connect):
    tab = await open_tab(f"{url}/host", viewport=PHONE)
    page = tab.page
    await tab.fill("Name of the event", "Term cup")
    await page.get_by_text("Board settings").click()
    await tab.fill("Hints a game", 2)
    await page.get_by_label("own map").fill("##\n#")
    await tab.press("Create the event")
    await expect(page.locator(".drawing .problem")).to_contain_text("1")
    await page.get_by_label("own map").fill("#..#\n.##.")
    await tab.choose("Start", "true")
    start = (datetime.now() + timedelta(days=300)).replace(hour=19, minute=30)
    await page.get_by_label("Start time").fill(f"{start:%Y-%m-%dT%H:%M}")
    await tab.sees("Save your link")
    await tab.audit("host-board-phone")
    await tab.press("Create the event")
    await expect(page.locator(".host-bar")).to_be_visible()
    await tab.press("Add bots")
    await tab.fill("How many", 3)
    await in_dialog(tab, "Add 3 bots")
    await expect(page.locator(".entrants li")).to_have_count(3)

    first = page.url
    await page.locator(".host-bar summary").click()
    await page.get_by_role("link", name="Run again").click()
    next_week = f"{start + timedelta(days=7):%Y-%m-%dT%H:%M}"
    await expect(page.get_by_label("Start time")).to_have_value(next_week)
    await page.set_viewport_size(DESKTOP)
    await tab.audit("host-again")
    await tab.press("Create the event")
    await expect(page.locator(".entrants li")).to_have_count(3)
    assert page.url != first

    player = await connect(url)
    await player.join(await tab.invite())
    await tab.press("Start the event")
    await in_dialog(tab, "Start the event")
    await until(player, lambda: player.event.room_link)
    await player.join(player.event.room_link)
    settings = player.room.settings
    assert (settings.rules.map, settings.hints) == ("#..#\n.##.", 2)


async def test_a_host_annuls_a_leavers_results_and_then_reinstates_them(
    start_node, open_tab, connect
):
    _, url = await start_node(events=replace(SHORT_WAITS.events, correctable_s=0))
    _, event = await hosted(connect, url, "round-robin", ["Ann", "Bo", "Cy", "Di"])
    await event.manage("start")
    tab = await host_tab(open_tab, event, viewport=PHONE)
    points = tab.page.locator(".standings-table .tally")
    await expect(points).to_have_text(["0"] * 4)
    await event.manage("withdraw", entrant=3)
    await expect(points).to_have_text(["1", "1", "1", "0"])

    async def change(label, words):
        await open_view(tab, "Entrants")
        await tab.page.get_by_role("button", name="Manage Di").click()
        await in_dialog(tab, label)
        await tab.sees(words)
        await tab.audit(f"host-{label.split()[0].lower()}")
        await in_dialog(tab, label)
        await open_view(tab, "Standings")

    await change("Annul results", "No other match is undone.")
    await expect(points).to_have_text(["0"] * 4)
    await expect(tab.page.locator("tbody tr").last).to_contain_text("annulled")
    await open_view(tab, "Di")
    await expect(match_card(tab, "G1-1-1")).to_contain_text("Annulled")
    await change("Reinstate", "3 matches lost by walkover will be played.")
    await open_view(tab, "Log")
    await expect(tab.page.locator(".tournament-log li").first).to_contain_text("reinstated")
    await event.manage("end")
    await expect(tab.page.locator(".host-bar")).to_have_count(0)
    # As on the host's other devices.
    await tab.page.evaluate("localStorage.removeItem('tilerace.events')")
    await tab.page.reload()
    await tab.sees("Run again")
    await tab.audit("host-closed", themes=["light"])
    await tab.page.get_by_role("link", name="Run again").click()
    await tab.press("Create the event")
    await expect(tab.page.locator(".entrants .name")).to_have_text(["Ann", "Bo", "Cy", "Di"])


async def test_a_name_is_found_across_pages_by_keyboard_and_by_touch(url, open_tab, connect):
    names = [f"Player {number}" for number in range(600)]
    names[250], names[580] = "Zoë Müller", "王小明"
    host, event = await hosted(connect, url, "single", names, wait_s=3600)
    await event.manage("start")
    await until(host, lambda: event.state.phase == "running")
    tab = await open_tab(event.link, viewport=DESKTOP)
    box, sought = tab.page.get_by_role("searchbox"), tab.page.locator("[data-sought]").last
    for view in "Bracket", "Standings", "Entrants":
        await open_view(tab, view)
        await box.fill("zoe mul")
        await box.press("Enter")
        await expect(sought).to_contain_text("Zoë Müller")
        await expect(sought).to_be_focused()
        await expect(sought).to_be_in_viewport()
        await tab.screenshot(f"found-{view}")
    await tab.sees("Page 3 of 6")

    phone = await open_tab(event.link, viewport=PHONE, locale="zh-CN", has_touch=True)
    box = phone.page.get_by_role("searchbox")
    await box.fill("player 5")
    await phone.sees("还有更多结果")
    await phone.audit("find-phone")
    await box.fill("nobody")
    await phone.sees("没有找到这个名字")
    await box.fill("小明")
    await phone.page.get_by_role("button", name="王小明").tap()
    await expect(phone.page.locator("[data-sought]").last).to_be_in_viewport()
    await phone.screenshot("found-phone")
