"""From the queue to the leaderboard."""

import re
from dataclasses import replace

from playwright.async_api import expect

from tests.conftest import SHORT_WAITS
from tests.support.club import Club
from tests.support.matches import json_at, skip_ahead
from tests.support.sockets import wire
from tests.support.tab import PHONE


async def test_a_quick_match_changes_the_rating_the_profile_and_the_leaderboard(
    open_tab, start_node
):
    node, url = await start_node()
    ada = await open_tab(f"{url}/leaderboard")
    await ada.sees("Nobody is ranked yet.")
    await ada.audit("leaderboard-empty")
    bo = await open_tab(url, PHONE, has_touch=True, is_mobile=True)
    await bo.fill("Your name", "<img src=x>Bo")
    await ada.follow("Play")
    await ada.fill("Your name", "Ada")
    await ada.press("Quick match", within="Link")
    await ada.sees("You are first in the queue.")
    await ada.audit("seek")

    ids = {guest.player.name: guest.player.id async for guest in node.guests.everyone()}
    await ada.follow("Cancel")
    await Club(node.runtime.store).earn_places(*ids.values())
    await ada.press("Quick match", within="Link")
    await bo.press("Quick match", within="Link")
    await bo.resign()
    await expect(ada.page.get_by_role("heading", name="You win!")).to_be_focused()
    await ada.sees("Your rating")
    await expect(ada.page.locator(".new-rating .gain")).to_be_visible()
    latest = (await json_at(f"{url}/api/players/{ids['Ada']}"))["history"][0]
    rating = latest["rating"]
    await expect(ada.page.locator(".new-rating")).to_have_text(
        f"Your rating {rating} +{latest['change']}"
    )
    await expect(bo.page.locator(".new-rating .loss")).to_be_visible()
    await ada.audit("result-won")
    await bo.audit("result-lost-phone")

    await bo.follow("Play again")
    await bo.sees("You are first in the queue.")
    await ada.follow("Home")
    await expect(ada.page.get_by_role("region", name="Link")).to_contain_text(f"Rating {rating}")
    await ada.audit("home")
    await ada.follow("Profile")
    await expect(ada.page.get_by_role("img", name=f"to {rating} in 11 matches")).to_be_visible()
    rows = ada.page.get_by_role("region", name="History").get_by_title("Replay")
    await expect(rows.first).to_contain_text("Won<img src=x>Bo")
    await expect(rows.first).to_have_attribute("href", f"/replay/{latest['room']}")
    await ada.audit("me")
    await expect(rows).to_have_count(11)

    await bo.follow("Leaderboard")
    await expect(bo.page.get_by_role("heading", name="Leaderboard")).to_be_focused()
    await expect(bo.page.locator("tbody tr")).to_contain_text([f"1Ada11{rating}", "<img src=x>Bo"])
    await bo.audit("leaderboard-phone")
    await bo.follow("Ada")
    await expect(bo.page).to_have_title("Ada · tilerace")
    await bo.audit("player-phone")


async def test_a_seeker_outlasts_a_no_show_and_is_offered_a_bot(open_tab, start_node):
    node, url = await start_node(rooms=replace(SHORT_WAITS.rooms, show_up_ms=300_000))
    ada = await open_tab(url, PHONE)
    await ada.page.clock.install()
    async with wire(url) as asleep:
        await asleep.ask("seek", "seeking", game="match3", preset="blitz")
        await ada.press("Quick match", within="Match-3")
        await ada.sees("Opponent found")
        await ada.screenshot("matched-phone")
        skip_ahead(node, seconds=300)
    await ada.sees("You are first in the queue.")
    await expect(ada.page.locator(".notice")).not_to_contain_text("opponent")
    await expect(ada.page.get_by_role("button", name="Play a bot")).to_be_hidden()

    await ada.page.clock.fast_forward(10_000)
    await ada.sees("No opponent yet.")
    await ada.audit("bot-offer-phone")
    await ada.press("Play a bot")
    await ada.sees_score(0, 0)
    async with wire(url) as later:
        assert (await later.ask("seek", "seeking", game="match3", preset="blitz"))["waiting"] == 1
    await ada.page.go_back()
    await ada.sees("Who is faster?")


async def test_battle_has_its_own_queue_rating_and_leaderboard(open_tab, start_node):
    node, url = await start_node()
    ada = await open_tab(url)
    bo = await open_tab(url, {"width": 320, "height": 640}, locale="zh-CN")
    await ada.fill("Your name", "Ada")
    await bo.fill("你的昵称", "阿宝")
    await ada.press("Battle", within="Match-3")
    await ada.sees("You are first in the queue.")
    await expect(ada.page).to_have_url(f"{url}/seek/match3-battle")
    await ada.screenshot("seek-battle")
    ids = [guest.player.id async for guest in node.guests.everyone()]
    await Club(node.runtime.store, "match3-battle").earn_places(*ids)
    await bo.press("对攻", within="三消")
    await ada.resign()
    await expect(ada.page.locator(".new-rating .loss")).to_be_visible()
    rating = await ada.page.locator(".new-rating .rating").inner_text()
    await ada.follow("Play again")
    await ada.sees("Match-3 battle · Last one in")

    await ada.follow("Profile")
    await expect(ada.page.get_by_role("region", name="Match-3 battle")).to_contain_text(rating)
    plain = ada.page.get_by_role("region", name="Match-3", exact=True)
    await expect(plain).to_contain_text("No rated matches yet.")
    await expect(ada.page.locator(".history li").first).to_contain_text("Match-3 battle")
    await ada.screenshot("me-battle", full_page=True)
    await ada.follow("Play")
    await expect(ada.page.get_by_role("region", name="Match-3")).to_contain_text(f"Battle {rating}")
    await ada.screenshot("home-battle")
    await bo.follow("首页")
    await bo.audit("home-battle-phone")
    await bo.follow("排行榜")
    await bo.follow("三消对攻")
    await expect(bo.page.locator("tbody tr")).to_contain_text(["阿宝", f"Ada11{rating}"])
    await bo.audit("leaderboard-battle-phone")


async def test_a_lone_seeker_of_a_battle_is_offered_one_against_a_bot(open_tab, url):
    ada = await open_tab(url, PHONE)
    await ada.page.clock.install()
    await ada.screenshot("home-phone-en")
    await ada.page.get_by_role("region", name="Link").get_by_text("Battle").press("Enter")
    await ada.sees("You are first in the queue.")
    await ada.page.clock.fast_forward(10_000)
    await ada.press("Play a bot")
    await expect(ada.page).to_have_title(re.compile("^Link battle · .*, level 1"))
