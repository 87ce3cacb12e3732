"""The key in `/ws?via=KEY`. A proxy chooses the node by its hash, so one key leads to one node."""

import re
import secrets

_PATH = re.compile(r"/ws\?via=([0-9A-Za-z]{1,16})")


def with_via(socket_url: str, key: str) -> str:
    return f"{socket_url}?via={key}"


def new_via() -> str:
    return secrets.token_hex(4)


def via_of(path: str) -> str | None:
    """Strict, because other clients are given the key, and every proxy must read it alike."""
    return found[1] if (found := _PATH.fullmatch(path)) else None
