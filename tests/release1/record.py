"""Writes the files in `recorded`, from the tilerace that this Python has installed.

    RELEASE/.venv/bin/python -m tests.release1.record

Release 1's files never change. To hold a later release's promises too, record into a copy of
this folder.
"""

import asyncio
import json
import re
import time
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.support.rig import RedisServer, Server, get
from tests.release1 import stores
from tests.release1.answers import ask_about_store
from tests.release1.samples import Samples
from tests.release1.scenario import Scenario
from tests.release1.stores import RECORDED
from tests.release1.surface import as_lines, commands, python, routes, wire
from tests.support.processes import tilerace


def write(name, lines):
    (RECORDED / name).parent.mkdir(parents=True, exist_ok=True)
    (RECORDED / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")


def write_pairs(name, mapping):
    write(name, [json.dumps(pair, ensure_ascii=False) for pair in mapping.items()])


@contextmanager
def node(folder, *options, **keywords):
    server = Server(folder / "node.log", "--limit", "cpu=100", *options, **keywords)
    try:
        yield server
    finally:
        server.process.terminate()
        server.process.wait()


async def record_stores(folder, redis):
    options, samples = ["--redis", redis.url], Samples(redis.client)
    with node(folder, *options) as first, node(folder, *options) as second:
        async with AsyncExitStack() as stack, asyncio.timeout(240):
            scenario = Scenario([first.url, second.url], options, stack)
            playing = asyncio.create_task(scenario.play())
            while not (await asyncio.wait([playing], timeout=0.1))[0]:
                samples.collect()
                if "lobby" in scenario.ids["rooms"]:
                    samples.provoke_rare_envelopes(scenario.ids["rooms"]["lobby"]["id"])
            playing.result()
        for name, room in scenario.ids["replays"].items():
            write(f"replays/{name}.json", [get(f"{first.url}/api/replays/{room}")[1].decode()])
    write("samples.txt", samples.lines())
    write("ids.json", [json.dumps({"date": int(time.time()), **scenario.ids}, indent=1)])
    write("store.redis", stores.dump_redis(redis.client))
    write("export.jsonl", tilerace("export", "-", *options).stdout.splitlines())
    tilerace("import", RECORDED / "export.jsonl", "--data", folder / "embedded").check_returncode()
    with node(folder, "--data", folder / "embedded"):
        pass
    write("store.sql", stores.dump_sqlite(folder / "embedded"))


async def record_answers(folder):
    ids = stores.recorded_ids()
    stores.restore_sqlite(folder / "asked")
    with node(folder, "--data", folder / "asked", **stores.at_recorded_date()) as server:
        answers = await ask_about_store(server.url, ids)
        write_pairs("answers.jsonl", answers)
        write("routes.txt", as_lines(await routes.describe(server, ids)))
        write("client-output.txt", as_lines(await commands.describe_client_output(server)))
    write("store-output.txt", as_lines(commands.describe_store_output(folder, ids)))
    write("board-output.txt", as_lines(commands.describe_board_output()))
    write_pairs("deals.jsonl", commands.deals())
    write("options.txt", as_lines(commands.describe_options()))
    write("python.txt", as_lines(python.describe()))
    write("wire.txt", as_lines(wire.describe()))
    complaint = tilerace("serve", "--limit", "unknown=1").stderr
    write("limits.txt", re.search("one of (.*);", complaint)[1].split(", "))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        server = RedisServer(Path(temporary))
        try:
            asyncio.run(record_stores(Path(temporary), server))
        finally:
            server.kill()
        asyncio.run(record_answers(Path(temporary)))
