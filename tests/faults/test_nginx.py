"""A node behind a real nginx: with deploy/nginx.conf, and with the usual changes to it."""

import subprocess

import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.rig import ROOT, free_port, is_listening, wait_for
from tests.support.processes import get
from tests.support.sockets import wire


@pytest.fixture
def behind_nginx(start_server, tmp_path, processes):
    def start(changes):
        node = start_server("--data", tmp_path / "data", "--trusted-proxy", "127.0.0.1")
        port, site = free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
        places = {"listen 80": f"listen 127.0.0.1:{port}", ":8000": f":{node.port}"}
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
        return node, f"http://127.0.0.1:{port}"

    return start


async def test_a_page_connects_and_the_metrics_stay_private(behind_nginx):
    node, url = behind_nginx({})
    async with wire(url, origin=url) as page:
        assert page.welcome["token"]
    paths = "/healthz", "/metrics", "/%6detrics", "//metrics"
    assert [get(url + path)[0] for path in paths] == [200, 404, 404, 404]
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


def test_metrics_that_a_proxy_passes_on_are_reported(behind_nginx):
    node, url = behind_nginx({"location /metrics": "location /other"})
    assert get(f"{url}/metrics")[0] == 200
    [line] = node.logged()
    assert "/metrics" in line["message"]
