import json
import os
from contextlib import AsyncExitStack, ExitStack
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from benchmarks.rig import RedisServer, Server
from tests.support.patience import expect_no_outage
from tilerace.client import Client
from tilerace.node import NodeConfig, running_node
from tilerace.rooms.policy import RoomPolicy
from tilerace.store.redis import RedisStore
from tilerace.store.sqlite import SqliteStore
from tilerace.tournaments.policy import EventPolicy

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The clients of a node in the test's own process would count as its load.
BRISK = NodeConfig(
    port=0,
    rooms=RoomPolicy(countdown_ms=120, break_ms=0, linger_ms=200, cpu=100),
    events=EventPolicy(rest_ms=0, arena_pairing_ms=200, poll_ms=50),
)


@pytest.fixture
def cases():
    """Reads reference cases that were worked out elsewhere, and are not in the repository."""
    folder = os.environ.get("TILERACE_CASES")
    if not folder:
        pytest.skip("TILERACE_CASES is not set")

    def of_kind(kind):
        files = sorted([*Path(folder).glob("link*.json"), *Path(folder).glob("match3*.json")])
        found = [case for file in files for case in json.loads(file.read_bytes())["cases"]]
        wanted = [case for case in found if case["kind"] == kind]
        assert wanted
        return wanted

    return of_kind


@pytest.fixture
def start_redis(tmp_path_factory):
    with ExitStack() as stack:

        def start(*options):
            server = RedisServer(tmp_path_factory.mktemp("redis"), *options)
            stack.callback(server.kill)
            return server

        yield start


@pytest.fixture
def redis(start_redis):
    return start_redis()


@pytest.fixture
def start_server(tmp_path):
    numbers = count()
    with ExitStack() as stack:

        def start(*options, **keywords):
            server = Server(tmp_path / f"node-{next(numbers)}.log", *options, **keywords)
            stack.callback(server.kill)
            return server

        yield start


@pytest.fixture(params=["redis", "sqlite"])
def store_options(request, tmp_path):
    if request.param == "redis":
        return ["--redis", request.getfixturevalue("redis").url]
    return ["--data", tmp_path / "data"]


@pytest.fixture
async def stack(start_redis, start_server):
    """Closes clients, nodes and stores before the processes that they use are killed."""
    async with AsyncExitStack() as opened:
        yield opened


@pytest.fixture
async def store(store_options, stack):
    option, place = store_options
    opened = await (RedisStore if option == "--redis" else SqliteStore).open(place)
    stack.push_async_callback(opened.close)
    return opened


@pytest.fixture
def start_node(redis, stack, caplog, monkeypatch):
    """Starts nodes on Redis inside the test's own event loop, with short countdowns.

    They never pause or take over by themselves. For an outage or a death, use `start_server`.
    """
    expect_no_outage(monkeypatch.setattr)

    async def start(**changes):
        store = await RedisStore.open(redis.url)
        stack.push_async_callback(store.close)
        node = await stack.enter_async_context(running_node(store, replace(BRISK, **changes)))
        return node, f"http://127.0.0.1:{node.port}"

    yield start
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
async def url(start_node):
    _, address = await start_node()
    return address


@pytest.fixture
def connect(stack):
    return lambda address, **options: stack.enter_async_context(Client(address, **options))
