"""HTTP on the wire: replies, keep-alive, and the limits on a connection, with TLS and without."""

import asyncio
import gc
import gzip
import socket
import time
from contextlib import closing, suppress
from email.utils import parsedate_to_datetime
from functools import partial
from http.client import parse_headers
from io import BytesIO
from typing import NamedTuple

import pytest

from tests.support.certificates import new_pair
from tests.support.matches import eventually
from tests.support.patience import PATIENCE_S
from tests.support.sockets import UPGRADE, wire
from tilerace.gateway.certificate import Certificate
from tilerace.gateway.limits import Limits
from tilerace.gateway.limits.proxies import Proxies
from tilerace.players.name_filter import NameFilter
from tilerace.players.ratings import Ratings
from tilerace.protocol.replies.api import Profile
from tilerace.protocol.views import Player

SLOW_PATH = "/api/players/1"
# Only the test makes time pass, by calling `check`.
NO_TIMER = Limits(hello_s=1000, keepalive_s=2000, close_s=1000)


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes


class RawHttp:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    def send(self, path="/healthz", method="GET", body=b"", **headers):
        lines = [f"{method} {path} HTTP/1.1", "Host: race.test", *map(": ".join, headers.items())]
        self.writer.write("\r\n".join([*lines, "", ""]).encode() + body)

    async def reply(self, has_body=True):
        async with asyncio.timeout(PATIENCE_S):
            line, _, rest = (await self.reader.readuntil(b"\r\n\r\n")).partition(b"\r\n")
            headers = parse_headers(BytesIO(rest))
            body = await self.reader.readexactly(has_body * int(headers["Content-Length"] or 0))
        return Reply(int(line.split()[1]), headers, body)

    async def ask(self, path="/healthz", method="GET", body=b"", **headers):
        self.send(path, method, body, **headers)
        return await self.reply(has_body=method != "HEAD")

    async def is_closed(self):
        return await asyncio.wait_for(self.reader.read(), PATIENCE_S) == b""


@pytest.fixture(scope="module", params=["plain", "tls"])
def pair(request, tmp_path_factory):
    return new_pair(tmp_path_factory.mktemp("tls")) if request.param == "tls" else None


@pytest.fixture
def start_node(start_node, pair):
    return partial(start_node, certificate=pair and Certificate(*pair))


@pytest.fixture
def http(stack, pair):
    tls = {"ssl": pair.client(), "server_hostname": "127.0.0.1"} if pair else {}

    async def open_to(node, sock=None):
        sock = sock or socket.socket()
        sock.connect(("127.0.0.1", node.port))
        reader, writer = await asyncio.open_connection(sock=sock, **tls)
        stack.enter_context(closing(writer))
        return RawHttp(reader, writer)

    return open_to


@pytest.fixture
async def client(start_node, http):
    node, _ = await start_node()
    return await http(node)


@pytest.fixture
def slow_route(monkeypatch):
    """Requests for SLOW_PATH wait until `finish` is set."""

    async def slow(*_):
        slow.started.set()
        await slow.finish.wait()

    slow.started, slow.finish = asyncio.Event(), asyncio.Event()
    monkeypatch.setattr(Ratings, "profile", slow)
    return slow


async def pass_time(node, seconds):
    await eventually(lambda: node.gateway.connections)
    for connection in list(node.gateway.connections):
        connection.check(time.monotonic() + seconds)


@pytest.mark.parametrize(("method", "status"), [("GET", 200), ("POST", 405)])
@pytest.mark.parametrize(
    ("framing", "body"),
    [
        ({"Content-Length": "5"}, b"hello"),
        ({"Content-Length": "60000"}, bytes(60_000)),
        ({"Transfer-Encoding": "chunked"}, b"5\r\nhello\r\n0\r\n\r\n"),
    ],
    ids=["short", "long", "chunked"],
)
async def test_a_request_with_a_body_gets_a_reply(client, method, status, framing, body):
    assert (await client.ask("/healthz", method, body, **framing)).status == status
    assert (await client.ask()).body == b"ok\n"


async def test_a_body_is_asked_for_and_read_before_the_connection_closes(client):
    headers = {"Content-Length": "5", "Expect": "100-continue", "Connection": "close"}
    assert (await client.ask("/", "POST", **headers)).status == 100
    client.writer.write(b"hello")
    assert (await client.reply()).status == 405
    assert await client.is_closed()


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/", {}, 200),
        ("/nothing", {}, 404),
        ("/healthz/", {}, 404),
        ("/api/players/%00%0A%FF", {}, 404),
        ("/%6detrics", {}, 404),
        ("/healthz", {"Connection": "Upgrade", "Upgrade": "h2c"}, 200),
        ("/healthz", {"Content-Length": "many"}, 400),
        ("/healthz", {"Cookie": "x" * 100_000}, 431),
        ("/ws", {}, 426),
        ("/ws", UPGRADE | {"Origin": "http://other.test"}, 403),
        ("/ws", UPGRADE | {"Content-Length": "0"}, 101),
        ("/ws", UPGRADE | {"Content-Length": "5"}, 400),
        ("/other", UPGRADE, 404),
    ],
)
async def test_every_reply_has_a_date_and_the_security_headers(
    client, path, headers, status, caplog
):
    reply = await client.ask(path, **headers)
    assert reply.status == status
    [date] = reply.headers.get_all("Date")
    assert parsedate_to_datetime(date).tzname() == "UTC"
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert reply.headers["Referrer-Policy"] == "no-referrer"
    assert not [record for record in caplog.records if record.name.startswith("uvicorn")]


@pytest.mark.parametrize(
    ("accepted", "is_gzipped"),
    [
        ("gzip", True),
        ("br, GZIP ; q=0.5", True),
        ("*", True),
        ("*;q=0, gzip", True),
        ("", False),
        ("br", False),
        ("gzip;q=0", False),
        ("br, gzip; Q=0.000, *", False),
        ("*;q=0", False),
    ],
)
async def test_gzip_is_sent_only_to_a_client_that_accepts_it(client, accepted, is_gzipped):
    reply = await client.ask("/", **{"Accept-Encoding": accepted})
    assert reply.headers["Content-Encoding"] == ("gzip" if is_gzipped else None)
    assert b"<title>" in (gzip.decompress(reply.body) if is_gzipped else reply.body)


async def test_one_connection_serves_pipelined_requests_and_then_a_websocket(client):
    page = await client.ask("/")
    client.send("/", "HEAD")
    client.send("/", **{"If-None-Match": page.headers["ETag"]})
    client.send("/healthz")
    head = await client.reply(has_body=False)
    assert int(head.headers["Content-Length"]) == len(page.body)
    assert [(await client.reply()).status for _ in range(2)] == [304, 200]
    assert (await client.ask("/ws", **UPGRADE)).status == 101


@pytest.mark.parametrize("pair", [None], scope="function")
async def test_a_client_that_has_closed_its_sending_side_gets_its_reply(client):
    client.send(SLOW_PATH)
    client.writer.write_eof()
    assert (await client.reply()).status == 404
    assert await client.is_closed()


@pytest.mark.parametrize(
    ("framing", "body", "status"),
    [
        ({"Content-Length": "1000000"}, bytes(1_000_000), 413),
        ({"Transfer-Encoding": "chunked"}, b"1\r\nx\r\n" * 20_000, 413),
        ({"Transfer-Encoding": "chunked"}, b"no chunk\r\n", 400),
        ({"Transfer-Encoding": "chunked", "Expect": "100-continue"}, b"no chunk\r\n", 400),
    ],
    ids=["large", "many chunks", "malformed", "malformed and early"],
)
async def test_a_bad_body_is_refused(client, framing, body, status):
    assert (await client.ask("/", "POST", body, **framing)).status == status
    assert await client.is_closed()


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET / HTTP/1.1\r\nHo", b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nhalf"],
    ids=["nothing", "half a head", "half a body"],
)
@pytest.mark.parametrize("earlier_requests", [0, 1])
async def test_a_request_that_does_not_arrive_in_time_is_dropped(
    start_node, http, sent, earlier_requests
):
    node, _ = await start_node(limits=NO_TIMER)
    client = await http(node)
    for _ in range(earlier_requests):
        await client.ask()
    client.writer.write(sent)
    await eventually(lambda: [it for it in node.gateway.connections if it.received == len(sent)])
    await pass_time(node, NO_TIMER.hello_s)
    # The drop is a reset if the end of a TLS handshake is still unread.
    with suppress(ConnectionResetError):
        assert await client.is_closed()


async def test_a_route_may_take_longer_than_a_request_may(start_node, http, slow_route):
    node, _ = await start_node(limits=NO_TIMER)
    client = await http(node)
    client.send(SLOW_PATH)
    await slow_route.started.wait()
    await pass_time(node, 10 * NO_TIMER.hello_s)
    slow_route.finish.set()
    assert (await client.reply()).status == 404


@pytest.mark.parametrize("connection", ["close", "keep-alive"])
async def test_a_client_that_does_not_read_its_reply_is_dropped(
    start_node, http, monkeypatch, connection
):
    async def large(*_):
        return Profile(Player("1", "x" * 2_000_000), {}, [])

    monkeypatch.setattr(Ratings, "profile", large)
    node, _ = await start_node(limits=NO_TIMER, name_filter=NameFilter(is_on=False))
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    # Over loopback's huge segments, the kernel alone would hold megabytes.
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    client = await http(node, narrow)
    for _ in range(2):
        client.send(SLOW_PATH, Connection=connection)
    assert (await client.reply(has_body=False)).status == 200
    [served] = node.gateway.connections
    await pass_time(node, NO_TIMER.keepalive_s)
    assert served.transport.get_write_buffer_size()
    await pass_time(node, 2 * NO_TIMER.keepalive_s)
    await eventually(lambda: not node.gateway.connections)


@pytest.mark.parametrize("limit", ["connections", "connections_per_address"])
async def test_an_idle_connection_counts_against_the_limits(start_node, http, limit):
    node, _ = await start_node(limits=Limits(hello_s=1000, **{limit: 1}))
    idle, extra = await http(node), await http(node)
    assert (await extra.reply()).status == 429
    assert (await idle.ask("/ws", **UPGRADE)).status == 101
    assert (await (await http(node)).reply()).status == 429
    idle.writer.close()
    await eventually(lambda: not node.gateway.connections)
    assert (await (await http(node)).ask()).status == 200


async def test_each_request_through_a_proxy_counts_against_its_own_client(
    start_node, http, slow_route
):
    limits = Limits(connections_per_address=1, jobs_per_address=1)
    node, _ = await start_node(limits=limits, proxies=Proxies(["127.0.0.1"]))
    ada, bo = ({"X-Forwarded-For": f"198.51.100.{number}"} for number in (1, 2))
    first, second = await http(node), await http(node)
    first.send(SLOW_PATH, **ada)
    await slow_route.started.wait()
    assert [(await second.ask(**who)).status for who in (ada, bo)] == [429, 200]
    slow_route.finish.set()
    await first.reply()
    statuses = [(await second.ask("/api/events/none", **who)).status for who in (ada, ada, bo)]
    assert statuses == [404, 429, 404]


@pytest.mark.parametrize("pair", [None], scope="function")
async def test_a_node_stops_without_waiting_for_http(start_node, slow_route, stack, caplog):
    node, _ = await start_node()
    idle, waiting = [
        RawHttp(*await asyncio.open_connection("127.0.0.1", node.port)) for _ in range(2)
    ]
    with closing(idle.writer), closing(waiting.writer):
        await idle.ask()
        waiting.send(SLOW_PATH)
        await slow_route.started.wait()
        await stack.aclose()
        # With no reply, a proxy asks another node.
        assert [await client.is_closed() for client in (idle, waiting)] == [True, True]
    assert not [record for record in caplog.records if record.name.startswith("uvicorn")]


async def test_a_websocket_keeps_nothing_of_its_http_connection(url, pair):
    def http_connections():
        return {id(it) for it in gc.get_objects() if type(it).__name__ == "HttpConnection"}

    gc.collect()
    before = http_connections()
    async with wire(url.replace("http", "https"), ssl=pair.client()) if pair else wire(url):
        assert http_connections() <= before
