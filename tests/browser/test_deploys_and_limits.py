"""What a player sees of a deploy, a ban or a limit."""

import pytest
from playwright.async_api import expect

from tests.operations.test_admin_page import KEY
from tests.support.tab import DESKTOP, PHONE
from tilerace.gateway.limits import Limits
from tilerace.store.redis import RedisStore

RELEASE_1_NODE = "0123456789ab"


async def test_a_tab_older_than_the_server_reloads_once_and_only_after_its_game(
    open_tab, start_node
):
    node, url = await start_node()
    ada = await open_tab(url)
    await ada.press("Play a bot", within="Match-3")
    await ada.sees_score(0, 0)
    loads = []
    ada.page.on("load", loads.append)
    node.info.client_build = "newer"
    await ada.reconnects_to(node)
    async with ada.holding_timers():
        await ada.press("Resign")
        assert loads == []
        async with ada.page.expect_event("load"):
            await ada.press("Give up?")
    await ada.press("Rematch")
    await expect(ada.page.get_by_role("button", name="Resign")).to_be_visible()
    assert len(loads) == 1


async def test_a_limit_and_a_ban_are_explained(open_tab, start_node):
    node, url = await start_node(limits=Limits(wrong_invites_per_address=0), admin_key=KEY)
    tab = await open_tab(f"{url}/join/ABC234", PHONE)
    await tab.sees("Too many tries from you or your network")
    await tab.screenshot("limit")
    guests = node.guests
    [guest] = [guest async for guest in guests.everyone()]
    await guests.set_banned(guest.player.id, True)
    await tab.page.goto(url)
    await tab.sees("The operator of this server has banned you.")
    await tab.page.goto(f"{url}/admin")
    await tab.fill("Admin key", KEY)
    await tab.follow("Guests")
    await expect(tab.page.get_by_label("Name or id")).to_be_visible()


@pytest.mark.parametrize(
    ("locale", "screen", "invite", "seats", "notice"),
    [
        ("en-US", DESKTOP, "Invite a friend", "Players", "An upgrade is in progress."),
        ("zh-CN", PHONE, "邀请好友", "人数", "服务器正在升级"),
        ("zh-TW", PHONE, "邀請朋友", "人數", "伺服器正在升級"),
    ],
)
async def test_a_setting_that_waits_for_an_upgrade_is_explained_and_works_afterwards(
    open_tab, url, redis, stack, locale, screen, invite, seats, notice
):
    store = await RedisStore.open(redis.url)
    stack.push_async_callback(store.close)
    await store.beat(RELEASE_1_NODE)
    tab = await open_tab(url, screen, locale=locale)
    await tab.page.get_by_role("button", name=invite).first.click()
    await tab.page.locator("details:has(.more) summary").click()
    box = tab.page.get_by_label(seats, exact=True)
    async with tab.holding_timers():
        await tab.fill(seats, 1)
        await tab.sees(notice)
        await expect(box).to_have_value("2")
        await tab.audit(f"upgrading-{locale}")
    await store.retire(RELEASE_1_NODE)
    await tab.fill(seats, 1)
    await expect(box).to_have_value("1")


async def test_files_that_a_deploy_has_renamed_are_found_by_a_reload(open_tab, url):
    tab = await open_tab("about:blank")
    for chunk in ("main", "LeaderboardPage"):
        await tab.page.route(
            f"**/{chunk}-*.js", lambda route: route.abort("connectionreset"), times=1
        )
    await tab.page.goto(url, wait_until="commit")
    await tab.follow("Leaderboard")
    await tab.sees("Nobody is ranked yet.")


async def test_the_first_page_is_at_most_100_kb(open_tab, url):
    tab = await open_tab(url)
    await expect(tab.page.get_by_label("Your name")).not_to_be_empty()
    await tab.page.wait_for_load_state("networkidle")
    sizes = await tab.page.evaluate("""() => Object.fromEntries(performance.getEntries()
      .filter((entry) => "transferSize" in entry)
      .map((entry) => [`${entry.name} at ${entry.startTime}`, entry.transferSize]))""")
    assert any("/chunk-" in name and size > 10_000 for name, size in sizes.items())
    assert sum(sizes.values()) <= 100_000, sizes


async def test_nothing_is_sent_on_a_socket_that_is_closing(open_tab, url):
    tab = await open_tab(url)
    await expect(tab.page.get_by_label("Your name")).not_to_be_empty()
    states = await tab.page.evaluate("""() => {
      const { send } = WebSocket.prototype, states = [];
      WebSocket.prototype.send = function () {
        states.push(this.readyState);
        this.close();
      };
      // Each of these makes the page ping.
      for (const _ of "ab") dispatchEvent(new Event("online"));
      WebSocket.prototype.send = send;
      return states;
    }""")
    assert states == [1]
