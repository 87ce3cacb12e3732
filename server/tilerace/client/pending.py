"""The requests that wait for an answer, so that an error fails the one that it names."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from tilerace.domain.refusal import Refusal
from tilerace.protocol.fields import Ref
from tilerace.protocol.requests import Request

_REF_BITS = 32
"""Short enough for the server's fast way of decoding a move."""


@dataclass
class PendingRequest:
    request: Request
    is_resent: bool
    refusal: Refusal | None = None


class PendingRequests:
    def __init__(self) -> None:
        self._by_ref: dict[Ref, PendingRequest] = {}

    def get(self, ref: Ref) -> PendingRequest | None:
        return self._by_ref.get(ref)

    def are_all_resent(self) -> bool:
        return all(it.is_resent for it in self._by_ref.values())

    @contextmanager
    def track(self, request: Request, is_resent: bool = True) -> Iterator[PendingRequest]:
        """Gives the request a `ref`, if it has none, which stays the same when it is resent."""
        # Random, since the server takes a player's equal create with an equal ref for a resend,
        # even from another process.
        ref = secrets.randbits(_REF_BITS) if request.ref is None else request.ref
        self._by_ref[ref] = PendingRequest(replace(request, ref=ref), is_resent)
        try:
            yield self._by_ref[ref]
        finally:
            del self._by_ref[ref]
