"""A class's club, from its list through two weeks to a corrected season table."""

import csv
import re
import time
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.async_api import expect

from tests.conftest import SHORT_WAITS
from tests.support.clubs import Person
from tests.support.hosting import MARKUP, in_dialog, open_view, resign_next, until
from tests.support.tab import PHONE
from tilerace.store.interface import DAY_S
from tilerace.tournaments.control import service

ZONE = "Asia/Shanghai"


class Clock:
    """Runs ahead of the real time, for a node's clubs and its tournaments."""

    ahead_s = 0

    def time(self):
        return time.time() + self.ahead_s

    def time_ns(self):
        return int(1e9 * self.time())


def forget_refusals(tab):
    """A private club is asked for before its link has been accepted."""
    tab.errors[:] = [error for error in tab.errors if "403" not in error]


async def sees_table(tab, *lines):
    rows = tab.page.locator(".season-table tbody tr")
    await expect(rows.locator("th")).to_have_text([name for name, _ in lines])
    await expect(rows.locator(".tally")).to_have_text([str(points) for _, points in lines])


async def test_a_club_plays_two_weeks_and_a_correction_reaches_its_table(
    start_node, connect, open_tab, monkeypatch
):
    monkeypatch.setattr(service, "time", clock := Clock())
    events = replace(SHORT_WAITS.events, weekly_poll_s=0.1)
    _, url = await start_node(wall_clock=clock.time, events=events)
    teacher = await open_tab(f"{url}/events", timezone_id=ZONE)
    await teacher.follow("Start a club")
    await teacher.audit("club-new", themes=["light"])
    await teacher.fill("Name of the club", "Class 4B")
    await teacher.press("Add a list")
    await teacher.page.get_by_label("Paste or type").fill(f"1. Ann\n2. 李明\n3. {MARKUP}\n4. Di")
    await in_dialog(teacher, "Preview")
    await in_dialog(teacher, "Add 4 members")
    await expect(teacher.page.locator(".club-members li")).to_have_count(4)
    await teacher.audit("club-members")
    code = await teacher.page.locator(".code").inner_text()
    await teacher.follow("Personal links")
    await expect(cards := teacher.page.locator(".link-cards code")).to_have_count(4)
    anns_link, *links = await cards.all_text_contents()
    await teacher.follow("Back to the club")

    start = datetime.fromtimestamp(time.time() + 25 * 60, ZoneInfo(ZONE))
    await teacher.follow("Repeat weekly")
    await teacher.press("Round robin")
    await teacher.choose("Day", str(start.weekday()))
    await teacher.page.get_by_label("Time", exact=True).fill(f"{start:%H:%M}")
    await teacher.more()
    await teacher.fill("Delay for spectators (s)", 0)
    await teacher.audit("club-weekly", themes=["light"])
    await teacher.press("Save")
    await teacher.sees(re.compile(rf"Every {start:%A} at .*Asia/Shanghai"))

    async def play_week(rivals_link):
        """Ann's rival comes with a new browser, and resigns. The other two are absent."""
        club, key = re.search(r"/club/(.+)#(.+)", rivals_link).groups()
        rival = Person(url, await connect(url), club)
        await rival.code_of("use_club_key", key=key)
        tournament = await rival.follow((await rival.page())["coming"][0]["id"])
        await teacher.page.goto(tournament.link)
        await teacher.sees("2 checked in")
        await teacher.press("Start the event")
        await in_dialog(teacher, "Start the event")
        await resign_next(rival.client)
        await until(rival.client, lambda: tournament.state.phase == "finished")
        await ann.sees("You won the event!")

    await expect(teacher.page.locator(".tournament-list a")).to_have_count(1)
    ann = await open_tab(anns_link, PHONE)
    await ann.sees("Play as Ann?")
    await ann.press("Yes, that is me")
    await ann.sees("You are in")
    await play_week(links[0])
    await teacher.follow("The club and its season")
    await sees_table(teacher, ("Ann", 10), ("李明", 8))

    clock.ahead_s = 3600
    await teacher.page.reload()
    await expect(teacher.page.get_by_role("region", name="Coming up").locator("li")).to_have_count(
        1
    )
    clock.ahead_s = 7 * DAY_S
    await ann.page.goto(anns_link)
    await ann.sees("You are in")
    await play_week(links[0])
    await ann.follow("The club and its season")
    await sees_table(ann, ("Ann", 20), ("李明", 16))

    await open_view(teacher, "Matches")
    await teacher.press(re.compile("^Manage .* vs "))
    for _ in range(2):
        await in_dialog(teacher, "Correct the result")
    await expect(teacher.page.get_by_role("dialog")).to_have_count(0)
    await teacher.follow("The club and its season")
    await sees_table(teacher, ("Ann", 18), ("李明", 18))
    await teacher.press("Season settings")
    await teacher.choose("Results that count", "1")
    await teacher.audit("club-scoring", themes=["light"])
    await in_dialog(teacher, "Save")
    await sees_table(teacher, ("Ann", 10), ("李明", 10))
    async with teacher.page.expect_download() as download:
        await teacher.press("Download CSV")
    _, *lines = csv.reader(
        (await (await download.value).path()).read_text("utf-8-sig").splitlines()
    )
    assert lines == [
        ["1", "Ann", "10", "1", "10", "2", ""],
        ["1", "李明", "10", "2", "", "1", "10"],
    ]
    await teacher.page.get_by_text("Skip a week, or stop").click()
    await teacher.page.locator(".club-weeks input").nth(2).click()
    await teacher.sees("Not on")
    await teacher.audit("club-season")
    await ann.page.reload()
    await sees_table(ann, ("Ann", 10), ("李明", 10))
    await ann.audit("club-season-phone")
    await ann.follow("Events")
    await expect(ann.page.get_by_role("region", name="Your clubs")).to_contain_text("Class 4B")
    await ann.audit("club-list-phone", themes=["dark"])

    await teacher.press(re.compile("^Settings"))
    # Once saved, the form follows the club again. Here the server trims the name.
    await teacher.fill("Name of the club", "Class 4B  ")
    await expect(teacher.page.get_by_label("Name of the club")).to_have_value("Class 4B")
    await teacher.audit("club-settings", themes=["dark"])
    await teacher.follow("Host one event")
    await teacher.sees("For Class 4B")
    await expect(teacher.page.get_by_label("Entrants expected", exact=True)).to_have_value("4")
    await teacher.audit("club-host", themes=["light"])
    await teacher.page.get_by_label("Name of the event").fill("Extra")
    await teacher.press("Create the event")
    await teacher.sees("4 entrants")
    await teacher.sees(MARKUP)
    await teacher.sees("Not here yet")
    await ann.follow("Class 4B")
    await expect(
        join := ann.page.get_by_role("link", name=re.compile("Extra.*Join"))
    ).to_be_visible()
    await ann.audit("club-coming-phone", themes=["light"])
    await join.click()
    await teacher.sees("1 checked in")
    await teacher.press("Manage Di")
    await teacher.sees("club link works for every event")
    await expect(teacher.page.get_by_role("button", name="Make a new link")).to_have_count(0)
    await teacher.audit("club-event-member", themes=["light"])
    await teacher.page.get_by_text("Give the place to someone else").click()
    await teacher.fill("Name of the substitute", "Visitor")
    await in_dialog(teacher, "Substitute")
    await expect(teacher.page.get_by_label("Personal link", exact=True)).to_have_value(
        re.compile("/event/.+#")
    )
    await teacher.page.keyboard.press("Escape")
    await teacher.follow("Personal links")
    await expect(teacher.page.locator(".link-cards b")).to_have_text(["Visitor"])
    await teacher.audit("club-event-links")
    await teacher.follow("Get the members")
    await expect(cards.first).to_have_text(anns_link)
    await teacher.page.go_back()
    await teacher.follow("Back to the event")
    await teacher.page.goto(teacher.page.url.replace("/event/", "/host/"))
    await teacher.page.get_by_label("Name of the event").fill("Again")
    await teacher.press("Create the event")
    await teacher.sees("5 entrants")
    await teacher.follow("The club and its season")
    await teacher.sees("Again")
    await teacher.press("Members")
    await teacher.press("Manage Di")
    await teacher.audit("club-member", themes=["light"])
    await teacher.fill("Name", "Dinah")
    await expect(teacher.page.locator(".club-members bdi").last).to_have_text("Dinah")

    newcomer = await open_tab(anns_link.partition("#")[0], PHONE, locale="zh-CN")
    await newcomer.sees("这是私密俱乐部")
    await newcomer.page.locator(".code-field input").fill(code)
    await newcomer.press("加入")
    await sees_table(newcomer, ("Ann", 10), ("李明", 10))
    await newcomer.audit("club-join-chinese", themes=["light"])
    await newcomer.fill("你在俱乐部里的昵称", "小红")
    await newcomer.sees("你是 小红")
    await newcomer.press("成员")
    await newcomer.audit("club-members-chinese", themes=["dark"])
    forget_refusals(ann)
    forget_refusals(newcomer)


async def test_a_member_is_asked_to_join_only_once_check_in_is_open(url, connect, open_tab):
    host = await Person(url, await connect(url)).found("Ann")
    for name, minutes in (("Soon", 20), ("Later", 120)):
        await host.host(name=name, check_in=True, starts_at=int(time.time()) + 60 * minutes)
    ann = await open_tab(f"{url}/club/{host.club}#{await host.key_of('Ann')}", PHONE)
    await ann.press("Yes, that is me")
    await ann.sees("You are in")
    await ann.page.goto(f"{url}/club/{host.club}")
    rows = ann.page.get_by_role("region", name="Coming up").get_by_role("link")
    await expect(rows).to_have_text([re.compile("Soon.*Join"), re.compile("^Later(?!.*Join)")])
    await ann.audit("club-coming-later-phone", themes=["dark"])
    forget_refusals(ann)
