"""Messages to msgpack frames and back."""

from typing import get_args

import msgpack
import msgspec
from websockets.frames import Frame, Opcode
from websockets.typing import Subprotocol

from tilerace.protocol.messages import Message, Refusal
from tilerace.protocol.requests import Request
from tilerace_engine.errors import BadInput

SUBPROTOCOL = Subprotocol("tilerace.v1")
MAX_REQUEST_BYTES = 8192
MAX_UPLOAD_BYTES = 1 << 20
MAX_NESTING = 4

_MAX_EXPLANATION = 300


def encode(message: Message | Request) -> bytes:
    return msgpack.packb(msgspec.to_builtins(message, builtin_types=(bytes,)))


def frame(message: Message) -> bytes:
    """A whole websocket frame. A server's frames have no mask, so one serves every socket."""
    return Frame(Opcode.BINARY, encode(message)).serialize(mask=False)


def decode_request(payload: bytes | bytearray) -> Request:
    try:
        fields = msgpack.unpackb(payload)
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
        raise Refusal("bad_message", "a frame must hold exactly one msgpack map") from None
    if _nests_deeper(fields, MAX_NESTING):
        raise Refusal("bad_message", f"a message may nest at most {MAX_NESTING} deep")
    try:
        request: Request = msgspec.convert(fields, Request)
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, BadInput):
            raise Refusal("bad_settings", str(error.__cause__)) from None
        raise Refusal("bad_message", str(error)[:_MAX_EXPLANATION]) from None
    return request


def decode_message(payload: bytes) -> Message | None:
    """None for a type of message that only a later server knows."""
    fields = msgpack.unpackb(payload)
    if fields["type"] not in _MESSAGE_TYPES:
        return None
    message: Message = msgspec.convert(fields, _MESSAGE_TYPES[fields["type"]])
    return message


def _nests_deeper(value: object, depth: int) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return False
    return depth == 0 or any(_nests_deeper(item, depth - 1) for item in value)


_MESSAGE_TYPES = {kind.__struct_config__.tag: kind for kind in get_args(Message)}
