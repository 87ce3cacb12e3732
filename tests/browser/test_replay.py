"""Replays in the browser: seeking, files and ghosts."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.support.matches import finished, play, replay_of, start
from tests.support.outage import Outage
from tests.support.processes import tilerace
from tests.support.tab import PHONE
from tilerace_engine import Link, Match3, Settings
from tilerace_engine.race.race import Race
from tilerace_engine.race.replay import read_replay

MARKUP = "<b onclick=a()>Bo</b>"
MOVES = 36
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.json"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture
async def series(url, connect):
    """Ada wins a long game in which the lead changes, and then a short one."""
    ada, bo = await connect(url, name="Ada"), await connect(url, name=MARKUP)
    await start(ada, bo, Settings(Match3(seconds=120), first_to=2, paced=False), seed="replayed")
    for player, moves in ((ada, 1), (bo, 8), (ada, MOVES - 1)):
        await play(player, moves)
    await bo.resign()
    await bo.until(lambda: bo.racing and bo.game.number == 1)
    await play(bo, 2)
    await bo.resign()
    return await replay_of(url, (await finished(ada)).id)


async def sees_position(tab, record, game, moves):
    """What the engine holds after that many moves is on screen."""
    replay = read_replay(json.dumps(record))
    race = Race(replay.settings, replay.games[game].seed, replay.games[game].credits)
    for move in replay.games[game].moves[:moves]:
        race.play(move.seat, move.a, move.b, move.ms)
    for seat, racer in enumerate(race.racers):
        await tab.sees_board(racer.board.layout().rows, seat)
        await tab.sees_score(seat, racer.score)
    return [racer.score for racer in race.racers]


async def test_a_replay_seeks_back_and_forth_to_the_right_boards(url, series, open_tab):
    times = [move["ms"] for move in series["games"][0]["moves"]]
    tab = await open_tab(f"{url}/room/{series['room']}", reduced_motion="reduce")
    await tab.follow("Replay")
    keys, slider = tab.page.keyboard, tab.page.get_by_role("slider", name="Time")
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text(f"Ada vs {MARKUP}")
    await sees_position(tab, series, 0, 0)
    await keys.press("ArrowRight")
    await sees_position(tab, series, 0, 1)
    await keys.press("]")
    await tab.page.get_by_role("img", name="changed hands 2 times").wait_for()
    counter = await tab.page.locator(".playback-time small").inner_text()
    overtaken = int(counter.split()[1])
    ada, bo = await sees_position(tab, series, 0, overtaken)
    assert bo > ada
    await tab.press("Previous move")
    ada, bo = await sees_position(tab, series, 0, overtaken - 1)
    assert bo <= ada

    for ms in (times[-2], times[5], times[30]):
        await slider.fill(str(ms))
        await sees_position(tab, series, 0, sum(time <= ms for time in times))
    await tab.audit("replay")
    await keys.press("Home")
    await tab.press(f"Enlarge the board of {MARKUP}")
    await keys.press("ArrowRight")
    await tab.sees("Move 1 of 8")
    await sees_position(tab, series, 0, 2)

    await tab.choose("Speed", "8")
    await slider.press("Space")
    await tab.sees("Game 1: Ada wins")
    await sees_position(tab, series, 0, len(times))
    await tab.press("Next game")
    await expect(tab.page.get_by_label("Link to this replay")).to_have_value(tab.page.url)
    await tab.page.reload()
    await sees_position(tab, series, 1, 0)
    await keys.press("End")
    await sees_position(tab, series, 1, 2)
    await tab.page.set_viewport_size(PHONE)
    await tab.audit("replay-phone")

    for game in series["games"]:
        await tab.sees(game["commitment"])
    await tab.sees("replayed/2")
    command = await tab.page.locator("code", has_text="tilerace verify").inner_text()
    assert (await asyncio.to_thread(tilerace, *command.split()[1:])).returncode == 0


async def test_a_downloaded_replay_opens_again_unless_it_was_changed(url, series, open_tab):
    address = f"{url}/replay/{series['room']}"
    tab = await open_tab(address)
    async with tab.page.expect_download() as download:
        await tab.press("Download as JSON")
    saved = (await (await download.value).path()).read_text()
    assert json.loads(saved) == series

    async def choose(text):
        file = {"name": "match.json", "mimeType": "application/json", "buffer": text.encode()}
        await tab.page.get_by_label("Choose a file").set_input_files(file)

    def changed(**fields):
        return json.dumps(series | {"games": [series["games"][0] | fields, series["games"][1]]})

    first = series["games"][0]
    await tab.follow("Watch")
    await tab.follow("Open a replay file")
    for text, cause in {
        "": "The file is empty.",
        "<html>": "This is not a JSON file.",
        saved[:500]: "The file stops part of the way.",
        '{\n"format": 1,,': "Its JSON is broken at line 2, column 13.",
        '{"name": "x"}': "This is not a tilerace replay.",
        json.dumps(series | {"format": 2}): "It comes from a newer tilerace",
        changed(scores="many"): "The field games[0].scores is missing or wrong.",
        " " * (6 << 20) + saved: "A file may have at most 6 MB.",
        changed(seed="other"): "in game 1, the seed and the settings do not give the commitment",
        changed(board=first["board"][::-1]): "the board is not the one that the seed deals",
        changed(moves=[first["moves"][0] | {"to": [9, 9]}]): "move 1 could not have been made",
        changed(places=[2, 1]): "the result does not follow from the play",
        changed(scores=[1, 2]): "the scores do not follow from the moves",
    }.items():
        await choose(text)
        await tab.sees(cause)
    await tab.audit("replay-refused")
    await tab.choose("Language", "zh-Hans")
    await tab.sees("第 1 局中\N{FULLWIDTH COMMA}得分与操作记录不符")
    await tab.choose("语言", "en")

    # As an editor might save it, and long enough to go in many pieces. It waits for the socket.
    outage = await Outage.around(tab)
    await tab.sees("or drop it here")
    await outage.cut()
    await choose("\N{ZERO WIDTH NO-BREAK SPACE}" + json.dumps(series, indent=64))
    await tab.sees("Checking match.json")
    outage.end()
    await expect(tab.page).to_have_url(address)
    await tab.sees("Download as JSON")
    await expect(tab.page.get_by_text("came from a file")).to_have_count(0)

    await tab.page.go_back()
    await tab.sees("or drop it here")
    await tab.page.evaluate(DROP, saved.replace('"Ada"', '"Eve"'))
    await tab.sees("This replay came from a file.")
    await tab.sees("Eve vs")
    await tab.page.keyboard.press("End")
    await sees_position(tab, series, 0, len(first["moves"]))

    await tab.page.goto(f"{url}/replay/nothing")
    await tab.sees("There is no such replay")
    tab.ignore_404s()


async def test_a_challenge_link_leads_to_a_race_against_the_ghost(url, connect, open_tab):
    rules = Link(rows=4, columns=4, patterns=4)
    ada, bo = await connect(url, name="Ada"), await connect(url, name=MARKUP)
    await start(ada, bo, Settings(rules), seed="ghost")
    dealt = bo.board()
    await play(ada, 1)
    await play(bo, 3)
    left = bo.board()
    await ada.resign()
    sender = await open_tab(f"{url}/replay/{(await finished(bo)).id}")
    box = sender.page.get_by_label("Send it as a challenge")
    await sender.choose("Whom to race", "0")
    await expect(box).to_have_value(f"{url}/ghost/{bo.room.id}/0/0")
    await sender.choose("Whom to race", "1")

    tab = await open_tab(await box.input_value(), PHONE)
    await tab.sees(f"Can you beat {MARKUP}?")
    await tab.sees("3 pairs in 0:")
    await expect(tab.page.locator(".board:not(.how-to *), [href*='/replay/']")).to_have_count(0)
    await tab.audit("ghost")
    await tab.page.set_viewport_size({"width": 1280, "height": 760})
    await tab.press("Start the race")
    await tab.sees_board(dealt)
    await tab.sees_board(left, seat=1)
    await expect(tab.page.locator('[data-seat="1"] .tag')).to_have_text("ghost")
    for move in rules.solution("ghost"):
        await tab.click(*move)
    await tab.sees("You win!")
    await expect(tab.page.get_by_text("Your rating")).to_have_count(0)
    await tab.follow("Replay")
    await expect(tab.page.locator('.board-slot[data-seat="1"] .tag')).to_have_text("ghost")
