"""Messages to msgpack frames and back."""

import re
import struct
from collections.abc import Callable
from typing import get_args

import msgpack
import msgspec
from websockets.frames import Frame, Opcode
from websockets.typing import Subprotocol

from tilerace.domain.refusal import Refusal
from tilerace.protocol import lenient
from tilerace.protocol.fields import Ref
from tilerace.protocol.messages import Message, Numbered
from tilerace.protocol.requests import Echo, Move, Request
from tilerace_engine.errors import BadInput

SUBPROTOCOL = Subprotocol("tilerace.v1")
MAX_REQUEST_BYTES = 8192
MAX_UPLOAD_BYTES = 6 << 20
"""Enough for the replay of the longest large race."""
MAX_NESTING = 4
FINAL_BINARY = 0x82
"""The first byte of a frame that holds a whole binary message."""

_MAX_EXPLANATION = 300
_BOUNDS_IN_WORDS = {
    # No number, because a name or an announcement has a lower limit once it has been cleaned.
    r"`str` of length <= \d+": "is too long",
    r"`\w+` of length >= 1": "may not be empty",
    r"`array` of length <= (\d+)": r"may have at most \1 items",
    r"`\w+` <= (\d+)(?:\.0)?": r"must be at most \1",
    r"`\w+` >= (\d+)(?:\.0)?": r"must be at least \1",
}
_LONGEST_MOVE = 48
_SHORT_HEADS = [bytes((FINAL_BINARY, size)) for size in range(126)]
_MEDIUM_HEAD = struct.Struct("!BBH").pack
_decode_move: Callable[[bytes | bytearray], Request] = msgspec.msgpack.Decoder(Move | Echo).decode


class _WithRef(msgspec.Struct):
    ref: Ref | None = None


_decode_ref = msgspec.msgpack.Decoder(_WithRef).decode
encode: Callable[[Message | Request], bytes] = msgspec.msgpack.Encoder().encode


def frame(message: Message) -> bytes:
    """A whole websocket frame. A server's frames have no mask, so one serves every socket."""
    payload = encode(message)
    if (size := len(payload)) < 126:
        return _SHORT_HEADS[size] + payload
    if size < 1 << 16:
        return _MEDIUM_HEAD(FINAL_BINARY, 126, size) + payload
    return Frame(Opcode.BINARY, payload).serialize(mask=False)


def decode_request(payload: bytes | bytearray) -> Request:
    # Nearly all requests are moves. Any other gets the slower way, which explains what is wrong.
    if len(payload) <= _LONGEST_MOVE:
        try:
            return _decode_move(payload)
        except (msgspec.MsgspecError, UnicodeError):
            pass
    try:
        fields = msgpack.unpackb(payload)
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
        raise Refusal("bad_message", "a frame must hold exactly one msgpack map") from None
    if _nests_deeper(fields, MAX_NESTING):
        raise Refusal("bad_message", f"a message may nest at most {MAX_NESTING} deep")
    tag = fields.get("type") if isinstance(fields, dict) else None
    if not isinstance(tag, str) or tag not in _REQUEST_TYPES:
        raise Refusal("bad_message", "a message must be a map with a known `type`")
    try:
        # msgspec keeps what it has learnt about a struct, but studies a union anew on each call.
        request: Request = msgspec.convert(fields, _REQUEST_TYPES[tag])
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, BadInput):
            raise Refusal("bad_settings", str(error.__cause__)) from None
        raise Refusal("bad_message", _in_words(str(error))[:_MAX_EXPLANATION]) from None
    return request


def ref_of(payload: bytes | bytearray) -> Ref | None:
    """The `ref` of a request that may be malformed. None if it has none that can be read."""
    try:
        return _decode_ref(payload).ref
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return None


def decode_message(payload: bytes) -> Message | Numbered | None:
    """Of a type that only a later server knows, this gives its number, or else None."""
    fields = msgpack.unpackb(payload)
    if fields["type"] not in _MESSAGE_TYPES:
        epoch, seq = fields.get("epoch"), fields.get("seq")
        return Numbered(epoch, seq) if isinstance(epoch, int) and isinstance(seq, int) else None
    message: Message = lenient.convert(fields, _MESSAGE_TYPES[fields["type"]])
    return message


def _in_words(error: str) -> str:
    """Rewords msgspec's error about a bound. It gives the field and the bound only as text."""
    expectation, _, field = error.partition(" - at `$.")
    for bound, words in _BOUNDS_IN_WORDS.items():
        if found := re.fullmatch(f"Expected {bound}", expectation):
            return f"`{field} {found.expand(words)}"
    return error


def _nests_deeper(value: object, depth: int) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return False
    return depth == 0 or any(_nests_deeper(item, depth - 1) for item in value)


_MESSAGE_TYPES = {kind.__struct_config__.tag: kind for kind in get_args(Message)}
_REQUEST_TYPES = {kind.__struct_config__.tag: kind for kind in get_args(Request)}
