"""How the end of a game with one seat is shown."""

import re

import pytest
from playwright.async_api import expect

from tests.support.hosting import ONE_PAIR, clear_board
from tests.support.matches import skip_ahead
from tests.support.tab import DESKTOP, PHONE
from tilerace_engine import Link, Settings


@pytest.fixture
def start_solo(open_tab, connect):
    async def start(url, rules, *screen, **options):
        tab = await open_tab(url, *screen, **options)
        token = await tab.page.wait_for_function("() => localStorage['tilerace.token']")
        host = await connect(url, token=await token.json_value())
        await host.create(Settings(rules, seats=1), "solo")
        await tab.page.goto(f"{url}/room/{host.room.id}")
        await tab.page.get_by_role("button", name=re.compile("^(Ready|准备|準備)$")).click()
        await expect(tab.page.locator(".mine .played")).to_be_focused()
        return tab

    return start


def heading(tab):
    return tab.page.locator(".result h1")


async def test_a_cleared_board_is_finished(start_solo, url):
    tab = await start_solo(url, ONE_PAIR)
    await clear_board(tab)
    await expect(heading(tab)).to_have_text("Finished")
    await expect(tab.page.locator(".result .won")).to_be_visible()


async def test_a_resigned_game_has_ended_in_its_result_and_its_replay(start_solo, url):
    tab = await start_solo(url, ONE_PAIR)
    await tab.resign()
    await expect(heading(tab)).to_have_text("Ended")
    await expect(tab.page.locator(".result .state")).to_have_text("resigned")
    await expect(tab.page.locator(".result .won")).to_have_count(0)
    await expect(tab.page.get_by_text("The time ran out.")).to_have_count(0)
    await tab.follow("Replay")
    await expect(tab.page.locator(".ending-card b")).to_have_text("Ended")


@pytest.mark.parametrize(
    ("locale", "screen", "title", "reason"),
    [
        ("en-US", DESKTOP, "Ended", "The time ran out."),
        ("zh-CN", PHONE, "已结束", "时间到。"),
        ("zh-TW", PHONE, "已結束", "時間到。"),
    ],
)
async def test_a_game_that_ran_out_of_time_says_so(
    start_solo, start_node, locale, screen, title, reason
):
    node, url = await start_node()
    rules = Link(rows=4, columns=4, patterns=4, seconds=600)
    tab = await start_solo(url, rules, screen, locale=locale)
    await tab.click(*rules.solution("solo")[0])
    await tab.sees_score(0, 1)
    skip_ahead(node, seconds=600)
    await expect(heading(tab)).to_have_text(title)
    await tab.sees(reason)
    await tab.audit(f"solo-ended-{locale}")
