"""Battles and teams on the race screen."""

import asyncio
from random import Random

from playwright.async_api import expect

from tests.support.browser_match import SEED, TOUCH, BrowserMatch
from tests.support.latency_proxy import LatencyProxy
from tests.support.matches import eventually, finished, play, skip_ahead, strike, verified_replay
from tests.support.tab import PHONE
from tilerace_engine import Link, Match3, Settings
from tilerace_engine.diff import Layout

NARROW = {"width": 320, "height": 568}
GEMS = Match3(powers=True, battle=True, colours=6, seconds=600)
TILES = Link(powers=True, battle=True, rows=12, columns=8, patterns=16, seconds=600)
LATE_S = 400
"""By then attacks have grown so much that a few of them knock a player out."""


async def layout_on(tab, rules):
    """The page's own board, with its powers and its ice."""
    rows = await tab.board((rules.rows, rules.columns))
    tiles = sorted(await tab.boxes(".mine .tile"), key=lambda it: cell_of(it))
    return Layout(
        rows,
        [int(it["tile"]) for it in tiles],
        tuple((int(it["tile"]), it["power"]) for it in tiles if "power" in it),
        tuple(int(it["tile"]) for it in tiles if "iced" in it),
    )


def cell_of(tile):
    return tuple(map(int, tile["cell"].split(",")))


def legal_moves(rules, layout):
    return [it for it in rules.candidates(layout, Random(0)) if it.score is not None]


async def tab_strikes(tab, rival, choose=max):
    """As `strike`, by clicks. `rival` is a client in the page's room."""
    rules, seat = rival.room.settings.rules, await seat_of(tab)
    moves = rival.game.racers[seat].moves
    best = choose(legal_moves(rules, await layout_on(tab, rules)), key=lambda it: it.ice)
    await tab.click(*best.move)
    await rival.until(lambda: rival.game.racers[seat].moves > moves)
    await tab.sees_score(seat, rival.game.racers[seat].score)


async def seat_of(tab):
    return int(await tab.page.locator(".mine").get_attribute("data-seat"))


def meter_of(client, seat):
    return client.game.racers[seat].meter


async def sees_meter(tab, meter):
    shown = tab.page.locator(f'[data-seat="{meter.seat}"]').get_by_role("meter")
    await expect(shown).to_have_attribute("data-iced", str(len(meter.iced)))
    await expect(shown).to_have_attribute("data-waiting", str(sum(it for it, _ in meter.waiting)))


def ripen(node, rules):
    skip_ahead(node, seconds=1 + rules.ice_limits.wait_ms / 1000)


async def test_a_match3_battle_over_300_ms_from_the_first_attack_to_a_knockout(
    start_node, connect, open_tab, stack
):
    node, url = await start_node()
    proxy = await stack.enter_async_context(LatencyProxy.to(url, round_trip_s=0.3))
    settings = Settings(GEMS, paced=False)
    match = await BrowserMatch.begin(
        open_tab, await connect(url, name="Bo"), settings, NARROW, proxy.url, **TOUCH
    )
    tab, bo = match.tab, match.rival
    while not any(it.ice for it in legal_moves(GEMS, bo.layout(1))):
        await tab_strikes(tab, bo)

    notes = await match.seen("notes")
    async with tab.expect_appearance(selector=".attack.sent"):
        while sum(ice for ice, _ in meter_of(bo, 1).waiting) < GEMS.ice_limits.knockout * 0.75:
            await strike(bo)
    await sees_meter(tab, meter_of(bo, 1))
    await expect(tab.page.locator(".mine .danger-frame.critical")).to_be_visible()
    await expect(tab.page.get_by_role("status").filter(has_text="Danger!")).to_have_count(1)
    assert await match.seen("notes") > notes

    ripen(node, GEMS)
    await expect(tab.page.locator(".mine .ice-end.due")).to_be_visible()
    async with tab.expect_appearance("Counter"):
        await tab_strikes(tab, bo)
    assert meter_of(bo, 1).iced
    await sees_meter(tab, meter_of(bo, 1))
    assert await layout_on(tab, GEMS) == bo.layout(1)
    await tab.audit("battle-match3-phone", themes=["light"])

    skip_ahead(node, LATE_S)
    while not meter_of(bo, 0).out:
        ripen(node, GEMS)
        await tab_strikes(tab, bo)
    await expect(tab.page.locator(".rival").get_by_label("knocked out")).to_be_visible()
    await expect(tab.page.get_by_role("heading", name="You win!")).to_be_visible()
    await tab.sees("Bo was knocked out at")


async def test_a_link_battle_keeps_its_ice_through_a_kill(start_server, connect, open_tab, redis):
    owner, other = [start_server("--redis", redis.url) for _ in range(2)]
    host = await connect(owner.url, name="Bo")
    match = await BrowserMatch.begin(
        open_tab, host, Settings(TILES, paced=False), by=other.url, reduced_motion="reduce"
    )
    tab, bo = match.tab, await connect(other.url, token=host.token)
    await bo.join(f"{other.url}/room/{host.room.id}")
    # With reduced motion nothing flies, and a label says who was hit.
    async with tab.expect_appearance("+", ".attack-words.sent"):
        while sum(ice for ice, _ in meter_of(bo, 1).waiting) < TILES.ice_limits.knockout / 2:
            await strike(bo)
    before = meter_of(bo, 1)
    await sees_meter(tab, before)

    owner.kill()
    await eventually(lambda: redis.owners()[bo.room.id] == other.node)
    await sees_meter(tab, before)
    await expect(tab.page.locator(".mine .ice-end.due")).to_be_visible()
    await tab_strikes(tab, bo, min)
    assert meter_of(bo, 1).iced
    await sees_meter(tab, meter_of(bo, 1))
    assert await layout_on(tab, TILES) == bo.layout(1)
    await tab.audit("battle-link", themes=["dark"])

    while bo.racing:
        await strike(bo)
    await expect(tab.page.get_by_role("heading", name="Bo wins")).to_be_visible()
    await verified_replay(other.url, bo.room.id)


async def two_against_two(url, connect, open_tab, rules, viewport):
    """Bo and Di are Team Sun. Cy and the page, in seat 3, are Team Moon."""
    bo, cy, di = [await connect(url, name=name) for name in ("Bo", "Cy", "Di")]
    await bo.create(Settings(rules, seats=4, teams=True, paced=False), SEED)
    for client in (cy, di):
        await client.join(bo.invite_link)
    tab = await open_tab(bo.invite_link, viewport)
    await asyncio.gather(bo.ready(), cy.ready(), di.ready())
    await tab.press("Ready")
    await expect(tab.page.locator(".mine.team-1 .played")).to_be_visible()
    for client in (bo, cy, di):
        await client.until(lambda client=client: client.racing)
    return tab, bo, cy, di


async def test_a_knocked_out_player_watches_their_team_win(start_node, connect, open_tab):
    node, url = await start_node()
    tab, bo, cy, _ = await two_against_two(url, connect, open_tab, GEMS, PHONE)
    while not meter_of(bo, 3).out:
        ripen(node, GEMS)
        await strike(bo)
        await cy.until(lambda: cy.game.racers[0].moves == bo.game.racers[0].moves)
        while cy.waiting_ice:
            await strike(cy)
    await tab.sees("You are out. Watch how it ends.")
    await expect(tab.page.locator('.rival[data-seat="3"] .knockout-stamp')).to_be_visible()
    assert len({it["width"] for it in await tab.boxes(".seat-board")}) == 1
    await expect(tab.page.locator('[data-team="0"]').get_by_label("In the lead")).to_be_visible()
    await tab.audit("battle-teams-watching", themes=["light"])

    skip_ahead(node, LATE_S)
    while cy.racing and cy.room.phase == "playing":
        ripen(node, GEMS)
        await strike(cy)
    await expect(tab.page.get_by_role("heading", name="Your team wins!")).to_be_visible()
    await expect(tab.page.locator(".reasons")).to_contain_text("Team Sun was knocked out at")
    await expect(tab.page.locator(".team-standing").first).to_contain_text("Team Moon")
    await tab.audit("battle-teams-result", themes=["dark"])


async def test_a_team_wins_by_its_total_and_not_by_its_best_player(start_node, connect, open_tab):
    node, url = await start_node()
    rules = Link(rows=6, columns=6, patterns=6, seconds=600)
    tab, bo, cy, di = await two_against_two(url, connect, open_tab, rules, NARROW)
    await asyncio.gather(play(bo, 2), play(cy, 3), play(di, 2))
    await expect(tab.page.locator(".team-total b")).to_have_text(["4", "3"])
    await expect(tab.page.get_by_label("In the lead")).to_have_count(1)
    await expect(tab.page.locator('[data-team="0"]').get_by_label("In the lead")).to_be_visible()
    await tab.audit("teams-phone", themes=["light"])
    skip_ahead(node, rules.seconds)
    await finished(bo)
    await expect(tab.page.get_by_role("heading", name="Team Sun wins")).to_be_visible()
    await tab.sees("Team Sun had 4 pairs, and Team Moon 3 pairs.")


async def test_a_hidden_rival_shows_ice_and_no_tiles(start_node, connect, open_tab):
    node, url = await start_node()
    bo, tab = await connect(url), await open_tab(f"{url}/seek/match3-battle")
    await bo.seek("match3", "battle")
    await bo.until(lambda: bo.racing)
    while not meter_of(bo, bo.seat).iced:
        if bo.waiting_ice:
            ripen(node, GEMS)
            await strike(bo, min)
        else:
            await tab_strikes(tab, bo)
    await sees_meter(tab, meter := meter_of(bo, bo.seat))
    await expect(tab.page.locator(".rival .hidden-note")).to_have_count(0)
    cells = [(row, column) for row in (0, 2) for column in range(8)]
    free = [cell for cell in cells if cell not in meter.iced]
    # The board's two shades of background, and nothing that could tell a colour.
    assert len({await tab.pixel(cell, ".rival") for cell in free}) <= 2
    assert await tab.pixel(meter.iced[0], ".rival") not in [
        await tab.pixel(it, ".rival") for it in free
    ]
    await tab.screenshot("battle-hidden")


async def test_a_tip_is_shown_once_and_neither_covers_nor_moves_the_board(url, connect, open_tab):
    rules = Link(powers=True, rows=6, columns=4, patterns=6, seconds=600)
    match = await BrowserMatch.in_lobby(open_tab, await connect(url), rules, NARROW, locale="zh-CN")
    tab, tip = match.tab, match.tab.page.locator(".tip")
    await tab.page.evaluate("localStorage.setItem('tilerace.tips', 'link-compass')")
    async with tab.holding_timers():
        await tab.press("准备")
        await expect(tip).to_contain_text("消除炸弹")
        await expect(tip.locator("canvas")).to_be_visible()
        assert not await tab.overlap(".tip", ".board")
        [board] = await tab.boxes(".mine .board")
        await tab.audit("tip-phone", themes=["dark"])
    await expect(tip).to_have_count(0)
    assert await tab.boxes(".mine .board") == [board]
    await tab.page.reload()
    await tab.sees("先清空棋盘者胜")
    await expect(tip).to_have_count(0)
