"""A create whose answer was lost is sent again, and opens nothing new."""

from playwright.async_api import expect

from tests.support.matches import finished, play, start
from tests.support.outage import Outage
from tests.support.tab import PHONE
from tilerace_engine import Match3, Settings


async def test_a_resent_create_leads_to_the_first_lobby_with_one_bot(open_tab, url):
    tab = await open_tab(url, PHONE)
    outage = await Outage.around(tab)
    outage.lose_next("snapshot")
    await tab.press("Play a bot", within="Match-3")
    await tab.sees_score(1, 0)
    first = f"{url}/room/{outage.lost['room']['id']}"
    assert tab.page.url == first

    await tab.page.goto(url)
    await tab.press("Play a bot", within="Match-3")
    await tab.page.wait_for_url("**/room/*")
    assert tab.page.url != first


async def test_a_resent_ghost_race_leads_to_the_first_room(open_tab, url, connect):
    ada, bo = await connect(url), await connect(url)
    await start(ada, bo, Settings(Match3()))
    await play(ada, 1)
    await bo.resign()
    tab = await open_tab(f"{url}/ghost/{(await finished(ada)).id}/0/0")
    outage = await Outage.around(tab)
    outage.lose_next("snapshot")
    await tab.press("Start the race")
    await tab.page.wait_for_url("**/room/*")
    assert tab.page.url == f"{url}/room/{outage.lost['room']['id']}"


async def test_a_resent_tournament_leads_to_the_first_one(open_tab, url):
    tab = await open_tab(f"{url}/host", PHONE)
    outage = await Outage.around(tab)
    outage.lose_next("event_found")
    await tab.fill("Name of the event", "Friday Cup")
    async with tab.holding_timers():
        await tab.press("Create the event")
        await expect(tab.page.locator(".host-bar")).to_be_visible()
    assert tab.page.url == f"{url}/event/{outage.lost['event']}"
