"""The admin page, and the operator's notice."""

import asyncio
import math
import time

from playwright.async_api import expect

from tests.fairplay.conftest import pair, settled, solve
from tests.operations.test_admin_page import KEY
from tests.server.test_large_rooms import racing
from tests.support.clubs import Person
from tests.support.hosting import entered, hosted, join_next_match, resign_next
from tests.support.matches import finished, play
from tests.support.tab import PHONE
from tilerace.operations import backup, notices
from tilerace.operations.backup.state import Backup, BackupFailure, BackupState, state_records
from tilerace.protocol.replies.admin import NodeSample
from tilerace_engine import Link, preset


def busy_hour():
    """With a minute in which the store did not answer."""
    now = int(time.time())
    loads = [1.2 + math.sin(step / 30) + math.sin(step) / 8 for step in range(230)]
    return [
        NodeSample(now - 15 * (230 - n), n // 4 != 40, int(30 * x), 90, int(700 * x), 40, 900, 2.5)
        for n, x in enumerate(loads)
    ]


async def unlocked(open_tab, address, label="Admin key", **options):
    tab = await open_tab(address, **options)
    await tab.page.get_by_label(label).fill(KEY)
    await tab.page.get_by_label(label).press("Enter")
    return tab


async def confirm(tab, action):
    await tab.press(action)
    await tab.page.get_by_role("dialog").get_by_role("button").last.click()


async def test_an_admin_watches_nodes_posts_a_notice_and_downloads_a_backup(
    open_tab, start_node, connect
):
    (node, url), (lost, _) = await start_node(admin_key=KEY), await start_node()
    node.health._own.samples = busy_hour()
    await lost.health.post()
    await lost.runtime.stop()
    last = Backup(time.time() - 9000, "a", "/var/backups/tilerace/2026-12-30.jsonl", 248_000_000)
    failure = BackupFailure(time.time(), "a", "No space left on device")
    await state_records(node.runtime.store).put("", BackupState(last, failure))
    admin = await open_tab(f"{url}/admin")
    page = admin.page
    await page.get_by_label("Admin key").fill("wrong")
    await admin.press("Unlock")
    await admin.sees("That key is wrong.")
    assert "401" in admin.errors.pop()
    await admin.audit("admin-unlock", ["light"])
    await page.get_by_label("Admin key").fill(KEY)
    await page.get_by_label("Admin key").press("Enter")
    for words in "Running", "Lost", "peak 900", "248.0 MB", "No space left":
        await admin.sees(words)

    player, rival = await open_tab(f"{url}/seek/link", PHONE), await connect(url)
    await rival.seek("link", "quick")
    await rival.until(lambda: rival.racing)
    await expect(player.page.locator(".mine .tile").first).to_be_attached()
    await page.get_by_label("Text").fill("<b>We restart at 18:00.")
    await admin.press("Post")
    await expect(page.get_by_role("complementary", name="Notice")).to_be_visible()
    await admin.audit("admin-server")
    notice = player.page.get_by_role("complementary", name="Notice")
    await expect(notice).to_have_count(0)
    await rival.resign()
    await expect(notice).to_have_text("<b>We restart at 18:00.")
    await player.audit("notice-result-phone", ["dark"])
    await player.page.goto(url)
    await expect(notice).to_be_visible()
    await player.audit("notice-home-phone", ["light"])
    await notice.get_by_role("button").click()
    await expect(notice).to_have_count(0)
    await notices.post_notice(node.runtime.store, "Back soon.", minutes=5)
    await expect(notice).to_have_text("Back soon.")
    await admin.press("Take down")
    await expect(notice).to_have_count(0)

    async with page.expect_download() as download:
        await admin.press("Download a backup")
    assert backup.check((await (await download.value).path()).read_text().splitlines()).records > 2
    kept = await page.evaluate("JSON.stringify([localStorage, sessionStorage, history.state])")
    assert KEY not in kept + page.url + str(await page.context.cookies())
    await admin.press("Lock")
    await expect(page.get_by_label("Admin key")).to_have_value("")

    phone = await unlocked(open_tab, f"{url}/admin", "管理密钥", viewport=PHONE, locale="zh-CN")
    await phone.sees("运行中")
    await phone.audit("admin-server-phone-zh", ["dark"])


async def test_an_admin_judges_a_case_and_moderates_on_a_phone(open_tab, start_node, connect):
    node, url = await start_node(admin_key=KEY)
    solver, ada = await connect(url, name="<i>Solver"), await connect(url, name="Ada")
    await pair(solver, ada)
    await settled(node, await solve(solver))
    founder = await Person(url, await connect(url)).found("Ann", listed=True)
    await founder.code_of("use_club_key", key=await founder.key_of("Ann"))
    await ada.host_event("Friday Cup", preset("link", "quick"), "single")
    admin = await unlocked(open_tab, f"{url}/admin/cases", viewport=PHONE)
    page, tabs = admin.page, admin.page.get_by_role("navigation", name="Parts of the admin page")

    await admin.follow("<i>Solver")
    await admin.sees("Faster than a person")
    await expect(page.get_by_role("region", name="Replay").locator("canvas").first).to_be_visible()
    await admin.audit("admin-case-phone", ["light"])
    await confirm(admin, "Mark as cheat: <i>Solver")
    await admin.sees("No open case")

    await tabs.get_by_role("link", name="Guests").click()
    await admin.sees("Press Find")
    await admin.press("Find")
    await admin.sees("Ann in a club")

    for name, action in ("Rooms", "Close:"), ("Events", "Delete:"), ("Clubs", "Delete:"):
        await tabs.get_by_role("link", name=name).click()
        await admin.sees("1 found")
        await admin.audit(f"admin-{name.lower()}-phone", ["dark"])
        await confirm(admin, action)
        await admin.sees("There are none.")

    await tabs.get_by_role("link", name="Guests").click()
    await page.get_by_label("Name or id").fill("solv")
    await page.get_by_label("Name or id").press("Enter")
    await page.get_by_role("button", name="Erase:").press("Enter")
    await expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    await page.keyboard.press("Enter")
    await page.get_by_role("button", name="Rename:").press("Enter")
    await expect(page.get_by_label("New name")).to_be_focused()
    await page.get_by_label("New name").fill("Former Solver")
    await admin.audit("admin-rename-phone", ["dark"])
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("button", name="Rename: Former Solver")).to_be_focused()
    await admin.audit("admin-guests-phone", ["light"])
    await page.set_viewport_size({"width": 1280, "height": 720})
    await admin.audit("admin-guests", ["dark"])
    await tabs.get_by_role("link", name="Log").click()
    await expect(page.get_by_role("listitem").locator("b")).to_have_text(
        ["Renamed a guest", "Deleted a club", "Deleted an event", "Closed a room", "Marked a cheat"]
    )
    await admin.audit("admin-log", ["light"])


async def test_a_notice_reaches_hosts_and_entrants_and_a_mass_race_is_played_back(
    open_tab, start_node, connect
):
    node, url = await start_node(admin_key=KEY)
    await notices.post_notice(node.runtime.store, "We restart at 18:00.", minutes=5)

    async def sees_notice(client, screen, **options):
        stored = [{"name": "tilerace.token", "value": client.token}]
        state = {"origins": [{"origin": url, "localStorage": stored}]}
        tab = await open_tab(f"{url}/room/{client.room.id}", storage_state=state, **options)
        await expect(tab.page.locator(".room-screen .reminder")).to_have_text(
            ["We restart at 18:00."]
        )
        await tab.audit(screen, ["dark"])
        await tab.page.close()

    _, cup = await hosted(connect, url, "single", ["Ann", "Bo"])
    ann, bo = await entered(connect, url, cup, "Ann", "Bo")
    await cup.manage("start")
    await asyncio.gather(join_next_match(ann), resign_next(bo))
    await sees_notice(ann, "notice-tournament-result-phone", viewport=PHONE)

    host, pupils = await racing(url, connect, 9, Link())
    await asyncio.gather(play(pupils[0], 2), play(pupils[8], 3))
    await sees_notice(host, "notice-mass-host")
    await host.stop()
    await finished(host)
    await settled(node, host.room.id)
    admin = await unlocked(open_tab, f"{url}/admin/cases/{host.room.id}")
    replay = admin.page.get_by_role("region", name="Replay")
    await expect(admin.page.locator(".first-screen .tile").first).to_be_attached()
    await expect(replay.locator("canvas").first).to_be_visible()
    await admin.audit("admin-mass-case", ["light"])
