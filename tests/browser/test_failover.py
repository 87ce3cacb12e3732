from playwright.async_api import expect

from tests.support.cut_off import SplitCluster


async def test_a_page_leaves_a_node_that_alone_has_lost_redis(open_tab, start_server, redis, stack):
    cluster = SplitCluster(start_server, redis, stack)
    tab = await open_tab(cluster.url)
    await tab.press("Play a bot", within="Match-3")
    await tab.page.wait_for_selector(".mine .played")
    cover = tab.page.get_by_role("heading", name="Reconnecting")
    cluster.cut_off_the_first()
    await expect(cover).to_be_visible()
    await cluster.start_the_second()
    await expect(cover).to_be_hidden()
    await tab.resign()
    await tab.sees("Rematch")
