"""The secrets in a tournament's links. None is stored: each follows from the event's own."""

import hmac

from tilerace.rooms.ids import derived_id

HOST = "host"


def key_for(secret: str, holder: str, reissues: int) -> str:
    """The holder is `HOST` or an entrant's number, and stands before the hyphen."""
    proof = hmac.digest(secret.encode(), f"{holder}:{reissues}".encode(), "sha256")
    return f"{holder}-{derived_id(proof)}"


def is_same(key: str, known: str) -> bool:
    return hmac.compare_digest(key.encode(), known.encode())


def room_for(secret: str, match: str, attempt: int) -> str:
    return derived_id(f"{secret}:{match}:{attempt}".encode())
