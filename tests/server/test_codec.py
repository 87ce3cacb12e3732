"""The fast paths for a move agree with the libraries that they bypass."""

from typing import get_args
from unittest.mock import patch

import msgpack
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from tilerace.domain.refusal import Refusal
from tilerace.gateway.ws.frames import Frames
from tilerace.protocol.codec import decode_request, frame
from tilerace.protocol.messages import Error
from tilerace.protocol.requests import Request


@pytest.mark.parametrize("length", [0, *range(80, 100), *range(65_490, 65_505)])
def test_a_frame_is_the_one_that_the_libraries_would_make(length):
    message = Error("banned", "x" * length)
    payload = msgpack.packb(msgspec.to_builtins(message))
    assert frame(message) == Frame(Opcode.BINARY, payload).serialize(mask=False)


values = st.integers(-1, 2**32) | st.sampled_from(["move", "echo", None, True, 1.0, [1], [1, 2]])
move = {"type": "move", "game": 0, "n": 1, "tiles": [2, 3]}


@given(st.sets(st.sampled_from(list(move))), st.dictionaries(st.sampled_from(list(move)), values))
def test_a_move_is_read_as_any_other_request_would_be(dropped, changed):
    fields = {name: value for name, value in move.items() if name not in dropped} | changed
    try:
        expected = msgspec.convert(fields, Request)
    except msgspec.ValidationError:
        with pytest.raises(Refusal):
            decode_request(msgpack.packb(fields))
    else:
        assert decode_request(msgpack.packb(fields)) == expected


@given(st.lists(st.binary(max_size=140), max_size=6), st.data())
def test_messages_come_out_as_they_went_in_however_they_are_split(payloads, data):
    sent = []
    for payload in payloads:
        # A payload that looks like a frame must not be taken for one.
        payload += data.draw(st.sampled_from([b"", b"\x82\x81\0\0\0\0x"]))
        sent.append(payload)
    pieces = []
    for payload in sent:
        cut = data.draw(st.none() | st.integers(0, len(payload)))
        parts = [Frame(Opcode.BINARY, payload)]
        if cut is not None:
            first, rest = (
                Frame(Opcode.BINARY, payload[:cut], False),
                Frame(Opcode.CONT, payload[cut:]),
            )
            parts = [first, Frame(Opcode.PING, b""), rest]
        for part in parts:
            with patch("secrets.token_bytes", bytes):
                whole = part.serialize(mask=True)
            at = data.draw(st.sampled_from([0, 0, 1, 6, len(whole) - 7]))
            pieces += filter(None, (whole[:at], whole[at:]))

    frames, received = Frames(ServerProtocol(state=State.OPEN)), []
    for piece in pieces:
        if (message := frames.single_message(piece)) is not None:
            received.append(message)
        else:
            received += [whole for _, whole in frames.parse(piece) if whole is not None]
    assert received == sent


async def test_every_request_has_one_handler(start_node):
    node, _ = await start_node()
    assert sorted(map(str, [*node.handlers.quick, *node.handlers.slow])) == sorted(
        map(str, get_args(Request))
    )


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"type": "rename", "name": "x" * 201}, "`name` is too long"),
        ({"type": "list_links", "ref": "x" * 41}, "`ref` is too long"),
        ({"kind": "announce", "text": "x" * 1001}, "`action.text` is too long"),
        ({"kind": "add", "names": ["Ann", "x" * 201]}, "`action.names[1]` is too long"),
        ({"kind": "add", "names": ["Ann"] * 65}, "`action.names` may have at most 64 items"),
        ({"kind": "add", "names": []}, "`action.names` may not be empty"),
        ({"kind": "add_bots", "count": 257}, "`action.count` must be at most 256"),
        ({"kind": "add_bots", "count": 0}, "`action.count` must be at least 1"),
    ],
)
def test_a_field_out_of_bounds_is_named_in_plain_words(fields, words):
    request = fields if "type" in fields else {"type": "manage", "ref": "1", "action": fields}
    with pytest.raises(Refusal) as refusal:
        decode_request(msgpack.packb(request))
    assert (refusal.value.code, str(refusal.value)) == ("bad_message", words)
