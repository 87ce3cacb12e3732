"""A node behind a real nginx: with deploy/nginx.conf, and with the usual changes to it."""

import asyncio
import subprocess
from contextlib import closing
from http.client import HTTPSConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.support.rig import ROOT, free_port, is_listening, wait_for
from tests.support.certificates import new_pair
from tests.support.meeting import check_proxy
from tests.support.patience import PATIENCE_S
from tests.support.processes import get, redirect_of
from tests.support.sockets import wire


@pytest.fixture
def behind_nginx(start_server, tmp_path, processes, monkeypatch):
    pair = new_pair(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(pair.chain))

    def start(changes, node=None):
        node = node or start_server("--data", tmp_path / "data", "--trusted-proxy", "127.0.0.1")
        port, site = free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
        start.plain_port = free_port()
        places = {
            "listen 80": f"listen 127.0.0.1:{start.plain_port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "listen [::]": "# listen [::]",
            "/etc/letsencrypt/live/race.example.org/fullchain.pem": str(pair.chain),
            "/etc/letsencrypt/live/race.example.org/privkey.pem": str(pair.key),
            ":8000": f":{node.port}",
        }
        for old, new in (places | changes).items():
            assert old in site
            site = site.replace(old, new)
        kinds = "client_body proxy fastcgi uwsgi scgi".split()
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        alone = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        (tmp_path / "nginx.conf").write_text(f"{alone} http {{ {folders}\n{site} }}")
        command = ["nginx", "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"]
        processes.callback(processes.enter_context(subprocess.Popen(command)).kill)
        wait_for(lambda: is_listening(port))
        return node, f"https://127.0.0.1:{port}"

    return start


async def test_a_page_connects_and_the_metrics_stay_private(behind_nginx):
    node, url = behind_nginx({})
    async with wire(url, origin=url) as page:
        assert page.welcome["token"]
    paths = "/healthz", "/metrics", "/%6detrics", "//metrics"
    assert [get(url + path)[0] for path in paths] == [200, 404, 404, 404]
    assert f'content="{url}/'.encode() in get(url)[1]
    assert redirect_of(behind_nginx.plain_port, "/daily") == "https://127.0.0.1/daily"
    assert "tilerace_healthy" in node.metrics()
    assert node.logged() == []


@pytest.mark.parametrize("host", ["$host", "$proxy_host"])
async def test_a_changed_host_is_explained_in_the_reply_and_once_in_the_log(behind_nginx, host):
    node, url = behind_nginx({"Host $http_host": f"Host {host}"})
    for _ in range(2):
        with pytest.raises(InvalidStatus, match="403") as refused:
            async with wire(url, origin=url):
                pass
        assert b"--public-url" in refused.value.response.body
    [line] = node.logged()
    assert "Host header" in line["message"]
    assert line["origin"] == url


async def test_a_get_that_a_node_drops_is_sent_again_and_a_post_is_not(behind_nginx, stack):
    seen = []

    async def drop(reader, writer):
        with closing(writer):
            seen.append((await reader.read(4096)).split()[0])

    def ask(method):
        with closing(HTTPSConnection(urlsplit(url).netloc, timeout=PATIENCE_S)) as connection:
            connection.request(method, "/api/replays/room/report")
            return connection.getresponse().status

    server = await asyncio.start_server(drop, "127.0.0.1", 0)
    stack.callback(server.close)
    line = f"server 127.0.0.1:{server.sockets[0].getsockname()[1]} max_fails=0;"
    # The real node is down, and both lines after it are the one that drops.
    _, url = await asyncio.to_thread(behind_nginx, {"max_fails=0;": f"down; {line} {line}"})
    assert [await asyncio.to_thread(ask, it) for it in ("GET", "POST")] == [502, 502]
    assert seen == [b"GET", b"GET", b"POST"]


async def test_players_meet_on_their_rooms_node(behind_nginx, start_node, connect, monkeypatch):
    nodes = [(await start_node())[0] for _ in range(2)]
    second = f"max_fails=0; server 127.0.0.1:{nodes[1].port} max_fails=0;"
    _, url = await asyncio.to_thread(behind_nginx, {"max_fails=0;": second}, nodes[0])
    await check_proxy(url, nodes, connect, monkeypatch)


def test_metrics_that_a_proxy_passes_on_are_reported(behind_nginx):
    node, url = behind_nginx({"location /metrics": "location /other"})
    assert get(f"{url}/metrics")[0] == 200
    [line] = node.logged()
    assert "/metrics" in line["message"]
