"""A guest outlives script storage, and moves by a passkey."""

import json
import re

from playwright.async_api import expect

from tests.support.accounts import Page
from tests.support.club import Club
from tests.support.hosting import ONE_PAIR
from tests.support.tab import PHONE

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}
CANCEL_THE_NEXT_PASSKEY = """() => {
  navigator.credentials.get = async () => {
    delete navigator.credentials.get;
    throw new DOMException("", "NotAllowedError");
  };
}"""
TRY_THE_COOKIE = """async (url) => {
  const options = { method: "POST", credentials: "include" };
  const read = (mode) => fetch(`${url}/api/session`, { ...options, mode })
    .then((reply) => reply.text(), () => "");
  return await read("cors") + await read("no-cors");
}"""


def name_box(tab):
    return tab.page.get_by_label("Your name")


async def token_of(tab):
    """Once the cookie has it too."""
    while True:
        token = await tab.page.evaluate("localStorage['tilerace.token']")
        if token in [it["value"] for it in await tab.page.context.cookies() if it["httpOnly"]]:
            return token
        await tab.page.wait_for_timeout(50)


async def wipe(tab, url, *, cookies):
    await tab.page.evaluate("localStorage.clear()")
    await tab.page.goto("about:blank")
    if cookies:
        await tab.page.context.clear_cookies()
    await tab.page.goto(url)


async def test_a_passkey_brings_ratings_and_tournaments_to_a_wiped_browser(
    open_tab, start_node, connect
):
    node, address = await start_node()
    url = address.replace("127.0.0.1", "localhost")
    tab = await open_tab(url, PHONE)
    tools = await tab.page.context.new_cdp_session(tab.page)
    await tools.send("WebAuthn.enable")
    await tools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})
    await tab.fill("Your name", "Ada")
    ada, club = await connect(address, token=await token_of(tab)), Club(node.runtime.store)
    ada_id = ada.player.id
    await ada.host_event("Spring Cup", ONE_PAIR, "round-robin")
    await club.beat(ada_id, *await club.join("Bo"))
    rating = str(await club.rating(ada_id))

    await tab.page.reload()
    await tab.sees("Keep it with a passkey")
    await tab.audit("passkey-offer-phone", themes=["light"])
    await tab.press("Save with a passkey")
    await tab.sees("Your passkey is saved.")
    await tab.press("Not me")
    await tab.sees("can come back with their passkey")

    await wipe(tab, url, cookies=True)
    stranger = await connect(address, token=await token_of(tab))
    assert stranger.player.id != ada_id
    await club.beat(*await club.join("Cy"), stranger.player.id)
    await tab.follow("Played before?")
    await tab.press("Sign in with a passkey")
    await tab.press("Sign in anyway")
    await expect(tab.page.locator(".current-guest")).to_contain_text("Ada")
    await tab.sees("This device")
    await tab.page.evaluate(CANCEL_THE_NEXT_PASSKEY)
    await tab.press("Delete my guest")
    await tab.press("Delete for good")
    await tab.sees("That needs your passkey.")
    await tab.audit("account-phone")
    await tab.follow("Play")
    await tab.sees(rating)
    await tab.follow("Events")
    await expect(tab.page.get_by_role("link", name="Spring Cup host")).to_be_visible()

    await tab.page.set_viewport_size({"width": 1280, "height": 760})
    await tab.page.goto(f"{url}/me/account")
    await tab.press("Add a passkey")
    await tab.sees("This device already has your passkey.")
    await tab.choose("Language", "zh-Hans")
    await tab.sees("这台设备上已有你的通行密钥")
    await tab.audit("account-hans", themes=["light"])
    await tab.choose("语言", "en")
    async with tab.page.expect_download() as download:
        await tab.press("Download my data")
    data = json.loads((await (await download.value).path()).read_bytes())
    assert (data["guest"]["name"], len(data["devices"])) == ("Ada", 2)
    await tab.press("Show a device link")
    await tab.sees("whoever has this link can play as you")
    await expect(tab.page.get_by_role("region", name="Devices").locator("li")).to_have_count(3)
    for kind, left in ("Devices", 2), ("Passkeys", 0):
        region = tab.page.get_by_role("region", name=kind)
        await region.get_by_role("button", name="Remove").first.click()
        await tab.press("Remove it")
        await expect(region.locator("li")).to_have_count(left)
    await tab.press("Sign in with a passkey")
    await tab.press("Sign in anyway")
    await tab.sees("That passkey was removed")
    tab.ignore_404s()

    await tab.press("Delete my guest")
    await tab.press("Delete for good")
    await expect(tab.page.locator(".current-guest")).not_to_contain_text("Ada")
    assert await node.guests.find([ada_id]) == [None]
    await tab.follow("Events")
    await tab.sees("No public")
    await expect(tab.page.get_by_text("Spring Cup")).to_have_count(0)


async def test_the_cookie_brings_a_guest_back_until_they_say_not_me(open_tab, start_node):
    (_, url), (_, other_port) = await start_node(), await start_node()
    tab = await open_tab(url)
    await tab.fill("Your name", "Ada")
    token = await token_of(tab)
    # A node of release 1 answers first.
    await tab.page.route("**/api/session", lambda route: route.fulfill(status=404), times=2)
    await wipe(tab, url, cookies=False)
    await expect(name_box(tab)).to_have_value("Ada")
    tab.ignore_404s()
    await tab.page.evaluate("localStorage['tilerace.token'] = 'dead'")
    await tab.page.reload()
    await expect(name_box(tab)).to_have_value("Ada")

    # A page with no security policy of its own, on another port of the same host.
    other = await tab.page.context.new_page()
    await other.route(f"{other_port}/", lambda route: route.fulfill(content_type="text/html"))
    await other.goto(other_port)
    assert await other.evaluate(TRY_THE_COOKIE, url) == ""
    asked = []
    other.on("request", lambda request: asked.append(request.url))
    await other.goto(f"{url}/event/{'a' * 16}/embed")
    await expect(other.get_by_text("This event has been deleted")).to_be_visible()
    assert f"{url}/api/session" not in asked
    await other.close()

    await tab.follow("Played before?")
    await tab.sees("Passkeys do not work at this address")
    await tab.press("Not me")
    await tab.page.route("**/api/session", lambda route: route.abort("connectionreset"))
    await tab.press("Start as a new guest")
    await tab.page.evaluate("localStorage.clear()")
    await tab.page.goto("about:blank")
    await tab.page.unroute("**/api/session")
    await tab.page.goto(url)
    assert await token_of(tab) != token
    assert not await Page(url, token).is_guest()


async def test_a_cookie_that_does_not_answer_holds_up_no_game_and_keeps_its_guest(open_tab, url):
    tab = await open_tab(url)
    await tab.fill("Your name", "Ada")
    token, unanswered = await token_of(tab), []
    await tab.page.route("**/api/session", lambda route: unanswered.append(route))
    for stored in "localStorage.clear()", "localStorage['tilerace.token'] = 'dead'":
        await tab.page.evaluate(stored)
        await tab.page.reload()
        await expect(name_box(tab)).to_have_value(re.compile("^(?!Ada$)."))
    assert {it.request.headers["authorization"].strip() for it in unanswered} == {"Bearer"}

    await tab.page.goto("about:blank")
    await tab.page.unroute("**/api/session")
    await tab.page.route("**/api/session", lambda route: route.abort("connectionreset"), times=2)
    await tab.page.goto(url)
    await expect(name_box(tab)).to_have_value("Ada")
    assert await token_of(tab) == token
