"""A node that serves HTTPS itself. test_http.py holds the limits on HTTP over TLS too."""

import asyncio
import socket
import ssl
import time
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.certificates import new_pair
from tests.support.matches import eventually, finished, play, start, verified_replay
from tests.support.patience import PATIENCE_S, PATIENT_NODE
from tests.support.processes import complaint, get, tilerace
from tests.support.sockets import wire
from tilerace.cli.serve.tls_options import chosen_certificate
from tilerace.gateway import certificate
from tilerace.gateway.certificate import Certificate
from tilerace.gateway.limits import Limits
from tilerace.gateway.limits.proxies import Proxies
from tilerace_engine import Match3, Settings
from tilerace_engine.errors import BadInput


@pytest.fixture
def pair(tmp_path):
    return new_pair(tmp_path)


@pytest.fixture
def start_secure(start_node, pair):
    async def start_one(**changes):
        node, _ = await start_node(certificate=Certificate(*pair), **changes)
        return node, f"https://127.0.0.1:{node.port}"

    return start_one


async def test_a_match_goes_on_while_the_certificate_is_renewed(
    start_server, connect, pair, tmp_path, monkeypatch
):
    renewed = new_pair(tmp_path, "renewed")
    (both := tmp_path / "both.pem").write_text(pair.chain.read_text() + renewed.chain.read_text())
    monkeypatch.setenv("SSL_CERT_FILE", str(both))
    node = start_server("--data", tmp_path / "data", *pair.options, command=PATIENT_NODE)
    assert node.url == f"https://127.0.0.1:{node.port}"
    heard = []
    ada, bo = await connect(node.url, on_message=heard.append), await connect(node.url)
    await start(ada, bo, Settings(Match3(mode="moves", moves=4, seconds=600)), seed="no draw")
    await asyncio.gather(play(ada, 2), play(bo, 2))

    renewed.key.replace(pair.key)
    renewed.chain.replace(pair.chain)
    await eventually(lambda: "a new certificate is in use" in node.log_file.read_text())
    async with wire(node.url, ssl=pair.client(), origin=node.url) as page:
        await page.socket.send("text is refused")
        assert await page.close_code() == 1003
    await asyncio.gather(play(ada, 2), play(bo, 2))
    await finished(ada)
    await verified_replay(node.url, ada.room.id)
    assert [type(message).__name__ for message in heard].count("Snapshot") == 1
    assert f'content="{node.url}/'.encode() in get(node.url)[1]
    assert not [line for line in node.logged() if line["level"] == "error"]


async def test_a_broken_renewal_keeps_the_old_certificate_and_says_why_once(
    start_secure, pair, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(certificate, "_LOOK_EVERY_S", 0.01)
    _, url = await start_secure()
    old, new = pair.client(), new_pair(tmp_path, "renewed")

    def causes():
        return [it.cause for it in caplog.records if it.name == certificate.__name__]

    def swap(file, contents):
        (draft := tmp_path / "draft").write_bytes(contents)
        draft.replace(file)

    steps = {
        "is not a whole PEM certificate": lambda: swap(pair.chain, new.chain.read_bytes()[:300]),
        "is not the key of": lambda: swap(pair.chain, new.chain.read_bytes()),
        "is not a whole PEM private key": lambda: swap(pair.key, new.key.read_bytes()[:100]),
        "No such file": pair.key.unlink,
    }
    for count, (cause, step) in enumerate(steps.items(), 1):
        step()
        await eventually(lambda cause=cause: any(cause in it for it in causes()))
        async with wire(url, ssl=old):
            assert len(causes()) == count
    with caplog.at_level("INFO"):
        swap(pair.key, new.key.read_bytes())
        await eventually(lambda: "a new certificate is in use" in caplog.text)
    async with wire(url, ssl=new.client()) as page:
        assert page.welcome["token"]


@pytest.mark.parametrize("sent", [b"", b"\x16\x03\x01\x02\x00\x01"], ids=["nothing", "a part"])
async def test_an_unfinished_handshake_counts_as_a_connection_and_is_dropped_in_time(
    start_secure, pair, sent
):
    limits = Limits(connections_per_address=1, hello_s=1000, keepalive_s=1000, close_s=1000)
    node, url = await start_secure(limits=limits)
    reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
    with closing(writer):
        writer.write(sent)
        await eventually(lambda: node.gateway.connections)
        [stalled] = node.gateway.connections
        with pytest.raises(InvalidStatus, match="429"):
            async with wire(url, ssl=pair.client()):
                pass
        stalled.check(time.monotonic() + limits.hello_s)
        assert await asyncio.wait_for(reader.read(), PATIENCE_S) == b""
    await eventually(lambda: not node.gateway.connections)
    async with wire(url, ssl=pair.client()) as page:
        assert page.welcome["token"]


async def test_a_websocket_that_stops_reading_is_dropped(start_secure, pair):
    limits = Limits(queued_bytes=4096, messages_a_second=10**6, keepalive_s=3600)
    node, url = await start_secure(limits=limits)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    narrow.connect(("127.0.0.1", node.port))
    async with wire(url, sock=narrow, ssl=pair.client()) as client:
        client.socket.transport.pause_reading()
        with suppress(ConnectionClosed):
            for _ in range(50_000):
                await client.send("x" * 300)
                await asyncio.sleep(0)
        await eventually(lambda: not node.gateway.connections)
        client.socket.transport.abort()


async def test_plain_http_is_told_to_use_https_and_a_distrustful_client_leaves_no_trace(
    start_secure, tmp_path, caplog
):
    node, url = await start_secure(lan_address="192.168.1.5")
    assert node.info.invite_origin == f"https://192.168.1.5:{node.port}"
    status, body = await asyncio.to_thread(get, url.replace("https", "http"))
    assert (status, b"https://" in body) == (400, True)
    with pytest.raises(ssl.SSLCertVerificationError):
        async with wire(url, ssl=new_pair(tmp_path, "other").client()):
            pass
    await eventually(lambda: not node.gateway.connections)
    assert not [record for record in caplog.records if record.levelname != "INFO"]


def test_each_unusable_pair_is_explained(pair, tmp_path):
    other, rsa = new_pair(tmp_path, "other"), new_pair(tmp_path, "rsa", "rsa:2048")
    (empty := tmp_path / "empty").touch()
    for files, cause in [
        ((pair.chain, None), "give both"),
        ((None, pair.key), "give both"),
        ((tmp_path / "none", pair.key), "cannot read --tls-cert .*No such file"),
        ((pair.chain, tmp_path), "--tls-key .* is not a file"),
        ((pair.key, pair.chain), "--tls-cert .* is not a whole PEM certificate"),
        ((empty, pair.key), "--tls-cert .* is not a whole PEM certificate"),
        ((pair.chain, pair.chain), "--tls-key .* is not a whole PEM private key"),
        ((pair.chain, other.key), "is not the key of"),
        ((pair.chain, rsa.key), "is not the key of"),
        (new_pair(tmp_path, "weak", "rsa:1024"), "too weak"),
    ]:
        with pytest.raises(BadInput, match=cause):
            chosen_certificate(*(file and str(file) for file in files), None)
    with pytest.raises(BadInput, match="with https://"):
        chosen_certificate(*map(str, pair), "http://race.example.org")
    (both := tmp_path / "both.pem").write_text(pair.key.read_text() + pair.chain.read_text())
    assert chosen_certificate(str(both), str(both), "https://race.example.org")


@pytest.mark.slow
def test_an_encrypted_key_stops_the_start_before_the_store_is_opened(tmp_path):
    chain, key = new_pair(tmp_path, password="hunter2")
    files = {"TILERACE_TLS_CERT": str(chain), "TILERACE_TLS_KEY": str(key)}
    assert "is encrypted" in complaint(tilerace("serve", "--data", tmp_path / "data", **files))
    assert not (tmp_path / "data").exists()


async def test_a_node_with_its_own_https_keeps_its_metrics_from_strangers(start_secure, start_node):
    async def status(node, peer):
        """Asks the app itself, since a test's sockets all come from this machine."""
        sent = []
        path = {"path": "/metrics", "raw_path": b"/metrics", "query_string": b""}
        headers = [(b"x-forwarded-for", b"127.0.0.1")]
        scope = {"type": "http", "method": "GET", "client": (peer, 1), "headers": headers, **path}

        async def receive():
            return {"type": "http.request"}

        async def send(message):
            sent.append(message)

        await node.app(scope, receive, send)
        return sent[0]["status"]

    (secure, _), (plain, _) = await start_secure(proxies=Proxies(["192.0.2.1"])), await start_node()
    for peer in "127.0.0.1", "::1", "::ffff:127.0.0.1", "192.0.2.1":
        assert await status(secure, peer) == 200
    assert [await status(it, "192.0.2.2") for it in (secure, plain)] == [404, 200]
