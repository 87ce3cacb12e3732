"""The short cuts on a move's way agree with the libraries that they pass by."""

import msgpack
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from tilerace.protocol.codec import decode_request, frame
from tilerace.protocol.messages import Error, Refusal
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
