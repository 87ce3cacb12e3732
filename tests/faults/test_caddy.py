"""The public site's recipe: deploy/Caddyfile in front of the command in deploy/tilerace.service."""

import asyncio
import re
import shlex
import subprocess
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.support.rig import ROOT, free_port, is_listening, wait_for
from tests.support.matches import eventually
from tests.support.meeting import check_proxy
from tests.support.patience import PATIENT_NODE
from tests.support.processes import clean_environment, get, redirect_of
from tests.support.sockets import wire

UNIT = (ROOT / "deploy" / "tilerace.service").read_text()


@pytest.fixture
def node(start_server, tmp_path):
    unit = UNIT.replace("\\\n", "").replace("/var/lib/tilerace", str(tmp_path))
    _, command, *options = shlex.split(re.search(r"^ExecStart=(.*)", unit, re.MULTILINE)[1])
    variables = dict(re.findall(r"^Environment=(\w+)=(.*)", unit, re.MULTILINE))
    variables["TILERACE_LIMIT"] = "connections-per-address=9"
    assert command == "serve"
    return start_server(*options, command=PATIENT_NODE, **variables)


@pytest.fixture
def site(node, tmp_path, processes, monkeypatch):
    return start_caddy([node], tmp_path, processes, monkeypatch)


def start_caddy(nodes, tmp_path, processes, monkeypatch):
    """Its certificate is from Caddy's local authority, which only this test trusts."""
    port, plain_port = free_port(), free_port()
    alone = "admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1"
    ports = f"https_port {port}", f"http_port {plain_port}"
    text = (ROOT / "deploy" / "Caddyfile").read_text()
    for old, new in {
        "\n{\n": "\n".join(["\n{", *alone, *ports, ""]),
        "race.example.org": "127.0.0.1",
        "127.0.0.1:8000": " ".join(f"127.0.0.1:{node.port}" for node in nodes),
    }.items():
        assert old in text
        text = text.replace(old, new)
    (tmp_path / "Caddyfile").write_text(text)
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    log = processes.enter_context((tmp_path / "caddy.log").open("wb"))
    caddy = subprocess.Popen(
        ["caddy", "run"], cwd=tmp_path, env=clean_environment(**home), stderr=log
    )
    processes.callback(processes.enter_context(caddy).kill)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "caddy/pki/authorities/local/root.crt"))
    url = f"https://127.0.0.1:{port}"
    wait_for(lambda: is_listening(plain_port) and answers(url))
    return url, plain_port


def answers(url):
    try:
        return get(f"{url}/healthz")[0] == 200
    except OSError:
        return False


async def test_a_match_is_played_over_https_and_through_a_restart(node, site, duel, tmp_path):
    url, plain_port = site
    await duel.start(url, url)
    node.process.terminate()
    assert await asyncio.to_thread(node.process.wait) == 0
    await asyncio.to_thread(node.start)
    await duel.finish(url)

    assert f'content="{url}/'.encode() in get(url)[1]
    assert redirect_of(plain_port, "/daily").startswith("https://127.0.0.1")
    paths = "/metrics", "/%6detrics", "//metrics", "/a/../metrics"
    assert [get(url + path)[0] for path in paths] == [404] * 4
    assert not [line for line in node.logged() if line["level"] != "info"]
    await eventually(lambda: list((tmp_path / "backups").glob("*.jsonl*")))


async def test_limits_count_against_the_real_client_whatever_it_claims(site, stack):
    url, _ = site

    def page(number):
        claim = {"X-Forwarded-For": f"198.51.100.{number}"}
        return wire(url, origin=url, additional_headers=claim)

    for number in range(9):
        await stack.enter_async_context(page(number))
    with pytest.raises(InvalidStatus, match="429"):
        await stack.enter_async_context(page(9))
    if sys.platform == "linux":  # Elsewhere, loopback has one address.
        await stack.enter_async_context(wire(url, local_addr=("127.0.0.2", 0)))


async def test_players_meet_on_their_rooms_node(
    start_node, connect, tmp_path, processes, monkeypatch
):
    nodes = [(await start_node())[0] for _ in range(2)]
    url, _ = await asyncio.to_thread(start_caddy, nodes, tmp_path, processes, monkeypatch)
    async with AsyncExitStack() as opened:
        for _ in range(12):
            hop_by_hop = {"Connection": "X-Via"}
            await opened.enter_async_context(wire(url, via="a", additional_headers=hop_by_hop))
        assert max(len(node.gateway.connections) for node in nodes) >= 12
    await check_proxy(url, nodes, connect, monkeypatch)


@pytest.mark.skipif(sys.platform != "linux", reason="systemd runs only on Linux")
def test_systemd_accepts_the_unit_and_finds_it_confined(tmp_path):
    unit = tmp_path / "tilerace.service"
    unit.write_text(UNIT.replace("/opt/tilerace/bin", str(Path(sys.executable).parent)))

    def analyze(*arguments):
        command = ["systemd-analyze", *arguments, unit]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    # A misspelt setting is only a warning, which names the file.
    verified = analyze("verify")
    assert (verified.returncode, unit.name in verified.stderr) == (0, False), verified.stderr
    rated = analyze("security", "--offline=yes", "--threshold=25")
    assert rated.returncode == 0, rated.stdout
