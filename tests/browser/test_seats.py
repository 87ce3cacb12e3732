"""Looking at another page never costs a seat or a role, and every page shows the way back."""

import asyncio
from dataclasses import replace
from itertools import count

import msgpack
import pytest
from playwright.async_api import expect

from tests.conftest import SHORT_WAITS
from tests.support.hosting import (
    ONE_PAIR,
    clear_board,
    entered,
    hosted,
    join_next_match,
    until,
)
from tests.support.matches import eventually, finished, play, skip_ahead, start
from tests.support.sockets import wire
from tests.support.tab import DESKTOP, PHONE
from tilerace.gateway.ws.context import SessionContext
from tilerace_engine import Link, Settings

NARROW = {"width": 320, "height": 568}

COUNT_WAKE_LOCKS = """window.wakeLocks = 0;
navigator.wakeLock.request = async () => (wakeLocks++, { release: () => wakeLocks-- });"""


async def entrant_tab(open_tab, event, name, **options):
    tab = await open_tab((await event.personal_links())[name], **options)
    await tab.press("Yes, that is me")
    await expect(tab.page.get_by_text(f"Play as {name}?")).to_have_count(0)
    return tab


async def test_a_room_waits_for_its_host_and_calls_them_back(open_tab, url, connect):
    ada, bo = await open_tab(url, NARROW), await connect(url, name="Bo")
    await ada.press("Invite a friend", within="Match-3")
    invite = await ada.invite()
    await ada.press("Ready")
    await ada.page.go_back()
    await expect(ada.page.get_by_role("complementary", name="Your room")).to_be_in_viewport()
    await ada.follow("Profile")
    await bo.join(invite)
    assert bo.room.host == bo.room.seats[0].player.id != bo.player.id
    await ada.sees("Match-3 · Bo")
    await ada.audit("reminder-room-narrow")
    await bo.ready()
    await expect(ada.page.locator(".mine .played")).to_be_visible()


async def test_reminders_cover_nothing_of_a_match_or_its_result(open_tab, url, connect):
    bo, cy = await connect(url), await connect(url)
    await start(bo, cy, Settings(Link(rows=4, columns=4, patterns=4, seconds=600)))
    await play(bo, 1)
    _, event = await hosted(connect, url, "single", ["Ada", "Di"])
    ada = await entrant_tab(open_tab, event, "Ada", viewport=NARROW)
    await ada.follow("tilerace")
    await ada.press("Invite a friend", within="Link")
    await ada.invite()
    await ada.page.goto(f"{url}/room/{bo.room.id}")
    await expect(ada.page.locator(".reminder")).to_have_count(2)
    await expect(ada.page.locator(".board-slot")).to_have_count(2)
    await ada.audit("reminders-spectator", themes=["light"])
    assert not await ada.overlap(".reminder", ".live-boards")
    await cy.resign()
    await ada.sees("resigned")
    for name, viewport in ("narrow", NARROW), ("desktop", DESKTOP):
        await ada.page.set_viewport_size(viewport)
        await ada.audit(f"reminders-result-{name}", themes=["light"])
        assert not await ada.overlap(".reminder", ".result")


async def test_only_leave_gives_a_seat_up(open_tab, url, connect):
    bo = await connect(url)
    await bo.create(Settings(Link()))
    ada = await open_tab(bo.invite_link)
    await ada.audit("lobby-leave", themes=["light"])
    await ada.follow("Leave the room")
    await until(bo, lambda: len(bo.room.seats) == 1)
    await ada.page.goto(bo.invite_link)
    await until(bo, lambda: len(bo.room.seats) == 2)
    await ada.follow("Leaderboard")
    await ada.press("Leave the room")
    await until(bo, lambda: len(bo.room.seats) == 1)
    await expect(ada.page.locator(".reminder")).to_have_count(0)


@pytest.mark.parametrize("answers_before", [0, 1])
async def test_a_seat_is_given_up_though_the_room_is_slow_to_answer(
    open_tab, url, connect, monkeypatch, answers_before
):
    subscribe, asked, answered = SessionContext.subscribe, [], []

    async def slowly(*arguments, returning=False):
        if not returning:
            return await subscribe(*arguments)
        asked.append(arguments)
        await asyncio.sleep(1)
        answered.append(subscription := await subscribe(*arguments, returning))
        return subscription

    monkeypatch.setattr(SessionContext, "subscribe", slowly)
    bo = await connect(url)
    await bo.create(Settings(Link()))
    ada = await open_tab(bo.invite_link)
    await ada.sees("The host chooses the settings")
    await ada.follow("Leaderboard")
    await eventually(lambda: asked and len(answered) >= answers_before)
    await ada.press("Leave the room")
    await eventually(lambda: len(asked) > answers_before or len(bo.room.seats) == 1)
    # News from the room, which the page must not take for its answer.
    await bo.ready()
    await until(bo, lambda: len(bo.room.seats) == 1)


async def test_a_player_who_is_removed_while_on_another_page_is_told(open_tab, url):
    async with wire(url) as host:
        created = await host.ask("create", "snapshot", settings={"rules": {"game": "link"}})
        ada = await open_tab(f"{url}/join/{created['invite']}")
        player = (await host.next("room"))["room"]["seats"][1]["player"]["id"]
        await ada.sees("The host chooses the settings")
        await ada.page.goto(f"{url}/leaderboard")
        await ada.sees(f"Link · {host.welcome['player']['name']}")
        async with ada.expect_appearance("removed you"):
            await host.send("remove", player=player)
        await expect(ada.page.locator(".reminder")).to_have_count(0)


async def test_a_match_that_starts_takes_back_ready_in_another_lobby(open_tab, url, connect):
    bo, cy = await connect(url), await connect(url)
    await asyncio.gather(bo.create(Settings(Link())), cy.create(Settings(Link())))
    ada = await open_tab(bo.invite_link)
    await ada.press("Ready")
    await until(bo, lambda: bo.room.seats[-1].ready)
    await ada.page.goto(cy.invite_link)
    await ada.sees(f"Link · {bo.player.name}")
    await asyncio.gather(ada.press("Ready"), cy.ready())
    await until(bo, lambda: not bo.room.seats[1].ready)
    await bo.ready()
    await until(bo, lambda: bo.room.seats[0].ready)
    assert bo.room.phase == "lobby"
    await expect(ada.page).to_have_url(f"{url}/room/{cy.room.id}")


@pytest.mark.parametrize("way_back", ["history", "reminder"])
async def test_a_third_who_reads_the_replay_is_named_and_still_gets_a_seat(
    open_tab, start_node, connect, way_back
):
    node, url = await start_node(rooms=replace(SHORT_WAITS.rooms, undecided_ms=300_000))
    bo = await connect(url, name="Bo")
    await bo.create(Settings(ONE_PAIR, seats=3))
    ada, cy = await open_tab(bo.invite_link), await open_tab(bo.invite_link, PHONE)
    await cy.fill("Your name", "Cy")
    await until(bo, lambda: "Cy" in [seat.player.name for seat in bo.room.seats])
    await asyncio.gather(ada.press("Ready"), cy.press("Ready"), bo.ready())
    await clear_board(ada)
    await finished(bo)
    await cy.follow("Replay")
    rematch = asyncio.create_task(bo.rematch())
    await ada.press("Rematch")
    await ada.sees("Cy has not answered. After 20 seconds")
    await cy.sees("Bo wants a rematch.")
    await ada.audit("rematch-undecided", themes=["light"])
    skip_ahead(node, 300)
    await rematch
    await ada.sees("Leave the room")
    await cy.sees("Go to the rematch")
    await cy.screenshot("reminder-rematch")
    assert not await cy.overlap(".playback", ".top-bar nav")
    if way_back == "history":
        await cy.page.go_back()
        await cy.press("Go to the rematch")
    else:
        await cy.follow("Go to the rematch")
    await expect(cy.page.get_by_role("button", name="Ready")).to_be_visible()
    await expect(cy.page.locator(".reminder")).to_have_count(0)
    assert cy.page.url == ada.page.url


async def test_a_rated_race_has_a_way_back_and_no_second_one(open_tab, url, connect):
    ada, bo = await open_tab(f"{url}/seek/link"), await connect(url)
    await bo.seek("link", "quick")
    for way_back in (
        lambda: ada.follow("Back to your match"),
        lambda: ada.page.goto(f"{url}/seek/match3"),
    ):
        await expect(ada.page.locator(".mine .played")).to_be_visible()
        await ada.follow("tilerace")
        await ada.sees("Back to your match")
        await way_back()
        await expect(ada.page).to_have_url(f"{url}/room/{bo.room.id}")
    await ada.resign()
    await finished(bo)


async def test_a_ghost_is_raced_again_after_its_replay_and_after_its_room_has_closed(
    open_tab, start_node, connect
):
    node, url = await start_node()
    cy, di = await connect(url, name="Cy"), await connect(url)
    await start(cy, di, Settings(ONE_PAIR))
    await play(cy, 1)
    await finished(cy)
    ada = await open_tab(f"{url}/ghost/{cy.room.id}/0/0")
    await ada.page.locator(".challenge .primary").click()
    for has_closed in False, True:
        await ada.follow("Replay")
        await ada.sees("Back to the result")
        if has_closed:
            skip_ahead(node, 601)
            await eventually(lambda: not node.rooms.running)
        await ada.page.go_back()
        last = await ada.page.evaluate("location.href")
        await ada.press("Rematch")
        await expect(ada.page).not_to_have_url(last)
        await expect(ada.page.locator(".result .seats")).to_contain_text("Cy")


async def test_a_spectator_reads_the_result_before_the_rematch_and_can_go_back(
    open_tab, url, connect
):
    bo, cy = await connect(url), await connect(url)
    await start(bo, cy, Settings(ONE_PAIR))
    first = f"{url}/room/{bo.room.id}"
    tab = await open_tab(first)
    await expect(tab.page.locator(".spectator")).to_be_visible()
    async with tab.holding_timers():
        await play(bo, 1)
        await finished(cy)
        await asyncio.gather(bo.rematch(), cy.rematch())
        await tab.sees("Go to the rematch")
        assert tab.page.url == first
    await expect(tab.page).not_to_have_url(first)
    await tab.page.go_back()
    await tab.sees("Go to the rematch")
    assert tab.page.url == first


async def test_a_champion_is_called_from_any_page_when_the_final_is_played_again(
    open_tab, url, connect
):
    host, event = await hosted(connect, url, "single", ["Ada", "Bo"])
    ada, [bo] = await entrant_tab(open_tab, event, "Ada"), await entered(connect, url, event, "Bo")
    await event.manage("start")
    await join_next_match(bo)
    await clear_board(ada)
    await until(host, lambda: event.state.phase == "finished")
    await ada.page.goto(f"{url}/leaderboard")
    await event.manage("replay", match="F1")
    await until(bo, lambda: bo.room.id not in (bo.event.room_link or bo.room.id))
    await expect(ada.page).to_have_url(bo.event.room_link)


async def test_the_projector_view_calls_an_entrant_who_has_no_other_tab(open_tab, url, connect):
    _, event = await hosted(connect, url, "single", ["Ada", "Bo"])
    ada, [bo] = await entrant_tab(open_tab, event, "Ada"), await entered(connect, url, event, "Bo")
    await ada.follow("Projector view")
    await event.manage("start")
    await join_next_match(bo)
    await expect(ada.page).to_have_url(bo.event.room_link)


async def test_an_entrant_plays_on_in_another_browser(open_tab, url, connect):
    host, event = await hosted(connect, url, "single", ["Ada", "Bo"])
    old, [bo] = await entrant_tab(open_tab, event, "Ada"), await entered(connect, url, event, "Bo")
    await event.manage("start")
    await join_next_match(bo)
    await expect(old.page.locator(".mine .tile")).to_have_count(2)
    new = await entrant_tab(open_tab, event, "Ada", viewport=PHONE)
    await old.sees("You are now playing from another tab or device.")
    await clear_board(new)
    await new.sees("You win!")
    await until(host, lambda: event.state.phase == "finished")
    assert event.state.leaders[0].name == "Ada"


async def test_a_browser_that_an_entrant_has_moved_from_offers_no_way_back(open_tab, url, connect):
    _, event = await hosted(connect, url, "single", ["Ada", "Bo"])
    old, [bo] = await entrant_tab(open_tab, event, "Ada"), await entered(connect, url, event, "Bo")
    await event.manage("start")
    await join_next_match(bo)
    await expect(old.page.locator(".mine .tile")).to_have_count(2)
    async with old.holding_timers():
        async with old.page.expect_websocket() as holding_seat:
            await old.follow("tilerace")
        await old.sees("Your match against Bo is on")
        async with (await holding_seat.value).expect_event("close"):
            await entrant_tab(open_tab, event, "Ada")
        await expect(old.page.get_by_text("Your match against Bo is on")).to_have_count(0)
        await expect(old.page.get_by_text("Back to your")).to_have_count(0)


async def test_a_page_that_reaches_its_match_after_the_end_goes_on_to_the_standings(
    open_tab, url, connect
):
    _, event = await hosted(connect, url, "single", ["Ada", "Bo"])
    ada, [bo] = await entrant_tab(open_tab, event, "Ada"), await entered(connect, url, event, "Bo")
    is_over, sockets = asyncio.Event(), count(1)

    def slow_after_welcome(page):
        async def deliver(frame):
            if msgpack.unpackb(frame)["type"] != "welcome":
                await is_over.wait()
            page.send(frame)

        server = page.connect_to_server()
        # The first socket is the page's own. The second answers the call.
        if next(sockets) == 2:
            server.on_message(deliver)

    await ada.page.route_web_socket("**/ws?*", slow_after_welcome)
    await ada.page.reload()
    await ada.sees("Playing as Ada")
    await event.manage("start")
    await join_next_match(bo)
    await until(bo, lambda: bo.racing)
    await play(bo, 1)
    await ada.sees("You finished in place 2")
    async with ada.expect_appearance("Bo wins"):
        is_over.set()
    await expect(ada.page).to_have_url(event.link)


async def test_a_withheld_result_calls_nobody_back(open_tab, start_node, connect):
    node, url = await start_node()
    _, event = await hosted(connect, url, "single", ["Ada", "Bo"], delay_s=120)
    ada, [bo] = await entrant_tab(open_tab, event, "Ada"), await entered(connect, url, event, "Bo")
    await event.manage("start")
    await join_next_match(bo)
    await clear_board(ada)
    await ada.sees("You win!")
    await ada.page.goto(event.link)
    await ada.sees("Your match is over")
    assert ada.page.url == event.link
    await ada.page.go_back()
    await ada.sees("You win!")
    skip_ahead(node, 121)
    await ada.sees("You won the event!")


async def test_the_screen_stays_on_while_an_entrant_waits(open_tab, url, connect):
    _, event = await hosted(connect, url, "single", ["Ada", "Bo", "Cy"])
    ada = await entrant_tab(open_tab, event, "Ada", viewport=NARROW)
    await ada.page.add_init_script(COUNT_WAKE_LOCKS)
    await ada.page.goto(url)
    await ada.page.wait_for_function("() => wakeLocks === 1")
    await ada.audit("reminder-event-narrow", themes=["light"])
    await event.manage("delete")
    await ada.page.wait_for_function("() => wakeLocks === 0")
