from playwright.async_api import expect

from tests.support import plain
from tests.support.tab import PHONE
from tilerace_engine import Bot, Link


async def test_the_host_is_warned_of_a_guests_small_screen(open_tab, url):
    ada = await open_tab(url)
    await ada.press("Invite a friend", within="Link")
    bo = await open_tab(await ada.invite(), PHONE)
    await bo.sees("The host chooses the settings")
    await bo.fill("Your name", "Bo")
    await ada.sees("small on the screen of Bo.")
    await ada.more()
    await ada.choose("Gravity", "down")
    await bo.sees("down is to the right")
    await ada.press("Quick")
    await expect(ada.page.get_by_text("small on the screen")).to_be_hidden()


async def test_a_pasted_map_with_gravity_hints_and_a_series(open_tab, url, monkeypatch):
    # Or the bot would clear these two pairs while the test looks at them.
    monkeypatch.setattr(Bot, "_think_ms", lambda *_: 600_000)
    ada = await open_tab(url)
    await ada.press("Invite a friend", within="Link")
    await ada.more()
    drawing = ada.page.get_by_label("Your own map")
    await drawing.fill("##.\n#.\n")
    await ada.press("Use this map")
    await ada.sees("Line 2 has 2 cells, but line 1 has 3.")
    await drawing.fill("#.#\n.##\n")
    await ada.press("Use this map")
    await ada.choose("Gravity", "down")
    await ada.page.get_by_label("Paths may go around").click()
    await ada.fill("Hints a game", 1)
    await ada.fill("Games to win", 2)
    await ada.fill("Seed", "series")
    await ada.choose("Bot level", "1")
    await ada.press("Add a bot")
    await ada.sees(", level 1")
    await ada.screenshot("lobby-more")
    await ada.press("Ready")

    rules = Link(map="#.#\n.##", gravity="down", around=True)
    assert await ada.board((2, 3)) == rules.deal("series")
    assert plain.cells(rules.deal("series")) == [(0, 2), (1, 0), (1, 1), (1, 2)]
    await ada.press("Hint (1)")
    await expect(ada.page.locator(".hinted")).to_have_count(2)
    await expect(ada.page.get_by_role("button", name="Hint (0)")).to_be_disabled()
    await ada.resign()
    await expect(ada.page.get_by_role("button", name="Hint (1)")).to_be_enabled()
    await ada.sees("1 win")
    await ada.resign()
    await ada.sees("level 1 wins")
    await ada.sees("resigned")


async def test_eight_seats_fit_a_desktop_and_a_phone(open_tab, url):
    ada = await open_tab(url)
    await ada.press("Invite a friend", within="Link")
    await ada.press("QQ")
    await ada.more()
    await ada.fill("Patterns", 35)
    await ada.fill("Players", 8)
    bo = await open_tab(await ada.invite(), PHONE)
    await bo.press("Ready")
    for _ in range(6):
        await ada.press("Add a bot")
    await ada.press("Ready")
    for tab, name in ((ada, "eight-desktop"), (bo, "eight-phone")):
        assert len(set("".join(await tab.board((10, 18))))) == 35 + 1
        await expect(tab.page.locator(".mine .board")).to_be_in_viewport(ratio=1)
        await expect(tab.page.locator(".progress-row")).to_have_count(8)
        await tab.screenshot(name)
    await expect(bo.page.locator(".board").last).to_be_in_viewport(ratio=1)


async def test_a_wrong_invite_says_so(open_tab, url):
    tab = await open_tab(f"{url}/join/NOSUCH", PHONE)
    await tab.sees("This room has closed, or the link is wrong.")
    await tab.page.get_by_role("link", name="Home").click()
    await tab.sees("Who is faster?")
    await tab.screenshot("home-phone")


async def test_a_second_change_does_not_undo_one_that_is_still_on_its_way(open_tab, url):
    ada = await open_tab(url)
    await ada.press("Invite a friend", within="Match-3")
    await ada.more()
    await ada.page.evaluate("""() => {
      const mode = document.querySelector(".more select");
      mode.value = "sprint";
      mode.dispatchEvent(new Event("change"));
      document.querySelector(".more [type=checkbox]").click();
    }""")
    await ada.fill("Games to win", 2)
    await ada.sees("First to 1000 points, within 60 seconds. First to 2 games.")
    await expect(ada.page.get_by_label("Limit the pace")).not_to_be_checked()


async def test_a_seat_can_be_taken_again_after_leaving_going_back_and_reloading(open_tab, url):
    ada = await open_tab(url)
    await ada.press("Invite a friend", within="Match-3")
    bo = await open_tab(await ada.invite())
    await bo.sees("The host chooses the settings")
    await ada.follow("Leave the room")
    await bo.sees("Waiting for one more player")
    await ada.page.go_back()
    await ada.page.reload()
    await ada.press("Take the free seat")
    assert await ada.invite() == await bo.invite()
