"""The deploying page's commands, as written, with a loopback address for each machine."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from benchmarks.support.rig import ROOT, free_port, wait_for
from tests.support.duel import Duel
from tilerace.store.redis.keys import ClusterKeys

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs many loopback addresses")

PASSWORD = "hunter2"


def blocks_under(heading):
    page = (ROOT / "docs" / "deploying.md").read_text("utf-8")
    section = re.search(rf"^#+ {heading}\n(.*?)^#", page, re.MULTILINE | re.DOTALL)[1]
    return re.findall(r"```sh\n(.*?)```", section, re.DOTALL)


def ask(host, *command, port=6379):
    """None while the server is down."""
    options = {"password": PASSWORD, "protocol": 2, "retry": Retry(NoBackoff(), 0)}
    with suppress(RedisError), Redis(host, port, **options) as client:
        return client.execute_command(*command)


def has_two_replicas(host):
    replication = ask(host, "INFO", "replication") or {}
    return [replication.get(f"slave{n}", {}).get("state") for n in (0, 1)] == ["online"] * 2


@pytest.fixture
def follow(tmp_path, processes, start_server):
    def follow(heading, machines, is_ready):
        network = "127.{}.{}".format(*divmod(free_port(), 256))
        hosts = [f"{network}.{n + 1}" for n in range(machines)]
        variables = {"PASSWORD": PASSWORD, "FIRST": hosts[0], "ALL": ",".join(hosts)}
        start, *once, serve = blocks_under(heading)
        for host in hosts:
            (folder := tmp_path / host).mkdir()
            shell = subprocess.Popen(
                ["sh", "-ec", "".join([*blocks_under("Redis"), start, "wait"])],
                cwd=folder,
                env=os.environ | variables | {"ME": host},
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )
            processes.callback(shell.wait)
            processes.callback(os.killpg, shell.pid, signal.SIGKILL)
            wait_for(lambda host=host: ask(host, "CONFIG SET", "repl-diskless-sync-delay", 0))
        for block in once:
            subprocess.run(["sh", "-ec", block], env=os.environ | variables, check=True)
        wait_for(lambda: is_ready(hosts))
        script = re.sub(r"tilerace serve(.*)", r'exec "$0" -m tilerace "$@"\1', serve)
        command = "bash", "-ec", script, sys.executable
        return hosts, [start_server(command=command, **variables) for _ in range(2)]

    return follow


async def test_one_redis(follow, connect):
    _, nodes = follow("One Redis", 1, lambda hosts: True)
    await (duel := Duel(connect)).start(nodes[0].url, nodes[1].url)
    await duel.finish(nodes[1].url)
    assert not [line for line in nodes[0].logged() if "lose" in line["message"]]


async def test_a_match_outlives_the_primary_behind_sentinel(follow, connect):
    def is_ready(hosts):
        states = [ask(it, "SENTINEL MASTER", "tilerace", port=26379) or {} for it in hosts]
        known = {(it.get("num-slaves"), it.get("num-other-sentinels")) for it in states}
        return known == {(2, 2)} and has_two_replicas(hosts[0])

    hosts, nodes = follow("Sentinel", 3, is_ready)
    await (duel := Duel(connect)).start(nodes[0].url, nodes[1].url)
    os.kill(ask(hosts[0], "INFO")["process_id"], signal.SIGKILL)
    await duel.finish(nodes[1].url)
    assert PASSWORD not in nodes[0].log_file.read_text()


async def test_a_match_outlives_its_shards_primary(follow, connect):
    def is_ready(hosts):
        states = {(ask(it, "CLUSTER INFO") or {}).get("cluster_state") for it in hosts}
        return states == {"ok"} and sum(map(has_two_replicas, hosts)) == 3

    hosts, nodes = follow("Cluster", 9, is_ready)
    await (duel := Duel(connect)).start(nodes[0].url, nodes[1].url)
    owners = ClusterKeys().partition(f"room:{duel.room}") + "owners"
    [primary] = (it for it in hosts if ask(it, "EXISTS", owners))
    os.kill(ask(primary, "INFO")["process_id"], signal.SIGKILL)
    await duel.finish(nodes[1].url)
