"""What pages show while a match's spectators have not seen its end."""

import asyncio
import json
from dataclasses import replace

import pytest
from playwright.async_api import expect

from tests.conftest import SHORT_WAITS
from tests.support.matches import finished, json_at, play, skip_ahead, start
from tests.support.sockets import wire
from tilerace.rooms.config import RoomConfig
from tilerace_engine import Match3, Settings


@pytest.fixture
def open_as(open_tab):
    def opened(client, url, path):
        saved = {"origin": url, "localStorage": [{"name": "tilerace.token", "value": client.token}]}
        return open_tab(url + path, storage_state={"origins": [saved]})

    return opened


async def test_a_player_has_the_replay_at_once_and_others_when_it_is_public(
    start_node, connect, open_tab, open_as
):
    node, url = await start_node()
    ada, bo = await connect(url, name="Ada"), await connect(url, name="Bo")
    await start(ada, bo, Settings(Match3(seconds=600)), delay_s=120)
    await play(ada, 1)
    await bo.resign()
    room = await finished(ada)

    own = await open_as(ada, url, f"/replay/{room.id}")
    async with own.page.expect_download() as download:
        await own.press("Download as JSON")
    assert json.loads((await (await download.value).path()).read_text())["places"] == [1, 2]

    other = await open_tab(f"{url}/replay/{room.id}")
    await other.sees("It opens here by itself")
    skip_ahead(node, seconds=120)
    await expect(other.page.get_by_role("heading", level=1)).to_have_text("Ada vs Bo")
    other.ignore_404s()


async def test_a_players_own_profile_says_that_a_result_is_not_counted_yet(
    start_node, connect, open_as
):
    node, url = await start_node(rooms=replace(SHORT_WAITS.rooms, rated_delay_s=120))
    ada, bo = await connect(url, name="Ada"), await connect(url, name="Bo")
    await asyncio.gather(ada.seek("link", "quick"), bo.seek("link", "quick"))
    await bo.until(lambda: bo.racing)
    await bo.resign()
    assert (await finished(ada)).rated

    own = await open_as(ada, url, "/me")
    note = own.page.get_by_text("once its spectators have seen the end")
    await expect(note).to_be_visible()
    await own.screenshot("profile-withheld")
    assert not (await json_at(f"{url}/api/players/{ada.player.id}"))["withheld"]
    skip_ahead(node, seconds=120)
    await expect(own.page.get_by_role("link", name="Won Bo")).to_be_visible()
    await expect(note).to_have_count(0)


async def stream_of(url, player):
    async with wire(url, token=player.token) as socket:
        return f"{url}/stream/{(await socket.ask('share_stream', 'stream_key'))['key']}"


async def test_a_stream_shows_nothing_of_a_room_that_its_player_left(url, connect, open_tab):
    ada, bo = await connect(url, name="Ada"), await connect(url, name="Secret")
    await bo.create(Settings(Match3()))
    await ada.join(bo.invite_link)
    stream = await open_tab(await stream_of(url, ada))
    await stream.sees("Secret")
    await ada.leave()
    await stream.sees("Waiting for the next match")
    assert "Secret" not in await stream.page.content()


async def test_a_stream_that_loads_in_the_delay_shows_the_finish_and_then_the_rematch(
    start_node, connect, open_tab
):
    node, url = await start_node()
    ada, bo = await connect(url, name="Ada"), await connect(url, name="Bo")
    await start(ada, bo, Settings(Match3(seconds=600)), delay_s=120)
    await bo.resign()
    await asyncio.gather(finished(ada), finished(bo))
    await asyncio.gather(ada.rematch(), bo.rematch())
    await ada.until(lambda: ada.racing)

    stream = await open_tab(await stream_of(url, ada))
    await stream.sees("About to start")
    async with stream.expect_appearance("Bo resigned."):
        skip_ahead(node, seconds=125)
    await expect(stream.page.locator(".status-card")).to_have_count(0)
    await stream.sees_board(ada.board(), ada.seat)


async def test_a_stream_reaches_a_rematch_before_its_countdown_ends(url, connect, open_tab):
    ada, bo = await connect(url, name="Ada"), await connect(url, name="Bo")
    await start(ada, bo, Settings(Match3(seconds=600)))
    stream = await open_tab(f"{url}/stream/room/{ada.room.id}")
    await stream.sees_board(ada.board(), 0)
    await stream.stop_timers()
    await bo.resign()
    await asyncio.gather(finished(ada), finished(bo))
    await asyncio.gather(ada.rematch(), bo.rematch())
    await ada.until(lambda: ada.racing)
    await stream.sees("Ada wins")
    await stream.page.clock.run_for(RoomConfig().countdown_ms - 100)
    await expect(stream.page.locator(".stream-boards")).to_have_attribute("data-phase", "playing")
