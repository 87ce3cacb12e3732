"""What a player does during an outage counts, and no failure leaves the player stuck."""

import time

import msgpack
from playwright.async_api import expect

from tests.support.hosting import hosted
from tests.support.outage import Outage
from tests.support.tab import PHONE


async def refuse_once(tab, *kinds):
    """The first request of each of these types meets a limit."""
    pending = set(kinds)

    def connect(page):
        server = page.connect_to_server()

        def pass_on(frame):
            if (kind := msgpack.unpackb(frame)["type"]) not in pending:
                return server.send(frame)
            pending.remove(kind)
            return page.send(msgpack.packb({"type": "error", "code": "rate_limited"}))

        page.on_message(pass_on)

    await tab.page.route_web_socket("**/ws?*", connect)


async def test_a_turned_screen_and_a_resignation_outlast_an_outage(open_tab, url):
    ada = await open_tab(url)
    outage = await Outage.around(ada)
    await ada.press("Invite a friend", within="Link")
    await ada.press("Add a bot")
    await ada.sees(", level 2")
    await outage.cut()
    await ada.sees("Reconnecting")
    await ada.page.set_viewport_size(PHONE)
    await ada.page.wait_for_function("new Promise((done) => requestAnimationFrame(done))")
    outage.end()
    await ada.sees("small on the screen of")

    await ada.press("Ready")
    await ada.board((10, 20))
    await expect(ada.page.get_by_role("application")).to_have_accessible_description(
        "Arrows move, Enter or Space picks, Escape lets go. M mutes."
    )
    await outage.cut()
    await ada.sees("offline")
    await ada.resign()
    outage.end()
    await ada.sees("resigned")


async def test_a_request_that_met_a_limit_can_be_tried_again(open_tab, url, connect):
    tab = await open_tab("about:blank", PHONE)
    await refuse_once(tab, "join", "use_key", "list_links")
    await tab.page.add_init_script("{ const now = Date.now; Date.now = () => now() + 7_200_000 }")
    _, event = await hosted(
        connect, url, "single", ["Ada", "Bo"], starts_at=int(time.time() + 3600)
    )

    await tab.page.goto(f"{url}/room/nothing")
    await tab.sees("Too many tries")
    await tab.screenshot("join-try-again")
    await tab.press("Try again")
    await tab.sees("This room has closed")

    await tab.page.goto(f"{event.link}#{event.you.host_key}")
    await tab.press("Try again")
    await tab.page.locator(".status-page .primary", has_not_text="Try again").click()
    # By this browser's clock its time has long passed.
    await tab.sees("The event starts by itself at its time")
    await tab.press("Manage Ada")
    await tab.sees("could not be loaded")
    await tab.screenshot("entrant-try-again")
    await tab.press("Try again")
    link = (await event.personal_links())["Ada"]
    await expect(tab.page.get_by_label("Personal link")).to_have_value(link)


async def test_a_replay_that_cannot_be_shown_says_so_and_links_elsewhere(open_tab, url):
    tab = await open_tab("about:blank", PHONE)
    later = {"replay": {"settings": {"rules": {"game": "chess"}}}, "games": []}
    await tab.page.route("**/long/playback*", lambda route: route.fulfill(status=422))
    await tab.page.route("**/api/replays/long", lambda route: route.fulfill(json={"format": 1}))
    await tab.page.route("**/later/playback*", lambda route: route.fulfill(json=later))

    await tab.page.goto(f"{url}/replay/long")
    await tab.sees("up to 20,000 moves")
    await tab.sees("Download as JSON")
    await tab.screenshot("replay-too-long")

    await tab.page.goto(f"{url}/replay/later")
    await tab.sees("This page could not be loaded.")
    await tab.screenshot("page-failed")
    await tab.follow("Play")
    await tab.sees("Who is faster?")
    assert any("too old to show chess" in error for error in tab.errors)
    tab.errors[:] = [error for error in tab.errors if "422" not in error and "chess" not in error]
