"""A whole tournament as a host would run it, on real nodes with their real waits.

It takes some minutes, so it runs only when it is named: `pytest tests/browser/full_tournament.py`.

A host uploads 32 Chinese names from a workbook, and runs groups and a playoff on two nodes behind
HAProxy. Four entrants play in browsers, 27 are bots, and one never comes. The host corrects a
result, a stream view follows along, and both nodes restart in turn during the final. The exported
results are checked, and so is the final's replay.
"""

import asyncio
import csv
import re
import subprocess
from itertools import chain, product
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from benchmarks.support.rig import TILERACE, Balancer, get, wait_for
from tests.support import plain
from tests.support.browser_match import TOUCH
from tests.support.hosting import in_dialog, match_card, open_view
from tests.support.matches import json_at
from tests.support.tab import DESKTOP, PHONE
from tests.support.workbook import workbook
from tilerace.client.autoplay import play_match
from tilerace_engine import games

NAMES = ["".join(name) for name in product("王李张刘陈杨黄郑", ["伟", "芳", "秀英", "子涵"])]
PEOPLE, ABSENT = NAMES[:4], NAMES[-1]
RULES = games.preset("link", "quick")
READ_PLAYED_BOARD = """() => {
  const board = document.querySelector(".mine .played");
  if (!board || board.querySelector("[data-moving], .sent")) return null;
  return [...board.querySelectorAll(".tile")].map((tile) => {
    const { x, y, width } = tile.getBoundingClientRect();
    const cell = tile.dataset.cell.split(",").map(Number);
    return [cell, tile.dataset.kind, [x + width / 2, y + width / 2]];
  });
}"""


def class_list():
    cells = {"A1": "初二（3）班 连连看比赛报名表", "A3": "序号", "B3": "姓名", "C3": "班级"}
    for number, name in enumerate(NAMES, 1):
        row = number + 3
        cells |= {f"A{row}": number, f"B{row}": name, f"C{row}": "初二3班"}
    return workbook(Sheet1=cells)


async def set_up(host, folder):
    """Gives the personal links by name."""
    await host.follow("Events")
    await host.follow("Host an event")
    await host.fill("Name of the event", "元旦杯")
    await host.press("Groups")
    await host.fill("Entrants expected", len(NAMES))
    await host.choose("In the last rounds", "2")
    await host.more()
    await host.choose("Seeding", "listed")
    await host.fill("Wait for an absent player (s)", 20)
    await host.screenshot("full-form", full_page=True)
    await host.press("Create the event")
    await host.press("Add a list")
    (file := folder / "报名表.xlsx").write_bytes(class_list())
    await host.page.locator("input[type=file]").set_input_files(file)
    await expect(host.page.locator(".roster li")).to_have_text(NAMES)
    await host.screenshot("full-list")
    await host.press("Add 32 entrants")
    await host.follow("Personal links")
    await host.press("Copy all")
    copied = await host.page.evaluate("navigator.clipboard.readText()")
    await host.follow("Back to the event")
    return dict(line.split("\t") for line in copied.splitlines())


def separate(pairs):
    chosen = []
    for pair in pairs:
        if not any(set(pair) & set(other) for other in chosen):
            chosen.append(pair)
    return chosen


async def play_on(tab, pace, event):
    """Takes pairs off whatever board the page shows. Nothing else is ever pressed."""
    page = tab.page
    touch = page.touchscreen.tap if page.viewport_size == PHONE else page.mouse.click
    while event.state.phase != "finished":
        if seen := await page.evaluate(READ_PLAYED_BOARD):
            kinds = {tuple(cell): kind for cell, kind, _ in seen}
            centres = {tuple(cell): centre for cell, _, centre in seen}
            board = RULES.board("any", plain.painted(["." * RULES.columns] * RULES.rows, kinds))
            # No tile falls, so every pair that is free now stays free.
            for cell in chain(*separate(board.moves())[: pace.pairs]):
                if await page.locator(".mine .played").count():
                    await touch(*centres[cell])
        await asyncio.sleep(0.3)


async def play_politely(bot):
    """Slowly against people, so that they reach the final even on a busy machine."""
    event, played = bot.event, {None}
    while True:
        await bot.until(lambda: event.room_link not in played or event.state.phase == "finished")
        if event.room_link in played:
            return
        played.add(event.room_link)
        await bot.join(event.room_link)
        meets_person = any(seat.player.name in PEOPLE for seat in bot.room.seats)
        await play_match(bot, level=5, pace=0.1 if meets_person else 1)


async def correct_a_group_match(host, follower):
    """Gives the match, and who has won it now."""

    def between_bots():
        played = [row for row in follower.event.rows if row.state == "done" and row.room]
        return [row for row in played if not {it.name for it in row.sides} & set(PEOPLE)]

    await follower.event.look("group:1")
    await follower.until(between_bots)
    match = between_bots()[0]
    await open_view(host, "Matches")
    await open_view(host, "Round 1")
    await host.press(f"Manage {match.sides[0].name} vs {match.sides[1].name}")
    await in_dialog(host, "Correct the result")
    await host.sees("No other match is undone.")
    await host.screenshot("full-correction")
    await in_dialog(host, "Correct the result")
    winner = match.sides[1 - match.winner].name
    await expect(match_card(host, match.key).locator(".winner bdi")).to_have_text(winner)
    return match.key, winner


def restart_in_turn(nodes):
    for node in nodes:
        node.process.terminate()
        assert node.process.wait(30) == 0
        node.start()
        wait_for(lambda node=node: get(f"{node.url}/healthz")[0] == 200)


async def download(host, label):
    async with host.page.expect_download() as started:
        await host.follow(label)
    saved = (await (await started.value).path()).read_bytes()
    assert saved.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(saved.decode("utf-8-sig").splitlines()))


@pytest.mark.timeout(1800)
async def test_thirty_two_entrants_from_a_workbook_to_the_results(
    start_server, redis, stack, open_tab, connect, tmp_path
):
    nodes = [start_server("--redis", redis.url, "--trusted-proxy", "127.0.0.1") for _ in range(2)]
    stack.callback((balancer := Balancer(nodes)).kill)
    url = balancer.url
    host = await open_tab(url, permissions=["clipboard-read"])
    links = await set_up(host, tmp_path)
    follower = await connect(url)
    await follower.join(host.page.url)
    event = follower.event

    people = {}
    for name, (screen, options) in zip(PEOPLE, [(DESKTOP, {}), (PHONE, TOUCH)] * 2, strict=True):
        people[name] = tab = await open_tab(links[name], screen, locale="zh-CN", **options)
        await tab.page.locator(".status-page .primary").click()
    bots = [await connect(url, bot=True) for _ in NAMES[4:-1]]
    for bot, name in zip(bots, NAMES[4:-1], strict=True):
        await bot.join(links[name])
    stream = await open_tab(f"{url}/stream/event/{event.id}", {"width": 1920, "height": 1080})
    await host.sees("31 here")
    await host.press("Start the event")
    await host.screenshot("full-start")
    await in_dialog(host, "Start the event")

    def final():
        return next((row for row in event.state.featured if row.section == "final"), None)

    pace = SimpleNamespace(pairs=24)
    async with asyncio.TaskGroup() as players:
        for bot in bots:
            players.create_task(play_politely(bot))
        for tab in people.values():
            players.create_task(play_on(tab, pace, event))
        await open_view(host, "Now")
        await host.screenshot("full-now", full_page=True)
        corrected, new_winner = await correct_a_group_match(host, follower)
        await open_view(host, "Groups")
        await follower.until(lambda: event.state.done >= 30)
        await host.screenshot("full-groups", full_page=True)

        await follower.until(final)
        room, pace.pairs = final().room, 1
        finalist = next(people[side.name] for side in final().sides if side.name in people)
        await expect(finalist.page).to_have_url(re.compile(room))
        await expect(finalist.page.locator(".mine .score b")).not_to_have_text("0")
        await asyncio.to_thread(restart_in_turn, nodes)
        assert event.state.phase == "running"
        for side in final().sides:
            await expect(stream.page.locator(".stream-boards")).to_contain_text(side.name)
        await stream.screenshot("full-stream")
        await finalist.screenshot("full-final")
        pace.pairs = 24

    standings = await download(host, "Standings (CSV)")
    matches = await download(host, "Matches (CSV)")
    results = await json_at(f"{url}/api/events/{event.id}")
    champion = standings[0]["name"]
    for tab in host, stream, *people.values():
        await expect(tab.page.locator(".podium .step-1")).to_contain_text(champion)
    await open_view(host, "Bracket")
    await host.screenshot("full-podium", full_page=True)
    await people[PEOPLE[1]].screenshot("full-phone", full_page=True)

    assert sorted(row["name"] for row in standings) == sorted(NAMES)
    assert len(matches) == len(results["matches"]) == 8 * 6 + 15
    by_key = {match["key"]: match for match in results["matches"]}
    assert by_key[corrected]["sides"][by_key[corrected]["winner"]]["name"] == new_winner
    forfeits = [match for match in results["matches"] if match["result"]["forfeit"]]
    assert [match["sides"][1 - match["winner"]]["name"] for match in forfeits] == [ABSENT] * 3
    assert by_key["F1"]["room"] == room
    assert not [line for node in nodes for line in node.logged() if line["level"] == "error"]
    verify = [*TILERACE, "verify", f"{url}/api/replays/{room}"]
    assert (await asyncio.to_thread(subprocess.run, verify)).returncode == 0
