"""Battles and teams for spectators, in stream views and in replays."""

import asyncio
import re

from playwright.async_api import expect

from tests.support.hosting import entered, hosted, join_next_match
from tests.support.matches import play, skip_ahead, strike
from tests.support.tab import DESKTOP, PHONE
from tilerace_engine import Match3, Settings, preset


async def two_against_two(url, connect, rules):
    """Ada and Cy against Bo and Di."""
    host, *guests = players = [await connect(url, name=it) for it in ("Ada", "Bo", "Cy", "Di")]
    await host.create(Settings(rules, seats=4, teams=True, paced=False), "watched", public=True)
    for guest in guests:
        await guest.join(host.invite_link)
    await asyncio.gather(*(it.ready() for it in players))
    for player in players:
        await player.until(lambda player=player: player.racing)
    return players


def meters_of(client):
    """Each seat's ice on the board, and its waiting ice."""
    meters = [racer.meter for racer in client.game.racers]
    return [(len(it.iced), sum(ice for ice, _ in it.waiting)) for it in meters]


async def attack(client, seat, ice):
    while meters_of(client)[seat][1] < ice:
        await strike(client)


async def sees_meters(tab, meters):
    for seat, (iced, waiting) in enumerate(meters):
        meter = tab.page.locator(f'[data-seat="{seat}"] .ice-meter')
        await expect(meter).to_have_attribute("data-iced", str(iced))
        await expect(meter).to_have_attribute("data-waiting", str(waiting))


def crown(tab, team):
    return tab.page.locator(f'.boards [data-team="{team}"] .team-crown .icon')


async def sees_crown(tab, team):
    await expect(crown(tab, team)).to_be_visible()


async def test_a_battle_of_teams_is_watched_streamed_and_replayed(start_node, connect, open_tab):
    node, url = await start_node()
    ada, bo, *_ = await two_against_two(url, connect, preset("match3", "battle"))
    room = ada.room.id
    await attack(bo, seat=0, ice=1)
    tab = await open_tab(f"{url}/room/{room}")
    await sees_meters(tab, meters_of(bo))
    await sees_crown(tab, 1)
    await expect(tab.page.locator(".board-slot bdi")).to_have_text(["Ada", "Cy", "Bo", "Di"])
    async with tab.expect_appearance(selector=".attack.sent"):
        await attack(ada, seat=1, ice=12)
    skip_ahead(node, seconds=3)
    while not meters_of(bo)[1][0]:
        await strike(bo, min)
    await bo.until(lambda: bo.game.racers[0].moves == ada.game.racers[0].moves)
    meters, moves = meters_of(bo), sum(racer.moves for racer in bo.game.racers)
    await sees_meters(tab, meters)
    await sees_crown(tab, 0)
    await tab.audit("spectator-battle", ["light"])
    await tab.page.set_viewport_size(PHONE)
    await tab.screenshot("spectator-battle-phone")
    stream = await open_tab("about:blank")
    for layout in ("scores", "focus"):
        await stream.page.goto(f"{url}/stream/room/{room}?layout={layout}&lang=zh-Hant")
        await sees_meters(stream, meters)
        await stream.sees("太陽隊")
        [bar] = await stream.boxes(".stream-boards .team-bar")
        parts = await stream.boxes(".stream-boards :is(.team-total, .team-share)")
        assert all(it["width"] > 0 and it["right"] <= bar["right"] for it in parts)
        await stream.screenshot(f"stream-battle-{layout}")

    async with tab.holding_timers():
        while ada.racing:
            await strike(ada)
            if min(waiting for _, waiting in meters_of(ada)[1::2]) >= ada.game.ice_limits.overflow:
                skip_ahead(node, seconds=1)
        await expect(tab.page.locator(".live-view")).to_have_attribute("data-phase", "finished")
        await expect(tab.page.get_by_role("img", name="knocked out")).to_have_count(2)
        await expect(tab.page.get_by_text("Team Sun wins")).to_be_hidden()
    await tab.sees("Team Sun wins")
    await stream.sees("太陽隊 獲勝")
    await stream.screenshot("stream-battle-result")

    await tab.page.emulate_media(reduced_motion="reduce")
    await tab.page.set_viewport_size(DESKTOP)
    await tab.page.goto(f"{url}/replay/{room}")
    keys, knocked_out = tab.page.keyboard, tab.page.get_by_role("img", name="knocked out")
    await tab.sees("A battle has no ghosts")
    await keys.press("End")
    await sees_meters(tab, meters_of(ada))
    await expect(knocked_out).to_have_count(2)
    await expect(tab.page.locator(".lead-chart .knockout.team-1")).to_have_count(2)
    await tab.screenshot("replay-battle")
    await keys.press("Home")
    await sees_meters(tab, [(0, 0)] * 4)
    await expect(knocked_out).to_have_count(0)
    await keys.press("]")
    await sees_crown(tab, 0)
    await keys.press("ArrowLeft")
    await expect(crown(tab, 0)).to_be_hidden()
    await keys.press("Home")
    async with tab.expect_appearance(selector=".attack-words"):
        for _ in range(moves):
            await keys.press("ArrowRight")
    await sees_meters(tab, meters)
    await expect(tab.page.locator('[data-seat="1"] [data-iced].tile')).to_have_count(meters[1][0])
    await tab.page.set_viewport_size(PHONE)
    await tab.audit("replay-battle-phone", ["dark"])
    await tab.page.goto(f"{url}/ghost/{room}/0/0")
    await tab.sees("A battle has no ghosts")


async def test_the_list_and_the_chart_show_teams_by_their_sums(url, connect, open_tab):
    rules = Match3(powers=True, battle=True, seconds=600)
    await two_against_two(url, connect, rules)
    ada, bo, _, di = await two_against_two(url, connect, Match3(seconds=600))
    tab = await open_tab(f"{url}/room/{ada.room.id}", PHONE, locale="zh-CN")
    await tab.sees("太阳队")
    await play(ada, 3)
    await sees_crown(tab, 0)
    for player in (bo, di):
        while 2 * player.game.racers[player.seat].score <= ada.game.racers[0].score:
            await play(player, 1)
    await sees_crown(tab, 1)
    await expect(tab.page.get_by_role("img", name="共反超 1 次")).to_be_visible()
    await tab.audit("spectator-teams-phone", ["light"])

    watch = await open_tab(f"{url}/watch")
    await watch.sees("Also in play")
    # Either may be featured, since the list counts a new spectator a little later.
    if "battle" in await watch.page.locator(".live-facts b").inner_text():
        await watch.press("Next match")
    item = watch.page.locator(".matches > li")
    await expect(item).to_contain_text("Match-3 battle Custom · 2 vs 2")
    await expect(item.get_by_role("img", name="Team Moon")).to_have_count(2)
    await watch.audit("watch-teams", ["light"])


async def test_a_tournament_of_battles_is_named_so_and_streamed(url, connect, open_tab):
    host = await open_tab(f"{url}/host", PHONE)
    await host.page.get_by_label("Name of the event").fill("Ice Cup")
    await host.page.get_by_role("button", name=re.compile("^Battle")).press("Enter")
    await host.audit("host-battle-phone", ["light"])
    await host.page.get_by_role("combobox", name="Game", exact=True).select_option("match3")
    await host.press("Create")
    await host.sees("Match-3 battle · ")

    rules = preset("link", "battle")
    _, event = await hosted(connect, url, "single", ["Ada", "Bo"], rules=rules)
    ada, bo = await entered(connect, url, event, "Ada", "Bo")
    stream = await open_tab(f"{url}/stream/event/{event.id}")
    await event.manage("start")
    await asyncio.gather(join_next_match(ada), join_next_match(bo))
    await ada.until(lambda: ada.racing)
    await attack(ada, seat=bo.seat, ice=4)
    await sees_meters(stream, meters_of(ada))
    await stream.screenshot("stream-link-battle")
