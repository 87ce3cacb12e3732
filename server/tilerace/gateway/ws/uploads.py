"""Uploaded files. They come in pieces, so that the limit on a message's size can stay small."""

from dataclasses import dataclass
from functools import partial

from tilerace.domain.refusal import Refusal
from tilerace.gateway.limits.quotas import Quotas
from tilerace.gateway.ws.context import SessionContext
from tilerace.process.job_pool import JobPool
from tilerace.protocol import requests
from tilerace.protocol.codec import MAX_UPLOAD_BYTES
from tilerace.protocol.messages import ReplayOpened, ReplayRefused, Uploaded
from tilerace.protocol.tournament_messages import RosterRead, RosterRefused
from tilerace.protocol.tournament_requests import ReadRoster
from tilerace.replays.service import Replays
from tilerace.rosters import BadRoster, read_roster

_KB = 1024


@dataclass(frozen=True)
class UploadHandlers:
    replays: Replays
    pool: JobPool
    quotas: Quotas

    def receive_piece(self, context: SessionContext, piece: requests.Upload) -> None:
        """Offset 0 starts a new file."""
        context.require_hello()
        so_far, context.upload = context.upload if piece.offset else bytearray(), None
        if so_far is None or piece.offset != len(so_far):
            raise Refusal("out_of_order", "a piece must start where the last one ended")
        if piece.offset + len(piece.data) > MAX_UPLOAD_BYTES:
            raise Refusal("too_large", f"a file may have at most {MAX_UPLOAD_BYTES >> 20} MB")
        # A large file has more pieces than a socket may send messages in a burst.
        charge_as_upload(context, self.quotas, len(piece.data), messages=0)
        so_far += piece.data
        context.upload = so_far
        context.send(Uploaded(len(so_far)))

    async def open_replay(self, context: SessionContext, _: requests.OpenReplay) -> None:
        data, context.upload = self._file_for_job(context), None
        opened = await self.replays.open_file(data)
        context.send(ReplayOpened(opened) if isinstance(opened, str) else ReplayRefused(opened))

    async def read_roster(self, context: SessionContext, request: ReadRoster) -> None:
        context.require_hello()
        job = partial(read_roster, self._file_for_job(context), request.column, request.encoding)
        try:
            context.send(RosterRead(await self.pool.run(job)))
        except BadRoster as refusal:
            context.send(RosterRefused(refusal.code, refusal.line, str(refusal)))

    def _file_for_job(self, context: SessionContext) -> bytes:
        """The uploaded file. Reading it in the job process counts against the address's jobs."""
        if context.upload is None:
            raise Refusal("out_of_place", "upload a file first")
        self.quotas.jobs.spend(context.address)
        return bytes(context.upload)


def charge_as_upload(context: SessionContext, quotas: Quotas, size: int, messages: int = 1) -> None:
    """Count the last frame's size against the address's uploads, not the socket's message rate."""
    quotas.upload_kb.spend(context.address, 1 + size // _KB)
    context.socket.refund_last_frame(messages)
