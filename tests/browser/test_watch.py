"""Spectators, the watch page and stream views."""

import asyncio
import base64
import re

import pytest
from playwright.async_api import expect

from tests.support.matches import finished, play, start
from tests.support.sockets import wire
from tests.support.tab import PHONE
from tilerace.domain import ids
from tilerace.domain.players import Seat
from tilerace.rooms.state import facts
from tilerace_engine import Link, Match3, Settings

MARKUP = "<img src=x onerror=a()>"
BLITZ = Match3(seconds=300)
SHORT = Match3(mode="moves", moves=2, seconds=600)

ALPHA_AT = """async ([png, points]) => {
  const bytes = Uint8Array.from(atob(png), (each) => each.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  pen.drawImage(picture, 0, 0);
  return points.map(([x, y]) => pen.getImageData(x, y, 1, 1).data[3]);
}"""


@pytest.fixture
def players(connect):
    async def connected(url, names=("Ada", "Bo")):
        return [await connect(url, name=name) for name in names]

    return connected


async def sees_boards(tab, player):
    for seat, racer in enumerate(player.game.racers):
        await tab.sees_board(player.board(seat), seat)
        await tab.sees_score(seat, racer.score)


async def test_a_spectator_comes_in_mid_cascade_and_stays_to_the_result(url, players, open_tab):
    ada, bo = await players(url, ("Ada", MARKUP))
    await start(ada, bo, Settings(BLITZ, first_to=2, paced=False), seed="cascades")
    has_come = asyncio.Event()

    async def keep_cascading():
        while not has_come.is_set():
            await asyncio.gather(play(ada, 1), play(bo, 1), asyncio.sleep(0.2))

    cascading = asyncio.create_task(keep_cascading())
    tab = await open_tab(f"{url}/room/{ada.room.id}")
    await tab.page.wait_for_selector('[data-seat="1"] [data-moving]', state="attached")
    has_come.set()
    await cascading
    await play(ada, 1)
    await sees_boards(tab, ada)
    await expect(tab.page.locator('[data-seat="1"] bdi')).to_have_text(MARKUP)
    await expect(tab.page.get_by_role("timer")).to_have_text(re.compile(r"4:\d\d"))
    await expect(tab.page.get_by_role("img", name="Chart of the lead")).to_be_visible()
    await tab.sees("1 watching")
    await tab.audit("spectator")

    await tab.page.set_viewport_size(PHONE)
    await tab.press("Enlarge the board of Ada")
    [large], [small] = [await tab.boxes(f'[data-seat="{seat}"]') for seat in (0, 1)]
    assert large["width"] > 1.5 * small["width"]
    await tab.page.get_by_label("Share").click()
    await expect(tab.page.get_by_label("Link to watch")).to_have_value(tab.page.url)
    await tab.audit("spectator-sharing")
    await tab.page.keyboard.press("Escape")

    await bo.resign()
    await tab.sees("Game 2 · 1\N{EN DASH}0")
    await bo.until(lambda: bo.racing and bo.game.number == 1)
    await bo.resign()
    await expect(tab.page.get_by_role("heading", name="Ada wins")).to_be_visible()
    await tab.page.get_by_text("Check that it was fair").click()
    for game in (await finished(ada)).games:
        await tab.sees(game.commitment)
    await tab.sees("cascades/2")
    await tab.audit("spectator-result")


async def test_a_spectator_watches_through_the_death_of_the_owner(
    start_server, redis, connect, open_tab
):
    owner, other = [start_server("--redis", redis.url) for _ in range(2)]
    host, bo = await connect(owner.url, name="Ada"), await connect(other.url, name="Bo")
    await start(host, bo, Settings(BLITZ), delay_s=1)
    path = f"/room/{bo.room.id}"
    ada = await connect(other.url, token=host.token)
    await ada.join(other.url + path)
    near, far = await open_tab(owner.url + path), await open_tab(other.url + path)
    await asyncio.gather(play(ada, 2), play(bo, 1))
    for tab in (near, far):
        await sees_boards(tab, ada)

    await play(bo, 1)
    owner.kill()
    await near.sees("Reconnecting…")
    await asyncio.gather(play(ada, 1), play(bo, 1))
    assert redis.owners()[bo.room.id] == other.node
    await sees_boards(far, ada)
    await asyncio.to_thread(owner.start)
    await sees_boards(near, ada)
    await bo.resign()
    for tab in (near, far):
        await expect(tab.page.get_by_role("heading", name="Ada wins")).to_be_visible()


async def test_a_delayed_page_keeps_the_result_to_itself(url, players, open_tab):
    ada, bo = await players(url)
    await start(ada, bo, Settings(SHORT), seed="no-spoilers", public=True, delay_s=120)
    await play(ada, 2)
    await bo.resign()
    room, _ = await asyncio.gather(finished(ada), finished(bo))
    await asyncio.gather(ada.rematch(), bo.rematch())

    for path in (f"/room/{room.id}", f"/stream/room/{room.id}"):
        tab = await open_tab("about:blank")
        asked = []
        tab.page.on("request", lambda request, asked=asked: asked.append(request.url))
        await tab.page.goto(url + path)
        await tab.sees("About to start")
        page = await tab.page.content()
        assert not re.search("wins|resigned|no-spoilers|/replay/|/player/", page)
        assert not [address for address in asked if re.search("/api/(replays|players)", address)]
        # The rematch is in play too, and would tell that the match is over.
        assert not (room.id in page and ada.room.id in page)
        if "stream" not in path:
            await tab.sees("120 s delay")
    # Neither match is listed before its spectators can see it begin.
    await (await open_tab(f"{url}/watch")).sees("Nobody is racing in public right now")


async def test_the_featured_view_plays_to_the_finish_and_then_moves_on(url, players, open_tab):
    tab = await open_tab(f"{url}/watch")
    await tab.sees("Nobody is racing in public right now")
    await tab.audit("watch-empty")
    (ada, bo), (cy, di), secret = [await players(url, names) for names in ("AB", "CD", "EF")]
    await start(*secret, Settings(BLITZ))
    await start(ada, bo, Settings(SHORT), public=True, delay_s=2)
    featured = tab.page.get_by_role("region", name="Featured match")
    await expect(featured.locator(".board-slot bdi")).to_have_text(["A", "B"])
    await start(cy, di, Settings(Link()), public=True)
    await expect(tab.page.locator(".matches bdi")).to_have_text(["C", "D"])
    await tab.audit("watch")

    await play(ada, 2)
    async with tab.holding_timers():
        await bo.resign()
        await expect(featured.get_by_text("A wins")).to_be_visible()
        await sees_boards(tab, ada)
    await expect(featured.locator(".board-slot bdi")).to_have_text(["C", "D"])
    await play(cy, 1)
    await sees_boards(tab, cy)
    await tab.follow("Full view")
    await expect(tab.page).to_have_url(f"{url}/room/{cy.room.id}")
    await play(di, 1)
    await sees_boards(tab, di)


async def test_spectators_who_get_no_boards_are_told_why(start_node, players, open_tab):
    node, url = await start_node()
    ada, bo = await players(url)
    room, seats = ids.new_id(), [Seat(it.player, ready=True) for it in (ada, bo)]
    rated = facts.Opened(Settings(SHORT), None, None, None, seats, rated=True)
    await node.runtime.log_types[ids.LOG_KIND].open(room, rated)
    await asyncio.gather(ada.join(link := f"{url}/room/{room}"), bo.join(link))
    await ada.until(lambda: ada.racing)
    tab = await open_tab(link, PHONE)
    await tab.sees("Only scores are shown")
    await play(ada, 1)
    await tab.sees_score(0, ada.game.racers[0].score)
    await expect(tab.page.locator(".board")).to_have_count(0)
    await tab.audit("spectator-scores")


async def test_a_stream_follows_its_player_and_hides_the_others(url, connect, open_tab):
    own = await open_tab(f"{url}/me")
    await own.fill("Your name", "Ada")
    await own.press("Show my stream link")
    await own.choose("Names", "own")
    await own.choose("Layout", "focus")
    await own.audit("stream-panel")
    link = await own.page.get_by_label("Stream view for OBS").input_value()
    # In the player's own browser, as a preview is: it must not take the seat.
    stream = await open_tab(link, beside=own)
    await stream.sees("Waiting for the next match")
    ada = await connect(url, token=await own.page.evaluate("localStorage['tilerace.token']"))
    rivals = [await connect(url, name=name) for name in ("Secret One", "Secret Two")]

    await start(ada, rivals[0], Settings(SHORT), delay_s=3)
    invite = ada.invite_link.rpartition("/")[2]
    await expect(stream.page.locator(".board-slot bdi")).to_have_text(["Ada", "Player 2"])
    page = await stream.page.content()
    assert not [word for word in ("Secret", invite, ada.room.id) if word in page]
    await expect(stream.page.locator(":is(a, button, input, select):visible")).to_have_count(0)
    await sees_boards(stream, ada)
    plate, _ = await stream.boxes(".board-slot .player-bar")
    points = [(4, 4), (1275, 755), (int(plate["x"]) + 20, int(plate["y"]) + 20)]
    picture = base64.b64encode(await stream.page.screenshot(omit_background=True)).decode()
    assert await stream.page.evaluate(ALPHA_AT, [picture, points]) == [0, 0, 255]
    await stream.audit("stream", themes=["dark"])

    await play(rivals[0], 2)
    async with stream.expect_appearance("Player 2 wins"):
        await ada.resign()
        await start(rivals[1], ada, Settings(BLITZ))
    await expect(stream.page.locator(".board-slot bdi")).to_have_text(["Player 1", "Ada"])
    await play(ada, 1)
    await sees_boards(stream, ada)

    await stream.page.goto(
        f"{url}/stream/room/{ada.room.id}?layout=scores&theme=light&lang=zh-Hant"
    )
    await stream.sees("Secret Two")
    await stream.sees_score(1, ada.game.racers[1].score)
    await stream.sees("三消")
    await expect(stream.page.locator(".board")).to_have_count(0)
    await stream.audit("stream-scores", themes=["light"])

    await rivals[1].resign()
    await ada.until(lambda: ada.room.phase == "finished")
    await stream.page.goto(link)
    await stream.sees("Ada wins")
    await stream.screenshot("stream-result")

    await stream.page.goto(link)
    await sees_boards(stream, ada)
    await own.press("Renew the link")
    await own.page.get_by_role("dialog").get_by_role("button", name="Renew the link").click()
    await stream.sees("This link is wrong, or has been revoked.")
    await expect(stream.page.locator(".board")).to_have_count(0)
    await stream.page.close()
    stream.ignore_404s()


async def test_streams_go_on_to_a_rematch_and_from_a_match_that_was_abandoned(
    url, players, open_tab
):
    ada, bo, cy = await players(url, ("Ada", "Bo", "Cy"))
    async with wire(url, token=ada.token) as socket:
        key = (await socket.ask("share_stream", "stream_key"))["key"]
    await start(ada, bo, Settings(BLITZ))
    of_room = await open_tab(f"{url}/stream/room/{ada.room.id}")
    await sees_boards(of_room, ada)
    async with of_room.holding_timers():
        await bo.resign()
        await asyncio.gather(finished(ada), finished(bo))
        await asyncio.gather(ada.rematch(), bo.rematch())
        await of_room.sees("Ada wins")
    await ada.until(lambda: ada.racing)
    await sees_boards(of_room, ada)

    of_player = await open_tab(f"{url}/stream/{key}")
    await sees_boards(of_player, ada)
    await start(cy, ada, Settings(BLITZ))
    await expect(of_player.page.locator(".board-slot bdi")).to_have_text(["Cy", "Ada"])
    assert bo.racing
