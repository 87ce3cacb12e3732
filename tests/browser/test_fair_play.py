"""Reports, a guest's own notes, and the host's evidence."""

import asyncio

from playwright.async_api import expect

from tests.fairplay.conftest import settled, solve
from tests.support.club import Club
from tests.support.tab import PHONE
from tests.tournaments.conftest import Hosted, go_to_match
from tilerace.operations import cheating
from tilerace.players.holds import Hold, holds
from tilerace_engine.games import preset


async def test_a_solvers_victim_reports_it_and_is_told_of_the_refund(open_tab, start_node, connect):
    node, url = await start_node()
    club, solver = Club(node.runtime.store), await connect(url, name="Solver")
    ada = await open_tab(f"{url}/seek/link", PHONE)
    await solver.seek("link", "quick")
    await solver.until(lambda: solver.racing)
    await settled(node, room := await solve(solver))
    await ada.sees("To be ranked: 9 more matches, and 3 more established opponents.")
    await ada.page.get_by_text("Report this match").click()
    await ada.choose("What was wrong?", "name")
    await ada.audit("report-phone")
    await ada.page.route("**/report", lambda route: route.abort("connectionreset"), times=1)
    await ada.press("Send report")
    await ada.sees("It was not sent. Try again.")
    await ada.page.get_by_role("button", name="Send report").press("Enter")
    await expect(ada.page.get_by_text("Your report is sent.")).to_be_focused()
    assert list((await node.fair_play.cases.find(room)).reports.values()) == ["name"]
    await ada.follow("Replay")
    await expect(ada.page.get_by_role("region", name="Check that it was fair")).to_contain_text(
        "is sent"
    )

    await cheating.mark(club.store, solver.player.id)
    [ada_id] = {seat.player.id for seat in solver.room.seats} - {solver.player.id}
    bo = await connect(url, name="Bo")
    for _ in range(3):
        await club.beat(ada_id, bo.player.id)
    await ada.page.goto(f"{url}/seek/link")
    await bo.seek("link", "quick")
    await bo.until(lambda: bo.racing)
    await bo.resign()
    await ada.sees("After three wins in a row over one opponent")
    await ada.audit("result-limit-phone")
    await ada.follow("Replay")
    await ada.page.get_by_text("Report this match").click()
    await ada.audit("replay-report-phone")

    await holds(club.store).change(ada_id, lambda _: Hold([room]))
    await ada.follow("Profile")
    notes = ada.page.get_by_role("region", name="Your standing")
    for words in "got back 95 rating", "operator has looked", "1 of your last", "5 more matches":
        await expect(notes).to_contain_text(words)
    await ada.audit("standing-phone")

    stranger = await open_tab(f"{url}/player/{ada_id}", locale="zh-TW")
    await stranger.sees("排名")
    await expect(stranger.page.locator(".own-standing")).to_have_count(0)
    async with stranger.page.expect_response("**/report") as answer:
        await stranger.page.goto(f"{url}/replay/{room}")
    assert await (await answer.value).json() == {"may_send": False, "sent": False}


async def test_a_host_is_shown_the_evidence_and_its_replay(open_tab, start_node, connect):
    node, url = await start_node()
    host = await connect(url)
    event = await host.host_event("Cup", preset("link", "quick"), "single", seeding="listed")
    solver, ada = await Hosted(url, connect, host, event).enter("<b>Solver", "Ada")
    link = f"{url}/event/{event.id}#{event.you.host_key}"
    desk, phone = await open_tab(link), await open_tab(link, PHONE, locale="zh-CN")
    await desk.press("Become a host")
    await phone.press("成为主办人")
    await event.manage("start")
    await desk.press("Fair play")
    await desk.sees("No match has been reported")
    await desk.page.keyboard.press("Escape")

    await asyncio.gather(go_to_match(solver), go_to_match(ada))
    await solver.until(lambda: solver.racing)
    await settled(node, room := await solve(solver))
    await phone.press("公平竞赛")
    await phone.sees("快得不像真人")
    await phone.audit("evidence-phone-zh")
    await desk.page.reload()
    await desk.sees("Fair play: 1 match to look at")
    await desk.audit("evidence-button")
    await desk.press("Fair play")
    dialog = desk.page.get_by_role("dialog")
    await expect(dialog.get_by_role("heading", level=3)).to_contain_text(["<b>SolverFaster", "Ada"])
    await desk.audit("evidence")
    await dialog.get_by_role("link", name="Replay").click()
    await expect(desk.page).to_have_url(f"{url}/replay/{room}")
