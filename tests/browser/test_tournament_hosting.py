"""What a host does in the browser."""

import re
from dataclasses import replace
from datetime import datetime, timedelta, timezone

from playwright.async_api import expect

from tests.conftest import SHORT_WAITS
from tests.support.hosting import (
    beat,
    entered,
    host_tab,
    hosted,
    in_dialog,
    match_card,
    open_view,
    until,
)
from tests.support.outage import Outage
from tests.support.tab import DESKTOP, PHONE
from tilerace.rooms.control.closing import close_rooms
from tilerace.store.redis import RedisStore

# In GBK these names are valid UTF-8 too.
FORM_EXPORT = "序号,姓名,昵称\r\n1,郑伟,小郑\r\n2,叶茂,小叶\r\n3,郑伟,大郑\r\n"


async def upload(tab, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    await tab.page.locator("input[type=file]").set_input_files(file)


async def manage(tab, what):
    await tab.page.get_by_role("button", name=f"Manage {what}", exact=True).click()


async def confirm(tab, label, answer=None):
    await in_dialog(tab, label)
    await in_dialog(tab, answer or label)


async def test_a_list_is_previewed_and_a_long_one_outlasts_an_outage(url, open_tab, connect):
    host, event = await hosted(connect, url, "swiss")
    tab = await host_tab(open_tab, event, viewport=PHONE)
    outage = await Outage.around(tab)
    names = tab.page.locator(".roster li")
    await tab.press("Add a list")
    await upload(tab, "huge.csv", b"a\n" * 600_000)
    await tab.sees("The list is larger than 1 MB.")
    await upload(tab, "class.pdf", b"%PDF-1.7\n")
    await tab.sees("This is a PDF.")
    await upload(tab, "class.csv", FORM_EXPORT.encode("gbk"))
    await expect(names).to_have_text(["郑伟", "叶茂", "郑伟"])
    await tab.sees("1 name listed more than once")
    await tab.audit("event-roster")
    await tab.choose("Column with the names", "2")
    await expect(names).to_have_text(["小郑", "小叶", "大郑"])
    await tab.choose("Encoding", "windows-1252")
    await expect(names.last).to_have_text("大郑".encode("gbk").decode("cp1252"))
    await tab.choose("Encoding", "gb18030")
    await expect(names).to_have_text(["小郑", "小叶", "大郑"])
    await tab.press("Add 3 entrants")
    await expect(tab.page.locator(".entrants bdi")).to_have_text(["小郑", "小叶", "大郑"])

    longest = [chr(0x20000 + number) * 24 for number in range(253)]
    await tab.press("Add a list")
    await tab.page.get_by_label("Paste or type the names").fill("\n".join(longest))
    await tab.press("Preview")
    await expect(names.first).to_have_text(longest[0])
    async with tab.holding_timers():
        outage.go_dead()
        await tab.press("Add 253 entrants")
        await tab.sees("0 of 253 added")
    await tab.page.evaluate("dispatchEvent(new Event('online'))")
    await tab.sees("256 entrants")
    assert list(await event.personal_links())[3:] == longest

    await tab.more()
    await tab.press("Play too")
    await tab.fill("Your name in this event", "Zoe")
    await until(host, lambda: event.state.entrants == 257)
    await tab.press("Find me")
    await expect(tab.page.locator(".entrants .own")).to_be_in_viewport()
    await tab.sees("Page 3 of 3")


async def test_a_correction_shows_what_it_undoes(url, open_tab, connect):
    names = ["Ada", "Bo", "Cy", "Di"]
    _, event = await hosted(connect, url, "swiss", names, rounds=3)
    ada, bo, cy, di = await entered(connect, url, event, *names)
    tab = await host_tab(open_tab, event)
    await event.manage("start")
    await beat(ada, cy)
    await beat(bo, di)
    await tab.sees("Round 2 of 3")
    await open_view(tab, "Matches")
    await open_view(tab, "Round 1")
    await manage(tab, "Ada vs Cy")
    await in_dialog(tab, "Correct the result")
    await tab.sees("No other match is undone.")
    await tab.page.get_by_label("Take back the later rounds").check()
    undone = ["Round 2 of 3 · Ada vs Bo", "Round 2 of 3 · Cy vs Di"]
    await expect(tab.page.locator(".undone li")).to_contain_text(undone)
    await tab.audit("event-correction")
    assert event.state.done == 2
    await in_dialog(tab, "Correct the result")
    await expect(match_card(tab, "S1-1").locator(".winner bdi")).to_have_text("Cy")
    await open_view(tab, "Round 2")
    await expect(match_card(tab, "S2-1").locator("bdi")).to_have_text(["Bo", "Cy"])
    await open_view(tab, "Round 1")
    await manage(tab, "Bo vs Di")
    await in_dialog(tab, "Play it again")
    await tab.page.get_by_label("Take back the later rounds").check()
    await tab.sees("This undoes 2 matches")
    await in_dialog(tab, "Play it again")
    await expect(match_card(tab, "S1-2")).to_have_class(re.compile("waiting|live"))
    await open_view(tab, "Standings")
    await tab.page.get_by_text("How places are decided").click()
    await tab.sees("Buchholz without the weakest opponent.")
    await tab.audit("event-standings")


async def test_a_match_that_faults_keep_stopping_stands_out(url, open_tab, connect, redis, stack):
    store = await RedisStore.open(redis.url)
    stack.push_async_callback(store.close)
    host, event = await hosted(connect, url, "double", ["Bo"])
    await entered(connect, url, event, "Bo")
    tab = await host_tab(open_tab, event)
    await tab.press("Play too")
    await tab.fill("Your name in this event", "Ada")
    await until(host, lambda: event.state.startable)
    await event.manage("start")
    closed = "none yet"
    for _ in range(2):
        await expect(tab.page).to_have_url(re.compile(f"/room/(?!{closed})"))
        closed = tab.page.url.rpartition("/")[2]
        assert await close_rooms(store, [closed], SHORT_WAITS.rooms) == 1
    # Nobody presses anything: the page comes back from the room by itself.
    await tab.sees("A fault stopped this match twice.")
    await tab.follow("1 match for you to decide")
    await tab.audit("event-referred")
    await manage(tab, "Bo vs Ada")
    await confirm(tab, "Play it again")
    await expect(tab.page).to_have_url(re.compile(f"/room/(?!{closed})"))


async def test_every_other_action_of_a_host_is_in_the_log(start_node, open_tab):
    _, url = await start_node(events=replace(SHORT_WAITS.events, hosting_key="sesame"))
    tab = await open_tab(f"{url}/host", timezone_id="Asia/Taipei", permissions=["clipboard-read"])
    await tab.fill("Name of the event", "Cup")
    await tab.fill("Entrants expected", 40)
    await tab.press("Round robin")
    await tab.sees("does not suit 40 entrants")
    await tab.press("Use it")
    await tab.sees(" at most.")
    await tab.press("Single elimination")
    await tab.more()
    await tab.fill("Wait for an absent player (s)", 600)
    await tab.choose("Start", "true")
    await tab.page.get_by_label("Start time").fill("2020-01-01T10:00")
    await tab.press("Create the event")
    await tab.sees("Choose a start time within the next year.")
    start = (datetime.now(timezone(timedelta(hours=8))) + timedelta(days=3)).replace(
        hour=19, minute=30
    )
    await tab.page.get_by_label("Start time").fill(f"{start:%Y-%m-%dT%H:%M}")

    await tab.page.set_viewport_size(PHONE)
    await tab.audit("host-form-phone", themes=["light"])
    await tab.page.set_viewport_size(DESKTOP)
    await tab.page.get_by_label("Hosting key").fill("open")
    await tab.press("Create the event")
    await tab.sees("That is not this server’s hosting key.")
    await tab.page.get_by_label("Hosting key").fill("sesame")
    await tab.press("Create the event")
    await tab.sees(re.compile(rf"Starts .* {start.day}, 7:30\sPM"))
    await tab.press("Add a list")
    await tab.page.get_by_label("Paste or type the names").fill("Ada, Bo, Cy, Di, Ed, Flo, Gil")
    await tab.press("Preview")
    await tab.press("Add 7 entrants")
    await tab.sees("7 entrants added")
    await expect(tab.page.locator(".entrants li")).to_have_count(7)
    await tab.press("Add bots")
    await in_dialog(tab, "Add 1 bot")
    for leaving in "Bot 1", "Gil":
        await manage(tab, leaving)
        await in_dialog(tab, "Remove")
    await manage(tab, "Cy")
    await tab.fill("Move to place", 1)
    await manage(tab, "Bo")
    await tab.fill("Name", "Bob")
    order = ["Cy", "Ada", "Bob", "Di", "Ed", "Flo"]
    await expect(tab.page.locator(".entrants bdi")).to_have_text(order)
    await manage(tab, "Ada")
    link = tab.page.get_by_label("Personal link")
    await expect(link).to_have_value(re.compile("#"))
    old = await link.input_value()
    await tab.audit("event-entrant", themes=["light"])
    await confirm(tab, "Make a new link")
    await expect(link).to_have_value(re.compile(f"#(?!{old.partition('#')[2]})"))
    await in_dialog(tab, "Copy")
    assert await tab.page.evaluate("navigator.clipboard.readText()") == await link.input_value()
    await in_dialog(tab, "Close")

    await tab.press("Start the event")
    await tab.sees("6 of the 6 entrants are not here")
    await in_dialog(tab, "Start the event")
    await tab.follow("2 matches waiting for players")
    await manage(tab, "Di vs Ed")
    await tab.audit("event-match", themes=["light"])
    await in_dialog(tab, "+5 minutes")
    await expect(match_card(tab, "W1-2").get_by_role("timer")).to_have_text(re.compile("^1[1-5]:"))
    await tab.press("Pause")
    await tab.more()
    await tab.press("Add a late entrant")
    await tab.page.get_by_label("Paste or type the names").fill("Hal")
    await tab.press("Preview")
    await tab.press("Add 1 entrant")
    await manage(tab, "Di vs Ed")
    await confirm(tab, "Ed wins", "End the match")
    await tab.press("Resume")
    await open_view(tab, "Entrants")
    await manage(tab, "Flo")
    await tab.page.get_by_text("Give the place to someone else").click()
    await tab.fill("Name of the substitute", "Ivy")
    await in_dialog(tab, "Substitute")
    await expect(tab.page.get_by_role("dialog", name="Ivy")).to_be_visible()
    await confirm(tab, "Withdraw")
    await manage(tab, "Hal")
    await confirm(tab, "Disqualify")
    await tab.press("Announce")
    await tab.fill("Everyone sees this at the top of the page", "Lunch at <b>noon</b>")
    await tab.press("Share the role")
    helper = await open_tab(await tab.page.get_by_label("Link for hosts").input_value(), PHONE)
    await helper.press("Become a host")
    await helper.sees("Lunch at <b>noon</b>")
    await helper.audit("event-hosting")
    await confirm(tab, "Revoke the link")
    await expect(helper.page.get_by_role("region", name="Hosting")).to_have_count(0)
    await in_dialog(tab, "Close")
    await tab.follow("Settings")
    await tab.fill("Name of the event", "Shield")
    await tab.press("Save")
    await helper.sees("Shield")
    await expect(tab.page.locator(".terms")).to_have_count(0)
    await tab.more()
    await tab.press("End now")
    await in_dialog(tab, "End now")

    await open_view(helper, "Log")
    await helper.sees("ended the event")
    lines = await helper.page.locator(".tournament-log span").all_inner_texts()
    plain = [re.sub("^\u2068.*?\u2069 |[\u2068\u2069]", "", line) for line in reversed(lines)]
    assert plain == [
        "added 7 entrants: Ada, Bo, Cy…",
        "added 1 bot.",
        "withdrew Bot 1.",
        "withdrew Gil.",
        "changed the seed of Cy.",
        "renamed Bo to Bob.",
        "made a new link for Ada.",
        "gave the start.",
        "The event started with 6 entrants.",
        "extended the wait for W1-2 (Di vs Ed) by 300 seconds.",
        "paused the event.",
        "added 1 entrant: Hal",
        "decided W1-2 (Di vs Ed): Ed wins by forfeit.",
        "resumed the event.",
        "gave the place of Flo to Ivy.",
        "withdrew Ivy.",
        "disqualified Hal.",
        "announced: Lunch at <b>noon</b>",
        "became a host.",
        "revoked the hosts’ link.",
        "changed the settings.",
        "ended the event.",
    ]
    await helper.audit("event-log", themes=["light"])
    await tab.press("Delete the event")
    await in_dialog(tab, "Delete the event")
    await helper.sees("This event has been deleted")
    await tab.follow("All events")
    await tab.sees("No public event")
    await expect(tab.page.get_by_role("region", name="Your events")).to_have_count(0)


async def test_a_latecomer_is_admitted_and_a_closed_tournament_can_be_read(
    start_node, open_tab, connect
):
    _, url = await start_node(events=replace(SHORT_WAITS.events, correctable_s=1))
    _, event = await hosted(connect, url, "groups", ["Ada", "Bo", "Cy", "Di"], check_in=True)
    await entered(connect, url, event, "Ada", "Bo", "Cy")
    tab = await host_tab(open_tab, event)
    await event.manage("start")
    await open_view(tab, "Entrants")
    await tab.sees("Left out")
    await manage(tab, "Di")
    await in_dialog(tab, "Let in late")
    await open_view(tab, "Groups")
    await expect(tab.page.locator(".groups tbody tr")).to_have_count(4)
    await expect(tab.page.locator(".groups .advancing")).to_have_count(2)
    await tab.audit("event-groups")
    await event.manage("end")
    await tab.sees("This event is closed")
    await expect(tab.page.get_by_role("region", name="Hosting")).to_have_count(0)
    await open_view(tab, "Di")
    await tab.sees("Matches of Di")
    await tab.page.reload()
    await expect(tab.page.locator(".match-card.cancelled")).to_have_count(3)
