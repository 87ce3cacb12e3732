"""A race for a whole class: the teacher's projector, a child's phone, and the replay."""

import asyncio
from dataclasses import replace
from random import Random

import pytest
from playwright.async_api import expect

from tests.conftest import SHORT_WAITS
from tests.support.browser_match import TOUCH
from tests.support.matches import finished, play, verified_replay
from tests.support.tab import DESKTOP, PHONE

NOTE_ERRORS = """() => {
  const errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  return errors;
}"""
TWO_FRAMES = "new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"
WALL = {"width": 1920, "height": 1080}
NAMES = """Ada Bo Cyrus Dana 小明 Farah Gus Hana Ivo Jun Kofi Lena Mateo Noor Olga Priya Quinn Rosa
    Sami 陈思远 Uma Vik Wren Xavi Yara Zoe Maximiliana-Josephine <b>Eve</b> Theo""".split()
PAIRS = 24


@pytest.fixture
async def url(start_node):
    """Its races wait for idle players, as the pupils here are once they have made their moves."""
    _, address = await start_node(rooms=replace(SHORT_WAITS.rooms, idle_ms=3_600_000))
    return address


async def clear_board(client):
    """Gives the moves, which clear everyone's board."""
    moves = []
    while client.racing:
        candidates = client.room.settings.rules.candidates(client.layout(), Random(0))
        moves.append(next(it.move for it in candidates if it.score is not None))
        assert await client.move(*moves[-1])
    return moves


async def errors_of_resizing(tab, viewport):
    """Playwright does not pass on a ResizeObserver's errors."""
    errors = await tab.page.evaluate_handle(NOTE_ERRORS)
    await tab.page.set_viewport_size(viewport)
    await tab.page.evaluate(TWO_FRAMES)
    return await errors.json_value()


async def test_a_new_teacher_races_a_class_from_the_home_page_to_the_replay(open_tab, url, connect):
    teacher = await open_tab(url, WALL)
    await teacher.press("Race with a class")
    # That one click was all: the wall has the code, and children can join.
    code = await teacher.page.locator(".code").inner_text()
    await expect(teacher.page.get_by_role("img", name="QR code").locator("path")).to_be_visible()
    await expect(teacher.page.get_by_role("button", name="Start the race")).to_be_disabled()
    await teacher.screenshot("mass-lobby-empty")

    phone = await open_tab(f"{url}/join", PHONE, **TOUCH)
    await phone.fill("Have a code?", code)
    await phone.sees("What is your name?")
    await phone.audit("mass-name-phone")
    await phone.fill("Your name", "Mia")
    link = await teacher.invite()
    pupils = [await connect(url, name=name) for name in NAMES]
    for pupil in pupils:
        await pupil.join(link)
    await phone.sees("30 players")
    await phone.audit("mass-waiting-phone")
    names = teacher.page.get_by_role("list", name="Players").locator("bdi")
    await expect(names).to_have_text(["Mia", *NAMES])
    await (await connect(url, name="Rude")).join(link)
    await teacher.press("Remove Rude")
    await teacher.press("Rename Theo")
    await teacher.fill("New name, which they cannot change", "Teddy")
    await expect(names).to_have_text(["Mia", *NAMES[:-1], "Teddy"])
    await teacher.audit("mass-lobby")

    await teacher.page.get_by_text("More settings").click()
    await teacher.sees("A battle has at most 8 players.")
    await expect(teacher.page.get_by_label("Link to watch")).to_be_in_viewport()
    await teacher.more()
    await teacher.fill("Time limit in seconds", 900)
    await teacher.sees("within 15 minutes")
    await teacher.press("Start the race")
    await asyncio.gather(*(it.until(lambda it=it: it.racing) for it in pupils))

    ada, bo, *others = pupils
    await asyncio.gather(*(play(it, 1 + at * 7 % 20) for at, it in enumerate(others)), play(bo, 22))
    moves = await clear_board(ada)
    front = teacher.page.get_by_role("list", name="The front of the race")
    await expect(front.locator(".done bdi")).to_have_text(["Ada"])
    await teacher.sees("1 of 30 finished")
    await expect(teacher.page.locator(".runner")).to_have_count(30)
    await teacher.sees_board(bo.board(), bo.seat)
    await teacher.audit("mass-projector", themes=["light"])
    assert await errors_of_resizing(teacher, DESKTOP) == []
    await teacher.page.set_viewport_size(WALL)

    for move in moves[: PAIRS - 3]:
        await phone.click(*move)
    place = phone.page.get_by_role("region", name="Your place")
    await expect(place.locator(".place-now")).to_have_text("3rd of 30")
    await expect(place.locator('[data-gap="-1"]')).to_have_text("2Bo22")
    await phone.audit("mass-race-phone")
    for move in moves[PAIRS - 3 :]:
        await phone.click(*move)
    await expect(phone.page.locator(".own-finish")).to_have_text("You finished!2nd28 still racing")
    await phone.screenshot("mass-finished-phone")

    late = await open_tab(link, PHONE, locale="zh-CN")
    await late.sees("你将参加下一场")
    await expect(late.page.locator(".leader-board canvas")).to_have_count(4)
    await late.audit("mass-latecomer-phone-zh", themes=["dark"])

    await teacher.press("Players")
    await teacher.press("Rename Ada")
    await teacher.fill("New name, which they cannot change", "Ava")
    await expect(place.locator('[data-gap="-1"]')).to_have_text("1Ava24")
    await teacher.audit("mass-players", themes=["light"])
    await teacher.press("Close")

    await teacher.press("End the race")
    await teacher.press("End it now")
    podium = teacher.page.get_by_role("list", name="Podium").locator("bdi")
    await expect(podium).to_have_text(["Ava", "Mia", "Bo"])
    room = await finished(ada)
    by_place = sorted(zip(room.result.places, room.seats, strict=True), key=lambda it: it[0])
    for tab in (teacher, phone):
        listed = tab.page.get_by_role("list", name="Everyone's place").locator("bdi")
        await expect(listed).to_have_text([seat.player.name for _, seat in by_place])
        await tab.sees("The race was ended early.")
    await expect(phone.page.locator(".proof")).to_contain_text("The seal is the one that this page")
    await expect(phone.page.get_by_role("heading", name="2nd of 30")).to_be_focused()
    await teacher.audit("mass-podium", themes=["light"])
    await phone.audit("mass-result-phone")
    await late.audit("mass-podium-phone-zh", themes=["dark"])
    await verified_replay(url, room.id)

    await phone.follow("Replay")
    boards = phone.page.locator(".board-slot .name bdi")
    await expect(boards).to_have_text(["Mia", "Ava"])
    await phone.sees("Mass race · 30 players")
    await phone.page.set_viewport_size({"width": 320, "height": 568})
    assert not await phone.overlap(".playback-buttons", ".top-bar nav")
    await expect(phone.page.locator(".playback-buttons")).to_be_in_viewport(ratio=1)
    await phone.screenshot("mass-replay-small-phone")
    await phone.page.get_by_text("Showing 2 of 30 players").click()
    await phone.page.get_by_role("checkbox", name="3 Bo").check()
    await expect(boards).to_have_text(["Mia", "Ava", "Bo"])
    await phone.page.get_by_role("slider").press("End")
    await expect(phone.page.locator(".board-slot .score b")).to_have_text(["24", "24", "22"])
    await phone.sees("Ava wins")
    await phone.audit("mass-replay-phone", themes=["light"])
    await phone.follow("Analysis")
    await expect(phone.page.get_by_role("radio", name="Mia")).to_be_checked()
    await expect(phone.page.get_by_role("radio")).to_have_count(2)
    await phone.audit("mass-analysis-phone", themes=["dark"])

    # The next race finds the child who is still reading the analysis, and the one who came late.
    await teacher.press("Race again")
    await teacher.sees("31 players")
    await late.sees("你叫什么名字？")
    assert await teacher.page.locator(".code").inner_text() == code
    await teacher.page.get_by_label("Generated names", exact=True).click()
    await expect(names.filter(has_text="Mia")).to_have_count(0)
    await expect(late.page.locator(".own-name bdi")).to_have_text(await names.last.inner_text())
    await teacher.press("Start the race")
    for tab in (phone, late):
        await expect(tab.page.locator(".mine .tile")).to_have_count(2 * PAIRS)


async def test_a_private_room_grows_and_its_host_plays_beside_a_stream(open_tab, url, connect):
    host = await open_tab(url)
    await host.press("Invite a friend", within="Match-3")
    await host.more()
    await host.fill("Time limit in seconds", 900)
    await host.sees("15 minutes")
    await host.fill("Games to win", 2)
    await host.sees("First to 2 games.")
    seats = host.page.get_by_role("spinbutton", name="Players")
    await seats.fill("50")
    await seats.press("Enter")
    await host.sees("More than 8 players race one game at a time.")
    await host.fill("Games to win", 1)
    await expect(host.page.get_by_text("First to 2 games.")).to_be_hidden()
    await seats.press("Enter")
    await expect(host.page.get_by_label("I play too")).to_be_checked()
    rivals = [await connect(url, name=name) for name in NAMES[:5]]
    for rival in rivals:
        await rival.join(await host.invite())
    await host.audit("mass-lobby-playing", themes=["light"])

    path = await host.page.get_by_role("link", name="projector window").get_attribute("href")
    stream = await open_tab(f"{url}{path}?names=none")
    await stream.sees("Player 6")
    await host.press("Start the race")
    ada = rivals[0]
    await ada.until(lambda: ada.racing)
    await play(ada, 3)
    await expect(stream.page.locator(f'[data-seat="{ada.seat}"] p')).to_have_text("1Player 2")
    await stream.sees_board(ada.board(), ada.seat)
    assert "Ada" not in await stream.page.content()
    await stream.screenshot("mass-stream")
    await host.page.reload()
    await expect(host.page.locator(".neighbours bdi").first).to_have_text("Ada")
    await host.audit("mass-race-desktop", themes=["dark"])

    await host.press("Players")
    await host.press("Remove Ada")
    await expect(host.page.get_by_role("dialog")).not_to_contain_text("Ada")
    await host.page.get_by_role("dialog").get_by_role("button", name="End the race").click()
    await host.press("End it now")
    await expect(host.page.get_by_role("button", name="Race again")).to_be_visible()
    await host.audit("mass-result-desktop", themes=["dark"])
