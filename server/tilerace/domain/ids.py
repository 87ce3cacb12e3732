"""Ids of rooms and tournaments. They are random, because whoever knows one may watch.

A rematch's and a tournament's rooms have derived ids, so that opening one is safe to repeat. Those
fall in any partition.
"""

import re
import secrets
from base64 import b32encode
from hashlib import sha256

LOG_KIND = "room"

PARTITIONS = 256
"""Redis Cluster keeps the logs of one partition in one slot, so one call writes to them all."""
_PARTITION_S = 600

_ID = re.compile(r"[a-z2-7]{16}")
_DIGITS = {digit: value for value, digit in enumerate("abcdefghijklmnopqrstuvwxyz234567")}


def new_id(partition: int | None = None) -> str:
    first = secrets.token_bytes(1) if partition is None else bytes([partition])
    return _base32(first + secrets.token_bytes(9))


def partition_for(rank: int, nodes: int, unix_s: float) -> int:
    """Where a node makes its ids: in one partition of its share, and in the next ten minutes later.

    A final record stays in its partition. All in one would make that slot slow to move.
    """
    share = max(PARTITIONS // nodes, 1)
    return PARTITIONS * rank // nodes + int(unix_s // _PARTITION_S) % share


def partition_of(log: str) -> int:
    """The first byte of its id. A queue has no id, and its name's first letters serve as well."""
    name = log.partition(":")[2]
    return _DIGITS.get(name[:1], 0) << 3 | _DIGITS.get(name[1:2], 0) >> 2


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
