"""The daily board's page, and the result of a try."""

import re

from playwright.async_api import expect

from tests.support.browser_match import TOUCH
from tests.support.daily import Calendar, daily, deal, finish, try_daily
from tests.support.tab import PHONE
from tilerace.client import Client
from tilerace.gateway.http import daily as routes

SHARE_SHEET = "navigator.share = async ({ text }) => { window.shared = text; }; null"
NO_CLIPBOARD = """document.execCommand = () => false;
navigator.clipboard.writeText = () => Promise.reject(); null"""


async def play(tab, node, pairs, button="Play"):
    await tab.press(button)
    return await take_pairs(tab, node, pairs)


async def take_pairs(tab, node, pairs):
    """Takes this many pairs, and resigns. Gives the room's id."""
    await expect(tab.page.locator(".mine .played")).to_be_focused()
    room = tab.page.url.rpartition("/")[2]
    state = node.rooms.running[room].state
    for number, move in enumerate(state.settings.rules.solution(state.seed)[:pairs]):
        await tab.click(*move)
        await tab.sees_score(0, number + 1)
    await tab.resign()
    return room


def link(tab, name):
    return tab.page.get_by_role("link", name=name)


async def test_a_streak_grows_over_three_days_with_a_restart_between(run_node, open_tab):
    calendar = Calendar()
    async with run_node(wall_clock=calendar) as (node, url), Client(url, name="Bo") as bo:
        await try_daily(url, bo, 3)
        tab = await open_tab(f"{url}/daily/link", PHONE, timezone_id="Asia/Kolkata", **TOUCH)
        await tab.sees(re.compile(r"The day turns at 5:30\sAM, your time"))
        await expect(tab.page.get_by_role("timer")).to_have_text(re.compile("^(12:00|11:5)"))
        await tab.audit("daily-new")
        first = await play(tab, node, 2)
        await tab.sees("2nd of 2")
        await tab.sees("1-day streak")
        await expect(link(tab, re.compile("[Rr]eplay|Analysis"))).to_have_count(0)
        await expect(tab.page.get_by_role("button", name="Rematch")).to_have_count(0)
        await tab.audit("daily-result")

        await play(tab, node, 4, "Practise")
        await tab.sees("4 pairs in")
        await tab.sees("Your first try: 2 pairs")
        await tab.audit("daily-practice")
        await tab.follow("Leaderboard")
        await expect(tab.page.locator(".leaders .tally b")).to_have_text(["3 pairs", "2 pairs"])
        await expect(link(tab, "Watch replay")).to_have_count(0)

        # The page is left open over midnight.
        calendar.skip()
        await tab.page.clock.set_system_time(await tab.page.evaluate("Date.now() / 1000 + 86400"))
        await tab.sees("The first place is free.")
        await play(tab, node, 1)
        await tab.sees("2-day streak")
        await tab.follow("Leaderboard")
        await tab.sees("1st of 1")

    calendar.skip()
    async with run_node(wall_clock=calendar) as (node, url):
        await tab.page.goto(f"{url}/daily/link")
        await tab.sees("2-day streak")
        await play(tab, node, 1)
        await tab.page.evaluate(SHARE_SHEET)
        await tab.press("Share")
        assert re.fullmatch(
            rf"tilerace · Link · {calendar.date()}\n1 pair in \d:\d\d\.\d\n▁{{7}}█\n"
            rf"1st of 1 · 3-day streak\n{url}/daily/link",
            await tab.page.evaluate("shared"),
        )
        await tab.follow("Leaderboard")
        await expect(tab.page.locator(".was-played")).to_have_count(3)
        await tab.audit("daily-played")
        await tab.page.locator(".was-played a").first.click()
        await expect(tab.page.get_by_role("link", name="Replay of Bo", exact=True)).to_be_visible()
        await tab.page.get_by_role("link", name="Watch replay", exact=True).click()
        await expect(tab.page).to_have_url(f"{url}/replay/{first}")
        await expect(tab.page.locator(".board canvas")).to_be_visible()

        calendar.skip(2)
        await tab.page.goto(f"{url}/daily/link")
        await tab.sees("Start a streak")
        await tab.sees("Longest: 3 days")


async def test_a_try_is_resumed_ranked_below_the_list_and_copied(
    start_node, connect, open_tab, monkeypatch
):
    monkeypatch.setattr(routes, "_LEADERS", 2)
    node, url = await start_node(wall_clock=(calendar := Calendar()))
    for pairs, name in enumerate(("Bo", "<b>小明</b> is a long name", "Cy"), start=2):
        await try_daily(url, await connect(url, name=name), pairs)
    tab = await open_tab(f"{url}/daily", permissions=["clipboard-read"])
    await tab.press("Play")
    await expect(tab.page.locator(".mine .played")).to_be_focused()
    await expect(tab.page.locator(".daily-banner")).to_contain_text("Your first try")
    begun = tab.page.url
    await tab.page.go_back()
    await tab.sees("Your first try has begun")
    await expect(tab.page.get_by_text("Back to your")).to_have_text(["Back to your match"])
    await tab.screenshot("daily-begun")
    await tab.follow("Back to your match")
    assert begun.endswith(await take_pairs(tab, node, 1))
    await tab.follow("Leaderboard")
    await expect(tab.page.locator(".leaders .rank")).to_have_text(["1", "2", "4"])
    async with tab.expect_appearance("Copied"):
        await tab.press("Share")
    assert "4th of 4" in await tab.page.evaluate("navigator.clipboard.readText()")
    await tab.audit("daily-desktop")

    calendar.skip()
    await tab.page.reload()
    await tab.follow("Earlier")
    await tab.sees("This day is over")
    await play(tab, node, 1, "Practise")
    await expect(link(tab, "Analysis")).to_be_visible()
    await tab.page.set_viewport_size(PHONE)
    await tab.page.goto(f"{url}/daily/link/{calendar.date(-1)}")
    await tab.choose("Language", "zh-Hans")
    await tab.sees("4 人中第 4 名")
    await tab.audit("daily-earlier-zh")

    await tab.page.evaluate(NO_CLIPBOARD)
    await tab.press("分享")
    await expect(tab.page.get_by_role("textbox")).to_have_value(
        re.compile(f"第 4 名\n{url}/daily/link/{calendar.date(-1)}$")
    )

    # The next person at this computer does not see the last one's try.
    await tab.choose("语言", "en")
    await tab.sees(re.compile(".+\u2019s first try"))
    other = await open_tab(url, beside=tab)
    await other.press("Not me")
    await other.press("Start as a new guest")
    await tab.sees("This day is over")


async def test_wrong_links_and_what_is_still_secret_say_why(start_node, connect, open_tab):
    _, url = await start_node(wall_clock=(calendar := Calendar()))
    room = (await deal(ada := await connect(url), "match3")).id
    tab = await open_tab(f"{url}/room/{room}", PHONE)
    await tab.sees("today's daily board stays a surprise")
    await finish(ada, 1)
    await expect(tab.page.locator(".result")).to_be_visible()
    await expect(link(tab, re.compile("[Rr]eplay|Analysis"))).to_have_count(0)
    for path, words in {
        f"replay/{room}": "This replay is of today's daily board",
        f"replay/{room}/analysis": "This replay is of today's daily board",
        f"ghost/{room}/0/0": "This replay is of today's daily board",
        "daily/chess": "There is no such game",
        "daily/match3/2025-02-30": "That is not a date",
        f"daily/match3/{calendar.date(1)}": "That day is still to come",
    }.items():
        await tab.page.goto(f"{url}/{path}")
        await expect(tab.page.get_by_role("heading", level=1)).to_have_text(words)
    await tab.audit("daily-to-come")
    await tab.follow("Today's board")
    await tab.page.get_by_text("Check that it was fair").click()
    await tab.sees((await daily(url, "match3"))["commitment"])
    await tab.page.goto(f"{url}/daily/link/0001-01-01")
    await tab.sees("This day is over")
    tab.errors[:] = [it for it in tab.errors if not re.search("status of 40[034]", it)]
