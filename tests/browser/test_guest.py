"""Who a browser plays as, and in which language."""

import re

from playwright.async_api import expect

from tests.support.outage import Outage
from tests.support.tab import PHONE

ENTER_THAT_PICKS_A_WORD = {"key": "Enter", "keyCode": 229}


def name_box(tab):
    return tab.page.get_by_label("Your name")


async def test_a_name_is_checked_and_not_me_starts_afresh_in_every_tab(open_tab, url):
    ada = await open_tab(url)
    outage = await Outage.around(ada, is_cut=True)
    await expect(name_box(ada)).to_be_disabled()
    outage.end()
    await ada.fill("Your name", "\u200b")
    await ada.sees("at least one visible character")
    await ada.fill("Your name", "x" * 25)
    await ada.sees("at most 24 characters")
    await name_box(ada).fill("zheng")
    await name_box(ada).dispatch_event("keydown", ENTER_THAT_PICKS_A_WORD)
    await name_box(ada).press("Escape")
    await expect(name_box(ada)).not_to_have_value("zheng")
    await ada.fill("Your name", "郑伟")

    second = await open_tab(f"{url}/me", beside=ada)
    await expect(name_box(second)).to_have_value("郑伟")
    await ada.sees("You are 郑伟")
    await ada.press("Not me")
    await ada.sees("cannot be brought back")
    await ada.audit("not-me")
    await ada.page.keyboard.press("Escape")
    await expect(ada.page.get_by_role("button", name="Not me")).to_be_focused()
    await ada.press("Not me")
    await ada.press("Start as a new guest")
    await expect(name_box(ada)).to_have_value(re.compile("^[A-Z]"))
    await expect(name_box(second)).to_have_value(await name_box(ada).input_value())


async def test_a_device_link_carries_the_guest_until_it_is_revoked(open_tab, url):
    ada = await open_tab(f"{url}/me")
    await ada.fill("Your name", "Ada")
    await ada.follow("Account")
    await expect(ada.page.get_by_role("img", name="QR code")).to_be_hidden()
    await ada.press("Show a device link")
    link = await ada.page.get_by_label("Device link", exact=True).input_value()
    await ada.audit("device-link")
    await ada.follow("Profile")

    phone = await open_tab(link, PHONE)
    await phone.sees("It will forget that guest")
    assert phone.page.url == f"{url}/me"
    await phone.audit("device-offer-phone")
    await phone.page.reload()
    await phone.press("Use the link")
    await expect(name_box(phone)).to_have_value("Ada")
    await phone.page.reload()
    await expect(name_box(phone)).to_have_value("Ada")

    await phone.fill("Your name", "Ada Lovelace")
    await expect(name_box(ada)).to_have_value("Ada Lovelace")
    await ada.fill("Your name", "Ada")
    await expect(name_box(phone)).to_have_value("Ada")

    await ada.follow("Account")
    await ada.press("Revoke all links")
    await ada.press("Revoke them")
    await ada.sees("All device links are revoked.")
    await expect(name_box(phone)).not_to_have_value("Ada")
    await phone.page.reload()
    await phone.sees("its link was revoked")
    await phone.audit("device-revoked-phone")
    await phone.press("Got it")
    await phone.page.goto(link)
    await phone.press("Use the link")
    await phone.sees("This link is wrong, or has been revoked.")
    await ada.page.goto(url)
    await expect(name_box(ada)).to_have_value("Ada")


async def test_the_first_browser_stays_the_guest_after_its_own_link_is_revoked(open_tab, url):
    ada = await open_tab(f"{url}/me")
    await ada.fill("Your name", "Ada")
    await ada.follow("Account")
    await ada.press("Show a device link")
    shown = ada.page.get_by_label("Device link", exact=True)
    link = await shown.input_value()
    phone = await open_tab(link, PHONE)
    await ada.page.goto(link)
    for tab in ada, phone:
        await tab.press("Use the link")
        await expect(name_box(tab)).to_have_value("Ada")
        await tab.follow("Account")
    await ada.press("Show a device link")
    await expect(shown).to_be_visible()
    await phone.press("Revoke all links")
    await phone.press("Revoke them")
    await expect(shown).to_have_count(0)
    await ada.page.goto(url)
    await expect(name_box(ada)).to_have_value("Ada")


async def test_language_and_theme_follow_the_browser_until_they_are_switched(open_tab, url):
    tab = await open_tab(url, PHONE, locale="zh-TW")
    root = tab.page.locator("html")
    await tab.sees("快速配對")
    await expect(root).to_have_attribute("lang", "zh-Hant")
    await expect(tab.page.get_by_label("你的暱稱")).to_have_value(re.compile("..的.."))
    await tab.audit("home-hant-phone")
    await tab.press("邀請朋友", within="連連看")
    await tab.sees("還差 1 人")

    await tab.choose("語言", "zh-Hans")
    await tab.sees("还差 1 人")
    await expect(tab.page).to_have_title("连连看 · tilerace")
    await tab.audit("lobby-hans-phone")
    await tab.press("深色模式")
    await tab.page.goto(f"{url}/join/ABC234")
    await tab.sees("房间已关闭")
    await expect(root).to_have_attribute("lang", "zh-Hans")
    await expect(root).to_have_attribute("data-theme", "dark")


async def test_a_browser_that_blocks_storage_keeps_its_guest_through_a_reconnect(
    open_tab, start_node
):
    node, url = await start_node()
    ada = await open_tab("about:blank")
    await ada.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
    )
    await ada.page.goto(url)
    await ada.press("Invite a friend", within="Link")
    invite = await ada.invite()
    await ada.reconnects_to(node)
    await ada.press("Add a bot")
    await ada.sees(", level 2")
    assert await ada.invite() == invite
