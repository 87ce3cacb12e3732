"""Whatever one client sends, it gets a typed error or a close code, and harms nobody else."""

import asyncio
import socket
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.asyncio.client import connect as open_socket
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.matches import eventually, play, start
from tests.support.sockets import wire
from tilerace.domain.names import clean_name
from tilerace.domain.refusal import Refusal
from tilerace.gateway.limits import Limits
from tilerace.protocol.codec import decode_request, encode
from tilerace_engine import Match3, Settings

LINK = {"rules": {"game": "link"}}


async def test_malformed_messages_get_errors_while_a_match_goes_on(url, connect):
    ada, bo = await connect(url), await connect(url)
    await start(ada, bo, Settings(Match3()))
    payloads = [
        b"",
        b"\xc1",
        b"\x81\xa1\xff\x01",
        b"\x91" * 5000 + b"\x01",
        b"\xdd\xff\xff\xff\xff",
    ]
    payloads += map(
        msgpack.packb,
        [
            [1, 2],
            {},
            {1: 2},
            {"type": "explode"},
            {"type": "move", "game": 0, "n": -1, "tiles": [0, 1]},
            {"type": "move", "game": 0, "n": 0, "tiles": [0.5, 1]},
            {"type": "ping", "extra": [[[[[1]]]]]},
            {"type": "create", "settings": {"rules": {"game": "chess"}}},
            {"type": "create", "settings": {"rules": {"game": "link", "colours": 5}}},
        ],
    )
    async with wire(url) as stranger:
        await stranger.ask("join", "snapshot", room=ada.room.id)
        for payload in payloads:
            await stranger.socket.send(payload)
            assert (await stranger.next("error"))["code"] == "bad_message", payload
        assert await stranger.refusal("move", game=0, n=0, tiles=[0, 1]) == "not_seated"
        assert await stranger.refusal("resign", game=0) == "not_seated"
        await play(ada, 1)
        assert (await stranger.next("moved"))["seat"] == 0


async def test_out_of_place_messages_get_errors(url):
    async with wire(url, hello=False) as client:
        assert await client.refusal("create", settings=LINK) == "out_of_place"
        assert await client.refusal("ready") == "out_of_place"
        assert await client.refusal("hello", name=" \u202e ") == "bad_name"
        await client.ask("hello", "welcome")
        assert await client.refusal("hello") == "out_of_place"
        assert await client.refusal("ready") == "out_of_place"
        assert await client.refusal("join") == "no_such_room"
        assert await client.refusal("join", invite="NOSUCH") == "no_such_room"
        assert await client.refusal("join", room="a" * 16) == "no_such_room"
        assert await client.refusal("join", room="}:{*") == "no_such_room"
        assert await client.refusal("seek", game="chess") == "bad_settings"
        error = await client.ask("create", "error", settings=LINK | {"seats": 201})
        assert (error["code"], error["message"]) == (
            "bad_settings",
            "seats must be from 1 to 200, not 201",
        )
        await client.ask("create", "snapshot", settings=LINK)
        assert await client.refusal("move", game=0, n=0, tiles=[0, 1]) == "out_of_place"
        assert await client.refusal("rematch") == "out_of_place"


@pytest.mark.parametrize(
    ("payload", "code"),
    [("text", 1003), (bytes(8193), 1009), ([bytes(5000), bytes(5000)], 1009)],
    ids=["text", "oversized", "oversized in fragments"],
)
async def test_a_frame_of_the_wrong_sort_closes_the_socket(url, payload, code):
    async with wire(url) as client:
        with suppress(ConnectionClosed):
            await client.socket.send(payload)
        assert await client.close_code() == code


async def test_a_fragmented_message_is_put_together(url):
    ping = msgpack.packb({"type": "ping", "nonce": 7})
    async with wire(url) as client:
        await client.socket.send([ping[:3], ping[3:9], ping[9:]])
        assert (await client.next("pong"))["nonce"] == 7


async def test_a_flood_closes_the_socket(start_node):
    _, url = await start_node(limits=Limits(messages_a_second=5))
    async with wire(url) as client:
        with suppress(ConnectionClosed):
            for _ in range(200):
                await client.send("ping")
        assert await client.close_code() == 1008


async def test_a_socket_that_never_says_hello_is_closed(start_node):
    node, url = await start_node(limits=Limits(hello_s=2.5))
    reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
    async with wire(url, hello=False) as client:
        assert await client.close_code() == 1008
    assert await reader.read() == b""
    writer.close()


async def test_a_peer_that_answers_no_ping_is_dropped_and_one_that_does_is_kept(start_node):
    node, url = await start_node(limits=Limits(keepalive_s=2.5))
    async with wire(url) as answering, wire(url) as silent:
        silent.socket.transport.pause_reading()
        await eventually(lambda: len(node.gateway.connections) == 1)
        silent.socket.transport.abort()
        await answering.ask("ping", "pong")


async def test_a_peer_that_stops_reading_is_dropped(start_node):
    limits = Limits(queued_bytes=4096, messages_a_second=10**6, keepalive_s=3600)
    node, url = await start_node(limits=limits)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    # Over loopback's huge segments, the kernel alone would hold megabytes.
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    narrow.connect(("127.0.0.1", node.port))
    async with wire(url, sock=narrow) as client:
        client.socket.transport.pause_reading()
        with suppress(ConnectionClosed):
            for _ in range(50_000):
                await client.send("x" * 300)
                await asyncio.sleep(0)
        await eventually(lambda: not node.gateway.connections)
        client.socket.transport.abort()


@pytest.mark.parametrize(
    ("origin", "admitted"),
    [
        ("own", True),
        ("https://race.example", True),
        ("http://other.example", False),
        ("null", False),
    ],
)
async def test_a_page_may_connect_only_from_this_host_or_the_public_one(
    start_node, origin, admitted
):
    _, url = await start_node(public_url="https://race.example")
    try:
        async with wire(url, origin=url if origin == "own" else origin):
            status = 101
    except InvalidStatus as refused:
        status = refused.response.status_code
    assert status == (101 if admitted else 403)


async def test_a_socket_needs_the_subprotocol(url):
    with pytest.raises(InvalidStatus, match="400"):
        await open_socket(f"ws{url.removeprefix('http')}/ws")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ada \t\n Lovelace ", "Ada Lovelace"),
        ("A\u202eda\x00\x1b", "Ada"),
        ("Zoe\u0308", "Zoë"),
        ("郑伟", "郑伟"),
        ("<b>=1+1</b>", "<b>=1+1</b>"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_a_name_loses_only_what_cannot_be_seen(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize("typed", ["", " ", "\u3164", "\u200d\u0301", "x" * 25])
def test_a_blank_or_long_name_is_refused(typed):
    with pytest.raises(Refusal, match="a name"):
        clean_name(typed)


FIELDS = (
    "name token settings rules game map rows seats seed room invite n tiles level nonce".split()
)
KINDS = "hello create join seek configure add_bot move echo link match3".split()
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.binary()
    | st.text()
    | st.sampled_from(KINDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner),
)
fields = st.dictionaries(st.sampled_from(FIELDS), values)
requests = st.builds(lambda kind, rest: {"type": kind, **rest}, st.sampled_from(KINDS), fields)
rooms = fields.map(lambda rest: {"type": "create", "settings": {"rules": rest | {"game": "link"}}})


@given(st.binary() | (values | requests | rooms).map(msgpack.packb))
def test_the_decoder_raises_only_its_own_error(payload):
    try:
        request = decode_request(payload)
    except Refusal as refusal:
        request = refusal
    assert isinstance(request, Refusal) or decode_request(encode(request)) == request
