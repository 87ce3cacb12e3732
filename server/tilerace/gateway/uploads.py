"""A file comes in pieces, so that it needs no larger messages than anything else."""

from tilerace.gateway.caller import Caller
from tilerace.protocol import requests
from tilerace.protocol.codec import MAX_UPLOAD_BYTES
from tilerace.protocol.messages import Refusal, ReplayOpened, ReplayRefused, Uploaded

_KB = 1024


def receive_piece(caller: Caller, piece: requests.Upload) -> None:
    """Offset 0 starts a new file."""
    if caller.known_as is None:
        raise Refusal("out_of_place", "say hello first")
    so_far, caller.upload = caller.upload if piece.offset else bytearray(), None
    if so_far is None or piece.offset != len(so_far):
        raise Refusal("out_of_order", "a piece must start where the last one ended")
    if piece.offset + len(piece.data) > MAX_UPLOAD_BYTES:
        raise Refusal("too_large", "a file may have at most 1 MB")
    pay_by_size(caller, len(piece.data))
    so_far += piece.data
    caller.upload = so_far
    caller.send(Uploaded(len(so_far)))


def pay_by_size(caller: Caller, size: int) -> None:
    """The address's quota pays for the last frame, and not the socket's pace."""
    caller.services.quotas.upload_kb.spend(caller.address, 1 + size // _KB)
    caller.socket.refund_last_frame()


def uploaded_file(caller: Caller) -> bytes:
    """To be worked on in the worker, which the address pays for."""
    if caller.upload is None:
        raise Refusal("out_of_place", "upload a file first")
    caller.services.quotas.jobs.spend(caller.address)
    return bytes(caller.upload)


async def open_replay(caller: Caller, _: requests.OpenReplay) -> None:
    data, caller.upload = uploaded_file(caller), None
    opened = await caller.services.replays.open_file(data)
    caller.send(ReplayOpened(opened) if isinstance(opened, str) else ReplayRefused(opened))
