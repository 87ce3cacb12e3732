"""Powers, battles and teams in the lobby."""

import re

from playwright.async_api import expect

from tests.support.tab import PHONE


def switch(tab, name):
    return tab.page.get_by_role("checkbox", name=re.compile(f"^{name}"))


def preset(tab, name):
    return tab.page.get_by_role("button", name=re.compile(f"^{name}"))


async def test_settings_that_cannot_go_together_are_not_offered(open_tab, url):
    host = await open_tab(url)
    await host.press("Invite a friend", within="Match-3")
    await host.more()
    powers, battle = switch(host, "Powers"), switch(host, "Battle")
    chosen = host.page.locator(".presets [aria-pressed=true] b")
    await powers.click()
    await expect(chosen).to_have_text(["Powers"])
    await powers.click()
    await expect(chosen).to_have_text(["Blitz"])

    await host.choose("Mode", "sprint")
    await expect(battle).to_have_accessible_name(re.compile("its mode is Blitz"))
    await battle.press("Space")
    await host.choose("Mode", "blitz")
    await expect(battle).to_have_accessible_name(re.compile("Turns powers on too"))
    await battle.press("Space")
    await expect(host.page.get_by_role("heading", name="Match-3 battle")).to_be_visible()
    await expect(powers).to_be_checked()
    await expect(powers).to_be_disabled()
    await expect(host.page.locator("option:disabled")).to_have_text(["Sprint", "Moves"])
    await host.fill("Players", 1)
    await host.sees("A battle needs two players or more.")
    await host.audit("lobby-battle")

    await host.page.get_by_label("Players", exact=True).press("Escape")
    await preset(host, "Blitz").click()
    await expect(chosen).to_have_text(["Blitz"])
    await host.fill("Players", 1)
    await expect(preset(host, "Battle")).to_be_disabled()
    await expect(preset(host, "Battle")).to_contain_text("A battle needs two players or more.")
    await expect(host.page.locator(".notice")).to_be_empty()


async def test_people_pick_teams_and_the_race_waits_for_even_ones(open_tab, url):
    ada = await open_tab(url)
    await ada.press("Invite a friend", within="Match-3")
    await ada.fill("Your name", "Ada")
    await ada.sees("Makes it a room for 4 players.")
    await switch(ada, "Two teams").press("Space")
    await ada.sees("the larger sum wins")
    bo = await open_tab(await ada.invite(), PHONE, locale="zh-TW")
    await bo.fill("你的暱稱", "阿寶")
    sun, moon = [ada.page.get_by_role("region", name=it) for it in ("Team Sun", "Team Moon")]
    await expect(moon.locator("bdi")).to_have_text(["阿寶"])
    for seated in (3, 4):
        await ada.press("Add a bot")
        await expect(ada.page.locator(".seats bdi")).to_have_count(seated)
    await preset(ada, "Battle").click()
    await bo.sees("隊員全部出局")

    await bo.page.get_by_role("button", name="加入太陽隊").press("Enter")
    await expect(bo.page.locator(".lobby-teams")).to_be_focused()
    await ada.sees("1 player must move to Team Moon")
    await ada.press("Shuffle the teams")
    await expect(sun.locator("li")).to_have_count(2)
    await expect(ada.page.get_by_text("must move")).to_be_hidden()

    await ada.page.get_by_role("button", name=" to Team ").first.click()
    await bo.sees("兩隊人數相同才能開始")
    await bo.press("準備")
    await ada.press("Ready")
    await expect(ada.page.locator(".state.ready")).to_have_count(4)
    await ada.audit("lobby-teams")
    await bo.audit("lobby-teams-phone")
    larger = sun if await sun.locator("li").count() == 3 else moon
    await larger.get_by_role("button", name=" to Team ").first.click()
    await expect(ada.page.locator(".mine .board")).to_be_visible()
