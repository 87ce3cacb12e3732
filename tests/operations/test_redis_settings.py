import os
from functools import partial

import pytest

from benchmarks.support.rig import free_port
from tests.support.certificates import new_pair
from tests.support.matches import eventually
from tests.support.patience import PATIENCE_S
from tests.support.processes import complaint, tilerace
from tilerace.store.redis import RedisStore
from tilerace_engine import Link, Settings


@pytest.mark.parametrize(
    ("options", "warnings"),
    [
        ("--appendfsync always", []),
        ("--appendfsync everysec", ["a power cut"]),
        ("--appendonly no --maxmemory-policy allkeys-lru", ["no append-only file", "allkeys-lru"]),
        ("--appendonly no --rename-command CONFIG HIDDEN", ["no append-only file"]),
        ("--appendfsync no --rename-command CONFIG HIDDEN", ["does not show appendfsync"]),
        ("--rename-command CONFIG HIDDEN --rename-command INFO SECRET", ["does not show"]),
    ],
)
async def test_risky_settings_are_named(start_redis, options, warnings):
    store = await RedisStore.open(start_redis(*options.split()).url)
    risks = await store.risks()
    await store.close()
    assert all(warning in risk for warning, risk in zip(warnings, risks, strict=True))


async def test_a_password_and_tls_work_and_the_password_is_never_shown(
    start_redis, start_server, connect, tmp_path
):
    (certificate, key), port = new_pair(tmp_path), free_port()
    tls = f"--tls-port {port} --tls-cert-file {certificate} --tls-key-file {key}"
    redis = start_redis(*tls.split(), "--tls-auth-clients", "no", "--requirepass", "hunter/2")
    url = f"rediss://:hunter%2F2@127.0.0.1:{port}/3?socket_connect_timeout={PATIENCE_S}"
    trusting = f"{url}&ssl_ca_certs={certificate}"

    # Each connection would load all of the system's authorities, inside its time to answer.
    quick = {"SSL_CERT_FILE": os.devnull}

    assert "certificate verify failed" in complaint(tilerace("serve", "--redis", url, **quick))
    wrong = complaint(tilerace("serve", "--redis", trusting.replace("%2F2", "3"), **quick))
    assert "password" in wrong
    node = start_server(TILERACE_REDIS=trusting, **quick)
    await (await connect(node.url)).create(Settings(Link()))
    redis.kill()
    await eventually(lambda: "the store failed" in node.log_file.read_text())
    assert "a power cut" in node.logged()[0]["message"]
    assert "hunter" not in wrong + node.log_file.read_text()


def test_a_redis_that_is_full_stops_a_start_but_not_a_backup(redis):
    redis.client.set("tilerace:format", 1)
    redis.client.config_set("maxmemory", 1)
    assert "maxmemory" in complaint(tilerace("serve", "--port", 0, "--redis", redis.url))
    assert tilerace("export", "-", "--redis", redis.url).returncode == 0


def test_a_redis_in_cluster_mode_is_refused_by_name(start_redis):
    redis = start_redis("--cluster-enabled", "yes", "--cluster-port", str(free_port()))
    assert "redis+cluster://" in complaint(tilerace("serve", "--port", 0, "--redis", redis.url))


async def test_a_user_without_channels_is_told_what_to_grant(start_redis, start_server, connect):
    redis = start_redis("--appendfsync", "always")
    grant = partial(redis.client.execute_command, "ACL", "SETUSER", "game")
    grant("on", ">secret", "~tilerace:*", "+@all", "-@dangerous", "+info", "resetchannels")
    url = redis.url.replace("//", "//game:secret@")
    nodes = [start_server("--redis", url) for _ in range(2)]
    await eventually(lambda: "&tilerace:*" in nodes[0].log_file.read_text())

    grant("&tilerace:*")
    host, friend = [await connect(node.url) for node in nodes]
    await host.create(Settings(Link()))
    await friend.join(host.invite_link)
    assert friend.seat == 1
    assert nodes[0].log_file.read_text().count("&tilerace:*") == 1
