import asyncio
import gc
import json
import os
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

from benchmarks.support.redis_setups import Cluster, Sentinels, online
from benchmarks.support.rig import RedisServer, Server, wait_for
from tests.support.patience import PATIENCE_S, expect_no_outage
from tilerace.client import Client
from tilerace.node import NodeConfig, running_node
from tilerace.rooms.config import RoomConfig
from tilerace.store.redis import RedisStore
from tilerace.store.sqlite import SqliteStore
from tilerace.tournaments.config import TournamentConfig

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The clients of a node in the test's own process would count as its load.
SHORT_WAITS = NodeConfig(
    port=0,
    rooms=RoomConfig(countdown_ms=120, break_ms=0, linger_ms=200, cpu=100, rated_delay_s=0),
    events=TournamentConfig(rest_ms=0, arena_pairing_ms=200, poll_ms=50),
)

OTHER_REDIS = os.environ.get("TILERACE_TEST_REDIS")
"""The fixture `sentinels` or `cluster`, to take the place of `redis`."""
SLOW_FOLDERS = {"browser", "cli", "faults", "load", "operations", "package"}
SLOW_FIXTURES = {"start_redis", "start_server", "sentinels", "cluster"}


def pytest_itemcollected(item):
    # Slow tests are those that start processes, and those that search many random inputs.
    if (
        item.path.parent.name in SLOW_FOLDERS
        or SLOW_FIXTURES.intersection(item.fixturenames)
        or is_hypothesis_test(item.obj)
    ):
        item.add_marker("slow")
    if OTHER_REDIS == "cluster" and item.get_closest_marker("not_on_cluster"):
        item.add_marker(pytest.mark.skip("a cluster has one database, and starts at format 2"))


def pytest_collection_finish():
    # The modules and tests last for the whole run, so the garbage collector can skip them.
    gc.freeze()


@pytest.fixture(autouse=True)
async def no_task_outlives_its_test():
    """Tests share an event loop, and one that fails may leave tasks running in it."""
    earlier = asyncio.all_tasks()
    yield
    left = asyncio.all_tasks() - earlier - {asyncio.current_task()}
    for task in left:
        task.cancel()
    await asyncio.gather(*left, return_exceptions=True)


@pytest.fixture
def cases_folder():
    """Holds reference cases that were worked out elsewhere, and are not in the repository."""
    folder = os.environ.get("TILERACE_CASES")
    if not folder:
        pytest.skip("TILERACE_CASES is not set")
    return Path(folder)


@pytest.fixture
def cases(cases_folder):
    def of_kind(kind):
        files = sorted([*cases_folder.glob("link*.json"), *cases_folder.glob("match3*.json")])
        found = [case for file in files for case in json.loads(file.read_bytes())["cases"]]
        wanted = [case for case in found if case["kind"] == kind]
        assert wanted
        return wanted

    return of_kind


@pytest.fixture
def processes():
    with ExitStack() as started:
        yield started


@pytest.fixture
def start_redis(tmp_path_factory, processes):
    """For a Redis that the test kills or freezes, or that needs options."""

    def start(*options):
        server = RedisServer(tmp_path_factory.mktemp("redis"), *options)
        processes.callback(server.kill)
        return server

    return start


@pytest.fixture
def replicated_redis(start_redis):
    primary = start_redis("--repl-diskless-sync-delay", "0")
    replica = start_redis("--replicaof", "127.0.0.1", str(primary.port))
    wait_for(lambda: online(primary) == 1)
    primary.client.set("in step", "")
    wait_for(lambda: replica.client.exists("in step"))
    return primary, replica


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis"))
    yield server, server.client.config_get()
    server.kill()


class StandIn:
    """Stands in for the single Redis, and skips a test that needs that server itself."""

    def __init__(self, setup):
        self.url = setup.url
        self._primaries = setup.primaries

    def owners(self):
        return {
            log.decode().removeprefix("room:"): node.decode()
            for primary in self._primaries()
            for key in primary.client.keys("tilerace:*owners")
            for log, node in primary.client.hgetall(key).items()
        }

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        pytest.skip(f"it needs the `{name}` of a single Redis")


@pytest.fixture
def redis(request):
    if OTHER_REDIS:
        return StandIn(request.getfixturevalue(OTHER_REDIS))
    return request.getfixturevalue("single_redis")


@pytest.fixture
def single_redis(shared_redis):
    """The Redis that tests share, cleared of the last one's data, scripts and settings."""
    server, defaults = shared_redis
    client = server.client
    client.client_kill_filter(_type="normal", skipme=True)
    for name, value in defaults.items() - client.config_get().items():
        client.config_set(name, value)
    client.flushall()
    client.script_flush()
    return server


@pytest.fixture(scope="session")
def shared_sentinels(tmp_path_factory):
    sentinels = Sentinels(tmp_path_factory.mktemp("sentinels"), down_ms=1000 * PATIENCE_S)
    yield sentinels
    sentinels.kill()


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"), down_ms=1000 * PATIENCE_S)
    yield cluster
    cluster.kill()


@pytest.fixture
def sentinels(shared_sentinels):
    """A primary with two replicas, which tests share and must leave running."""
    return emptied(shared_sentinels)


@pytest.fixture
def cluster(shared_cluster):
    """Three shards with no replicas, which tests share and must leave running."""
    return emptied(shared_cluster)


def emptied(setup):
    for primary in setup.primaries():
        primary.client.flushall()
        primary.client.script_flush()
    return setup


@pytest.fixture
def start_server(tmp_path, processes):
    numbers = count()

    def start(*options, **keywords):
        server = Server(tmp_path / f"node-{next(numbers)}.log", *options, **keywords)
        processes.callback(server.kill)
        return server

    return start


@pytest.fixture(params=["redis", "sqlite"])
def store_options(request, tmp_path):
    """A test may also ask for `sentinels` or `cluster`, by indirect parameters."""
    if request.param == "sqlite":
        return ["--data", tmp_path / "data"]
    return ["--redis", request.getfixturevalue(request.param).url]


@pytest.fixture
async def stack(processes):
    """Closes clients, nodes and stores before the processes that they use are killed."""
    async with AsyncExitStack() as opened:
        yield opened


@asynccontextmanager
async def open_store(options):
    option, place = options
    opened = await (RedisStore if option == "--redis" else SqliteStore).open(place)
    try:
        yield opened
    finally:
        await opened.close()


@pytest.fixture
async def store(store_options, stack):
    return await stack.enter_async_context(open_store(store_options))


@pytest.fixture
def run_node(store_options, caplog, monkeypatch):
    """Runs a node like those of `start_node`, on each store. The next takes its logs and port."""
    expect_no_outage(monkeypatch.setattr)
    port = 0

    @asynccontextmanager
    async def run(options=store_options, **changes):
        nonlocal port
        async with (
            open_store(options) as store,
            running_node(store, replace(SHORT_WAITS, port=port, **changes)) as node,
        ):
            port = node.port
            yield node, f"http://127.0.0.1:{port}"

    yield run
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def start_node(redis, stack, caplog, monkeypatch):
    """Starts nodes on Redis inside the test's own event loop, with short countdowns.

    They never pause or take over by themselves. For an outage or a death, use `start_server`.
    """
    expect_no_outage(monkeypatch.setattr)

    async def start(**changes):
        store = await RedisStore.open(redis.url)
        stack.push_async_callback(store.close)
        node = await stack.enter_async_context(running_node(store, replace(SHORT_WAITS, **changes)))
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
