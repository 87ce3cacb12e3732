"""Ids of rooms and tournaments. They are random, because whoever knows one may watch."""

import re
import secrets
from base64 import b32encode
from hashlib import sha256

LOG_KIND = "room"

_ID = re.compile(r"[a-z2-7]{16}")


def new_id() -> str:
    return _base32(secrets.token_bytes(10))


def derived_id(source: bytes) -> str:
    return _base32(sha256(source).digest()[:10])


def rematch_id(room_id: str) -> str:
    return derived_id(f"rematch:{room_id}".encode())


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def log_of(room_id: str) -> str:
    return f"{LOG_KIND}:{room_id}"


def room_of(log: str) -> str:
    return log.removeprefix(f"{LOG_KIND}:")


def _base32(data: bytes) -> str:
    return b32encode(data).decode().lower()
