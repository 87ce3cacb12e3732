"""Getting into a room, and being kept out of one."""

import asyncio

from playwright.async_api import expect

from tests.support.outage import Outage
from tests.support.tab import PHONE


async def test_an_invite_is_hidden_copied_and_typed_on_a_page_that_is_not_secure(open_tab, url):
    lan = url.replace("127.0.0.1", "lan.test")
    ada = await open_tab(lan)
    assert await ada.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    await ada.press("Invite a friend", within="Match-3")
    invite = await ada.invite()
    code = invite.rpartition("/")[2]
    picture = ada.page.get_by_role("img", name="QR code of the invite")
    await expect(picture.locator("path")).to_be_visible()
    await ada.audit("lobby")

    await ada.page.get_by_label("Hide for streaming").check()
    await ada.page.reload()
    async with ada.holding_timers():
        await ada.press("Copy", within="Invite")
        await ada.sees("Copied")
    await expect(ada.page.get_by_role("img", name="QR code")).to_be_hidden()
    assert code not in await ada.page.content() + ada.page.url + await ada.invite()
    await ada.audit("lobby-hidden")
    await ada.more()
    pasted = ada.page.get_by_label("Seed")
    await pasted.press("ControlOrMeta+v")
    await expect(pasted).to_have_value(invite)

    bo = await open_tab(lan, PHONE)
    await bo.fill("Have a code?", code[:5])
    await bo.sees("A code has six letters and digits.")
    await bo.fill("Have a code?", "000000")
    await bo.sees("This room has closed, or the link is wrong.")
    await bo.audit("wrong-code-phone")
    await bo.fill("Have a code?", f"{code[:3]} {code[3:]}".lower())
    await expect(bo.page.get_by_role("button", name="Ready")).to_be_in_viewport(ratio=1)
    assert bo.page.url == ada.page.url
    await bo.audit("lobby-guest-phone")


async def test_the_host_locks_the_room_and_removes_a_player(open_tab, url):
    ada = await open_tab(url)
    await ada.press("Invite a friend", within="Link")
    invite = await ada.invite()
    bo = await open_tab(await ada.page.get_by_label("Link to watch").input_value())
    await bo.sees("You are watching.")
    await expect(bo.page.get_by_role("button", name="Take the free seat")).to_be_hidden()

    await ada.page.get_by_label("Lock the room").click()
    await ada.page.get_by_label("List the match").click()
    await ada.fill("Spectator delay in seconds", 121)
    await ada.sees("Give a whole number from 0 to 120.")
    await ada.fill("Spectator delay in seconds", 30)
    await expect(bo.page.get_by_label("Spectator delay")).to_have_value("30")
    await expect(bo.page.get_by_label("List the match")).to_be_checked()
    await bo.page.goto(invite)
    await bo.sees("The room is locked")
    await ada.page.get_by_label("Lock the room").click()
    await bo.press("Take the free seat")
    await bo.fill("Your name", "Bo")
    await expect(ada.page.get_by_role("button", name="Remove Bo", exact=True)).to_be_visible()
    await ada.more()
    await ada.fill("Players", 1)
    await ada.sees("2 players are seated already.")
    await ada.audit("lobby-more")

    await ada.press("Remove Bo")
    await bo.sees("The host has removed you from this room.")
    await bo.page.goto(invite)
    await bo.press("Take the free seat")
    await bo.sees("This room has no seat for you.")

    second = await open_tab(ada.page.url, beside=ada)
    await ada.sees("You are now playing from another tab or device.")
    await ada.audit("second-tab")
    await ada.press("Play here instead")
    await second.sees("You are now playing from another tab or device.")


async def test_what_is_pressed_during_an_outage_is_not_lost(open_tab, url):
    ada = await open_tab(url)
    await ada.page.clock.install()
    outage = await Outage.around(ada)
    await ada.press("Invite a friend", within="Link")
    bo = await open_tab(await ada.invite())
    await bo.sees("The host chooses the settings")

    await outage.cut()
    await ada.sees("Reconnecting…")
    await ada.fill("Your name", "Ada")
    await ada.press("Ready")
    outage.end()
    await expect(bo.page.get_by_role("listitem").filter(has_text="Ada")).to_contain_text(
        "hostReady"
    )
    await bo.press("Ready")
    await bo.resign()
    await ada.sees("You win!")

    # With the clock stopped no timer can notice the silence, and only waking does.
    await ada.stop_timers()
    outage.go_dead()
    await ada.press("Rematch")
    await ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await ada.page.clock.run_for(2500)
    await bo.sees("Ada wants a rematch.")


async def test_after_a_failed_socket_the_page_asks_over_http_until_the_server_is_back(
    open_tab, url
):
    """Firefox would delay each further socket more."""
    ada = await open_tab(url)
    outage, asked, sockets = await Outage.around(ada), asyncio.Queue(), []
    await expect(ada.page.get_by_label("Your name")).to_be_enabled()
    await ada.page.route("**/healthz", asked.put_nowait)
    await ada.page.expose_function("noteSocket", lambda: sockets.append(True))
    await ada.page.evaluate(
        """() => { window.WebSocket = new Proxy(WebSocket, {
             construct: (Socket, given) => (noteSocket(), new Socket(...given)) }); }"""
    )
    await outage.cut()
    for _ in range(3):
        await (await asked.get()).abort("connectionrefused")
    assert len(sockets) == 1
    outage.end()
    await ada.page.unroute("**/healthz")
    await expect(ada.page.get_by_text("Reconnecting…")).to_have_count(0)
