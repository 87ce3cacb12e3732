"""The example bots and the manual for bot authors work on a real node."""

import asyncio
import re
import runpy
import sys

import pytest

from tests.support import processes
from tests.support.message_proxy import MessageProxy
from tests.test_docs import DOCS, ROOT
from tilerace.client import Refusal
from tilerace.protocol.requests import Configure
from tilerace_engine import Link, Match3, Settings

PYTHON_BOT = [sys.executable, ROOT / "examples" / "bot.py"]
BOTS = [PYTHON_BOT, ["node", ROOT / "examples" / "bot.mjs"]]


async def output_of(bot, link):
    done = await asyncio.to_thread(processes.tilerace, link, command=bot)
    return done.stdout + done.stderr


async def test_the_bots_race_each_other_after_the_host_changes_the_settings(url, connect):
    host = await connect(url)
    await host.create(Settings(Link(), seats=3))
    outputs = asyncio.gather(*(output_of(bot, host.invite_link) for bot in BOTS))
    await host.until(lambda: sum(seat.ready for seat in host.room.seats) == 2)
    rules = Link(map="heart", patterns=35, gravity="left", around=True)
    await host._sync.socket.send(Configure(Settings(rules, seats=3, first_to=2, paced=False)))
    await host.ready()
    while host.room.phase != "finished":
        await host.until(lambda: host.racing or host.room.phase == "finished")
        if host.racing:
            await host.resign()
    assert sorted(await outputs) == ["Place 1\n", "Place 2\n"]
    assert all(max(game.scores) == host.game.goal_score for game in host.room.games)


@pytest.mark.parametrize("bot", BOTS, ids=["python", "javascript"])
async def test_a_bot_ignores_a_message_that_it_does_not_know(url, connect, stack, bot):
    def edit(message):
        if message["type"] == "room" and message["room"]["phase"] == "countdown":
            return {**message, "type": "taunt", "room": "another"}
        return message

    proxy = await stack.enter_async_context(MessageProxy.to(url))
    proxy.edit_message = edit
    host = await connect(url)
    await host.create(Settings(Link(rows=2, columns=2, patterns=2), paced=False))
    await host.ready()
    assert await output_of(bot, host.invite_link.replace(url, proxy.url)) == "Place 1\n"
    assert len(proxy.sent("join")) == 1


@pytest.mark.parametrize("bot", BOTS, ids=["python", "javascript"])
async def test_a_bot_finds_a_rival_from_a_servers_address(url, connect, bot):
    output = asyncio.create_task(output_of(bot, url))
    rival = await connect(url, bot=True)
    await rival.seek("link")
    await rival.until(lambda: rival.game and rival.game.racers[1 - rival.seat].score > 0)
    await rival.resign()
    assert await output == "Place 1\n"


async def test_the_manuals_entrants_play_a_tournament_to_its_end(url, connect):
    [example] = re.findall(r"```python\n(.*?)```", (DOCS / "bots.md").read_text("utf-8"), re.S)
    names = {"act": runpy.run_path(str(PYTHON_BOT[1]))["act"], "Refusal": Refusal}
    exec(example, names)
    host = await connect(url)
    event = await host.host_event("Cup", Match3(mode="moves", moves=2), "single", delay_s=0)
    bots = [await connect(url, bot=True) for _ in range(3)]
    ranks = asyncio.gather(*(names["play_tournament"](bot, event.invite_link) for bot in bots))
    await host.until(lambda: event.state.entrants == 3)
    await event.manage("start")
    assert sorted(await ranks) == [1, 2, 3]


async def test_the_javascript_bot_says_that_an_invite_is_not_a_rooms(url, connect):
    event = await (await connect(url)).host_event("Cup", Link(), "single")
    assert await output_of(BOTS[1], event.invite_link) == "This bot needs the invite of a room.\n"
