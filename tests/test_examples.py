"""The example bots, and the examples in the docs, work."""

import asyncio
import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from hashlib import sha256

import pytest
import typer

from tests.support import processes
from tests.support.message_proxy import MessageProxy
from tests.test_docs import DOCS, ROOT
from tilerace.cli import main
from tilerace.client import Refusal
from tilerace.protocol.requests import Configure
from tilerace_engine import Link, Match3, Settings, preset
from tilerace_engine.boardtext import read_board
from tilerace_engine.race.settings import commitment

PYTHON_BOT = [sys.executable, ROOT / "examples" / "bot.py"]
BOTS = [PYTHON_BOT, ["node", ROOT / "examples" / "bot.mjs"]]


def blocks(pages, language):
    """The text of each code block, on the pages that match."""
    fenced = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)
    found = (it for page in DOCS.glob(pages) for it in fenced.findall(page.read_text("utf-8")))
    return [text for kind, text in found if kind == language]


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
    [example] = blocks("bots.md", "python")
    names = {"act": runpy.run_path(str(PYTHON_BOT[1]))["act"], "Refusal": Refusal}
    exec(example, names)
    host = await connect(url)
    event = await host.host_event("Cup", Match3(mode="moves", moves=2), "single", delay_s=0)
    bots = [await connect(url, bot=True) for _ in range(3)]
    ranks = asyncio.gather(*(names["play_tournament"](bot, event.invite_link) for bot in bots))
    await host.until(lambda: event.state.entrants == 3)
    await event.manage("start")
    assert sorted(await ranks) == [1, 2, 3]


@pytest.mark.parametrize("bot", BOTS, ids=["python", "javascript"])
async def test_a_bot_says_that_an_invite_is_not_a_rooms(url, connect, bot):
    event = await (await connect(url)).host_event("Cup", Link(), "single")
    assert await output_of(bot, event.invite_link) == "This bot needs the invite of a room.\n"


async def test_the_hosts_example_runs_a_swiss_to_its_end(url, capsys):
    [example] = blocks("hosting.md", "python")
    short = example.replace("http://127.0.0.1:8000", url).replace("seconds=10", "seconds=1")
    await asyncio.to_thread(exec, short, {})
    link, *standings = capsys.readouterr().out.splitlines()
    assert link.startswith(f"Watch at {url}/event/")
    assert (len(standings), standings[0].split()[0]) == (4, "1")


def test_no_python_example_is_left_out():
    """Those of the engine run as doctests."""
    run = (it for page in ("bots.md", "hosting.md", "engine.md") for it in blocks(page, "python"))
    assert set(blocks("*.md", "python")) == set(run)


def test_the_examples_of_boards_maps_and_commitments_hold():
    [boards], [shape] = blocks("commands.md", ""), blocks("rules.md", "")
    for rows in zip(*(re.split(" {3,}", line) for line in boards.splitlines()), strict=True):
        assert read_board("\n".join(rows)).rows == ["12A", ".B3"]
    assert Link(map=shape).map == shape.strip()
    [terms] = blocks("fairness.md", "json")
    hashed = sha256(f"commitment:1:{''.join(terms.split())}:seed".encode()).hexdigest()
    assert hashed == commitment("seed", Settings(preset("link", "quick")), 1)


@pytest.mark.skipif(shutil.which("jq") is None, reason="needs jq")
def test_the_example_finds_a_type_in_the_schema():
    [example] = blocks("protocol.md", "sh")
    found = subprocess.check_output([*shlex.split(example), "--compact-output"], cwd=ROOT)
    assert "RematchRequest" in [json.loads(line)["title"] for line in found.splitlines()]


def test_every_command_in_the_docs_and_in_a_help_takes_its_arguments():
    top = typer.main.get_command(main._app_with(main._COMMANDS))
    commands = [*top.commands.values(), *top.commands["admin"].commands.values()]
    texts = [*blocks("*.md", "sh"), *(it.epilog for it in commands)]
    lines = re.findall(
        r"(?:^ *|Example: |\" +)tilerace ([^>#\n]*)", "\n".join(texts).replace("\\\n", ""), re.M
    )
    assert len(lines) > len(commands)
    for line in lines:
        command, words = top, main._with_powers_joined(shlex.split(line))
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        assert "as_json" in command.make_context(line, words).params


def test_every_benchmark_in_the_docs_has_a_help_and_takes_its_arguments(monkeypatch):
    def parse_and_stop(parser):
        assert "python -m benchmarks." in parser.format_help()
        parse(parser)
        sys.exit("parsed")

    parse = ArgumentParser.parse_args
    monkeypatch.setattr(ArgumentParser, "parse_args", parse_and_stop)
    text = "\n".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    commands = {tuple(it.split()) for it in re.findall(r"python -m (benchmarks\.[^`#\n]*)", text)}
    assert commands
    for module, *arguments in commands:
        monkeypatch.setattr(sys, "argv", [module, *arguments])
        monkeypatch.delitem(sys.modules, module, raising=False)
        with pytest.raises(SystemExit, match="parsed"):
            runpy.run_module(module, run_name="__main__")
