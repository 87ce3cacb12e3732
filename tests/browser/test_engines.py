"""The main journeys in Firefox and in WebKit. The other files here make them in Chromium.

They run only on Linux, where a missing browser is a failure. Firefox (Debian's `firefox-esr`) is
driven headless by WebDriver BiDi, with touch, mouse and keys. WebKitGTK (`webkit2gtk-driver` and
`xvfb`) is driven by WebDriver, with mouse and keys. It shares Safari's layout and JavaScript, but
not its touch handling or its storage rules.
"""

import sys

import pytest

from tests.support.engines import Firefox, WebKit
from tests.support.hosting import beat, entered, hosted, join_next_match, until
from tests.support.matches import play, skip_ahead, verified_replay
from tests.support.tab import PHONE
from tests.support.window import Window, note_errors_of_pages
from tilerace_engine import Link, Match3, Settings, points

SEED = "engines"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these browsers are Linux builds")


@pytest.fixture(scope="module", params=[Firefox, WebKit])
async def engine(request, tmp_path_factory):
    async with request.param.start(tmp_path_factory.mktemp("browser")) as started:
        yield started


@pytest.fixture(autouse=True)
async def window(engine, monkeypatch):
    """A page's error fails the test. As an automatic fixture, this comes before any node."""
    note_errors_of_pages(monkeypatch.setattr)
    yield (opened := Window(engine))
    errors = await opened.take_errors()
    await engine.forget_cookies()
    await engine.go("about:blank")
    assert errors == []


async def test_a_link_match_on_a_phone_outlasts_a_lost_connection_and_a_reload(
    start_node, connect, window
):
    node, url = await start_node()
    rules, bo = Link(rows=4, columns=4, patterns=4, seconds=600), await connect(url, name="Bo")
    board, solution = rules.board(SEED), rules.solution(SEED)
    await bo.create(Settings(rules), SEED)
    await bo.ready()

    async def take(moves):
        for move in moves:
            await window.click(*move)
            board.play(*move)
            await until(bo, lambda: bo.board(1) == board.rows())

    await window.open(url, PHONE)
    await window.fill("Your name", "Ada")
    await window.audit("home")
    await window.fill("Have a code?", bo.invite_link.rpartition("/")[2])
    await window.sees("The host chooses the settings")
    await window.audit("lobby")
    await window.press("Ready")
    await window.sees_board(board.rows())
    await take(solution[:2])
    await window.audit("link")

    for connection in list(node.gateway.connections):
        connection.abort()
    # Bo's move can reach the page only by a new connection.
    await play(bo, 1)
    await window.sees("1", '[data-seat="0"] .score b')
    await take(solution[2:4])
    await window.open(f"{url}/room/{bo.room.id}", PHONE)
    await window.sees_board(board.rows())
    await take(solution[4:])
    await window.sees("You win!")
    await window.audit("result")
    assert bo.room.seats[1].player.name == "Ada"
    assert (await verified_replay(url, bo.room.id)).games[0].scores == [1, 8]


async def test_a_match3_match_by_swipes_and_taps_and_then_its_replay(start_node, connect, window):
    node, url = await start_node()
    rules, bo = Match3(seconds=600), await connect(url, name="Bo")
    board, score = rules.board(SEED), 0
    await bo.create(Settings(rules), SEED)
    await bo.ready()
    await window.open(bo.invite_link, PHONE)
    await window.press("Ready")
    await window.sees_board(dealt := board.rows())
    await window.run("() => { onpointerup = ({ pointerType }) => { window.used = pointerType } }")
    for swap in (window.drag, window.click, window.drag):
        move = next(iter(board.moves()))
        await swap(*move)
        score += points(board.play(*move))
        await until(bo, lambda score=score: bo.game.racers[1].score == score)
        await window.sees_board(board.rows())
    assert await window.run("() => used") == ("touch" if window.engine.has_touch else "mouse")
    await window.audit("match3")
    skip_ahead(node, seconds=600)
    await window.sees("You win!")

    await window.press("Watch replay", "a")
    await window.sees("Move 3 of 3")
    await window.audit("replay-phone")
    await window.open(f"{url}/replay/{bo.room.id}")
    await window.sees("Move 3 of 3")
    await window.sees_board(board.rows(), '[data-seat="1"]')
    await window.sees(str(score), '[data-seat="1"] .score b')
    await window.press("Previous move")
    await window.type("Home")
    await window.sees_board(dealt, '[data-seat="1"]')
    await window.audit("replay")
    await window.press("Analysis", "a")
    await window.sees("Accuracy")
    await window.press("", ".analysis tbody tr:last-child label")
    await window.sees("", ".board")
    await window.audit("analysis")


async def test_an_entrant_plays_a_tournament_from_their_link_to_the_podium(url, connect, window):
    _, event = await hosted(connect, url, "single", ["Ada", "王芳", "Cleo", "Di"])
    fang, cleo, di = await entered(connect, url, event, "王芳", "Cleo", "Di")
    await window.open((await event.personal_links())["Ada"])
    await window.press("Yes, that is me")
    await window.sees("You are in")
    await event.manage("start")

    async def wins(loser):
        await join_next_match(loser)
        await window.until("(link) => location.href === link", loser.event.room_link)
        await window.click((0, 0), (0, 1))
        await until(loser, lambda: loser.event.room_link is None)

    await wins(di)
    await window.sees("Next opponent")
    await window.audit("bracket")
    await beat(fang, cleo)
    await wins(fang)
    await window.sees("You won the event!")
    await window.sees("王芳", ".podium")
    await window.audit("podium")


async def test_a_walls_qr_code_fills_the_space_that_it_has(url, window):
    await window.open(url)
    await window.press("Race with a class")
    await window.until("""() => {
      const { height } = document.querySelector(".mass-wall .qr")?.getBoundingClientRect() ?? {};
      const drawn = document.querySelector(".mass-wall .qr rect")?.getBoundingClientRect();
      return height > 200 && drawn.height > height - 2;
    }""")
    await window.audit("wall")


async def test_the_errors_of_a_page_are_noticed(url, window):
    """Otherwise the other tests would pass whatever the page threw."""
    await window.open(f"{url}/join")
    await window.run("""() => setTimeout(() => {
      new Image().src = "data:,";
      throw Error("thrown");
    })""")
    await window.until("() => JSON.parse(sessionStorage.errors ?? '[]').length === 2")
    await window.open(f"{url}/join")
    assert len(await window.take_errors()) == 2
